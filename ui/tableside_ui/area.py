"""Rectangles to lay a page out with. They count from the top left, in pixels of the 800x480 display."""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil
from typing import NamedTuple

GAP = 6
KEY_SIZE = 52  # a little over 9 mm on both 7-inch displays


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def round(cls, x: float, y: float, width: float, height: float) -> "Area":
        return cls(x - width / 2, y - height / 2, width, height)

    @classmethod
    def around(cls, areas: Sequence["Area"]) -> "Area":
        x, y = min(area.x for area in areas), min(area.y for area in areas)
        return cls(x, y, max(area.right for area in areas) - x, max(area.bottom for area in areas) - y)

    @property
    def middle(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x <= self.right and self.y <= y <= self.bottom

    def overlaps(self, other: "Area", slack: float = 0) -> bool:
        across = min(self.right, other.right) - max(self.x, other.x)
        return min(across, min(self.bottom, other.bottom) - max(self.y, other.y)) > slack

    def inset(self, by: float, down: float | None = None) -> "Area":
        down = by if down is None else down
        return Area(self.x + by, self.y + down, self.width - 2 * by, self.height - 2 * down)

    def fitting(self, aspect: float, tallest: float = 1e4) -> "Area":
        """The largest of that shape in its middle."""
        height = min(self.height, self.width / aspect, tallest)
        return Area.round(*self.middle, height * aspect, height)

    # Each cut gives the piece, and then the rest.

    def cut_top(self, height: float = KEY_SIZE, gap: float = GAP) -> tuple["Area", "Area"]:
        rest = Area(self.x, self.y + height + gap, self.width, self.height - height - gap)
        return self._replace(height=height), rest

    def cut_bottom(self, height: float = KEY_SIZE, gap: float = GAP) -> tuple["Area", "Area"]:
        return self.cut_top(self.height - height - gap, gap)[::-1]

    def cut_left(self, width: float = KEY_SIZE, gap: float = GAP) -> tuple["Area", "Area"]:
        rest = Area(self.x + width + gap, self.y, self.width - width - gap, self.height)
        return self._replace(width=width), rest

    def cut_right(self, width: float = KEY_SIZE, gap: float = GAP) -> tuple["Area", "Area"]:
        return self.cut_left(self.width - width - gap, gap)[::-1]

    def columns(self, *shares: float, gap: float = GAP) -> list["Area"]:
        return [self._replace(x=x, width=width) for x, width in _spans(self.x, self.width, shares, gap)]

    def rows(self, *shares: float, gap: float = GAP) -> list["Area"]:
        return [self._replace(y=y, height=height) for y, height in _spans(self.y, self.height, shares, gap)]

    def grid(self, count: int, across: int, tallest: float = 1e4, gap: float = GAP) -> list["Area"]:
        """Row by row from the top."""
        down = ceil(count / across)
        used = self._replace(height=min(self.height, down * (tallest + gap) - gap))
        rows = used.rows(*[1] * down, gap=gap)
        return [cell for row in rows for cell in row.columns(*[1] * across, gap=gap)][:count]


def _spans(start: float, length: float, shares: tuple[float, ...], gap: float) -> list[tuple[float, float]]:
    sizes = [(length - gap * (len(shares) - 1)) * share / sum(shares) for share in shares]
    return list(zip(accumulate((size + gap for size in sizes), initial=start), sizes, strict=False))


def rows_in(room: float, height: float = KEY_SIZE, gap: float = GAP) -> int:
    return int((room + gap) // (height + gap))


def rows_high(count: int, height: float = KEY_SIZE) -> float:
    return count * (height + GAP) - GAP

"""Boxes and card outlines in a picture's pixels."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from tableside_vision.arrays import Array, Point

CARD_ASPECT = 0.68  # between poker and bridge size


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def round(cls, points: Array, margin: float = 0) -> "Box":
        return cls(*map(int, points.min(axis=0) - margin), *map(int, points.max(axis=0) + margin + 1))

    @classmethod
    def of(cls, picture: Array) -> "Box":
        return cls(0, 0, picture.shape[1], picture.shape[0])

    def grown(self, margin: float) -> "Box":
        by = round(margin)
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def scaled(self, factor: float) -> "Box":
        return Box(*(round(side * factor) for side in self))

    def within(self, other: "Box") -> "Box":
        left, top = max(self.left, other.left), max(self.top, other.top)
        return Box(
            left, top, max(left, min(self.right, other.right)), max(top, min(self.bottom, other.bottom))
        )

    def joined(self, other: "Box") -> "Box":
        return Box(
            min(self.left, other.left),
            min(self.top, other.top),
            max(self.right, other.right),
            max(self.bottom, other.bottom),
        )

    def holds(self, point: Point) -> bool:
        return bool(self.left <= point[0] < self.right and self.top <= point[1] < self.bottom)

    def cut(self, picture: Array) -> Array:
        left, top, right, bottom = (max(0, side) for side in self)
        return picture[top:bottom, left:right]

    @property
    def area(self) -> int:
        return (self.right - self.left) * (self.bottom - self.top)


@dataclass(frozen=True, eq=False)
class Outline:
    centre: Point
    axis: Point  # a unit vector along the card's long side
    height: float

    def local(self, point: Point) -> Point:
        """A point across and along the card from its centre, in card heights."""
        offset = (point - self.centre) / self.height
        return np.array([offset @ across(self.axis), offset @ self.axis])

    def corners(self, scale: float = 1) -> Array:
        half = self.height * scale / 2
        signs = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
        return np.asarray(self.centre + signs @ np.array([across(self.axis) * CARD_ASPECT, self.axis]) * half)

    def turned(self, degrees: float) -> "Outline":
        turn = np.radians(degrees)
        return Outline(self.centre, self.axis * np.cos(turn) - across(self.axis) * np.sin(turn), self.height)

    def box(self, heights: float) -> Box:
        (x, y), reach = self.centre.tolist(), heights * self.height
        return Box(int(x - reach), int(y - reach), int(x + reach + 1), int(y + reach + 1))

    def overlaps(self, other: "Outline", scale: float = 1) -> bool:
        if np.abs(self.centre - other.centre).max() > self.height + other.height:
            return False
        mine, theirs = (outline.corners(scale).astype(np.float32) for outline in (self, other))
        return bool(cv2.intersectConvexConvex(mine, theirs)[0] > 0)


def across(down: Point) -> Point:
    """The direction to the right of something that reads along `down`."""
    return np.array([down[1], -down[0]])

"""What the camera saw in one frame. Everything after this works without pixels."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import IntFlag
from typing import NamedTuple

import cv2
import numpy as np

from tableside_engine.core.cards import FACE_DOWN
from tableside_engine.formats.lines import Reading
from tableside_vision.arrays import Array, Point, length
from tableside_vision.shapes import Box, Outline


class Shows(IntFlag):
    BARE = 1  # known only where the frame was looked at
    COVER = 2  # a person, or what they hold
    CHANGE = 4  # something else than when it was last read


@dataclass(frozen=True, eq=False)
class Surface:
    """A coarse map of the picture."""

    cells: Array = field(default_factory=lambda: np.zeros((1, 1), np.uint8))
    cell: float = 1.0  # in pixels

    @property
    def bounds(self) -> Box:
        return Box.of(self.cells).scaled(self.cell)

    def at(self, points: Array) -> Array:
        x, y = (points / self.cell).astype(int).T
        return np.asarray(self.cells.take(np.ravel_multi_index((y, x), self.cells.shape, "clip")))

    def but_under(self, chosen: Array, cards: Iterable[Outline]) -> Array:
        cells = chosen.astype(np.uint8)
        for outline in cards:
            cv2.fillConvexPoly(cells, (outline.corners(1.2) / self.cell).astype(np.int32), 0)
        return cells

    def has(self, what: Shows, points: Array) -> bool:
        return bool((self.at(points) & int(what)).any())

    def share(self, what: Shows, outline: Outline) -> float:
        return np.count_nonzero(self.at(outline.inside) & int(what)) / len(outline.inside)


@dataclass(frozen=True, eq=False)
class Seen:
    """A card, be it lying or held."""

    reading: Reading  # nothing for a face that cannot be read
    outline: Outline
    corners: Array  # where the indices are; for a card without any, its middle
    uncovered: bool  # it seems to have no card on top
    whole: bool  # and surely has none
    still: float = 0.0  # seconds
    at_a_person: bool = False

    @property
    def code(self) -> str | None:
        return self.reading[0][0] if self.reading else None

    @property
    def p(self) -> float:
        return self.reading[0][1] if self.reading else 0.0

    @property
    def is_back(self) -> bool:
        return self.code == FACE_DOWN

    def shifted(self, by: Point) -> "Seen":
        return replace(self, outline=self.outline.shifted(by), corners=self.corners + by)

    @property
    def is_indexed(self) -> bool:
        return not self.is_back and (
            len(self.corners) > 1 or length(self.corners[0] - self.outline.centre) > 1
        )


class Look(NamedTuple):
    """All the cards in one part of the picture."""

    box: Box
    cards: tuple[Seen, ...]
    careful: bool = False


class Hand(NamedTuple):
    """Something that reaches in from the picture's edge."""

    entry: Point
    tip: Point
    width: float


class Observation(NamedTuple):
    t: float
    card_length: float  # in pixels; a guess until a card has been read
    surface: Surface = Surface()
    looks: tuple[Look, ...] = ()
    resting: tuple[Seen, ...] = ()  # read earlier at a person, and not moved since
    hands: tuple[Hand, ...] = ()
    stirring: bool = False
    shift: Point | None = None  # the camera was bumped

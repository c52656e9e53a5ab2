"""What the followers of stacks and of spreads share."""

from collections.abc import Collection
from dataclasses import dataclass, field

import cv2
import numpy as np

from tableside_engine.lines import Expectation, Groups
from tableside_vision.arrays import Picture
from tableside_vision.finder import shrunk
from tableside_vision.shapes import Box
from tableside_vision.table.background import Background
from tableside_vision.table.held import HeldCards
from tableside_vision.table.motion import Motion
from tableside_vision.table.seats import Seats
from tableside_vision.table.survey import Survey

SECOND_LOOK_SECONDS = 0.45
RETRY_SECONDS = 1.0  # for cards that something covers
REACH_SECONDS = 0.7  # from the picture's edge to a pile
CROP_SIDE = 320
VEIL_GREY = 128


@dataclass
class News:
    """What one frame adds to the next view."""

    piles: dict[str, Groups] = field(default_factory=dict)
    moved: set[str] = field(default_factory=set)
    hands: set[int | None] = field(default_factory=set)
    after_gap: bool = False


@dataclass
class Scene:
    motion: Motion
    background: Background
    survey: Survey
    seats: Seats
    held: HeldCards
    crops: dict[str, Picture] = field(default_factory=dict)  # of each place, as it was last read
    asked: dict[str, float] = field(default_factory=dict)  # when each second look is due
    expectation: Expectation = field(default_factory=Expectation)

    def ask(self, piles: Collection[str]) -> None:
        for pile in piles:
            self.asked.setdefault(pile, self.motion.t + SECOND_LOOK_SECONDS)

    def is_asked(self, pile: str) -> bool:
        return self.asked.get(pile, np.inf) <= self.motion.t

    def is_readable(self, picture: Picture, box: Box) -> bool:
        return self.motion.is_quiet(box) and not self.held.hides(picture, box)

    def keep_crop(self, pile: str, picture: Picture, box: Box) -> None:
        box = box.within(self.motion.bounds)
        if min(self.motion.cells(box).cut(self.motion.small).shape[:2]) < 2:
            return
        crop = shrunk(box.cut(picture), CROP_SIDE)
        if self.held.hides(picture, box) and self.motion.veil is not None:
            veil = cv2.resize(self.motion.cells(box).cut(self.motion.veil) * 255, crop.shape[1::-1])
            crop[veil > 0] = VEIL_GREY
        crop.flags.writeable = False
        self.crops[pile] = crop

    def was_reached(self, box: Box, since: float) -> bool:
        return bool(self.motion.entry_points(box, since - REACH_SECONDS))

    def hand(self, box: Box, since: float, owner: int | None = None) -> int | None:
        """The seat of the hand that has been at `box` since then, on a pile of `owner`'s."""
        return self.seats.reaching_from(self.motion.entry_points(box, since - REACH_SECONDS), owner)

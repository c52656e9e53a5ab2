"""What the followers of stacks and of spreads share."""

from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np

from tableside_engine.lines import Expectation, Groups
from tableside_vision.shapes import Box
from tableside_vision.table.background import Background
from tableside_vision.table.motion import Motion
from tableside_vision.table.seats import Seats
from tableside_vision.table.survey import Survey

SECOND_LOOK_SECONDS = 0.45
RETRY_SECONDS = 1.0  # for cards that something covers
REACH_SECONDS = 0.7  # from the picture's edge to a pile


@dataclass
class News:
    """What one frame adds to the next view."""

    piles: dict[str, Groups] = field(default_factory=dict)
    moved: set[str] = field(default_factory=set)
    hands: set[int | None] = field(default_factory=set)


@dataclass
class Scene:
    motion: Motion
    background: Background
    survey: Survey
    seats: Seats
    asked: dict[str, float] = field(default_factory=dict)  # when each second look is due
    expectation: Expectation = field(default_factory=Expectation)

    def ask(self, piles: Collection[str]) -> None:
        for pile in piles:
            self.asked.setdefault(pile, self.motion.t + SECOND_LOOK_SECONDS)

    def is_asked(self, pile: str) -> bool:
        return self.asked.get(pile, np.inf) <= self.motion.t

    def was_reached(self, box: Box, since: float) -> bool:
        return bool(self.motion.entry_points(box, since - REACH_SECONDS))

    def hand(self, box: Box, since: float, owner: int | None = None) -> int | None:
        """The seat of the hand that has been at `box` since then, on a pile of `owner`'s."""
        return self.seats.reaching_from(self.motion.entry_points(box, since - REACH_SECONDS), owner)

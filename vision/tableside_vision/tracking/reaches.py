"""Notices where hands reach to, and from which side."""

from collections.abc import Sequence
from typing import NamedTuple

from tableside_vision.arrays import Point, length
from tableside_vision.observing.observation import Hand
from tableside_vision.shapes import Outline
from tableside_vision.tuning import TUNING


class Reach(NamedTuple):
    t: float
    entry: Point
    fingers: Point
    depth: float  # in card lengths

    def apart_from(self, spot: Outline) -> float:
        """In card lengths. The fingers are likelier to be what touches than the palm."""
        palm = self.fingers + (self.entry - self.fingers) * TUNING.palm / max(self.depth, 1)
        by_fingers, by_palm = (length(part - spot.centre) / spot.height for part in (self.fingers, palm))
        return min(by_fingers, by_palm + TUNING.palm / 2)


class Reaches:
    def __init__(self) -> None:
        self._arms: list[tuple[Reach, bool]] = []  # each at its furthest, or on its way back at its nearest
        self.recent: tuple[Reach, ...] = ()

    def update(self, hands: Sequence[Hand], t: float, card_length: float) -> list[Reach]:
        """The reaches that have just turned back."""
        if not (hands or self._arms):
            return []
        now = [
            _as_reach(hand, t, card_length) for hand in hands if hand.width < TUNING.widest_hand * card_length
        ]
        now = [reach for reach in now if reach.depth > TUNING.turning_back]
        self.recent = (*(reach for reach in self.recent if t - reach.t < TUNING.reach_remembered), *now)
        arms, turned = [], []
        for known, going_out in self._arms:
            near = [
                reach
                for reach in now
                if length(reach.entry - known.entry) < TUNING.pushed_aside * card_length
            ]
            reach = max(near, key=lambda reach: reach.depth, default=None)
            now = [other for other in now if not any(other is each for each in near)]
            gain = ((reach.depth if reach else 0) - known.depth) * (1 if going_out else -1)
            turns = gain < -TUNING.turning_back
            turned += [known] * (turns and going_out)
            if reach:
                arms.append((reach if turns or gain > 0 else known, going_out != turns))
        self._arms = arms + [(reach, True) for reach in now]
        return turned


def _as_reach(hand: Hand, t: float, card_length: float) -> Reach:
    depth = max(length(hand.tip - hand.entry) / card_length, 1e-6)
    return Reach(t, hand.entry, hand.tip - (hand.tip - hand.entry) * TUNING.fingers / depth, depth)

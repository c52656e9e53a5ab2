"""Follows the arms over the table: from which side each comes, and what its fingers touch."""

from collections.abc import Sequence
from typing import NamedTuple

from tableside_vision.arrays import Point, length
from tableside_vision.observing.observation import Hand
from tableside_vision.shapes import Outline
from tableside_vision.tuning import TUNING


class Arm(NamedTuple):
    """At one moment."""

    t: float
    entry: Point
    fingers: Point
    depth: float  # in card lengths

    def apart_from(self, spot: Outline) -> float:
        """In card lengths. The fingers are likelier to be what touches than the palm."""
        palm = self.fingers + (self.entry - self.fingers) * TUNING.palm / max(self.depth, 1)
        by_fingers, by_palm = (length(part - spot.centre) / spot.height for part in (self.fingers, palm))
        return min(by_fingers, by_palm + TUNING.palm / 2)


class ArmTracker:
    def __init__(self) -> None:
        self._arms: list[tuple[Arm, bool]] = []  # each at its furthest, or on its way back at its nearest
        self.recent: tuple[Arm, ...] = ()

    def update(self, hands: Sequence[Hand], t: float, card_length: float) -> list[Arm]:
        """Those that have just turned back, as they were at their furthest."""
        if not (hands or self._arms):
            return []
        now = [
            _as_arm(hand, t, card_length) for hand in hands if hand.width < TUNING.widest_hand * card_length
        ]
        now = [arm for arm in now if arm.depth > TUNING.turning_back]
        self.recent = (*(arm for arm in self.recent if t - arm.t < TUNING.reach_remembered), *now)
        arms, turned = [], []
        for known, going_out in self._arms:
            near = [arm for arm in now if length(arm.entry - known.entry) < TUNING.pushed_aside * card_length]
            arm = max(near, key=lambda arm: arm.depth, default=None)
            now = [other for other in now if not any(other is each for each in near)]
            gain = ((arm.depth if arm else 0) - known.depth) * (1 if going_out else -1)
            turns = gain < -TUNING.turning_back
            turned += [known] * (turns and going_out)
            if arm:
                arms.append((arm if turns or gain > 0 else known, going_out != turns))
        self._arms = arms + [(arm, True) for arm in now]
        return turned


def _as_arm(hand: Hand, t: float, card_length: float) -> Arm:
    depth = max(length(hand.tip - hand.entry) / card_length, 1e-6)
    return Arm(t, hand.entry, hand.tip - (hand.tip - hand.entry) * TUNING.fingers / depth, depth)

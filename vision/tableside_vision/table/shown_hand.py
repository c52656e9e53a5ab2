"""Says which cards are shown to the camera, once several frames agree."""

from collections import deque
from collections.abc import Sequence
from itertools import cycle

from tableside_vision.reading import Card

ZOOMS = (0.9, 0.8, 1.0)  # in turn, so that frames of a still hand can disagree
AGREEING, REMEMBERED = 3, 4
LEAST_P = 0.75


class ShownHand:
    def __init__(self) -> None:
        self.zooms = cycle(ZOOMS)
        self.so_far: tuple[str, ...] = ()
        self._readings: deque[list[str]] = deque(maxlen=REMEMBERED)

    def forget(self) -> None:
        self.so_far = ()
        self._readings.clear()

    def settled_by(self, cards: Sequence[Card]) -> tuple[str, ...] | None:
        """A card is more often missed than made up, so a longer reading keeps a shorter from settling."""
        self.so_far = tuple(card.code for card in cards)
        reading = sorted(self.so_far)
        self._readings.append(reading)
        agreed = self._readings.count(reading) >= AGREEING and max(map(len, self._readings)) == len(reading)
        return self.so_far if cards and agreed and all(card.p >= LEAST_P for card in cards) else None

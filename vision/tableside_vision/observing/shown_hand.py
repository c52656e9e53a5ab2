"""Reads a hand that is held up to the camera on purpose, once several frames agree."""

from collections import deque
from collections.abc import Sequence
from itertools import cycle
from statistics import median

import numpy as np

from tableside_vision.arrays import Picture, length
from tableside_vision.fans import read_fan
from tableside_vision.finder import BEST_SPAN
from tableside_vision.indices import Index
from tableside_vision.observing.looking import Looker
from tableside_vision.observing.observation import Seen
from tableside_vision.reading import Card, CardReader, grouped
from tableside_vision.shapes import Box

ZOOMS = (0.9, 0.8, 1.0)  # in turn, so that frames of a still hand can disagree
USUAL_SIZE = 1.4  # one pass at this size finds cards from the table's size to twice that
AGREEING, REMEMBERED = 3, 4
LEAST_P = 0.75
LIFTED = 1.14  # a single card that is no larger is being played


class ShownHand:
    def __init__(self, reader: CardReader) -> None:
        self._reader, self._zooms = reader, cycle(ZOOMS)
        self.so_far: tuple[str, ...] = ()
        self._readings: deque[list[str]] = deque(maxlen=REMEMBERED)

    def forget(self) -> None:
        self.so_far = ()
        self._readings.clear()

    def read(self, picture: Picture, looker: Looker, lying: Sequence[Seen]) -> tuple[str, ...] | None:
        """From its left. A card is more often missed than made up, so a longer reading holds a shorter up."""
        cards = self._held(picture, looker, lying)
        self.so_far = tuple(card.code for card in cards)
        reading = sorted(self.so_far)
        self._readings.append(reading)
        agreed = self._readings.count(reading) >= AGREEING and max(map(len, self._readings)) == len(reading)
        return self.so_far if cards and agreed and all(card.p >= LEAST_P for card in cards) else None

    def _held(self, picture: Picture, looker: Looker, lying: Sequence[Seen]) -> list[Card]:
        def is_of(card: Seen, index: Index) -> bool:
            is_alike = card.code == self._reader.codes[index.chances.argmax()]
            return is_alike and any(length(index.centre - at) < 0.3 * index.span for at in card.corners)

        def not_lying(indices: Sequence[Index]) -> list[Index]:
            return [index for index in indices if not any(is_of(card, index) for card in lying)]

        reader, box = self._reader, looker.round_the_people()
        indices, wholes = reader.look(picture, looker.scale / USUAL_SIZE, box)
        cards = reader.sight(not_lying(indices), wholes).cards
        at_a_person = (card for card in cards if looker.is_at_a_person(card.indices[0].centre[None]))
        fan = max(grouped(list(at_a_person)), key=len, default=[])
        if not fan or (len(fan) == 1 and fan[0].outline.height < LIFTED * looker.card_length):
            return []
        height = median(card.outline.height for card in fan)
        scale = next(self._zooms) * BEST_SPAN / median(card.indices[0].span for card in fan)
        box = Box.round(np.vstack([card.outline.corners(1.8) for card in fan]))
        indices, wholes = reader.look_twice(picture, scale, box)
        its_own = [
            whole for whole in wholes if any(whole.outline.overlaps(card.outline, 0.6) for card in fan)
        ]
        held = read_fan(reader, not_lying(indices), its_own, height)
        return [card for card in held if card.outline.height > 0.7 * height and not_lying(card.indices[:1])]

"""What lies on the whole table, kept up to date one region at a time."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from tableside_vision.arrays import Picture, Point, length
from tableside_vision.finder import BEST_SPAN, Whole, distinct_wholes
from tableside_vision.indices import Index, distinct_indices
from tableside_vision.joining import USUAL_HEIGHT
from tableside_vision.reading import SURE, Card, CardReader, Sight
from tableside_vision.shapes import Box, Outline
from tableside_vision.table.open_hands import OpenHands

SHORTEST_CARD, TALLEST_CARD = 100, 165  # in the finder's pixels


class Survey:
    def __init__(self, reader: CardReader, open_hands: OpenHands | None = None) -> None:
        self.reader, self._open_hands = reader, open_hands
        self._indices: list[Index] = []
        self._wholes: list[Whole] = []
        self.scale: float | None = None
        self.card_height: float | None = None
        self.sight = Sight()  # without the open hands
        self.hands: dict[int, list[Card]] = {}

    def seek_scale(self, picture: Picture, box: Box) -> bool:
        """True when the cards there are of a size that the table has not been read at."""
        scale = self.reader.find_scale(picture, box)
        if scale is None or (self.scale and 0.6 < scale / self.scale < 1.5):
            return False
        self.scale, self.card_height = scale, USUAL_HEIGHT * BEST_SPAN / scale
        return True

    def shift(self, by: Point) -> None:
        self._indices = [index.shifted(by) for index in self._indices]

    @property
    def indices(self) -> list[Index]:
        """Also those that a taught deck makes of whole faces."""
        return [*self._indices, *(index for card in self.all_cards for index in card.indices)]

    @property
    def hand_cards(self) -> list[Card]:
        return [card for hand in self.hands.values() for card in hand]

    @property
    def all_cards(self) -> list[Card]:
        return [*self.sight.cards, *self.hand_cards]

    def forget(self, held: Sequence[Card]) -> None:
        """Cards that turn out to be held may have been taken for lying ones a moment before."""
        wrong = [
            card
            for card in self.sight.cards
            if any(card.code == h.code and card.outline.overlaps(h.outline, 0.5) for h in held)
        ]
        if 2 * len(wrong) >= len(held):
            self._indices = [i for i in self._indices if all(i not in card.indices for card in wrong)]
            self._wholes = [
                w for w in self._wholes if not any(w.outline.overlaps(c.outline, 0.2) for c in wrong)
            ]
            self.sight = replace(self.sight, cards=tuple(c for c in self.sight.cards if c not in wrong))

    def glance(self, picture: Picture, box: Box, careful: bool) -> Sight:
        """Reads a part by itself, and leaves the survey as it is."""
        return self._without_hands(self.reader.sight(*self.look(picture, box, careful)))

    def _without_hands(self, sight: Sight) -> Sight:
        cards = tuple(card for card in sight.cards if not self.is_in_a_hand(card.outline))
        return Sight(cards, tuple(whole for whole in sight.wholes if not self.is_in_a_hand(whole.outline)))

    def is_in_a_hand(self, outline: Outline) -> bool:
        return bool(self._open_hands and self._open_hands.holds(outline, self.card_height or outline.height))

    def look(self, picture: Picture, box: Box, careful: bool) -> tuple[list[Index], list[Whole]]:
        if self.scale is None:
            return [], []
        return (self.reader.look_twice if careful else self.reader.look)(picture, self.scale, box)

    def update(
        self, box: Box, indices: list[Index], wholes: list[Whole], hidden: Callable[[Index], bool]
    ) -> bool:
        """Takes in a new look at `box`. `hidden` cards are kept as they were; True if there are any."""
        indices = [index for index in indices if box.holds(index.centre)]
        outside = [old for old in self._indices if not box.holds(old.centre)]
        covered = [
            old
            for old in self._indices
            if box.holds(old.centre) and hidden(old) and not any(_replaces(new, old) for new in indices)
        ]
        self._indices = distinct_indices(outside + covered + indices)
        inside = [whole for whole in wholes if box.holds(whole.outline.centre)]
        self._wholes = distinct_wholes([w for w in self._wholes if not box.holds(w.outline.centre)] + inside)
        sight = self.reader.sight(self._indices, self._wholes)
        sight = replace(sight, cards=(*sight.cards, *self.reader.presumed_jokers(sight)))
        heights = [card.outline.height for card in sight.cards if card.p > SURE and len(card.indices) > 1]
        if heights and self.scale:
            self.card_height = float(np.median(heights))
            self.scale = (
                float(np.clip(self.scale * self.card_height, SHORTEST_CARD, TALLEST_CARD)) / self.card_height
            )
        self.sight = self._without_hands(sight)
        if self._open_hands and self.card_height:
            in_hands = [card for card in sight.cards if card not in self.sight.cards]
            self.hands = self._open_hands.by_seat(in_hands, self.card_height)
        return bool(covered)


def _replaces(new: Index, old: Index) -> bool:
    same_card = new.chances.argmax() == old.chances.argmax() and new.down @ old.down > 0
    return length(new.centre - old.centre) < (4 if same_card else 0.5) * old.span

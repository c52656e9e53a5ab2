"""Open-hand practice: each player's cards lie face up along their own edge of the picture."""

from collections.abc import Sequence

import numpy as np

from tableside_vision.arrays import Point
from tableside_vision.reading import Card, grouped
from tableside_vision.shapes import Outline
from tableside_vision.table.seats import Seats

BAND = 1.1  # from the picture's edge to a card's middle, in card heights
FACING = np.cos(np.radians(65))  # an edge is a seat's when it lies no further round than this
DEALT_AT_LEAST = 5
_OUTWARDS = np.array([(-1, 0), (0, -1), (1, 0), (0, 1)])


def _is_a_row(group: Sequence[Card]) -> bool:
    """A cloth's print can pass for indices, but it has no card on top, and it repeats itself."""
    return any(card.uncovered or len(card.indices) > 1 for card in group) or len({c.code for c in group}) > 2


class OpenHands:
    def __init__(self, seats: Seats, size: Point) -> None:
        self._seats, self._size = seats, size

    def holds(self, outline: Outline, card_height: float) -> bool:
        near = np.hstack([outline.centre, self._size - outline.centre]) < BAND * card_height
        if not (near.any() and self._seats.given):
            return bool(near.any())
        towards = self._seats.points[self._seat_of(outline.centre)] - self._size / 2
        return bool((_OUTWARDS[near] @ towards > FACING * np.linalg.norm(towards)).any())

    def by_seat(self, cards: Sequence[Card], card_height: float) -> dict[int, list[Card]]:
        """Each hand from its left. The dealt hands show where the players sit."""
        groups = list(filter(_is_a_row, grouped(cards)))
        centres = [np.mean([card.outline.centre for card in group], axis=0) for group in groups]
        dealt = [
            centre for centre, group in zip(centres, groups, strict=True) if len(group) >= DEALT_AT_LEAST
        ]
        hands: dict[int, list[Card]] = {seat: [] for seat in range(len(self._seats.points))}
        if not self._seats.given and len(dealt) == len(hands):
            self._seats.place(self._seats.share_out(dealt, card_height))
        for centre, group in zip(centres, groups, strict=True):
            hands[self._seat_of(centre)] += group
        return hands

    def _seat_of(self, point: Point) -> int:
        return self._seats.nearest(point, self._size / 2)[0]

"""What one hand does at the table: it takes, lays, tosses, slides or only touches."""

from collections.abc import Sequence
from random import Random

import numpy as np

from tableside_models.film.bodies import Grip
from tableside_models.film.piles import Piles
from tableside_models.film.players import Player
from tableside_models.film.tracks import EMPTY_HANDED, Bearing, Track
from tableside_models.render.table_set import Lying
from tableside_vision.arrays import Point, length


def middle_of(cards: Sequence[Lying]) -> Point:
    return np.asarray(np.mean([card.centre for card in cards], axis=0))


class Visit:
    """One trip of a hand, from home to one place or several, and back."""

    def __init__(
        self, player: Player, hand: Track, piles: Piles, unit: float, rng: Random, start: int, manner: str
    ) -> None:
        """The manner is `hidden` (under the palm), `carried` or `slid`."""
        self._player, self._hand, self._piles, self._unit = player, hand, piles, unit
        self._manner, self._haste = manner, rng.uniform(0.9, 1.25)
        self._bearing = EMPTY_HANDED
        hand.wait_until(start)

    def _frames_to(self, point: Point) -> int:
        frames = (2.8 + 0.55 * length(point - self._hand.point) / self._unit) / self._haste
        return min(6, round(frames)) + (self._manner == "slid")

    def _go(self, point: Point, bearing: Bearing) -> int:
        return self._hand.go(point, self._frames_to(point), bearing)

    def _fingertips(self, cards: Sequence[Lying], short_by: float = 0) -> Point:
        middle = middle_of(cards)
        back = short_by + (-0.5 if self._manner == "hidden" else 0.15)
        return middle + self._player.towards_shoulder(self._hand, middle) * back * self._unit

    def _holding(self, cards: Sequence[Lying], fingertips: Point) -> Bearing:
        if self._manner == "hidden":
            return EMPTY_HANDED
        load = tuple(card.moved(-fingertips) for card in cards)
        return (
            Bearing(Grip.POINT, load, lifted=False) if self._manner == "slid" else Bearing(Grip.PINCH, load)
        )

    def _stay(self, frames: int) -> int:
        return self._hand.go(self._hand.point, frames, Bearing(self._bearing.grip))

    def take(self, name: str, taken: Sequence[Lying], left: Sequence[Lying]) -> int:
        """Returns the frame in which the cards leave."""
        point = self._fingertips(taken)
        self._go(point, self._bearing)
        self._bearing = self._holding(taken, point)
        frame = self._stay(1)
        self._piles.put(frame, name, left)
        return frame

    def lay(self, name: str, new: Sequence[Lying], cards: Sequence[Lying]) -> int:
        """Returns the frame in which the cards lie at rest."""
        point = self._fingertips(new)
        bearing = self._holding(new, point)
        frame = self._go(point, bearing)
        self._bearing = Bearing(bearing.grip)
        rest = self._piles.put(frame, name, cards)
        self._stay(max(1, rest - frame))
        return rest

    def toss(self, name: str, new: Sequence[Lying], cards: Sequence[Lying], frames: int | None = None) -> int:
        """The hand lets go short of the pile."""
        point, landing = self._fingertips(new, 0.7), self._fingertips(new)
        thrown = [card.moved(point - landing, 20) for card in new]
        frame = self._hand.go(point, frames or self._frames_to(point), self._holding(thrown, point))
        self._bearing = EMPTY_HANDED
        return self._piles.put(frame, name, cards, thrown)

    def touch(self, point: Point, frames: int) -> int:
        """Returns the frame of arrival."""
        arrival = self._go(
            point - self._player.towards_shoulder(self._hand, point) * 0.5 * self._unit, EMPTY_HANDED
        )
        self._bearing = EMPTY_HANDED
        self._stay(frames)
        return arrival

    def leave(self) -> int:
        """Returns the frame in which the hand is home."""
        return self._go(self._hand.home, self._bearing)

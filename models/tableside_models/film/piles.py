"""What lies on the table at each frame, and how untidily."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from tableside_engine.core.cards import Shown
from tableside_models.film.tracks import Timeline
from tableside_models.render.table_set import Lying, TableSet
from tableside_vision.arrays import Point

GLIDE = 2  # frames in which a card that is pushed or tossed comes to rest
FARTHEST_DRIFT = 0.13  # card heights; farther, and piles would run into each other


class _Change(NamedTuple):
    cards: Sequence[Lying] = ()
    starts: Sequence[Lying] = ()  # where each of them glides from


class Piles:
    def __init__(self, table: TableSet, sloppy: bool) -> None:
        self._table, self._sloppy, self._rng = table, sloppy, Random(f"piles {table.seed}")
        self._timelines: dict[str, Timeline[_Change]] = defaultdict(lambda: Timeline(_Change()))
        self._drifts: dict[str, Point] = defaultdict(lambda: np.zeros(2))
        self.groups: dict[str, Shown] = defaultdict(tuple)  # once all that is planned has been played

    def final(self, name: str) -> Sequence[Lying]:
        return self._timelines[name].final.cards

    def at(self, frame: int) -> Iterator[Lying]:
        """From the lowest up. A card at rest is the same object in every frame."""
        changes = [timeline.last_change(frame) for timeline in self._timelines.values()]
        for since, change in sorted(changes, key=lambda change: change[0]):
            left = max(0, 1 - (frame - since) / GLIDE) ** 2
            for card, start in zip(change.cards, change.starts, strict=True):
                if left and start is not card:
                    yield card.moved((start.centre - card.centre) * left, (start.turn - card.turn) * left)
                else:
                    yield card

    def put(self, frame: int, name: str, cards: Sequence[Lying], thrown: Sequence[Lying] = ()) -> int:
        """Returns the frame in which all lie at rest. The `thrown` cards are where a hand lets go of them."""
        earlier = {card.identity: card for card in (*self.final(name), *thrown)}
        starts = [earlier.get(card.identity, card) for card in cards]
        cards = [
            start if np.array_equal(start.centre, card.centre) else card
            for card, start in zip(cards, starts, strict=True)
        ]
        self._timelines[name].set(frame, _Change(cards, starts))
        return frame + GLIDE * (cards != starts)

    def scatter(self, spread: float) -> Point:
        shift = np.array([self._rng.gauss(0, spread), self._rng.gauss(0, spread)])
        return np.asarray(shift.clip(-2 * spread, 2 * spread) * self._table.deck.height)

    def is_stack(self, name: str) -> bool:
        return name in self._table.places and not self._table.places[name].spread

    def is_tossed_on(self, name: str) -> bool:
        """Stocks and draw piles are put down with care, and so is a pile that is spread."""
        if not self._sloppy or not self.is_stack(name):
            return False
        place, seating = self._table.places[name], self._table.seating
        if place.owner is not None:
            return not place.dealt and not seating.fanned
        return not (place.face_down or place.fanned or (place.dealt and seating.spread_open_pile))

    def laid(self, name: str, groups: Shown) -> list[Lying]:
        """How those cards would lie there after the next move."""
        cards = self._table.laid(name, groups)
        if not self._sloppy or not self.is_stack(name):
            return cards
        farthest = FARTHEST_DRIFT * self._table.deck.height
        drift = self._drifts[name] = (self._drifts[name] + self.scatter(0.03)).clip(-farthest, farthest)
        earlier, nudge = {card.identity: card for card in self.final(name)}, self.scatter(0.012)
        spill = self.is_tossed_on(name)
        return [
            earlier[card.identity].moved(nudge)
            if card.identity in earlier
            else card.moved(drift + self.scatter(0.06) * spill, self._rng.gauss(0, 13) * spill)
            for card in cards
        ]

    def squared_up(self, name: str) -> list[Lying]:
        spot = self._table.seating.spot(self._table.places[name], self._table.places)
        centre, turn = spot.centre + self._drifts[name], spot.turn + self._rng.gauss(0, 4)
        return [replace(card, centre=centre + self.scatter(0.005), turn=turn) for card in self.final(name)]

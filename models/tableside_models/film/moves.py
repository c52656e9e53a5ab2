"""Turns the reaches of a played game into what the players' hands do, and when."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from tableside_engine.core.cards import FACE_DOWN, Shown, stacked
from tableside_engine.core.places import hand_of
from tableside_engine.core.self_play import Reach
from tableside_models.film.gestures import Visit, middle_of
from tableside_models.film.piles import GLIDE, Piles
from tableside_models.film.players import Player
from tableside_models.film.tracks import Track
from tableside_models.render.table_set import Lying, TableSet

SKIPBO_HEAP = 5  # no hands are dealt there, but stocks


class Played(NamedTuple):
    rest: int  # the frame in which the move's card lies at rest, or has left its pile
    leaving: int  # in which the hand starts back
    home: int


def _cards_in(groups: Shown) -> list[str]:
    return [card for group in groups for card in group]


def is_sweep(reach: Reach) -> bool:
    return not reach.hands and not any(reach.places.values())


def changes_of(reach: Reach, table: TableSet) -> dict[str, Shown]:
    """All that the reach changes. Open hands are places too, and need no laying out at the end."""
    if not table.seating.open_hands:
        return dict(reach.places)
    if reach.hands:
        return {**reach.places, **{hand_of(seat): stacked(hand) for seat, hand in enumerate(reach.hands)}}
    if not is_sweep(reach):
        return {}
    return {**reach.places, **{hand_of(seat): () for seat in range(len(table.seating.chairs))}}


class Moves:
    def __init__(
        self, table: TableSet, piles: Piles, players: Sequence[Player], habits: frozenset[str]
    ) -> None:
        self._table, self._piles, self._players, self._habits = table, piles, players, habits
        self._rng = Random(f"moves {table.seed}")

    def visit(self, seat: int, start: int, manner: str = "hidden", hand: Track | None = None) -> Visit:
        player = self._players[seat]
        return Visit(
            player, hand or player.hand, self._piles, self._table.deck.height, self._rng, start, manner
        )

    def skip(self, reach: Reach, frame: int) -> None:
        """It was played before the camera ran."""
        for name, groups in changes_of(reach, self._table).items():
            self._piles.put(frame - GLIDE, name, self._piles.laid(name, groups))
            self._piles.groups[name] = groups
        self._hand_over(reach, [frame] * len(self._players))

    def play(self, reach: Reach, start: int) -> Played:
        changes = changes_of(reach, self._table)
        is_deal = len(changes) > 1 and reach.hands and not any(self._piles.groups.values())
        if is_deal and "dealt" in self._habits:
            return self._deal(reach, changes, start)
        hand, visit = self._players[reach.seat].hand, self.visit(reach.seat, start, self._manner())
        start = hand.free
        rest = self._change(visit, changes)
        if "two_hands" in self._habits and self._rng.random() < 0.3:
            self._second_hand(reach, start, hand.free)
        played = Played(rest, hand.free, visit.leave())
        grows = reach.hands and len(reach.hands[reach.seat]) > len(self._players[reach.seat].cards.final)
        self._hand_over(reach, [played.home if grows or is_deal else start] * len(self._players))
        return played

    def _manner(self) -> str:
        if "slid" in self._habits and self._rng.random() < 0.5:
            return "slid"
        return "carried" if "carried" in self._habits else "hidden"

    def _hand_over(self, reach: Reach, frames: Sequence[int]) -> None:
        """What each player holds from those frames on."""
        laid = [card for groups in reach.places.values() for card in _cards_in(groups)]
        for seat, (player, frame) in enumerate(zip(self._players, frames, strict=True)):
            kept = tuple(
                card for card in player.cards.final if laid and not (seat == reach.seat and card in laid)
            )
            player.cards.set(frame, reach.hands[seat] if reach.hands else kept)

    def _change(self, visit: Visit, changes: Mapping[str, Shown]) -> int:
        """Takes from the places that shrink, lays on the others, and then turns up what was uncovered."""
        piles = self._piles
        changed = {name: groups for name, groups in changes.items() if groups != piles.groups[name]}
        shrinking = [
            n for n, groups in changed.items() if len(_cards_in(groups)) < len(_cards_in(piles.groups[n]))
        ]
        rest, to_turn = None, []
        for name in shrinking:
            beneath = changed[name]
            if piles.is_stack(name) and beneath:
                beneath = stacked(piles.groups[name][0][: len(beneath[0])])
            rest = self._take(visit, name, beneath)
            to_turn += [name] * (beneath != changed[name])
        for name in (name for name in changed if name not in shrinking):
            rest = self._lay(visit, name, changed[name])
        for name in to_turn:
            cards = piles.laid(name, changed[name])
            piles.put(visit.touch(cards[-1].centre, 2) + 1, name, cards)
        piles.groups.update(changed)
        return visit.touch(self._table.size / 2, 1) if rest is None else rest

    def _only_in(self, more: Sequence[Lying], fewer: Sequence[Lying]) -> Sequence[Lying]:
        known = {card.identity for card in fewer}
        return [card for card in more if card.identity not in known] or more[-1:]

    def _take(self, visit: Visit, name: str, groups: Shown) -> int:
        left = self._piles.laid(name, groups)
        return visit.take(name, self._only_in(self._piles.final(name), left), left)

    def _lay(self, visit: Visit, name: str, groups: Shown) -> int:
        cards = self._piles.laid(name, groups)
        new = self._only_in(cards, self._piles.final(name))
        tossed = self._piles.is_tossed_on(name) and len(new) == 1 and self._rng.random() < 0.7
        return visit.toss(name, new, cards) if tossed else visit.lay(name, new, cards)

    def _second_hand(self, reach: Reach, start: int, until: int) -> None:
        """The player's other hand comes along, or a neighbour's if that one is full."""
        player, unit = self._players[reach.seat], self._table.deck.height
        seat = (reach.seat + player.is_holding_cards()) % len(self._players)
        hand = player.other_hand if seat == reach.seat else self._players[seat].hand
        if hand.free <= start:
            visit, way = self.visit(seat, start, hand=hand), player.hand.point - hand.home
            rightwards = self._players[seat].chair.rightwards
            aside = -np.sign(way @ rightwards) * rightwards * 0.7 * unit
            visit.touch(hand.home + 0.6 * way + aside, max(1, until - start - 5))
            visit.leave()

    def _deal(self, reach: Reach, changes: Mapping[str, Shown], start: int) -> Played:
        """Card by card into heaps. The dealer lays the piles, and then all take up their heaps."""
        piles, seats = self._piles, range(len(self._players))
        visit = self.visit(reach.seat, start, "carried")
        for depth in range(len(reach.hands[0]) or SKIPBO_HEAP):
            for seat in ((reach.seat + 1 + step) % len(seats) for step in seats):
                spot, heap = self._table.seating.before(seat), f"heap {seat}"
                card = Lying(
                    FACE_DOWN, spot.centre + piles.scatter(0.09), self._rng.gauss(0, 20), depth=depth
                )
                visit.toss(heap, [card], [*piles.final(heap), card], 3 if piles.final("heap 0") else 4)
        owners = {name: place.owner for name, place in self._table.places.items()}
        owners |= {hand_of(seat): seat for seat in seats}
        rest = self._change(visit, {name: cards for name, cards in changes.items() if owners[name] is None})
        dealt, homes = visit.leave(), []
        for seat in seats:
            visit, heap = self.visit(seat, dealt + self._rng.randint(-3, 6), "carried"), f"heap {seat}"
            visit.take(heap, piles.final(heap), ())
            if own := {name: cards for name, cards in changes.items() if owners[name] == seat and cards}:
                rest = max(rest, self._change(visit, own))
            homes.append(visit.leave())
        self._hand_over(reach, homes)
        return Played(rest, max(homes), max(homes))

    def square_up(self, seat: int, name: str, start: int) -> int:
        visit = self.visit(seat, start)
        self._piles.put(
            visit.touch(middle_of(self._piles.final(name)), 5) + 1, name, self._piles.squared_up(name)
        )
        return visit.leave()

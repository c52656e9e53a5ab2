"""The order and the pace of all that happens in a film: the moves, and what comes between them."""

from collections.abc import Sequence
from random import Random

import numpy as np

from tableside_engine.core.self_play import Reach
from tableside_models.film.moves import Moves, changes_of, is_sweep
from tableside_models.film.piles import Piles
from tableside_models.film.players import Player
from tableside_models.film.tracks import Bearing, Fan, Timeline
from tableside_models.render.table_set import Lying, TableSet
from tableside_vision.arrays import Point

LAST_REACHES = 4  # of a round. Nobody leans in during these, so that its end can be seen
COUNTING = 25  # frames in which the players count their points before the sweep


class Choreography:
    """Times are in frames."""

    def __init__(self, table: TableSet, players: Sequence[Player], habits: frozenset[str]) -> None:
        self._table, self._players, self._habits = table, players, habits
        self._rng, self._unit = Random(f"choreography {table.seed}"), table.deck.height
        self.piles = Piles(table, "sloppy" in habits)
        self.moves = Moves(table, self.piles, players, habits)
        self.bump: Timeline[tuple[float, float]] = Timeline((0, 0))
        self.lamp = Timeline(0)  # how often the light has changed
        self.rests: list[tuple[int, Reach]] = []
        self._to_bring: list[Lying] = []

    def clutter(self, things: Sequence[Lying], frame: int) -> None:
        for thing in things:
            if self._rng.random() < 0.6:
                self.piles.put(frame, thing.code, [thing])
            else:
                self._to_bring.append(thing)

    def play(self, reaches: Sequence[Reach], start: int, pause: float) -> int:
        """Returns the frame in which the pause after the last reach ends."""
        reaches = [reach for reach in reaches if changes_of(reach, self._table)]
        for number, reach in enumerate(reaches):
            if number:
                start = start + COUNTING if is_sweep(reach) else self._interlude(reach, start)
            coming = reaches[number : number + LAST_REACHES + 1]
            if (
                len(coming) > LAST_REACHES
                and not any(map(is_sweep, coming))
                and self._happens("leaning", 0.14)
            ):
                self._lean(self._rng.choice(self._players), start)
            played = self.moves.play(reach, start)
            self.rests.append((played.rest, reach))
            if self._happens("brisk", 0.85) and not is_sweep(reach):
                start = max(played.rest, played.leaving) + self._rng.randint(1, 3)
            else:
                start = played.home + round(pause * (self._rng.uniform(0.4, 1.2) if self._habits else 1))
        return start

    def _happens(self, habit: str, chance: float) -> bool:
        return habit in self._habits and self._rng.random() < chance

    def _interlude(self, reach: Reach, start: int) -> int:
        """What is no move. Returns the frame in which play goes on."""
        rng, seat = self._rng, self._rng.randrange(len(self._players))
        if self._happens("bumps", 0.08):
            self.bump.set(start, (rng.uniform(-0.2, 0.2) * self._unit, rng.uniform(-0.15, 0.15) * self._unit))
        if self._happens("lamps", 0.08):
            self.lamp.set(start + rng.randint(0, 8), self.lamp.final + 1)
        if self._to_bring and rng.random() < 0.2:
            return self._bring(self._to_bring.pop(), start)
        spilt = [n for n in self._table.places if self.piles.is_tossed_on(n) and len(self.piles.final(n)) > 2]
        if spilt and rng.random() < 0.12:
            return self.moves.square_up(reach.seat, rng.choice(spilt), start) + 2
        if self._happens("hovering", 0.14):
            point = self._table.centre_of(rng.choice(list(self._table.places))) + self.piles.scatter(0.25)
            return self.hover(seat, point, start, rng.choice([2, 6, 6, 30])) + 3
        cards = () if self._table.seating.open_hands else self._players[seat].cards.final
        if cards and self._happens("hovering", 0.03):
            return self.hold_up(seat, cards, start, 30) + 3
        return start

    def _bring(self, thing: Lying, start: int) -> int:
        seat = int(
            np.argmin([np.linalg.norm(player.chair.centre - thing.centre) for player in self._players])
        )
        visit = self.moves.visit(seat, start, "carried")
        visit.lay(thing.code, [thing], [thing])
        return visit.leave()

    def _lean(self, player: Player, start: int) -> None:
        head, rng = player.head, self._rng
        if head.free <= start:
            inwards = -player.chair.outwards * rng.uniform(2.3, 3.6) + player.chair.rightwards * rng.uniform(
                -1, 1
            )
            head.wait_until(start)
            head.go(head.home + inwards * self._unit, 8)
            head.go(head.point + self.piles.scatter(0.12), rng.randint(12, 30))
            head.go(head.home, 8)

    def hover(self, seat: int, point: Point, start: int, frames: int) -> int:
        visit = self.moves.visit(seat, start)
        visit.touch(point, frames)
        return visit.leave()

    def hold_up(self, seat: int, cards: Sequence[str], start: int, frames: int) -> int:
        point = self._table.seating.before(seat).centre
        return self.raise_fan(seat, Fan(tuple(cards), 1), point, start, frames)

    def raise_fan(self, seat: int, fan: Fan, point: Point, start: int, frames: int) -> int:
        """It is two frames on its way in, and two on its way out."""
        hand, bearing = self._players[seat].other_hand, Bearing(fan=fan)
        hand.wait_until(start - 1)
        hand.go(point, 3, bearing)
        hand.go(point, frames - 1, bearing)
        return hand.go(hand.home, 3, bearing)

"""Tables in, lines for the referee out."""

from collections.abc import Iterator, Mapping, Sequence

from tableside_engine.core.places import Place
from tableside_engine.formats.lines import Expectation, View, Waiting
from tableside_vision.arrays import Point
from tableside_vision.naming import waiting
from tableside_vision.naming.clutter import Clutter
from tableside_vision.naming.deal import DealFinder
from tableside_vision.naming.doubts import Doubts
from tableside_vision.naming.heaps import heaps_of
from tableside_vision.naming.layout import Layout, Spot
from tableside_vision.naming.placing import Placing
from tableside_vision.naming.round import Round
from tableside_vision.naming.seats import Seats
from tableside_vision.shapes import Box, Outline
from tableside_vision.tracking.tracker import Table

CHECK_SECONDS = 0.25
JOINING_SECONDS = 0.8  # for the rest of a table to be read, when no deal was seen


class Namer:
    def __init__(
        self, places: Sequence[Place], clockwise: bool, layout: Layout, size: Point, open_hands: bool = False
    ) -> None:
        self._places, self._size, self._edges = places, size, size if open_hands else None
        self._bounds = Box(0, 0, *map(int, size))
        self.seats = Seats(len({place.owner for place in places} - {None}), clockwise, size, layout.seats)
        self.placing = Placing(places, self.seats, size, layout)
        self.clutter, self.patience = Clutter(), waiting.Patience()
        self._deal = DealFinder(places, size, self.seats)
        self._doubts = Doubts()
        self.round: Round | None = None
        self.table = Table(0.0, float(size.min()) / 5)
        self.expectation = Expectation()
        self.wanted: list[Box] = []  # second looks, for the observer to take
        self._found_at: float | None = None
        self._has_seen_cards = self._is_placed = self._is_stale = False

    def expect(self, expectation: Expectation) -> None:
        if expectation.closed != self.expectation.closed or expectation.awaited != self.expectation.awaited:
            self._is_stale = True
        self.expectation = expectation
        if self.round:
            self.wanted += [
                box for name in sorted(expectation.look_again) for box in self.round.ask(name, self.table.t)
            ]

    def share(self, point: Point, digits: int = 2) -> Spot:
        x, y = (point / self._size).clip(0, 1).round(digits).tolist()
        return x, y

    @property
    def layout(self) -> Layout:
        """It holds all of the dealt stacks or none."""
        piles = self.placing.known(self.round) if self.round or self.placing.is_complete else {}
        seats = tuple(self.share(point, 6) for point in self.seats.given)
        return Layout(seats, {name: self.share(point) for name, point in piles.items()})

    def move(self, what: str | int, to: Spot) -> None:
        """A stack, by its place's name, or a seat was dragged there."""
        self.placing.move(self.round, what, self._size * to, self.table.card_length)
        self._is_stale, self._is_placed = True, True

    def lines(self, table: Table) -> Iterator[View | Waiting]:
        """The referee is to answer each line, through `expect`, before the next is asked for."""
        self.table, is_stale, self._is_stale = table, self._is_stale, False
        self.clutter.follow(table)
        if self.round and table.shift is not None:
            self.round.shift(table.shift)
        if self.round is None:
            if table.has_news or is_stale or self._found_at is not None:
                yield from self._look_for_a_deal(table)
        elif table.has_news and self._is_dealt_elsewhere(self.round, table):
            yield self._swept(self.round, table)
            yield from self._look_for_a_deal(table)
        elif table.has_news or is_stale or self.round.is_due(table.t):
            yield from self._follow(self.round, table, self.expectation)
        if table.t - self.patience.checked_at >= CHECK_SECONDS and (line := self._check(table)):
            yield line

    def _check(self, table: Table) -> Waiting | None:
        self._has_seen_cards |= waiting.has_a_card(table)
        self.wanted += self._doubts.due(table, self.round, self.expectation.awaited)
        if self.round:
            self.round.note_cover(table)
            troubles = list(waiting.in_a_round(self.round, table, self._bounds, self.expectation))
        else:
            troubles = [
                waiting.before_the_deal(table, self._bounds, self._deal.is_crowded, self._has_seen_cards)
            ]
        return self.patience.update(troubles, table, is_dealt=self.round is not None)

    def _look_for_a_deal(self, table: Table) -> Iterator[View]:
        deal = self._deal
        table = table._replace(
            things=tuple(thing for thing in table.things if not self.clutter.has(thing.card))
        )
        deal.remember(table)
        placed, roles = self.placing.placed(table), deal.find(self._without_hands(table))
        spots = placed or self.placing.as_dragged(roles and roles.spots)
        was_seen = all(map(deal.saw_it_come, spots.values()))
        self._found_at = (self._found_at or table.t) if spots else None
        wait = max(0 if was_seen else JOINING_SECONDS, roles.wait if roles and not placed else 0)
        if self._found_at is None or table.t - self._found_at < wait:
            return
        first, *later = deal.since_dealt(spots, was_seen)
        if not was_seen:  # what was read in the first moments is all part of the first sight
            first, *later = [each for each in (first, *later) if each.t >= first.t + JOINING_SECONDS] or [
                table
            ]
        self._note_clutter(first, spots, was_seen)
        self.seats.sit_at(
            [spots[p.name].centre for p in self._places if p.dealt and p.owner is not None and not p.spread]
        )
        self.round = round_ = Round(self._places, spots, self.seats, self.clutter, self._edges)
        self._found_at, self._is_placed = None, bool(placed)
        if not placed:
            round_.guessed = {
                place.name for place in self._places if place.name in spots and place.owner is not None
            }
        self.placing.waiting = {}
        yield from self._follow(round_, first, self.expectation if was_seen else None)
        for each in later:
            if self.round:
                yield from self._follow(round_, each, self.expectation)

    def _is_dealt_elsewhere(self, round_: Round, table: Table) -> bool:
        """What was taken for the deal has never been played on, and a plain one has been laid out since."""
        if round_.moves or self._is_placed:
            return False
        self._deal.remember(table)
        roles = self._deal.find(self._without_hands(table))
        spots = roles.spots.values() if roles and not roles.wait else ()
        others = (spot for spot in spots if not any(spot.overlaps(stack.spot) for stack in round_.stacks))
        return 0 < len(spots) == sum(map(self._deal.saw_it_come, others))

    def _swept(self, round_: Round, table: Table) -> View:
        self.round, gone = None, round_.occupied
        return View(dict.fromkeys(sorted(gone), ()), frozenset(gone), None, round(table.t, 2))

    def _without_hands(self, table: Table) -> Table:
        if self._edges is None:
            return table
        return table._replace(
            things=tuple(t for t in table.things if not self.seats.has_at_an_edge(t.outline, self._edges))
        )

    def _note_clutter(self, table: Table, spots: Mapping[str, Outline], was_seen: bool) -> None:
        """Single cards that lay there before the deal."""
        for heap in heaps_of(thing for thing in table.things if not thing.card.is_back) if was_seen else ():
            is_dealt = any(spot.overlaps(heap[0].outline, 0.7) for spot in spots.values())
            if not is_dealt and not self._deal.saw_it_come(heap[0].outline):
                self.clutter.add(heap)

    def _follow(self, round_: Round, table: Table, expected: Expectation | None) -> Iterator[View]:
        view = round_.follow(table, expected)
        if round_.is_swept:  # the next deal may lie anywhere
            round_.vacated = set(view.piles)
            view = self._swept(round_, table)
            self.clutter.add(table.things)  # what is still being gathered up is no new deal
            self._deal.start_afresh()
            self._deal.remember(table._replace(things=()))
        if view.piles:
            after_gap, round_.is_renamed = expected is None or round_.is_renamed, False
            yield view.but(after_gap=after_gap)

"""Follows the places of one round, from its deal to the sweep, and says what is new in them."""

from collections.abc import Mapping, Sequence

import numpy as np

from tableside_engine.core.cards import Shown
from tableside_engine.core.places import Place
from tableside_engine.formats.lines import Expectation, Groups, View, likeliest
from tableside_vision.arrays import Point, length
from tableside_vision.naming.clutter import Clutter
from tableside_vision.naming.heaps import Heap, each_once, heaps_of, top_of
from tableside_vision.naming.new_stacks import DRAWS_BEFORE_EMPTY, NewStacks
from tableside_vision.naming.seats import Seats
from tableside_vision.naming.spreads import Spreads
from tableside_vision.naming.stacks import BACK, Stack, sort_onto
from tableside_vision.shapes import Box, Outline
from tableside_vision.tracking.things import State, Thing
from tableside_vision.tracking.tracker import Table
from tableside_vision.tuning import TUNING

SECOND_LOOK_SECONDS = 0.45  # by then the observer has looked again


class Round:
    def __init__(
        self,
        places: Sequence[Place],
        spots: Mapping[str, Outline],
        seats: Seats,
        clutter: Clutter,
        edges: Point | None,
    ) -> None:
        self._seats, self._clutter = seats, clutter
        self.stacks = [Stack(place, spots[place.name]) for place in places if place.name in spots]
        begun_in_play = [place for place in places if place.judged and not place.spread and not place.dealt]
        self.new_stacks = NewStacks(begun_in_play, clutter)
        self.spreads = Spreads(places, seats, clutter, edges)
        self.loose: list[Thing] = []
        self._told: dict[str, Groups] = dict.fromkeys(self.spreads.heaps, ())
        self._asked: dict[str, float] = {}  # when each second look is due
        self._doubted_since: dict[str, float] = {}
        self._has_more = False
        self.moves = 0
        self.changed_at = 0.0
        self.vacated: set[str] = set()
        self.guessed: set[str] = set()  # stocks that have not yet shown themselves to be so
        self.is_renamed = False  # since the last view

    @property
    def is_swept(self) -> bool:
        dealt = [stack for stack in self.stacks if stack.place.dealt]
        return not any(stack.cards for stack in dealt) and 2 * sum(s.is_empty for s in dealt) > len(dealt)

    @property
    def occupied(self) -> set[str]:
        spread = (name for name, told in self._told.items() if told)
        return {*(stack.place.name for stack in self.stacks), *spread, *self.vacated}

    @property
    def _draw_pile(self) -> Point:
        return next(stack.spot.centre for stack in self.stacks if stack.place.face_down)

    def note_cover(self, table: Table) -> None:
        for stack in self.stacks:
            stack.covered_at = table.t if stack.is_covered(table) else stack.covered_at

    def is_due(self, t: float) -> bool:
        return (
            self.spreads.holds_back
            or self._has_more
            or any(stack.was_touched(t) for stack in self.stacks)
            or bool(self._doubted_since)
            or any(due <= t for due in self._asked.values())
        )

    def boxes_of(self, name: str) -> list[Box]:
        heaps = self.spreads.heaps.get(name, ())
        boxes = [Box.round(np.vstack([thing.outline.corners(1.25) for thing in heap])) for heap in heaps]
        return boxes + [stack.box for stack in self.stacks if stack.place.name == name]

    def ask(self, name: str, t: float) -> list[Box]:
        """Where to look again."""
        if name in self._asked:
            return []
        self._asked[name] = t + SECOND_LOOK_SECONDS
        return self.boxes_of(name)

    def shift(self, by: Point) -> None:
        self.spreads.shift(by)
        for stack in self.stacks:
            stack.spot = stack.spot.shifted(by)

    def follow(self, table: Table, expected: Expectation | None) -> View:
        """With nothing `expected`, the game is being joined."""
        self._sort(table, expected)
        piles: dict[str, Groups] = dict.fromkeys(self.vacated, ())
        moved: dict[str, int | None] = dict.fromkeys(self.vacated)  # each with the seat of the hand
        self.vacated = set()
        self._has_more = False
        for stack in sorted(self.stacks, key=lambda stack: stack.place.owner is not None):
            if moved and stack.told == BACK != stack.shows and not stack.place.face_down:
                self._has_more = True  # the stock's old card landed before its new one was turned up
            else:
                self._tell_stack(stack, table, piles, moved)
        self._note_touches(table, piles, moved)
        for name in self._told:
            self._tell_spread(name, table, piles, moved)
        self.stacks = [stack for stack in self.stacks if stack.place.dealt or not stack.is_empty]
        for name in self._asked.keys() - {stack.place.name for stack in self.stacks} - self._told.keys():
            piles[name] = ()
        self._asked = {name: due for name, due in self._asked.items() if name not in piles}
        hands = set(moved.values())
        return View(piles, frozenset(moved), hands.pop() if len(hands) == 1 else None, round(table.t, 2))

    def _sort(self, table: Table, expected: Expectation | None) -> None:
        spreads = self.spreads
        things = tuple(
            t for t in table.things if not (spreads.is_in_a_hand(t.outline) or self._clutter.has(t.card))
        )
        loose = sort_onto(self.stacks, table._replace(things=things), {thing.number for thing in self.loose})
        self.loose = loose = loose + [thing for thing in table.things if spreads.is_in_a_hand(thing.outline)]
        for stack in self.stacks:
            stack.read(table, self._draw_pile)
        self._mend_guessed_stocks()
        middle = np.mean([stack.spot.centre for stack in self.stacks if stack.place.dealt], axis=0)
        fanned = [thing for stack in self.stacks for thing in stack.fan]
        faces = [thing for thing in loose if thing.shows and thing.code and not thing.card.is_back]
        faces = [thing for thing in each_once(faces + fanned) if thing not in fanned]
        heaps = spreads.without_hands(heaps_of(faces), middle, self.moves)
        backs: list[Heap] = [[thing] for thing in loose if thing.card.is_back and thing.state is State.SEEN]
        for stack in self.stacks if heaps or backs else ():
            free = [*heaps, *backs]
            if heap := self.new_stacks.refind(stack, self.stacks, free, spreads.has_melds, self.moves):
                stack.spot, stack.cards = top_of(heap).outline, list(heap)
                stack.read(table, self._draw_pile)
                heaps = [other for other in heaps if other is not heap]
        for stack in self.stacks:
            if stack.is_empty and not stack.place.dealt:
                self.new_stacks.emptied(stack, table.t)
        self.new_stacks.stray = None
        for heap in (
            sorted(heaps, key=lambda h: length(top_of(h).centre - middle)) if self.new_stacks.places else ()
        ):
            if begun := self.new_stacks.begun_by(heap, self.stacks, table, expected):
                begun.read(table, self._draw_pile)
                self.stacks.append(begun)
        spreads.sort(heaps, table, middle, self.moves, expected)

    def _mend_guessed_stocks(self) -> None:
        """Of a player's piles, only the stock has face-down cards under its top one."""
        for stock in [stack for stack in self.stacks if stack.place.name in self.guessed]:
            own = (stack for stack in self.stacks if stack.place.owner == stock.place.owner)
            if real := next((stack for stack in own if stack.shows == BACK), None):
                self.guessed.discard(stock.place.name)
                if real is not stock:
                    real.place, stock.place = stock.place, real.place
                    real.told = stock.told = None
                    self.is_renamed = True

    def _tell_stack(
        self, stack: Stack, table: Table, piles: dict[str, Groups], moved: dict[str, int | None]
    ) -> None:
        name, shows, top, was = stack.place.name, stack.shows, stack.top, stack.told_top
        is_too_soon = stack.place.face_down and self.new_stacks.visits[name] < DRAWS_BEFORE_EMPTY
        if shows is None or (is_too_soon and stack.is_empty):
            return
        differs = stack.told is None or likeliest(shows) != likeliest(stack.told)
        is_another = (top and top.number) != (was and was.number)
        is_nudged = bool(top and was and top.moved_at > was.moved_at)
        entries = table.entries_at(stack.reached_for) if differs or is_another or is_nudged else []
        was_hidden = table.t - stack.covered_at < TUNING.reach_remembered
        was_handled = entries or ((is_another or is_nudged) and was_hidden)
        # A card that is laid on its twin, or taken off it, may leave nothing to see but the touch.
        was_handled = was_handled or (
            stack.was_touched(table.t) and stack.is_read(table) and not self._was_brushed(stack)
        )
        if (differs and (is_another or is_nudged or not top)) or (was_handled and stack.hides_twins):
            moved[name] = self._seats.reaching_from(entries, stack.place.owner if differs else None)
            self.moves += differs and stack.told is not None
        is_asked = self._asked.get(name, np.inf) <= table.t and not stack.is_covered(table)
        if differs or is_asked or name in moved:
            piles[name] = stack.told = shows
            stack.told_at = table.t if differs else stack.told_at
            stack.moved_at = table.t if name in moved else stack.moved_at
        stack.told_top = top

    def _was_brushed(self, stack: Stack) -> bool:
        """By a hand that was drawing, or was busy at the same player's next pile."""
        spot, owner = stack.spot, stack.place.owner

        def is_next(other: Stack) -> bool:
            is_near = length(other.spot.centre - spot.centre) < TUNING.stray_touch * spot.height
            return is_near and other is not stack and other.place.owner == owner

        return owner is not None and any(
            abs(other.told_at - stack.touched_at) < TUNING.second_thought
            for other in self.stacks
            if other.place.face_down or is_next(other)
        )

    def _note_touches(self, table: Table, piles: dict[str, Groups], moved: dict[str, int | None]) -> None:
        """A neat face-down stack looks the same a card later. The hand's visit is all that shows."""
        for arm in () if moved else table.touches:
            spots: dict[Stack | Thing, Outline] = {
                stack: min(stack.outlines, key=arm.apart_from) for stack in self.stacks
            } | {
                thing: thing.outline
                for thing in self.loose
                if thing.shows and (thing.card.is_back or table.t - thing.came_at < TUNING.reach_remembered)
            }
            what = min(spots, key=lambda each: arm.apart_from(spots[each]))
            if arm.apart_from(spots[what]) > TUNING.touch:
                continue
            if isinstance(what, Thing):
                self.new_stacks.visits[what.number] += 1
                continue
            name, what.touched_at = what.place.name, table.t
            self.new_stacks.visits[name] += 1
            if what.place.face_down and what.shows and table.t - what.told_at > TUNING.one_visit:
                what.told_at, piles[name] = table.t, what.shows
                moved[name] = self._seats.reaching_from([arm.entry])

    def _tell_spread(
        self, name: str, table: Table, piles: dict[str, Groups], moved: dict[str, int | None]
    ) -> None:
        groups = self.spreads.groups(name)
        now, before = likeliest(groups), likeliest(self._told[name])
        is_odd = not _is_plain_news(before, now)
        if is_odd and table.t - self._doubted_since.setdefault(name, table.t) < TUNING.second_thought:
            return
        self._doubted_since.pop(name, None)
        if sorted(now) != sorted(before):
            things = [thing for heap in self.spreads.heaps[name] for thing in heap]
            last = max(things, key=lambda thing: thing.came_at, default=None)
            is_new = last is not None and last.came_at == table.t
            moved[name] = self._seats.reaching_from(table.entries_at(last.outline) if last and is_new else [])
            self.changed_at = table.t
        if name in moved or self._asked.get(name, np.inf) <= table.t:
            piles[name] = self._told[name] = groups


def _is_plain_news(before: Shown, now: Shown) -> bool:
    def doubles(groups: Shown) -> int:
        return sum(len(group) - len(set(group)) for group in groups)

    return doubles(now) <= doubles(before) and sum(map(len, now)) >= sum(map(len, before))

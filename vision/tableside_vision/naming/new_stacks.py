"""Finds the stacks that are begun during play, and those that have been pushed somewhere else."""

from collections import Counter
from collections.abc import Sequence

from tableside_engine.core.places import Place
from tableside_engine.formats.lines import Expectation, likeliest
from tableside_vision.arrays import Point, length
from tableside_vision.naming.clutter import Clutter
from tableside_vision.naming.heaps import Heap, top_of
from tableside_vision.naming.stacks import Stack, distances_to_rows
from tableside_vision.reading import SURE
from tableside_vision.shapes import Outline
from tableside_vision.tracking.things import State, Thing
from tableside_vision.tracking.tracker import Table
from tableside_vision.tuning import TUNING

# What speaks against a row, in card lengths of distance
WRONG_FIRST_CARD = 0.9
NOT_ON_TURN = 0.6
JUST_NOW_SECONDS = 2.0
OPENING_MOVES = 4
ASKEW = 0.65  # the cosine of the angle to its neighbour
DRAWS = 2  # more from a pile of backs than from the supposed draw pile
DRAWS_BEFORE_EMPTY = 4  # a draw pile that goes sooner was a dealt hand, or has been picked up to deal on


class NewStacks:
    def __init__(self, places: Sequence[Place], clutter: Clutter) -> None:
        self.places, self._clutter = places, clutter
        self._last_spots: dict[str, Point] = {}
        self._finished_at = -JUST_NOW_SECONDS
        self.visits: Counter[int | str] = Counter()  # by a loose back's number, or a stack's name
        self.stray: Thing | None = None  # a pile for which the game has no place

    def refind(
        self, stack: Stack, stacks: Sequence[Stack], heaps: Sequence[Heap], among_melds: bool, moves: int
    ) -> Heap | None:
        """The heap that a stack has become, if its own place is bare or was never the right one."""
        place, size = stack.place, stack.spot.height
        others = [other for other in stacks if other is not stack]
        tops = {top_of(heap): heap for heap in heaps if top_of(heap).card.is_back == place.face_down}
        draws = self.visits[place.name]
        if place.face_down and draws < DRAWS_BEFORE_EMPTY:
            drawn_from = (heap for top, heap in tops.items() if self.visits[top.number] >= draws + DRAWS)
            if heap := next(drawn_from, None):
                return heap
        if not stack.is_empty:
            return None
        shared = [other.spot.centre for other in others if other.place.dealt and other.place.owner is None]

        def may_be_it(top: Thing) -> bool:
            away = length(top.centre - stack.spot.centre) / size
            is_the_same = bool(stack.told) and likeliest(stack.told or ())[0][0] == top.code
            if place.owner is not None or not place.dealt:
                apart = distances_to_rows(top.centre, stacks)
                in_its_row = min(apart, key=lambda row: apart[row]) == place.owner
                return (
                    is_the_same
                    and away < TUNING.pushed_aside
                    and in_its_row
                    and top.code not in place.finished_by
                )
            if any(length(top.centre - centre) > TUNING.neighbours * size for centre in shared):
                return False
            if place.face_down:
                is_new = top.came_at > stack.told_at - JUST_NOW_SECONDS
                return moves < OPENING_MOVES or (is_new and away < TUNING.neighbours)
            # Where melds are laid all round, a lone card is more likely the start of one.
            return is_the_same or (
                len(tops[top]) == 1 and away < (TUNING.push if among_melds else TUNING.pushed_aside)
            )

        found = [top for top in tops if top.card.uncovered and may_be_it(top)]
        return tops[min(found, key=lambda top: length(top.centre - stack.spot.centre))] if found else None

    def emptied(self, stack: Stack, t: float) -> None:
        self._last_spots[stack.place.name] = stack.spot.centre
        if stack.place.finished_by and stack.told and likeliest(stack.told)[0][0] in stack.place.finished_by:
            self._finished_at = t

    def begun_by(
        self, heap: Heap, stacks: Sequence[Stack], table: Table, expected: Expectation | None
    ) -> Stack | None:
        """With nothing `expected`, the game is being joined, and a pile may show any card."""
        top = top_of(heap)
        is_plain = (top.card.p > SURE) + top.card.uncovered + (len(top.card.corners) > 1) > 1
        if not is_plain or top.card.is_back or top.state is not State.SEEN:
            return None
        row = self._row(top, stacks, expected)
        if expected and self._is_put_aside(top, row, stacks, table.t, expected):
            self._clutter.add(heap)
            return None
        its_row = [stack for stack in stacks if row and stack.place.owner == row[0]]
        if not its_row or (len({thing.code for thing in heap}) == 1 and _lies_apart(top.outline, its_row)):
            return None
        free = [place for place in self.places if place.owner == its_row[0].place.owner]
        free = [place for place in free if all(stack.place is not place for stack in stacks)]
        if not free:
            self.stray = top
            return None
        far_off = top.centre + table.card_length
        place = min(
            free,
            key=lambda p: min(table.card_length, length(self._last_spots.get(p.name, far_off) - top.centre)),
        )
        return Stack(place, top.outline, list(heap))

    def _is_put_aside(
        self,
        top: Thing,
        row: tuple[int | None] | None,
        stacks: Sequence[Stack],
        t: float,
        expected: Expectation,
    ) -> bool:
        places = [place for place in self.places if top.code in place.finished_by]
        if not places:
            return False
        in_its_place = any(
            top.outline.holds(self._last_spots.get(place.name, -top.centre)) for place in places
        )
        in_the_middle = (row is None or row[0] is None) and top.code not in places[0].begun_by
        leaving = any(
            stack.place.name in expected.finished
            and (stack.is_empty or not stack.cards or top_of(stack.cards).state is not State.SEEN)
            for stack in stacks
        )
        at_a_seat = row and row[0] is not None and distances_to_rows(top.centre, stacks)[row[0]] < TUNING.push
        has_left = t - self._finished_at < JUST_NOW_SECONDS and not (in_its_place or at_a_seat)
        if in_the_middle or leaving or has_left:
            self._finished_at = -JUST_NOW_SECONDS
        return in_the_middle or leaving or has_left

    def _row(
        self, top: Thing, stacks: Sequence[Stack], expected: Expectation | None
    ) -> tuple[int | None] | None:
        """The seat, or None for the middle. Nothing for a card that is far from all."""
        apart = distances_to_rows(top.centre, stacks)
        against = dict(apart)
        for place in {place.owner: place for place in self.places if place.owner in apart}.values():
            if expected:
                against[place.owner] += WRONG_FIRST_CARD * (
                    bool(place.begun_by) and top.code not in place.begun_by
                )
                against[place.owner] += NOT_ON_TURN * (
                    expected.turn is not None and place.owner not in (None, expected.turn)
                )
        owner = min(against, key=lambda row: against[row])
        return (owner,) if apart[owner] < TUNING.furthest_pile else None


def _lies_apart(card: Outline, row: Sequence[Stack]) -> bool:
    """Far off and askew, as the deck's box does. It becomes a pile when somebody plays on it."""
    nearest = min((stack.spot for stack in row), key=lambda spot: length(spot.centre - card.centre))
    sideways, along = abs(nearest.local(card.centre))
    is_off = along > TUNING.nudge + sideways / 4 or sideways > TUNING.neighbours
    return bool(is_off and abs(nearest.axis @ card.axis) < ASKEW)

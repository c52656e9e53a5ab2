"""Gives the cards outside the stacks to the melds, to a seat or to nobody."""

from collections import Counter
from collections.abc import Sequence
from math import inf

from tableside_engine.core.places import Place
from tableside_engine.formats.lines import Expectation, Groups
from tableside_vision.arrays import Point, length
from tableside_vision.naming.clutter import Clutter
from tableside_vision.naming.heaps import Heap, centre_of, extent, in_order
from tableside_vision.naming.own_melds import OwnMelds
from tableside_vision.naming.seats import Seats
from tableside_vision.shapes import Outline
from tableside_vision.tracking.things import Thing
from tableside_vision.tracking.tracker import Table
from tableside_vision.tuning import TUNING

LAST_CARD_SECONDS = 1.5  # with nothing more laid down, a card that lies alone may be the one awaited


class Spreads:
    def __init__(self, places: Sequence[Place], seats: Seats, clutter: Clutter, edges: Point | None) -> None:
        """With `edges`, the picture's size, whatever lies along them is an open hand."""
        self._places = {place.owner: place for place in places if place.spread and not place.is_own_melds}
        self._melds = [place for place in places if place.is_melds]
        self._own_melds = OwnMelds(places, seats) if any(place.is_own_melds for place in places) else None
        self._seats, self._clutter, self._edges = seats, clutter, edges
        self._owners: dict[int, Place] = {}  # by the things' numbers
        self._alone_since: dict[int, int] = {}  # in moves
        self._hand_spots: dict[int, list[Outline]] = {}
        self.hands: dict[int, list[Thing]] = {}  # those that lie open
        self.heaps: dict[str, list[Heap]] = {place.name: [] for place in places if place.spread}
        self._hand_sizes: dict[int, int] = {}  # when each last had cards
        self._out_since = self._awaited_since = inf
        self._last_card: int | None = None  # it lies alone, and is taken for the one awaited
        self.holds_back = False

    @property
    def has_melds(self) -> bool:
        return bool(self._melds)

    def has(self, thing: Thing) -> bool:
        """Among other cards, in a meld or at a seat."""
        return any(
            thing in heap and len({t.code for t in heap}) > 2
            for heaps in self.heaps.values()
            for heap in heaps
        )

    def groups(self, name: str) -> Groups:
        return tuple(tuple(thing.card.reading for thing in heap) for heap in self.heaps[name])

    def shift(self, by: Point) -> None:
        self._hand_spots = {
            seat: [spot.shifted(by) for spot in spots] for seat, spots in self._hand_spots.items()
        }

    def without_hands(self, heaps: Sequence[Heap], middle: Point, moves: int) -> list[Heap]:
        """Notes the hands that lie open, and returns the other heaps."""
        if self._places and not self.has_melds and self._edges is None:
            return list(heaps)  # all that lies at a seat is that seat's, and the referee knows what it means
        rest, hands = [], {seat: list[Thing]() for seat in self._hand_spots}
        for heap in heaps:
            seat = self._holder_of(heap, middle, moves)
            if seat is None:
                rest.append(heap)
            else:
                hands.setdefault(seat, []).extend(in_order(heap))
        for seat, hand in hands.items():
            if len(hand) >= len(self._hand_spots.get(seat, ())):
                self._hand_spots[seat] = [thing.outline for thing in hand]
        self.hands = hands
        return rest

    def is_in_a_hand(self, outline: Outline) -> bool:
        return self._edges is not None and self._seats.has_at_an_edge(outline, self._edges)

    def _holder_of(self, heap: Heap, middle: Point, moves: int) -> int | None:
        # Before the first move, what was taken for a meld may have been part of a hand.
        if moves and any(self._owners.get(thing.number) in self._melds for thing in heap):
            return None
        for seat, spots in self._hand_spots.items():
            if any(spot.overlap(thing.outline) > 0.5 for spot in spots for thing in heap):
                return seat
        melds = next(iter(self._melds), None)
        is_a_row = (
            len({thing.code for thing in heap}) >= TUNING.open_hand and extent(heap)[0] > TUNING.squared
        )
        is_dealt = not melds or (
            not moves and not (melds.takes and melds.takes([t.code or "" for t in heap]))
        )
        if (is_a_row and is_dealt) or self.is_in_a_hand(heap[0].outline):
            return self._seats.nearest(centre_of(heap), middle)[0]
        return None

    def sort(
        self, heaps: Sequence[Heap], table: Table, middle: Point, moves: int, expected: Expectation | None
    ) -> None:
        """With nothing `expected`, the game is being joined."""
        if not self._places:
            return
        laid = self._without_clutter(heaps, table, middle, moves, expected)
        if None not in self._places and not self._owners and laid:
            self._seats.face([thing.outline for heap in laid for thing in heap if thing.was_whole])
        self.heaps = {name: [] for name in self.heaps}
        owners: dict[int, Place] = {}
        for heap in sorted(laid, key=lambda heap: min(thing.number for thing in heap)):
            place = self._place_of(heap, laid, table, middle, expected)
            self.heaps[place.name].append(in_order(heap))
            owners |= {thing.number: place for thing in heap}
        self._owners = owners
        if self._own_melds:
            self._own_melds.note(self.heaps)
        is_over = (expected is None and len(self.hands) < len(self._seats.points)) or self._is_out(table)
        for seat, hand in self.hands.items():
            if is_over or (expected and self._places[seat].name not in expected.closed):
                self.heaps[self._places[seat].name] += [hand] * bool(hand)

    def _is_out(self, table: Table) -> bool:
        """The last cards of an open hand have been played. In a joined game only that shows the end."""
        sizes = {seat: len(hand) or self._hand_sizes.get(seat, 0) for seat, hand in self.hands.items()}
        self._hand_sizes = sizes
        is_out = any(not hand and sizes[seat] <= TUNING.open_hand for seat, hand in self.hands.items())
        self._out_since = min(self._out_since, table.t) if is_out else inf
        self.holds_back |= is_out and table.t - self._out_since < LAST_CARD_SECONDS
        return table.t - self._out_since >= LAST_CARD_SECONDS

    def _without_clutter(
        self, heaps: Sequence[Heap], table: Table, middle: Point, moves: int, expected: Expectation | None
    ) -> list[Heap]:
        alone = [heap[0] for heap in heaps if self._is_alone(heap, heaps, expected)]
        if own := self._own_melds:
            alone = [card for card in alone if not own.may_be_laid_off(card, heaps, table, middle, expected)]
        self._alone_since = {thing.number: self._alone_since.get(thing.number, moves) for thing in alone}
        self._clutter.add(t for t in alone if moves - self._alone_since[t.number] >= TUNING.clutter_moves)
        last_laid = max((thing.came_at for heap in heaps for thing in heap), default=table.t)
        is_awaited = bool(expected and expected.awaited)
        self._awaited_since = min(self._awaited_since, table.t) if is_awaited else self._awaited_since
        self.holds_back = is_awaited and bool(alone)
        if is_awaited:
            late = (thing for thing in alone if thing.came_at > self._awaited_since)
            is_quiet = table.t - last_laid >= LAST_CARD_SECONDS
            self._last_card = max((thing.number for thing in late if is_quiet), default=None)
        return [heap for heap in heaps if heap[0] not in alone or heap[0].number == self._last_card]

    def _is_alone(self, heap: Heap, heaps: Sequence[Heap], expected: Expectation | None) -> bool:
        if len(heap) > 1 or heap[0].number in self._owners.keys() - {self._last_card}:
            return False
        among_melds = None in self._places and not (expected and expected.awaited)
        reach = heap[0].outline.height * (TUNING.beside_a_meld if among_melds else TUNING.alone)
        reach = heap[0].outline.height * TUNING.next_group if self._own_melds else reach
        others = (thing for other in heaps if other is not heap for thing in other)
        return all(length(thing.centre - heap[0].centre) > reach for thing in others)

    def _place_of(
        self, heap: Heap, heaps: Sequence[Heap], table: Table, middle: Point, expected: Expectation | None
    ) -> Place:
        """A group that is not shared is the nearest seat's. Between two, it stays whose it was."""
        earlier = Counter(self._owners[thing.number] for thing in heap if thing.number in self._owners)
        if self._own_melds:
            place_of = self._own_melds.place_of
            return earlier.most_common(1)[0][0] if earlier else place_of(heap, heaps, table, middle, expected)
        if melds := self._places.get(None):
            if expected is None:
                is_meld = len(heap) > 1 and (not melds.takes or melds.takes([t.code or "" for t in heap]))
            else:
                is_meld = not expected.closed.isdisjoint(place.name for place in self._places.values())
            if melds in earlier or (is_meld and not earlier):
                return melds
        seat, is_clear = self._seats.nearest(centre_of(heap), middle)
        return earlier.most_common(1)[0][0] if earlier and not is_clear else self._places[seat]

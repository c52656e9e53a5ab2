"""Finds the piles of a deal, by scoring each way to give the things on the table their roles."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, combinations
from typing import NamedTuple

import numpy as np

from tableside_engine.core.cards import JOKER
from tableside_engine.core.places import Place
from tableside_vision.arrays import Array, Point, length
from tableside_vision.naming.heaps import Heap, centre_of, extent, heaps_of, top_of
from tableside_vision.naming.rows import Row, cost_of_rows, is_beside, is_in_the_middle, rows_of, stock_of
from tableside_vision.naming.seats import Seats
from tableside_vision.observing.observation import Shows, Surface
from tableside_vision.shapes import Outline
from tableside_vision.tracking.things import Thing
from tableside_vision.tracking.tracker import Table
from tableside_vision.tuning import TUNING

# What speaks against a role
FOR_A_LENGTH_APART = 1.5  # beyond the usual step between two piles
OFF_CENTRE = 1.5  # at the picture's nearer edge
LAY_THERE_BEFORE = 5.0
FANNED, A_MELD, A_JOKER, UNSURE_BACK, OLD_BACK = 1.5, 2.0, 0.7, 1.0, 0.5
ANOTHER_PILE_NEAR, A_CARD_NEAR, ON_A_FACE = 1.2, 0.4, 0.5
ON_FACES_THAT_SHOW = 2.0  # that is a knock, so it speaks as much for the open pile
OUT_OF_LINE = 2.5  # a fanned pile lies beside the draw pile, and the melds nearer to the players
CAME_LATE = 1.5
NOT_PLAYED_ON = 1.5  # for each card that a rival pile has had, up to two

USUAL_STEP, NEAR = 1.3, 2.2
LONG_BEFORE = 6.0  # seconds; a dealer who turns a card up first puts the deck down sooner
FIRST_SIGHT = 1.5  # seconds
LAID_OUT = 8  # cards that show, when a face-down card may be a knock


class Roles(NamedTuple):
    cost: float
    spots: Mapping[str, Outline]
    rank: float = 0.0  # against the others
    lacks_a_stock: bool = False  # or so it seems, since a building pile stands in for one

    @property
    def wait(self) -> float:
        """For better roles, in seconds."""
        return TUNING.odd_deal_wait * (3 if self.lacks_a_stock else self.cost >= TUNING.plain_deal)


class DealFinder:
    def __init__(self, places: Sequence[Place], size: Point, seats: Seats) -> None:
        dealt = [place for place in places if place.dealt and place.judged and not place.spread]
        self._draw = next(place for place in dealt if place.face_down)
        self._open = [place for place in dealt if place.owner is None and not place.face_down]
        self._stocks = sorted(
            (place for place in dealt if place.owner is not None), key=lambda p: p.owner or 0
        )
        self._takes = next((place.takes for place in places if place.takes), None)
        self._size, self._seats = size, seats
        self._ever_bare: Surface | None = None
        self.tables: deque[Table] = deque()  # since the last round, so that a late decision loses no move
        self._arrivals: dict[int, Thing] = {}  # the faces, as each came
        self._began = np.inf
        self.is_crowded = False

    def remember(self, table: Table) -> None:
        self.tables.append(table)
        while table.t - self.tables[0].t > TUNING.unsure_remembered:
            self.tables.popleft()
        self._arrivals = {
            thing.number: thing for thing in table.things if not thing.card.is_back
        } | self._arrivals
        self._began = min(self._began, table.t)
        cells = table.surface.cells
        free: Array = cells & int(Shows.BARE) > 0
        # A patterned cloth is seldom surely bare. But in a game under way, a pile may just be unread.
        if table.t - self._began > FIRST_SIGHT and len(table.things) < LAID_OUT:
            free = cells & int(Shows.COVER | Shows.CHANGE) == 0
        free = table.surface.but_under(free, (thing.outline for thing in table.things))
        earlier = self._ever_bare.cells if self._ever_bare and self._ever_bare.cells.size > 1 else 0
        self._ever_bare = Surface(free * np.uint8(Shows.BARE) | earlier, table.surface.cell)

    def start_afresh(self) -> None:
        """After a sweep."""
        self.tables.clear()
        self._ever_bare, self._arrivals = None, {}

    def saw_it_come(self, spot: Outline) -> bool:
        return self._ever_bare is not None and self._ever_bare.share(Shows.BARE, spot) >= TUNING.once_bare

    def since_dealt(self, spots: Mapping[str, Outline], was_seen: bool) -> list[Table]:
        """The tables in which those piles have lain. One that was never seen to come was only covered."""
        spots = {name: spot for name, spot in spots.items() if was_seen or name != self._draw.name}
        tables: list[Table] = []
        for table in reversed(self.tables):
            if tables and not all(
                any(spot.overlap(t.outline) > 0.3 for t in table.things) for spot in spots.values()
            ):
                break
            tables.append(table)
        return tables[::-1]

    def find(self, table: Table) -> Roles | None:
        backs = [thing for thing in table.things if thing.card.is_back and thing.shows]
        faces = [thing for thing in table.things if thing.code and not thing.card.is_back and thing.shows]
        heaps = heaps_of(faces)
        guess = self._with_stocks if self._stocks else self._with_an_open_pile
        guesses = sorted((each for back in backs for each in guess(back, backs, heaps)), key=lambda r: r.rank)
        self.is_crowded = False
        if not guesses:
            return None
        best = guesses[0]
        rivals = (other for other in guesses if other.rank < best.rank + TUNING.clearly_better)
        self.is_crowded = any(self._differ(best, other) for other in rivals)
        is_untouched = not any(
            self._played_on(spot) or self.saw_it_come(spot) for spot in best.spots.values()
        )
        if best.cost > (TUNING.far_fetched_untouched if is_untouched else TUNING.far_fetched):
            self.is_crowded = len(backs) + len(heaps) > 2 * len(best.spots)
            return None
        return None if self.is_crowded else best

    def _differ(self, one: Roles, other: Roles) -> bool:
        """The draw pile can be put right later, without a move being lost."""
        return any(one.spots[place.name] not in other.spots.values() for place in self._open)

    def _cost_of_the_back(self, back: Thing, middle: Point) -> float:
        off_centre = 2 * length(middle - self._size / 2) / self._size.min()
        old = OLD_BACK * (not self.saw_it_come(back.outline))
        return float(OFF_CENTRE * off_centre + UNSURE_BACK * (not back.was_whole) + old)

    def _played_on(self, spot: Outline) -> int:
        """How many cards have come on top of the first one there."""
        tops = (
            thing for thing in self._arrivals.values() if thing.card.uncovered and spot.holds(thing.centre)
        )
        return max(0, len({thing.code for thing in tops}) - 1)

    def _is_a_pile(self, heap: Heap) -> bool:
        """And no fan, which shows all its cards."""
        is_squared = length(extent(heap)) < TUNING.squared
        return is_squared and (len(heap) < 3 or self._played_on(top_of(heap).outline) > 1)

    def _lay_there_before(self, heap: Heap, back: Thing) -> bool:
        top = top_of(heap)
        earlier = top.came_at < back.came_at - LONG_BEFORE or not self.saw_it_come(top.outline)
        return earlier and self.saw_it_come(back.outline) and not self._played_on(top.outline)

    def _with_an_open_pile(
        self, back: Thing, backs: Sequence[Thing], heaps: Sequence[Heap]
    ) -> Iterator[Roles]:
        others = [
            other for other in backs if other is not back and not other.outline.overlaps(back.outline, 0.7)
        ]
        faces = [thing for heap in heaps for thing in heap]
        showdown = sum(map(len, heaps)) >= LAID_OUT
        under = {b: [h for h in heaps if any(t.outline.overlap(b.outline) > 0.5 for t in h)] for b in backs}
        knocks = [[other] for other in others if showdown and not self.saw_it_come(other.outline)]
        heaps = [heap for heap in heaps if not any(heap in covered for covered in under.values())]
        piles = [
            *(other for other in others if other.was_whole),
            *(top_of(h) for h in heaps if self._is_a_pile(h)),
        ]
        for heap in (*heaps, *knocks):
            top = top_of(heap)
            spread = [*heap, *chain.from_iterable(under.get(top, ()))]
            lowest = min(spread, key=lambda thing: length(thing.centre - back.centre))
            first, is_fanned = lowest.centre, self._open[0].fanned
            step, middle = length(first - back.centre) / top.outline.height, (first + back.centre) / 2
            if not 0.55 < step < TUNING.neighbours:
                continue
            near = [
                p for p in piles if p is not top and length(p.centre - middle) < NEAR * top.outline.height
            ]
            codes = [thing.code or "" for thing in heap]
            cost = (
                self._cost_of_the_back(back, middle)
                + FOR_A_LENGTH_APART * max(0.0, step - USUAL_STEP)
                + LAY_THERE_BEFORE * self._lay_there_before(heap, back)
                + FANNED * (not is_fanned and not self._is_a_pile(heap))
                + OUT_OF_LINE * (is_fanned and not is_in_the_middle([lowest], back))
                + A_MELD * bool(len(heap) > 2 and self._takes and self._takes(codes))
                + A_JOKER * (top.code == JOKER)
                + sum(
                    ANOTHER_PILE_NEAR if p.card.is_back or self._played_on(p.outline) else A_CARD_NEAR
                    for p in near
                )
                + ON_FACES_THAT_SHOW * any(back.outline.overlap(t.outline) > 0.3 for t in faces)
                + ON_A_FACE
                * any(back.outline.overlap(face.outline) > 0.5 for face in self._arrivals.values())
            )
            cost -= ON_FACES_THAT_SHOW * (len(spread) > len(heap))
            rank = cost - NOT_PLAYED_ON * min(2, self._played_on(top.outline)) * (len(heap) < 3)
            spot = (lowest if is_fanned else top).outline
            yield Roles(cost, {self._draw.name: back.outline, self._open[0].name: spot}, rank)

    def _with_stocks(self, back: Thing, backs: Sequence[Thing], heaps: Sequence[Heap]) -> Iterator[Roles]:
        seats, is_fresh = len(self._stocks), self.saw_it_come(back.outline)
        heaps = [heap for heap in heaps if extent(heap)[0] < TUNING.squared or len(heap) < 3]
        if is_fresh:
            heaps = [
                heap
                for heap in heaps
                if self.saw_it_come(top_of(heap).outline) or self._played_on(top_of(heap).outline)
            ]
        if is_fresh and len(heaps) <= seats + 2:
            rows: list[Row] = [[heap] for heap in heaps]
        else:
            own = [heap for heap in heaps if len(heaps) == seats or not is_in_the_middle(heap, back)]
            rows = rows_of(own, seats)
        middle = (back.centre + self._size) / 3 if len(rows) > seats else self._size / 2
        costs = {
            chosen: cost_of_rows([rows[n] for n in chosen], back, middle)
            for chosen in combinations(range(len(rows)), seats)
        }
        if not costs:
            return
        if is_fresh and len(heaps) > seats:
            earliest = sorted(range(len(rows)), key=lambda n: self._lain_since(top_of(rows[n][0])))[:seats]
            costs = {
                chosen: cost + CAME_LATE * len({*chosen} - {*earliest}) for chosen, cost in costs.items()
            }
        stocks = [stock_of(rows[n], middle) for n in min(costs, key=lambda chosen: costs[chosen])]
        cost = self._cost_of_the_back(back, (back.centre + self._size / 2) / 2)
        lacks_a_stock = any(is_beside(stock, back) for stock in stocks)
        rank = cost + 0.2 * length(back.centre - centre_of(stocks)) / back.outline.height
        order = self._seats.share_out([stock.centre for stock in stocks], back.outline.height)
        spots = {place.name: stocks[n].outline for place, n in zip(self._stocks, order, strict=True)}
        yield Roles(cost, {self._draw.name: back.outline, **spots}, rank, lacks_a_stock)

    def _lain_since(self, top: Thing) -> float:
        """When the first card there came to rest."""
        there = (t for t in self._arrivals.values() if t.number == top.number or top.outline.holds(t.centre))
        return min(thing.came_at - thing.card.still for thing in there)

"""Where the stacks and the seats are said to be, by a layout or by dragging them on the set-up picture."""

from collections.abc import Mapping, Sequence

import numpy as np

from tableside_engine.core.places import Place
from tableside_vision.arrays import Point, length
from tableside_vision.naming.layout import Layout
from tableside_vision.naming.round import Round
from tableside_vision.naming.seats import Seats
from tableside_vision.naming.stacks import Stack
from tableside_vision.shapes import Outline
from tableside_vision.tracking.tracker import Table

ON_IT = 0.6  # how near a drop counts as on a stack or a seat, in card lengths
UPRIGHT = np.array([0.0, 1.0])


class Placing:
    """Points are in the picture's pixels."""

    def __init__(self, places: Sequence[Place], seats: Seats, size: Point, layout: Layout) -> None:
        self._places = {place.name: place for place in places if place.judged and not place.spread}
        self._seats, self._size = seats, size
        self.waiting = {name: size * spot for name, spot in layout.piles.items()}  # for cards to lie there

    @property
    def is_complete(self) -> bool:
        return all(name in self.waiting for name, place in self._places.items() if place.dealt)

    def known(self, round_: Round | None) -> dict[str, Point]:
        return (
            {stack.place.name: stack.spot.centre for stack in round_.stacks} if round_ else dict(self.waiting)
        )

    def unfound(self, round_: Round | None, card: float) -> dict[str, Point]:
        """Spots for the dealt stacks that are still missing: in the middle, or before their seats."""
        known, middle, seats = self.known(round_), self._size / 2, self._seats.points
        return {
            name: middle + card * np.array([-0.6 if place.face_down else 0.6, 0])
            if place.owner is None
            else middle + 0.6 * (seats[place.owner] - middle)
            for name, place in self._places.items()
            if place.dealt and name not in known
        }

    def placed(self, table: Table) -> dict[str, Outline]:
        """All the stacks, once cards lie where the face-up ones are said to be."""
        spots = {name: self._spot_at(point, table) for name, point in self.waiting.items()}
        needed = (spots[name] for name, place in self._places.items() if place.dealt and not place.face_down)
        lying = [thing.outline for thing in table.things]
        return spots if self.is_complete and all(spot in lying for spot in needed) else {}

    def as_dragged(self, found: Mapping[str, Outline] | None) -> dict[str, Outline]:
        """A drag that was made before the deal was found still counts."""
        spots = dict(found or {})
        for name, point in self.waiting.items() if spots and not self.is_complete else ():
            other = next((other for other, spot in spots.items() if spot.holds(point)), None)
            if other and name in spots:
                spots[name], spots[other] = spots[other], spots[name]
            elif not other:
                spots[name] = Outline(point, UPRIGHT, next(iter(spots.values())).height)
        return spots

    @staticmethod
    def _spot_at(point: Point, table: Table) -> Outline:
        near = [thing for thing in table.things if length(thing.centre - point) < ON_IT * table.card_length]
        top = max(near, key=lambda thing: thing.on_top_at, default=None)
        return top.outline if top else Outline(point, UPRIGHT, table.card_length)

    def move(self, round_: Round | None, what: str | int, to: Point, card: float) -> None:
        known = self.known(round_)
        spots = (
            self._of_a_seat(known, what, to, card)
            if isinstance(what, int)
            else self._of_a_stack(known, what, to, card)
        )
        if round_ is None:
            self.waiting = {name: spot for name, spot in (self.waiting | spots).items() if spot is not None}
        elif not any(spot is None and self._places[name].dealt for name, spot in spots.items()):
            outlines = {tuple(stack.spot.centre): stack.spot for stack in round_.stacks}
            moved = [
                Stack(self._places[name], outlines.get(tuple(spot), Outline(spot, UPRIGHT, card)))
                for name, spot in spots.items()
                if spot is not None
            ]
            round_.stacks = [stack for stack in round_.stacks if stack.place.name not in spots] + moved
            round_.vacated |= {name for name, spot in spots.items() if spot is None and name in known}
            round_.loose, round_.guessed, round_.is_renamed = [], set(), True

    @staticmethod
    def _of_a_stack(known: Mapping[str, Point], name: str, to: Point, card: float) -> dict[str, Point | None]:
        """Dropped on another, they swap their roles."""
        others = {other: length(spot - to) for other, spot in known.items() if other != name}
        target = min(others, key=lambda other: others[other], default=None)
        if target and others[target] < ON_IT * card:
            return {name: known[target], target: known.get(name)}
        return {name: to}

    def _of_a_seat(
        self, known: Mapping[str, Point], seat: int, to: Point, card: float
    ) -> dict[str, Point | None]:
        """Dropped on another, they swap with all their piles."""
        points = list(self._seats.points)
        other = min((n for n in range(len(points)) if n != seat), key=lambda n: length(points[n] - to))
        if length(points[other] - to) >= ON_IT * card:
            self._seats.place([to if n == seat else point for n, point in enumerate(points)])
            return {}
        points[seat], points[other] = points[other], points[seat]
        self._seats.place(points)
        mine, theirs = ([name for name, p in self._places.items() if p.owner == s] for s in (seat, other))
        return {
            name: known.get(source) for name, source in zip([*mine, *theirs], [*theirs, *mine], strict=True)
        }

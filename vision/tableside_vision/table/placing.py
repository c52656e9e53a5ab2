"""Where the stacks and the seats are shown on the set-up picture, and what a drag there does."""

from collections.abc import Mapping, Sequence

import numpy as np

from tableside_engine.lines import Place
from tableside_vision.arrays import Point, length
from tableside_vision.table.scene import Scene
from tableside_vision.table.stacks import Stack

ON_A_STACK, ON_A_SEAT = 0.5, 0.6  # how near a drop counts as on it, in card heights
USUAL_CARD = 0.18  # of the picture's height, until a card has been seen


class Placing:
    """Points are in the picture's pixels."""

    def __init__(
        self, scene: Scene, places: Sequence[Place], size: Point, given: Mapping[str, Point]
    ) -> None:
        self._scene, self._size = scene, size
        self.places = {place.name: place for place in places}
        self.waiting = dict(given)  # they become stacks once all are placed and the cards' size is known

    @property
    def is_complete(self) -> bool:
        return all(name in self.waiting for name, place in self.places.items() if place.dealt)

    @property
    def _card(self) -> float:
        return self._scene.survey.card_height or USUAL_CARD * float(self._size.min())

    def known(self, stacks: Sequence[Stack]) -> dict[str, Point]:
        return {stack.place.name: stack.centre for stack in stacks} or dict(self.waiting)

    def unfound(self, stacks: Sequence[Stack]) -> dict[str, Point]:
        """Spots for the dealt stacks that are still missing: in the middle, or before their seats."""
        known, middle, seats = self.known(stacks), self._size / 2, self._scene.seats.points
        missing = [place for place in self.places.values() if place.dealt and place.name not in known]
        return {
            place.name: middle + self._card * np.array([-0.6 if place.face_down else 0.6, 0])
            if place.owner is None
            else middle + 0.6 * (seats[place.owner] - middle)
            for place in missing
        }

    def take_waiting(self) -> list[Stack]:
        waiting, self.waiting = self.waiting, {}
        return [
            Stack(place, waiting[name], self._card) for name, place in self.places.items() if name in waiting
        ]

    def move_stack(self, stacks: Sequence[Stack], name: str, to: Point) -> list[Stack]:
        known = self.known(stacks)
        others = {other: length(spot - to) for other, spot in known.items() if other != name}
        target = min(others, key=lambda other: others[other], default=None)
        if target and others[target] < ON_A_STACK * self._card:
            spots = {name: known[target], target: known.get(name)}
            if stacks and name not in known and self.places[target].dealt:
                return list(stacks)  # a dealt stack must lie somewhere
            return self._with(stacks, spots)
        return self._with(stacks, {name: to})

    def move_seat(self, stacks: Sequence[Stack], seat: int, to: Point) -> list[Stack]:
        points = list(self._scene.seats.points)
        others = [other for other in range(len(points)) if other != seat]
        other = min(others, key=lambda other: length(points[other] - to))
        if length(points[other] - to) >= ON_A_SEAT * self._card:
            points[seat] = to
            self._scene.seats.place(points)
            return list(stacks)
        points[seat], points[other] = points[other], points[seat]
        self._scene.seats.place(points)
        known = self.known(stacks)
        mine, theirs = ([name for name, p in self.places.items() if p.owner == s] for s in (seat, other))
        pairs = zip([*mine, *theirs], [*theirs, *mine], strict=True)
        return self._with(stacks, {name: known.get(source) for name, source in pairs})

    def _with(self, stacks: Sequence[Stack], spots: Mapping[str, Point | None]) -> list[Stack]:
        """Those places start afresh at their new spots. One with no spot is empty."""
        if not stacks:
            self.waiting = {
                name: spot for name, spot in (self.waiting | dict(spots)).items() if spot is not None
            }
            return []
        axes = {tuple(stack.centre): stack.axis for stack in stacks}
        moved = [
            Stack(self.places[name], spot, self._card, axis=axes.get(tuple(spot), np.array([0.0, 1.0])))
            for name, spot in spots.items()
            if spot is not None
        ]
        return [stack for stack in stacks if stack.place.name not in spots] + moved

"""Gives the things on the table their roles, from where they lie after a deal."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from tableside_engine.lines import Place
from tableside_vision.arrays import Point, length
from tableside_vision.reading import SURE, Sight, grouped
from tableside_vision.shapes import Box, Outline
from tableside_vision.table.seats import Seats
from tableside_vision.table.stacks import REACH, Stack

SIDEWAYS, BEHIND = 0.35, 0.5  # how much a step along a row counts, and one towards its player
NEIGHBOURS = 3.2  # shared stacks lie within this many card heights of each other


def _lone_faces(sight: Sight) -> list[Outline]:
    """The top cards of face-up stacks. A fan is wider than a stack."""
    tops = []
    for group in grouped(sight.cards):
        top = max(group, key=lambda card: (card.uncovered, len(card.indices)))
        squared = all(
            length(card.outline.centre - top.outline.centre) < 0.3 * top.outline.height for card in group
        )
        if squared and (len(top.indices) > 1 or (top.uncovered and top.p > SURE)):
            tops.append(top.outline)
    return tops


@dataclass(frozen=True)
class Deal:
    """What a game's deal leaves on the table: a draw pile, and face-up stacks beside it or at the seats."""

    places: Sequence[Place]
    middle: Point
    seats: Seats

    def where_it_may_be(self, sight: Sight) -> Box | None:
        """Round face-up cards that are just enough for a deal, whose draw pile may need a closer look."""
        faces = _lone_faces(sight)
        if len(faces) != sum(not place.face_down for place in self.places):
            return None
        return reduce(Box.joined, (face.box(NEIGHBOURS + 0.6) for face in faces))

    def find(self, sight: Sight, shapes: Sequence[Outline] = (), under_way: bool = False) -> list[Stack]:
        """`shapes` stand in for backs that the finder does not know. `under_way` allows other cards about."""
        faces = _lone_faces(sight)
        wanted = sum(not place.face_down for place in self.places)
        if len(faces) < wanted or (len(grouped(sight.cards)) > wanted + 1 and not under_way):
            return []  # the deal is not finished, or the last round is still being gathered up
        height = float(np.median([face.height for face in faces]))
        unread = [s for s in shapes if not any(s.overlaps(card.outline, 0.5) for card in sight.cards)]
        backs = [
            b for b in [blank.outline for blank in sight.blanks] + unread if 0.7 < b.height / height < 1.4
        ]
        guesses = [guess for back in backs if (guess := self._with_draw_pile(back, faces))]
        if not guesses:
            return []
        centres = min(guesses, key=lambda guess: guess[0])[1]
        axes = {tuple(face.centre): face.axis for face in faces}
        return [
            Stack(place, centre, height, axis=axes.get(tuple(centre), np.array([0.0, 1.0])))
            for place in self.places
            for centre in [centres[place.name]]
        ]

    def _with_draw_pile(
        self, back: Outline, faces: Sequence[Outline]
    ) -> tuple[float, dict[str, Point]] | None:
        """Every stack's centre if that is the draw pile, and how far-fetched that is."""
        shared = [place for place in self.places if place.owner is None and not place.face_down]
        owned = sorted(
            (place for place in self.places if place.owner is not None), key=lambda p: p.owner or 0
        )
        free = sorted((f.centre for f in faces), key=lambda centre: length(centre - back.centre))
        beside, seats = free[: len(shared)], free[len(shared) :]
        gaps = [length(centre - back.centre) / back.height for centre in beside]
        if any(not REACH < gap < NEIGHBOURS for gap in gaps) or (owned and len(seats) != len(owned)):
            return None
        centres = {place.name: back.centre for place in self.places if place.face_down}
        centres |= {place.name: centre for place, centre in zip(shared, beside, strict=True)}
        if owned:
            centres |= zip((p.name for p in owned), self.seats.share_out(seats, back.height), strict=True)
        return sum(gaps) + 0.5 * length(back.centre - self.middle) / back.height, centres


def distances_to_zones(point: Point, stacks: Sequence[Stack]) -> dict[int | None, float]:
    """In card heights, to each seat's piles and to the middle's. Piles lie in rows, side by side."""
    owned = [stack.centre for stack in stacks if stack.place.dealt and stack.place.owner is not None]
    apart: dict[int | None, float] = {}
    for stack in stacks:
        sideways, along = stack.outline.local(point)
        if stack.place.owner is not None and owned:
            outwards = (stack.centre - np.mean(owned, axis=0)) @ stack.axis * along > 0
            along *= BEHIND if outwards else 1
        distance = float(np.hypot(along, SIDEWAYS * sideways))
        apart[stack.place.owner] = min(distance, apart.get(stack.place.owner, np.inf))
    return apart


def find_moved(stack: Stack, others: Sequence[Stack], sight: Sight, furthest: float) -> Point | None:
    """Where a stack has gone whose place is bare: pushed aside, or begun anew close by."""
    outlines = [back.outline for back in sight.backs] if stack.place.face_down else _lone_faces(sight)
    shared = [other for other in others if other.place.dealt and other.place.owner is None]
    free = [
        outline.centre
        for outline in outlines
        if all(length(outline.centre - other.centre) / stack.height > REACH for other in others)
        and all(length(outline.centre - other.centre) / stack.height < NEIGHBOURS for other in shared)
        and REACH < length(outline.centre - stack.centre) / stack.height < furthest
    ]
    return min(free, key=lambda centre: length(centre - stack.centre), default=None)

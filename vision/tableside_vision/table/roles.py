"""Gives the things on the table their roles, from where they lie after a deal."""

from collections.abc import Sequence

from tableside_engine.lines import Place
from tableside_vision.arrays import Point, length
from tableside_vision.reading import SURE, Sight, grouped
from tableside_vision.shapes import Box, Outline
from tableside_vision.table.stacks import REACH, Stack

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


def where_a_deal_may_be(sight: Sight) -> Box | None:
    """Round a lone face-up card, whose draw pile may need a closer look."""
    faces = _lone_faces(sight)
    return faces[0].box(NEIGHBOURS + 0.6) if len(faces) == 1 else None


def find_deal(sight: Sight, shapes: Sequence[Outline], places: Sequence[Place], middle: Point) -> list[Stack]:
    """The shared stacks: a face-down one with a face-up one beside it, nearest the middle.

    `shapes` stand in for backs that the finder does not know.
    """
    faces = _lone_faces(sight)
    if len(grouped(sight.cards)) > len(faces) + 1 or len(faces) > 2:
        return []  # the last round is still being gathered up
    unread = [shape for shape in shapes if not any(shape.overlaps(card.outline, 0.5) for card in sight.cards)]
    pairs = [
        (back, face)
        for back in [blank.outline for blank in sight.blanks] + unread
        for face in faces
        if REACH < length(back.centre - face.centre) / face.height < NEIGHBOURS
        and 0.7 < back.height / face.height < 1.4
    ]
    if not pairs:
        return []
    back, face = min(
        pairs,
        key=lambda pair: length(pair[0].centre - pair[1].centre) + 0.5 * length(pair[0].centre - middle),
    )
    return [Stack(place, (back if place.face_down else face).centre, face.height) for place in places]


def find_moved(stack: Stack, others: Sequence[Stack], sight: Sight) -> Point | None:
    """Where a stack has gone whose place is bare: pushed aside, or begun anew close by."""
    outlines = [back.outline for back in sight.backs] if stack.place.face_down else _lone_faces(sight)
    free = [
        outline.centre
        for outline in outlines
        if all(REACH < length(outline.centre - other.centre) / stack.height < NEIGHBOURS for other in others)
        and REACH < length(outline.centre - stack.centre) / stack.height < NEIGHBOURS
    ]
    return min(free, key=lambda centre: length(centre - stack.centre), default=None)

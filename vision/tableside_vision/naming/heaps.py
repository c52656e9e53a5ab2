"""Cards that lie on one another, and the rows in which piles lie."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

import numpy as np

from tableside_vision.arrays import Point, length
from tableside_vision.reading import SURE
from tableside_vision.shapes import Outline, across
from tableside_vision.tracking.things import Thing

Heap: TypeAlias = Sequence[Thing]
SIDEWAYS = 0.35  # how much a step along a row counts
UNREAD_BETWEEN, IN_A_ROW = 0.62, 0.15  # card lengths


def heaps_of(things: Iterable[Thing]) -> list[Heap]:
    """A cloth's print can pass for indices, but it has no card on top, and it repeats itself."""
    heaps: list[list[Thing]] = []
    for thing in things:
        touching = [heap for heap in heaps if any(thing.outline.overlaps(o.outline, 0.85) for o in heap)]
        heaps = [heap for heap in heaps if heap not in touching]
        heaps.append([*(other for heap in touching for other in heap), thing])
    for heap in [heap for heap in heaps if _has_no_top(heap)]:
        gaps = [(_gap(heap, other), other) for other in heaps if other is not heap]
        gap, rest = min(gaps, key=lambda each: each[0], default=(np.inf, heap))
        if gap < UNREAD_BETWEEN:
            rest += heap
            heaps.remove(heap)
    return [
        heap
        for heap in heaps
        if any(thing.was_whole or thing.card.uncovered or len(thing.card.corners) > 1 for thing in heap)
        or len({thing.code for thing in heap if thing.card.p > SURE}) > 1
    ]


def _has_no_top(heap: Heap) -> bool:
    """Then it is part of a fan, in which the next card was not read."""
    return not any(t.was_whole or t.card.uncovered for t in heap) and all(t.card.p > SURE for t in heap)


def _gap(heap: Heap, other: Heap) -> float:
    """From the indices of one to those of the other, if they are in one row."""
    steps = (
        abs(thing.outline.local(corner) - thing.outline.local(own))
        for thing in heap
        for own in thing.card.corners
        for each in other
        for corner in each.card.corners
    )
    return min((float(sideways) for sideways, along in steps if along < IN_A_ROW), default=np.inf)


def top_of(heap: Heap) -> Thing:
    return max(heap, key=lambda thing: (thing.on_top_at, thing.number))


def centre_of(heap: Heap) -> Point:
    return np.asarray(sum(thing.centre for thing in heap) / len(heap))


def in_order(heap: Heap) -> list[Thing]:
    """From the lowest card of a fan to its top one."""
    top = top_of(heap)
    along = across(top.outline.axis)
    corners = np.vstack([thing.card.corners for thing in heap])
    along = along if (top.centre - corners.mean(axis=0)) @ along >= 0 else -along
    return sorted(heap, key=lambda thing: float((thing.card.corners @ along).min()))


def extent(heap: Heap) -> Point:
    """How far it is fanned, sideways and lengthwise, in card lengths."""
    top = top_of(heap).outline
    return np.asarray(np.abs([top.local(thing.centre) for thing in heap]).max(axis=0))


def apart_in_a_row(pile: Outline, point: Point) -> float:
    return length(pile.local(point) * (SIDEWAYS, 1))

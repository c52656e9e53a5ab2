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


def heaps_of(things: Iterable[Thing]) -> list[Heap]:
    """A cloth's print can pass for indices, but it has no card on top, and it repeats itself."""
    heaps: list[list[Thing]] = []
    for thing in things:
        touching = [heap for heap in heaps if any(thing.outline.overlaps(o.outline, 0.85) for o in heap)]
        heaps = [heap for heap in heaps if heap not in touching]
        heaps.append([*(other for heap in touching for other in heap), thing])
    return [
        heap
        for heap in heaps
        if any(thing.was_whole or thing.card.uncovered or len(thing.card.corners) > 1 for thing in heap)
        or len({thing.code for thing in heap if thing.card.p > SURE}) > 1
    ]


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

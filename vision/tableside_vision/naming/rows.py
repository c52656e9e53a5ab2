"""The players' rows of piles in a game with stocks, and which pile of a row is its stock."""

from collections.abc import Sequence
from itertools import combinations
from typing import TypeAlias

import numpy as np

from tableside_vision.arrays import Point, length
from tableside_vision.naming.heaps import Heap, apart_in_a_row, centre_of, top_of
from tableside_vision.shapes import across
from tableside_vision.tracking.things import Thing

Row: TypeAlias = Sequence[Heap]
ONE_ROW = 1.2  # card lengths from pile to pile, with a step along the row counting little
SPARE_ROWS = 3  # the most that are weighed, beyond one for each seat

# What speaks against a choice of rows
ALL_ON_ONE_SIDE, ASKEW, BESIDE_THE_DRAW_PILE, FOR_EACH_PILE = 3.0, 2.0, 2.0, -0.7


def is_in_the_middle(heap: Heap, draw: Thing, reach: float = 5.0) -> bool:
    top = top_of(heap)
    sideways, along = np.abs(draw.outline.local(top.centre))
    return bool(along < 0.8 and sideways < reach and abs(draw.outline.axis @ top.outline.axis) > 0.7)


def is_beside(card: Thing, draw: Thing) -> bool:
    return is_in_the_middle([card], draw, 2.0)


def rows_of(heaps: Sequence[Heap], seats: int) -> list[Row]:
    """The longest first. Clutter makes rows of its own."""

    def apart(pair: tuple[Row, Row]) -> float:
        tops = ((top_of(one), top_of(other)) for one in pair[0] for other in pair[1])
        return min(
            max(apart_in_a_row(one.outline, other.centre), apart_in_a_row(other.outline, one.centre))
            for one, other in tops
        )

    rows: list[Row] = [[heap] for heap in heaps]
    while len(rows) > seats and apart(pair := min(combinations(rows, 2), key=apart)) < ONE_ROW:
        rows = [*(row for row in rows if row is not pair[0] and row is not pair[1]), [*pair[0], *pair[1]]]
    return sorted(rows, key=len, reverse=True)[: seats + SPARE_ROWS]


def cost_of_rows(rows: Sequence[Row], draw: Thing, middle: Point) -> float:
    """Players sit round the table, and their cards point at them."""
    tops = [[top_of(heap) for heap in row] for row in rows]
    ways = [centre_of(row) - middle for row in tops]
    cost: float = ALL_ON_ONE_SIDE * length(np.mean([way / max(length(way), 1) for way in ways], axis=0))
    if len(rows) == 2:
        cost += ASKEW * (1 - abs(float(tops[0][0].outline.axis @ tops[1][0].outline.axis)))
    beside = sum(is_beside(top, draw) for row in tops for top in row)
    return float(cost + BESIDE_THE_DRAW_PILE * beside + FOR_EACH_PILE * sum(min(len(row), 3) for row in rows))


def stock_of(row: Row, middle: Point) -> Thing:
    """A guess, in a game under way: it is neat, and lies at one end of its row, a little apart."""
    tops = [top_of(heap) for heap in row]
    axis = tops[0].outline.axis
    rightwards = across(axis if axis @ (centre_of(tops) - middle) > 0 else -axis)

    def merit(heap: Heap) -> float:
        top = top_of(heap)
        steps = [top.outline.local(other.centre)[0] for other in tops if other is not top]
        at_an_end = not steps or min(steps) > 0 or max(steps) < 0
        is_at_the_right_hand = all((top.centre - other.centre) @ rightwards >= 0 for other in tops)
        gap = min(map(abs, steps), default=0)
        return float(5 * at_an_end + gap - (len(heap) > 1) + 0.15 * is_at_the_right_hand)

    return top_of(max(row, key=merit))

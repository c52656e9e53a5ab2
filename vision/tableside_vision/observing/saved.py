"""Observations as JSON, for testing everything after them without pixels.

They hold the cards in people's hands, so only the benchmark saves them, and only of its own films.
"""

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

import numpy as np

from tableside_vision.arrays import Array
from tableside_vision.observing.observation import Hand, Look, Observation, Seen, Surface
from tableside_vision.shapes import Box, Outline

Row: TypeAlias = list[Any]
_DIGIT = ord("0")


def as_rows(observations: Iterable[Observation]) -> Iterator[Row]:
    """A surface is given as its change since the last, which packs well."""
    before = Surface().cells
    for seen in observations:
        cells = seen.surface.cells
        change = cells ^ before if cells.shape == before.shape else cells
        yield [
            round(seen.t, 3),
            round(seen.card_length, 1),
            [cells.shape, seen.surface.cell, (change + _DIGIT).tobytes().decode().rstrip("0")],
            [[look.box, list(map(_card_row, look.cards)), look.careful] for look in seen.looks],
            list(map(_card_row, seen.resting)),
            [[_rounded(hand.entry, 0), _rounded(hand.tip, 0), round(hand.width)] for hand in seen.hands],
            seen.stirring,
            None if seen.shift is None else _rounded(seen.shift),
        ]
        before = cells


def from_rows(rows: Iterable[Row]) -> Iterator[Observation]:
    cells = Surface().cells
    for t, card_length, (shape, cell, digits), looks, resting, hands, stirring, shift in rows:
        change = np.frombuffer(digits.ljust(shape[0] * shape[1], "0").encode(), np.uint8) - np.uint8(_DIGIT)
        cells = change.reshape(shape) ^ (cells if list(cells.shape) == list(shape) else 0)
        yield Observation(
            t,
            card_length,
            Surface(cells, cell),
            tuple(Look(Box(*box), tuple(map(_card, cards)), careful) for box, cards, careful in looks),
            tuple(map(_card, resting)),
            tuple(Hand(np.array(entry), np.array(tip), width) for entry, tip, width in hands),
            stirring,
            None if shift is None else np.array(shift),
        )


def _rounded(points: Array, digits: int = 1) -> Row:
    return list(points.astype(float).round(digits).tolist())


def _card_row(card: Seen) -> Row:
    outline = [_rounded(card.outline.centre), _rounded(card.outline.axis, 3), round(card.outline.height, 1)]
    flags = [bool(flag) for flag in (card.uncovered, card.whole, card.at_a_person)]
    return [card.reading, outline, _rounded(card.corners), round(card.still, 3), *flags]


def _card(row: Row) -> Seen:
    reading, (centre, axis, height), corners, still, uncovered, whole, at_a_person = row
    outline = Outline(np.array(centre), np.array(axis), height)
    return Seen(tuple(map(tuple, reading)), outline, np.array(corners), uncovered, whole, still, at_a_person)

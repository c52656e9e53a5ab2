"""The ways to read a spread in which some cards are unsure."""

import math
from itertools import islice, product
from typing import NamedTuple

from tableside_engine.core.cards import FACE_DOWN, Shown
from tableside_engine.formats.lines import Groups

SURE = 0.75
MOST_WAYS = 16
MOST_DOUBTED = 4  # cards whose second code is tried


class Way(NamedTuple):
    groups: Shown
    unsure: frozenset[str]
    cost: float  # against the likeliest


def ways_to_read(groups: Groups) -> list[Way]:
    """The likeliest first. Face-down cards are left out."""
    face_up = [[reading for reading in group if reading[0][0] != FACE_DOWN] for group in groups]
    readings = [[pair for pair in r[:2] if pair[0] != FACE_DOWN] for group in face_up for r in group]
    doubted = sorted((r for r in readings if r[1:]), key=lambda r: r[0][1] / r[1][1])[:MOST_DOUBTED]
    choices = [reading if reading in doubted else reading[:1] for reading in readings]
    ways = []
    for picks in islice(product(*choices), MOST_WAYS):
        codes = (code for code, _ in picks)
        shown = tuple(tuple(next(codes) for _ in group) for group in face_up if group)
        cost = sum(math.log(reading[0][1] / p) for reading, (_, p) in zip(readings, picks, strict=True))
        ways.append(Way(shown, frozenset(code for code, p in picks if p < SURE), cost))
    return ways

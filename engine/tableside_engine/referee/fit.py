"""How badly a reading fits what a story expects to lie there."""

import math

from tableside_engine.core.cards import FACE_DOWN, Shown, cards_in
from tableside_engine.formats.lines import Groups, Reading
from tableside_engine.referee import costs


def card_cost(card: str | None, reading: Reading, misread: float) -> float:
    for code, chance in reading:
        if code == card:
            return min(misread, math.log(reading[0][1] / chance))
    return misread


def spread_cost(shown: Shown, groups: Groups, misread: float) -> float:
    face_up = [[reading for reading in group if reading[0][0] != FACE_DOWN] for group in groups]
    cards, readings = cards_in(shown), [reading for group in face_up for reading in group]
    if len(cards) != len(readings):
        return misread * min(2, abs(len(cards) - len(readings)))
    regrouped = list(map(len, shown)) != [len(group) for group in face_up if group]
    cost = sum(card_cost(card, reading, misread) for card, reading in zip(cards, readings, strict=True))
    return min(2 * misread, cost + costs.REGROUPED * regrouped)

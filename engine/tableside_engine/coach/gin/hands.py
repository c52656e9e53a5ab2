"""Gin hands as bit masks, since the coach weighs hundreds of them for one answer."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

from tableside_engine.cards import FIFTY_TWO, RANKS, value

BITS = {card: 1 << number for number, card in enumerate(FIFTY_TWO)}
CARDS = {bit: card for card, bit in BITS.items()}
VALUES = {bit: value(card) for card, bit in BITS.items()}
EVERY_CARD = (1 << len(FIFTY_TWO)) - 1


def mask_of(cards: Iterable[str]) -> int:
    return sum(BITS[card] for card in cards)


def bits_of(mask: int) -> list[int]:
    bits = []
    while mask:
        bits.append(mask & -mask)
        mask &= mask - 1
    return bits


def _melds() -> list[int]:
    """A run of six or more is two runs."""
    ranks = len(RANKS)
    runs = [FIFTY_TWO[n : n + size] for size in (3, 4, 5) for n in range(52) if n % ranks + size <= ranks]
    sets = [c for n in range(ranks) for size in (3, 4) for c in combinations(FIFTY_TWO[n::ranks], size)]
    return [mask_of(meld) for meld in (*runs, *sets)]


_MELDS = _melds()
_MELDS_FROM = {bit: [meld for meld in _MELDS if meld & -meld == bit] for bit in CARDS}
PARTNERS = {bit: [m ^ bit for m in _MELDS if m & bit and m.bit_count() == 3] for bit in CARDS}  # pairs


@lru_cache(maxsize=20_000)
def unmelded(hand: int) -> tuple[tuple[int, int], ...]:
    """For each way to meld: the deadwood's points, and its cards."""
    lone = points = 0
    while hand:
        bit = hand & -hand
        melds = [meld for meld in _MELDS_FROM[bit] if meld & hand == meld]
        if melds:
            ways = [(VALUES[bit] + p, rest | bit) for p, rest in unmelded(hand ^ bit)]
            ways += [way for meld in melds for way in unmelded(hand ^ meld)]
            return tuple({(points + p, lone | rest) for p, rest in ways})
        lone, points, hand = lone | bit, points + VALUES[bit], hand ^ bit
    return ((points, lone),)


def deadwood(hand: int) -> int:
    return min(unmelded(hand))[0]


def melds_with(bit: int, hand: int) -> bool:
    return any(pair & hand == pair for pair in PARTNERS[bit])

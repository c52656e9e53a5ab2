"""Gin hands as bit masks, since the coach weighs hundreds of them for one answer."""

from collections.abc import Iterable
from functools import cache, lru_cache

from tableside_engine.core.cards import FIFTY_TWO
from tableside_engine.families.melds import SHORTEST, melds_in
from tableside_engine.games.gin.scoring import deadwood_points

BITS = {card: 1 << number for number, card in enumerate(FIFTY_TWO)}
CARDS = {bit: card for card, bit in BITS.items()}
EVERY_CARD = (1 << len(FIFTY_TWO)) - 1
LONGEST_RUN = 5  # a longer one is two runs


def mask_of(cards: Iterable[str]) -> int:
    return sum(BITS[card] for card in cards)


def bits_of(mask: int) -> list[int]:
    bits = []
    while mask:
        bits.append(mask & -mask)
        mask &= mask - 1
    return bits


class Masks:
    """The rule book's melds and values."""

    def __init__(self, ace_high: bool) -> None:
        melds = [mask_of(meld) for meld in melds_in(FIFTY_TWO, ace_high) if len(meld) <= LONGEST_RUN]
        self.values = {bit: deadwood_points([card], ace_high) for card, bit in BITS.items()}
        self.partners = {
            bit: [m ^ bit for m in melds if m & bit and m.bit_count() == SHORTEST] for bit in CARDS
        }
        self._melds_from = {bit: [meld for meld in melds if meld & -meld == bit] for bit in CARDS}
        self.unmelded = lru_cache(maxsize=20_000)(self._unmelded)

    def _unmelded(self, hand: int) -> tuple[tuple[int, int], ...]:
        """For each way to meld: the deadwood's points, and its cards."""
        lone = points = 0
        while hand:
            bit = hand & -hand
            if melds := [meld for meld in self._melds_from[bit] if meld & hand == meld]:
                ways = [(self.values[bit] + p, rest | bit) for p, rest in self.unmelded(hand ^ bit)]
                ways += [way for meld in melds for way in self.unmelded(hand ^ meld)]
                return tuple({(points + p, lone | rest) for p, rest in ways})
            lone, points, hand = lone | bit, points + self.values[bit], hand ^ bit
        return ((points, lone),)

    def deadwood(self, hand: int) -> int:
        return min(self.unmelded(hand))[0]

    def loose(self, hand: int) -> int:
        return min(self.unmelded(hand))[1]

    def melds_with(self, bit: int, hand: int) -> bool:
        return any(pair & hand == pair for pair in self.partners[bit])


masks_for = cache(Masks)

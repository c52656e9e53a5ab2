"""What a Gin hand is worth a draw from now, and what a discard may give away."""

from typing import NamedTuple

from tableside_engine.coach.gin.hands import (
    EVERY_CARD,
    PARTNERS,
    VALUES,
    bits_of,
    deadwood,
    mask_of,
    melds_with,
    unmelded,
)
from tableside_engine.coach.gin.position import GinPosition
from tableside_engine.games.gin.rules import DRAW_PILE_AT_DEAL, HAND_SIZE

# Weights, in points of deadwood. They were chosen by play against a bot that knocks as soon as it can.
LOOKING_AHEAD = 2.6  # how many draws the next one stands for
FOR_A_LOOSE_CARD = 5.3
FOR_A_GIN_CARD = 0.35
FOR_FEEDING = 10.0
NEAR_A_TAKEN_CARD = 0.34
FOR_A_LOWER_CARD = 0.1


class Prospect(NamedTuple):
    burden: float  # the less, the better
    deadwood: int
    loose: int  # how many cards
    gin_cards: int  # how many unseen cards would make gin


def _weight(points: int, loose: int) -> float:
    return points + FOR_A_LOOSE_CARD * loose


class Knowledge:
    def __init__(self, position: GinPosition) -> None:
        self._known = mask_of(position.opponent_has)
        self.unseen = EVERY_CARD ^ mask_of((*position.hand, *position.discards, *position.opponent_has))
        self._draws = bits_of(self.unseen)
        self._held_share = (HAND_SIZE - len(position.opponent_has)) / max(HAND_SIZE, len(self._draws))
        self.progress = 1 - position.draw_count / DRAW_PILE_AT_DEAL
        near = (
            pair
            for bit in bits_of(self._known)
            for pair in PARTNERS[bit]
            if not pair & ~(self.unseen | self._known)
        )
        self._near_known = sum({bit for pair in near for bit in bits_of(pair)})

    def prospect(self, hand: int) -> Prospect:
        points, loose = min(unmelded(hand), key=lambda way: _weight(way[0], way[1].bit_count()))
        now, highest = (
            _weight(points, loose.bit_count()),
            max(map(VALUES.__getitem__, bits_of(loose)), default=0),
        )
        gain, gin_cards = 0.0, 0
        for bit in self._draws:
            if not melds_with(bit, hand):
                gain += FOR_A_LOWER_CARD * max(0, highest - VALUES[bit])
                continue
            after = min(
                _weight(p - max(map(VALUES.__getitem__, bits_of(rest))), rest.bit_count() - 1) if rest else 0
                for p, rest in unmelded(hand | bit)
            )
            gain += max(0, now - after)
            gin_cards += after == 0
        ahead = LOOKING_AHEAD * (1 - self.progress) * gain / max(1, len(self._draws))
        return Prospect(
            now - ahead - FOR_A_GIN_CARD * gin_cards, deadwood(hand), loose.bit_count(), gin_cards
        )

    def _chance_held(self, bit: int) -> float:
        if not bit & self.unseen:
            return bool(bit & self._known)
        return NEAR_A_TAKEN_CARD if bit & self._near_known else self._held_share

    def danger(self, bit: int) -> float:
        """The chance that the opponent can meld that card."""
        safe = 1.0
        for pair in PARTNERS[bit]:
            first, second = bits_of(pair)
            safe *= 1 - self._chance_held(first) * self._chance_held(second)
        return 1 - safe

    def discards(self, hand: int, kept: int) -> list[tuple[float, int, Prospect]]:
        """The cards worth a thought, the best to throw first."""
        ways = unmelded(hand)
        least = min(ways)[0]
        loose = sum({bit for points, rest in ways if points <= least + 10 for bit in bits_of(rest)}) & ~kept
        options = [
            (bit, self.prospect(hand ^ bit))
            for bit in bits_of(loose if loose.bit_count() > 2 else hand & ~kept)
        ]
        return sorted((p.burden + FOR_FEEDING * self.danger(bit), bit, p) for bit, p in options)

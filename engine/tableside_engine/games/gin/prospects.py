"""What a Gin hand is worth a draw from now, and what a discard may give away."""

from typing import NamedTuple

from tableside_engine.core.cards import known
from tableside_engine.games.gin.masks import EVERY_CARD, bits_of, mask_of, masks_for
from tableside_engine.games.gin.rules import Gin, GinHand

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


class GinKnowledge:
    def __init__(self, rules: Gin, state: GinHand) -> None:
        taken, size = state.hands[1 - state.turn].public, rules.hand_size
        self.masks, self.hand, self._known = (
            masks_for(rules.ace_high),
            mask_of(state.hand.cards),
            mask_of(taken),
        )
        self.unseen = EVERY_CARD ^ self.hand ^ self._known ^ mask_of(known(state.open_pile))
        self._draws = bits_of(self.unseen)
        self._held_share = (size - len(taken)) / max(size, len(self._draws))
        self.progress = 1 - len(state.draw) / rules.draw_pile_at_deal
        near = (
            pair
            for bit in bits_of(self._known)
            for pair in self.masks.partners[bit]
            if not pair & ~(self.unseen | self._known)
        )
        self._near_known = sum({bit for pair in near for bit in bits_of(pair)})

    def prospect(self, hand: int) -> Prospect:
        unmelded, value_of = self.masks.unmelded, self.masks.values.__getitem__
        points, loose = min(unmelded(hand), key=lambda way: _weight(way[0], way[1].bit_count()))
        now, highest = _weight(points, loose.bit_count()), max(map(value_of, bits_of(loose)), default=0)
        gain, gin_cards = 0.0, 0
        for bit in self._draws:
            if not self.masks.melds_with(bit, hand):
                gain += FOR_A_LOWER_CARD * max(0, highest - value_of(bit))
                continue
            after = min(
                _weight(p - max(map(value_of, bits_of(rest))), rest.bit_count() - 1) if rest else 0
                for p, rest in unmelded(hand | bit)
            )
            gain += max(0, now - after)
            gin_cards += after == 0
        ahead = LOOKING_AHEAD * (1 - self.progress) * gain / max(1, len(self._draws))
        return Prospect(
            now - ahead - FOR_A_GIN_CARD * gin_cards, self.masks.deadwood(hand), loose.bit_count(), gin_cards
        )

    def _chance_held(self, bit: int) -> float:
        if not bit & self.unseen:
            return bool(bit & self._known)
        return NEAR_A_TAKEN_CARD if bit & self._near_known else self._held_share

    def danger(self, bit: int) -> float:
        """The chance that the opponent can meld that card."""
        safe = 1.0
        for pair in self.masks.partners[bit]:
            first, second = bits_of(pair)
            safe *= 1 - self._chance_held(first) * self._chance_held(second)
        return 1 - safe

    def discards(self, hand: int, kept: int) -> list[tuple[float, int, Prospect]]:
        """The cards worth a thought, the best to throw first."""
        ways = self.masks.unmelded(hand)
        least = min(ways)[0]
        loose = sum({bit for points, rest in ways if points <= least + 10 for bit in bits_of(rest)}) & ~kept
        options = [
            (bit, self.prospect(hand ^ bit))
            for bit in bits_of(loose if loose.bit_count() > 2 else hand & ~kept)
        ]
        return sorted((p.burden + FOR_FEEDING * self.danger(bit), bit, p) for bit, p in options)

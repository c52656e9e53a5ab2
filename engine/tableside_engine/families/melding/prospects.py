"""How near a hand is to going out, and what a discard may give away."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any

from tableside_engine.core.cards import FIFTY_TWO, JOKER, Cards
from tableside_engine.core.messages import Message, say, sentences
from tableside_engine.families.melding.layings import Laying
from tableside_engine.families.melding.rounds import MeldingRound
from tableside_engine.families.melding.rules import MeldingRules
from tableside_engine.families.melds import fits_on, fitting, grown, is_set, melds_in, naturals

# Weights, in cards. They are estimates, and have not been tuned.
LOOKING_AHEAD = 3.5  # how many draws the next one stands for
A_POINT = 0.012
A_JOKER_KEPT = 1.6


@lru_cache(maxsize=4096)
def completing(pair: tuple[str, str], ace_high: bool) -> frozenset[str]:
    near = (card for card in FIFTY_TWO if card[0] == pair[0][0] or card[1] == pair[0][1])
    if pair[0][0] != pair[1][0] and pair[0][1] != pair[1][1]:
        return frozenset()
    cards = frozenset(card for card in near if card not in pair and melds_in((*pair, card), ace_high))
    return cards | {JOKER} if cards else cards


class MeldKnowledge:
    def __init__(self, rules: MeldingRules[Any], state: MeldingRound) -> None:
        self._rules, self._melds, self._ace_high = rules, state.laid.melds, rules.ace_high
        self._next_has = state.hands[state.after(state.turn)].public
        self._unseen = Counter(rules.all_cards) - Counter(
            state.hand.cards + self._next_has + rules.in_sight(state)
        )

    def burden(self, laying: Laying, kept: Cards) -> float:
        """The cards that are left, less those that the next draws should bring off."""
        gains = dict.fromkeys(fitting(laying.melds, self._ace_high), 1.0)
        for card in kept:  # one card between it and a run brings both off
            for meld in laying.melds:
                if not is_set(meld) and card[1] == naturals(meld)[0][1]:
                    bridges = fits_on(meld, self._ace_high)
                    gains |= {
                        b: 2.0
                        for b in bridges
                        if any(card in fits_on(m, self._ace_high) for m in grown(meld, b, self._ace_high))
                    }
        real = sorted(card for card in kept if card != JOKER)
        for pair in combinations(real, 2):
            gains |= dict.fromkeys(completing(pair, self._ace_high), 3.0)
        hope = sum(self._unseen[card] * min(gain, len(kept)) for card, gain in gains.items())
        jokers = A_JOKER_KEPT * (len(kept) - len(real)) * (len(real) > 1)
        return (
            len(kept)
            - jokers
            - LOOKING_AHEAD * hope / max(1, self._unseen.total())
            + A_POINT * self._rules.points(kept)
        )

    def danger(self, card: str, melds: Sequence[Cards]) -> Message | None:
        """Why the next player may want that card, if there is a reason."""
        if card in fitting(melds, self._ace_high):
            return say("a meld on the table")
        pairs = combinations(sorted(set(self._next_has) - {JOKER}), 2)
        wanted = any(card in completing(pair, self._ace_high) for pair in pairs)
        return say("cards that another player took") if wanted else None

    def why_throw(self, card: str, kept: Cards) -> Message:
        if fits := self.danger(card, self._melds):
            return say("Throw {:card}, though it fits {}.", card, fits)
        risks = ((other, self.danger(other, self._melds)) for other in kept if other != JOKER)
        warnings = (say("Do not throw {:card}: it fits {}.", other, fits) for other, fits in risks if fits)
        return sentences(say("Throw {:card}, which helps you least.", card), next(warnings, None))

"""How near a Rummy hand is to going out, and what a discard may give away."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from tableside_engine.cards import FIFTY_TWO, JOKER
from tableside_engine.coach.rummy.layings import Laying, melds_in
from tableside_engine.coach.rummy.position import RummyPosition
from tableside_engine.games.common import cards_in
from tableside_engine.games.rummy.melds import Cards, fits_on, fitting, grown, is_set, naturals
from tableside_engine.games.rummy.rules import points

# Weights, in cards. They are estimates, and have not been tuned.
LOOKING_AHEAD = 3.5  # how many draws the next one stands for
A_POINT = 0.012
A_JOKER_KEPT = 1.6


@lru_cache(maxsize=4096)
def _completing(pair: tuple[str, str], ace_high: bool) -> frozenset[str]:
    near = (card for card in FIFTY_TWO if card[0] == pair[0][0] or card[1] == pair[0][1])
    if pair[0][0] != pair[1][0] and pair[0][1] != pair[1][1]:
        return frozenset()
    cards = frozenset(card for card in near if card not in pair and melds_in((*pair, card), ace_high))
    return cards | {JOKER} if cards else cards


class Knowledge:
    def __init__(self, position: RummyPosition) -> None:
        self._position, self._ace_high = position, position.table.ace_high
        seen = (*position.hand, *position.discards, *position.opponent_has, *cards_in(position.melds))
        self._unseen = Counter(position.table.all_cards) - Counter(seen)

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
            gains |= dict.fromkeys(_completing(pair, self._ace_high), 3.0)
        hope = sum(self._unseen[card] * min(gain, len(kept)) for card, gain in gains.items())
        jokers = A_JOKER_KEPT * (len(kept) - len(real)) * (len(real) > 1)
        return (
            len(kept) - jokers - LOOKING_AHEAD * hope / max(1, self._unseen.total()) + A_POINT * points(kept)
        )

    def danger(self, card: str, melds: Sequence[Cards]) -> str:
        """Why the next player may want that card, if there is a reason."""
        if card in fitting(melds, self._ace_high):
            return "a meld on the table"
        pairs = combinations(sorted(set(self._position.opponent_has) - {JOKER}), 2)
        wanted = any(card in _completing(pair, self._ace_high) for pair in pairs)
        return "cards that another player took" if wanted else ""

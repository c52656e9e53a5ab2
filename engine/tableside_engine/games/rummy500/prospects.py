"""What a card in the hand can be expected to bring by the end of the deal, and what a discard gives away."""

from collections import Counter

from tableside_engine.core.cards import JOKER, Cards, Shown, known
from tableside_engine.families.melding.prospects import completing
from tableside_engine.families.melds import fitting
from tableside_engine.games.rummy500.rules import FiveHundred
from tableside_engine.games.rummy500.state import ACE_HIGH, FiveHundredDeal

# Set by duels with the plain player, on other deals than those of the benchmark.
TURNS_FOR_A_CARD, TURNS_AT_LEAST = 0.8, 0.5  # how long the shortest other hand lasts
CARDS_SEEN_A_TURN = 1.1
ANY_LUCK = 0.06  # the chance in a turn that a card finds a place which nothing points to yet
IN_THE_PILE = 0.45  # the chance that cards which lie there now can still be taken in the next turn
A_DRAW = 8.0
FOR_EACH_CARD_CAUGHT = 2.0
FEEDING, A_CHANCE_GIVEN = 1.3, 0.15
FOR_EACH_CARD_BURIED = 3.0


class Prospects:
    def __init__(self, rules: FiveHundred, state: FiveHundredDeal) -> None:
        others = [state.hands[seat].size for seat in state.seats if seat != state.turn]
        self._rules, self._pile, self._next_has = (
            rules,
            known(state.open_pile),
            state.hands[state.after(state.turn)].public,
        )
        seen = state.hand.cards + rules.in_sight(state) + self._next_has
        self._unseen = Counter(rules.all_cards) - Counter(seen)
        self._turns = min(TURNS_AT_LEAST + TURNS_FOR_A_CARD * min(others), len(state.draw) / len(state.seats))
        self.going_out, self.a_draw = FOR_EACH_CARD_CAUGHT * sum(others) / len(others), A_DRAW

    def _chance(self, card: str, hand: Cards, melds: Shown) -> float:
        if card == JOKER or card in fitting(melds, ACE_HIGH):
            return min(1.0, self._turns)
        outs = frozenset().union(
            *(completing((card, other), ACE_HIGH) for other in hand if other not in (card, JOKER))
        )
        far = frozenset().union(
            *(completing((card, other), ACE_HIGH) for other in self._pile if other != JOKER)
        )
        hits = sum(self._unseen[out] for out in outs | far)
        in_a_turn = min(1.0, ANY_LUCK + CARDS_SEEN_A_TURN * hits / max(1, self._unseen.total()))
        later = 1 - (1 - in_a_turn) ** self._turns
        at_once = IN_THE_PILE * min(1.0, self._turns) * (not (outs | far).isdisjoint(self._pile))
        return float(at_once + (1 - at_once) * later)

    def of_each(self, hand: Cards, melds: Shown) -> list[float]:
        """A card that is laid counts for its holder, and any other against."""
        return [(2 * self._chance(card, hand, melds) - 1) * self._rules.points([card]) for card in hand]

    def given_away(self, card: str, melds: Shown) -> float:
        """What the next player may gain if that card is thrown."""
        open_to_all = [other for other in (*self._pile, *self._next_has) if other != JOKER]
        outs = frozenset().union(*(completing((card, o), ACE_HIGH) for o in open_to_all if card != JOKER))
        prize = 3 * self._rules.points([card]) + FOR_EACH_CARD_BURIED * len(self._pile)
        if card in fitting(melds, ACE_HIGH) or card == JOKER or not outs.isdisjoint(open_to_all):
            return FEEDING * prize
        return prize * A_CHANCE_GIVEN * (0.5 + sum(self._unseen[out] for out in outs - {JOKER}) / 2)

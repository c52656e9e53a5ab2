"""Weighs the ways to end a turn that does not reach the stock card."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from tableside_engine.core.cards import without
from tableside_engine.games.skipbo.planning import Turn, TurnLine, gap, lacking, numbers_on_top
from tableside_engine.games.skipbo.state import SkipBoRound, discards_of, stock_of

# Weights, in stock cards. They were chosen by play against a greedy player.
OWN_CHANCE, RIVALS_CHANCE = 0.7, 1.5
RIVAL_HAS_IT, OWN_DRAW_HAS_IT = 0.5, 0.35  # the chance of one missing number
A_WILD, A_FRESH_CARD, A_NEW_HAND = 0.35, 0.1, 0.3
ON_A_TWIN, ON_THE_NEXT_UP, ON_AN_EMPTY_PLACE, OUT_OF_ORDER = 0.03, 0.0, -0.02, -0.1


class TurnEnd(NamedTuple):
    worth: float
    line: TurnLine
    discard: tuple[int, int] | None = None  # card and pile; none when the hand is played out


@lru_cache(maxsize=8192)
def _chance(builds: tuple[int, ...], target: int, at_hand: frozenset[int], wilds: int, luck: float) -> float:
    """Of reaching the target next turn, from the numbers at hand and some luck for each other one."""
    missing = min(lacking(height, target, at_hand) for height in builds)
    return luck ** max(0, missing - wilds) * 0.9 ** min(missing, wilds)


def _within_reach(piles: Iterable[Sequence[int]]) -> list[int]:
    """Each top card, and the run that lies under it."""
    cards = []
    for pile in filter(None, piles):
        depth = len(pile) - 1
        cards.append(pile[depth])
        while depth and pile[depth - 1] == pile[depth] + 1:
            depth -= 1
            cards.append(pile[depth])
    return cards


def _tidiness(card: int, pile: Sequence[int]) -> float:
    if not pile:
        return ON_AN_EMPTY_PLACE
    step = pile[-1] - card
    if not pile[-1] or step < 0:
        return OUT_OF_ORDER - A_WILD * (not pile[-1]) + 0.002 * step
    return (ON_A_TWIN, ON_THE_NEXT_UP)[step] if step < 2 else -0.03 - 0.005 * step


class Scales:
    def __init__(self, state: SkipBoRound, turn: Turn) -> None:
        self._turn, self._target, rival = turn, next(iter(turn.stocks.values())), state.after(state.turn)
        stock = state.piles[stock_of(rival)]
        self._rival = sum(numbers_on_top(stock[-1:]))
        self._rivals_cards = _within_reach(numbers_on_top(state.piles[pile]) for pile in discards_of(rival))
        self._urgency = RIVALS_CHANCE * (3 if len(stock) == 1 else 1)

    def rivals_chance(self, line: TurnLine) -> float:
        cards = self._rivals_cards
        return _chance(
            tuple(sorted(line.builds)), self._rival, frozenset(cards), cards.count(0), RIVAL_HAS_IT
        )

    def _own_chance(self, line: TurnLine, cards: list[int]) -> float:
        return _chance(
            tuple(sorted(line.builds)), self._target, frozenset(cards), cards.count(0), OWN_DRAW_HAS_IT
        )

    def plain_worth(self, line: TurnLine) -> float:
        start = self._turn.start
        gained = A_FRESH_CARD * (len(start.hand) - len(line.hand))
        threat = self._urgency * self.rivals_chance(line) * (1 if line.hand else 0.7)
        return gained - A_WILD * line.wilds - threat

    def best_ending(self, line: TurnLine) -> TurnEnd:
        piles = [pile[:depth] for pile, depth in zip(self._turn.piles, line.depths, strict=True)]
        worth = self.plain_worth(line)
        if not line.hand:
            return TurnEnd(
                worth + A_NEW_HAND + (OWN_CHANCE + 0.4) * self._own_chance(line, _within_reach(piles)) ** 0.7,
                line,
            )
        options = []
        for card in dict.fromkeys(line.hand):
            kept = without(line.hand, card)
            for to in range(len(discards_of(0))):
                after = [(*pile, card) if number == to else pile for number, pile in enumerate(piles)]
                reach = [*kept, *_within_reach(after)]
                more = (
                    OWN_CHANCE * self._own_chance(line, reach)
                    + _tidiness(card, piles[to])
                    + 0.006 * len(set(reach))
                )
                slow = min(gap(height, card) for height in line.builds)  # such a card would clog the hand
                options.append(TurnEnd(worth + more + 0.004 * slow - 0.1 * (not card), line, (card, to)))
        return max(options, key=lambda option: option.worth)

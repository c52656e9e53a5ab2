"""The coach of Skip-Bo."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from tableside_engine.coach.advice import Arrow, Flaw, Plan
from tableside_engine.coach.coach import Coach, Token
from tableside_engine.coach.hands import Traffic
from tableside_engine.core.cards import WILD, Cards, known, less
from tableside_engine.core.messages import Message, say
from tableside_engine.core.moves import Do, Move
from tableside_engine.core.places import DRAW, hand_of
from tableside_engine.core.rounds import Phase
from tableside_engine.core.scores import Outcome
from tableside_engine.games.skipbo.planning import Turn, gap, number_of
from tableside_engine.games.skipbo.position import SkipBoPosition, with_skipbo_hand
from tableside_engine.games.skipbo.reasons import FED, GAVE_WIN, MISSED_STOCK, MISSED_WIN, SkipBoReasons
from tableside_engine.games.skipbo.rules import SkipBo
from tableside_engine.games.skipbo.state import (
    BUILDS,
    FULL,
    PILE_NUMBERS,
    PILES,
    SkipBoRound,
    discards_of,
    is_stock,
    needs,
    owner,
    stock_of,
)

if TYPE_CHECKING:
    from tableside_engine.coach.planning import Planner


class SkipBoCoach(Coach[SkipBo, SkipBoRound]):
    position_type, reasons_type, slip = SkipBoPosition, SkipBoReasons, 0.01
    draws_tried = 6  # a round has many draws, and each takes a search

    @staticmethod
    def planner_type() -> "type[Planner[Any, Any]]":
        from tableside_engine.games.skipbo.planner import SkipBoPlanner

        return SkipBoPlanner

    def worth(self, outcome: Outcome, state: SkipBoRound, seat: int) -> float:
        """Values are chances to win."""
        return 1 / len(state.seats) if outcome.winner is None else float(outcome.points[seat] > 0)

    def _with_hand(self, state: SkipBoRound, cards: Cards) -> SkipBoRound:
        return with_skipbo_hand(self.rules, state, cards)

    def hand_size(self, state: SkipBoRound, seat: int) -> int:
        return (self.rules.after(state, Move(Do.DRAW)) if seat == state.on_turn else state).hands[seat].size

    def sensible(self, state: SkipBoRound) -> list[Move]:
        """The stock card if it fits, else any number, and then any discard but a wild."""
        if state.must_draw:
            return [Move(Do.DRAW)]
        legal = self.rules.legal(state)
        stock = [move for move in legal if move.source and is_stock(PILE_NUMBERS[move.source])]
        numbers = [move for move in legal if move.cards and move.cards != (WILD,)]
        if not stock and state.hand.cards.count(WILD) > 2:
            return []
        return stock or [move for move in numbers if move.do is Do.PLAY] or numbers

    def instruction(self, move: Move, seat: int) -> Message:
        if move.do is Do.PLAY:
            cards, source, target = move.cards, move.source, _number(move.target)
            if source is None:
                return say("Play {:cards} from your hand on pile {}.", cards, target)
            is_own = owner(PILE_NUMBERS[source]) == seat
            if is_stock(PILE_NUMBERS[source]):
                if is_own:
                    return say("Play {:cards} from your stock on pile {}.", cards, target)
                return say("Play {:cards} from your partner's stock on pile {}.", cards, target)
            text = (
                "Play {:cards} from your discard pile {} on pile {}."
                if is_own
                else "Play {:cards} from your partner's discard pile {} on pile {}."
            )
            return say(text, cards, _number(source), target)
        if move.do is Do.DISCARD:
            return say("Discard {:cards} on your discard pile {}.", move.cards, _number(move.target))
        return say("Draw." if move.do is Do.DRAW else "Pass.")

    def pointers(self, state: SkipBoRound) -> tuple[Arrow, ...]:
        hand, top = hand_of(state.turn), known(state.piles[stock_of(state.turn)][-1:])
        if state.anyone or state.phase is not Phase.PLAY or state.must_draw or not top:
            return (Arrow(DRAW, hand),) * (state.must_draw and not state.anyone)
        for line, play in (turn := Turn(self.rules, state)).to_the_stock():
            return self.arrows(state, [*turn.moves(line), play])
        nearest = min(range(len(BUILDS)), key=lambda to: gap(state.heights[to], number_of(top[0])))
        lowest = min(discards_of(state.turn), key=lambda pile: len(state.piles[pile]))
        return Arrow(hand, BUILDS[nearest], (str(needs(state.heights[nearest])),)), Arrow(hand, PILES[lowest])

    def traffic(self, before: SkipBoRound, after: SkipBoRound) -> Traffic:
        traffic, builder = Traffic([], [], [], may_land=True), after.on_turn
        for pile, (was, now) in enumerate(zip(before.piles, after.piles, strict=True)):
            if is_stock(pile):
                traffic.lifted.extend(was[-1:] if len(now) < len(was) else ())
                continue
            traffic.lifted.extend(known(less(was, now)))
            for card in known(less(now, was)):
                builder = owner(pile) if after.on_turn != before.on_turn else builder
                traffic.laid.append(((owner(pile),), (card,)))
        for old, new in zip(before.builds, after.builds, strict=True):
            if (len(old), old[-1:]) == (len(new), new[-1:]):
                continue
            if old and len(old) != FULL and len(new) <= len(old):
                traffic.lifted.append(old[-1])
            start = 0 if len(old) == FULL and len(new) < FULL else len(old)
            # The cards under the new top were not seen, so each is its number or a wild.
            cards = [
                *((str(n), WILD) for n in range(start + 1, len(new))),
                *[new[-1:]] * (len(new) >= max(1, start)),
            ]
            traffic.laid.extend((() if builder is None else (builder,), each) for each in cards)
        return traffic

    def tokens(self, state: SkipBoRound) -> Iterator[Token]:
        yield from super().tokens(state)
        for name, cards in zip(PILES, state.piles, strict=False):
            hidden = is_stock(PILE_NUMBERS[name])
            yield from ((name, height, "" if hidden else card) for height, card in enumerate(cards))
        for name, cards in zip(BUILDS, state.builds, strict=True):
            yield from ((name, height, "") for height in range(len(cards) % FULL))
            yield from [(name, len(cards), cards[-1])] if len(cards) % FULL else ()  # only the top is kept

    def untraced(self, state: SkipBoRound) -> Cards:
        return known([cards[-1] for cards in state.builds if len(cards) == FULL] or state.aside[-1:])

    def turning_up(self, state: SkipBoRound, move: Move, card: str) -> SkipBoRound:
        pile = PILE_NUMBERS[move.source or ""]
        return state.with_pile(pile, (*state.piles[pile][:-1], card)) if is_stock(pile) else state

    def is_settled(self, plan: Plan, flaw: Flaw | None) -> bool:
        """What became of the stock cards is plain from the cards that were played."""
        return plan.urgent or flaw in (MISSED_WIN, MISSED_STOCK, GAVE_WIN, FED)


def _number(pile: str | None) -> str:
    return (pile or "")[-1:]

"""The best line of a Skip-Bo turn: to the stock card if any leads there, or else the best way to end."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, pairwise

from tableside_engine.coach.advice import Advice, Arrow, Coach, Moment, Remark
from tableside_engine.coach.hands import Traffic
from tableside_engine.core.cards import UNKNOWN, WILD, Cards, known, less
from tableside_engine.core.errors import BadInput
from tableside_engine.core.messages import Message, say, sentences
from tableside_engine.core.moves import Do, Move
from tableside_engine.core.places import DRAW, hand_of
from tableside_engine.core.rounds import Phase
from tableside_engine.core.scores import Outcome
from tableside_engine.games.skipbo.planning import Turn, TurnLine, code_of, gap, number_of
from tableside_engine.games.skipbo.position import SkipBoPosition, with_skipbo_hand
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
from tableside_engine.games.skipbo.weighing import Scales

LINES_WEIGHED = 40
CLEARLY = 0.15  # a change in the next player's chance that is worth a word


class SkipBoCoach(Coach[SkipBo, SkipBoRound]):
    position_type = SkipBoPosition

    def _with_hand(self, state: SkipBoRound, cards: Cards) -> SkipBoRound:
        return with_skipbo_hand(self.rules, state, cards)

    def hand_size(self, state: SkipBoRound, seat: int) -> int:
        return (self.rules.after(state, Move(Do.DRAW)) if seat == state.on_turn else state).hands[seat].size

    def _advise(self, state: SkipBoRound) -> Advice:
        turn = Turn(self.rules, state)
        if state.must_draw and not state.drawn:
            return Advice((Move(Do.DRAW),), say("Draw until you hold five cards."), say("Draw first."))
        if found := turn.to_the_stock():
            line, last = found
            why = say(
                "Your stock card fits on pile {}. Play it first: an empty stock wins.", _number(last.target)
            )
            if line.plays:
                why = say("Your {} {:leads|lead} up to your stock card.", _cards(line), len(line.plays))
            return Advice((*turn.moves(line), last), why, say("Your stock card can be reached this turn."))
        if state.must_draw:
            return Advice(
                (Move(Do.DRAW),), say("Your hand is empty, so draw five new cards."), say("Draw first.")
            )
        if not state.hand.size:
            why = say("There is nothing to draw, and your stock card is out of reach, so pass.")
            return Advice((Move(Do.PASS),), why, say("You hold no card."))
        scales = Scales(state, turn)
        lines = sorted(turn.every_line(), key=lambda line: -scales.plain_worth(line) - (not line.hand))
        best = max(
            map(scales.best_ending, [turn.start, *lines[:LINES_WEIGHED]]), key=lambda ending: ending.worth
        )
        if best.discard is None:
            why = say("Play all your hand cards. Then you draw five new ones and go on.")
            return Advice(turn.moves(best.line), why, say("You can play your whole hand."))
        card, pile = best.discard
        discard = Move(Do.DISCARD, (code_of(card),), None, PILES[discards_of(state.turn)[pile]])
        why = sentences(
            self._why_those_plays(state, turn, scales, best.line), _why_there(turn, best.line, card, pile)
        )
        nudge = say("Your stock card is out of reach. Keep the next player from theirs.")
        return Advice((*turn.moves(best.line), discard), why, nudge)

    def _why_those_plays(self, state: SkipBoRound, turn: Turn, scales: Scales, line: TurnLine) -> Message:
        if not line.plays:
            fitting = {move.cards[0] for move in self.rules.legal(state) if move.do is Do.PLAY}
            if fitting == {WILD}:
                return say("Keep your wild until it leads to your stock card.")
            return say("Playing on would help the next player more than you." if fitting else "No card fits.")
        if scales.rivals_chance(line) < scales.rivals_chance(turn.start) - CLEARLY:
            return say(
                "Play your {}, to take the piles away from the next player's stock card.", _cards(line)
            )
        return say("Play your {}, to make room for new cards.", _cards(line))

    def instruction(self, move: Move, seat: int) -> Message:
        def own(name: str | None) -> Message:
            if name is None:
                return say("your hand")
            pile = say("stock" if is_stock(PILE_NUMBERS[name]) else "discard pile {}", _number(name))
            return say("your {}" if owner(PILE_NUMBERS[name]) == seat else "your partner's {}", pile)

        if move.do is Do.PLAY:
            return say(
                "Play {:cards} from {} on pile {}.", move.cards, own(move.source), _number(move.target)
            )
        if move.do is Do.DISCARD:
            return say("Discard {:cards} on {}.", move.cards, own(move.target))
        return say("Draw." if move.do is Do.DRAW else "Pass.")

    def pointers(self, state: SkipBoRound) -> tuple[Arrow, ...]:
        hand, top = hand_of(state.turn), known(state.piles[stock_of(state.turn)][-1:])
        if state.anyone or state.phase is not Phase.PLAY or state.must_draw or not top:
            return (Arrow(DRAW, hand),) * (state.must_draw and not state.anyone)
        if found := (turn := Turn(self.rules, state)).to_the_stock():
            return self.arrows(state, [*turn.moves(found[0]), found[1]])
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

    def _remarks(self, seat: int, moments: Sequence[Moment], end: Outcome) -> Iterator[Remark]:
        stock = stock_of(seat)
        # A stretch is a part of a turn in which the stock stays as it is.
        stretches = [
            list(s) for _, s in groupby(moments, lambda m: (m.state.on_turn, len(m.state.piles[stock])))
        ]
        for stretch, following in pairwise(stretches):
            first, last, then = stretch[0].state, stretch[-1].state, following[0].state
            if first.on_turn != seat or (card := first.top(stock)) in (None, *UNKNOWN):
                continue
            if len(then.piles[stock]) < len(first.piles[stock]):
                laid = sum(max(0, b - a) for a, b in zip(first.heights, last.heights, strict=True))
                how = say("played {:#card} to reach" if laid else "saw at once that you could play", laid)
                yield Remark(laid, True, say("You {} your stock card, {:card}.", how, card))
            elif ways := [found[0] for moment in stretch if (found := self._way_to_the_stock(moment))]:
                way = min(ways, key=lambda line: len(line.plays))
                how = (
                    say("your {} led up to it", _cards(way)) if way.plays else say("it fitted just as it was")
                )
                yield Remark(
                    -len(way.plays), False, say("Your stock card, {:card}, could have gone: {}.", card, how)
                )

    def _way_to_the_stock(self, moment: Moment) -> tuple[TurnLine, Move] | None:
        with suppress(BadInput):
            return Turn(self.rules, self.with_hand(*moment)).to_the_stock()
        return None


def _number(pile: str | None) -> str:
    return (pile or "")[-1:]


def _cards(line: TurnLine) -> Message:
    names = tuple(card or say("wild") for card, _, _ in line.plays)
    return say("{:and}", names) if len(names) < 6 else say("{:#card}", len(names))


def _why_there(turn: Turn, line: TurnLine, card: int, pile: int) -> Message:
    cards, code = turn.piles[pile][: line.depths[pile]], code_of(card)
    if not cards:
        return say("Put {:card} on a free place, where it hides nothing.", code)
    if cards[-1] == card:
        return say("Put {:card} on its twin, where it hides nothing new.", code)
    if cards[-1] == card + 1:
        return say("Put {:card} on the {}, so that they come off in order.", code, cards[-1])
    return say("Put {:card} on the {}, which you can best do without.", code, cards[-1] or say("wild"))

"""Why a line of Skip-Bo is played, and why another is not."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple

from tableside_engine.coach.advice import NO_FLAW, Advice, Exhibit, Flaw, Objection, Plan, Reason
from tableside_engine.coach.reasons import Reasons
from tableside_engine.core.cards import WILD, Cards, known
from tableside_engine.core.messages import Message, say, sentences
from tableside_engine.core.moves import Do, Move
from tableside_engine.games.skipbo.planning import Turn, gap, number_of
from tableside_engine.games.skipbo.rules import SkipBo
from tableside_engine.games.skipbo.state import (
    FULL,
    HAND_SIZE,
    PILE_NUMBERS,
    SkipBoRound,
    discards_of,
    needs,
    stock_of,
)

MISSED_WIN = Flaw("missed_win", say("Passing up a win"), "mistake")
GAVE_WIN = Flaw("gave_win", say("Opening the way to the last stock card"), "mistake")
MISSED_STOCK = Flaw("missed_stock", say("Missing a way to the stock card"), "inaccuracy")
FED = Flaw("fed_stock", say("Building towards the next player's stock card"))
WASTED_WILD = Flaw("wasted_wild", say("Spending a wild for too little"))
HELD_BACK = Flaw("held_back", say("Holding cards that could be played"))
BURIED = Flaw("buried", say("Burying cards in the discard piles"))
POOR_PLAY = Flaw("poor_play", say("Playing a card that is better kept"))
NEAR = 2  # cards that a player lacks for their stock card


class Way(NamedTuple):
    """From the nearest building pile up to a player's stock card."""

    card: str
    pile: int  # from 1
    between: Cards
    lacking: Cards  # of those, the ones that are not known to be at hand
    wilds: int

    @property
    def short(self) -> int:
        return max(0, len(self.lacking) - self.wilds)

    @property
    def danger(self) -> tuple[int, bool]:
        return -self.short, not self.between


def way_of(state: SkipBoRound, seat: int) -> Way | None:
    if not (top := known(state.piles[stock_of(seat)][-1:])):
        return None
    steps, pile = min((gap(height, number_of(top[0])), at) for at, height in enumerate(state.heights))
    between = tuple(str(needs(state.heights[pile] + step)) for step in range(steps))
    piles, lacking = [list(state.piles[each]) for each in discards_of(seat)], []
    for card in between:
        if source := next((cards for cards in piles if cards[-1:] == [card]), None):
            source.pop()
        elif card not in state.hands[seat].cards:
            lacking.append(card)
    wilds = state.hands[seat].cards.count(WILD) + sum(cards[-1:] == [WILD] for cards in piles)
    return Way(top[0], pile + 1, between, tuple(lacking), wilds)


def _listed(cards: Sequence[str]) -> Message:
    names = tuple(say("wild", context="card alone") if card == WILD else card for card in cards)
    return say("{:and}", names) if len(names) < 6 else say("{:#card}", len(names))


def _played(moves: Sequence[Move]) -> Cards:
    return tuple(move.cards[0] for move in moves if move.do is Do.PLAY)


class SkipBoReasons(Reasons[SkipBo, SkipBoRound]):
    flaws = (MISSED_WIN, GAVE_WIN, MISSED_STOCK, FED, WASTED_WILD, HELD_BACK, BURIED, POOR_PLAY)

    def figure(self, value: float) -> Message:
        return say("{:.1f}%", 100 * value)

    def amount(self, size: float) -> Message:
        return say("{:.1f}%" if size < 0.095 else "{:.0f}%", 100 * size)

    def outlook(self, plan: Plan) -> Message:
        return say(
            "Your chance to win is about {} (±\xa0{:.1f}).", self.amount(plan.value), 100 * plan.margin
        )

    def cost(self, loss: float) -> Message | None:
        return (
            say("That takes about {} off your chance to win.", self.amount(loss)) if loss >= 0.0005 else None
        )

    def luck(self, gain: float) -> Message:
        text = (
            "Luck added about {} to your chance." if gain >= 0 else "Bad luck took about {} off your chance."
        )
        return say(text, self.amount(abs(gain)))

    def _after(self, state: SkipBoRound, moves: Sequence[Move]) -> SkipBoRound:
        """With no card drawn, and the same player on turn."""
        return reduce(lambda now, move: self.rules.after(now.but(draw=(), aside=()), move), moves, state).but(
            turn=state.turn
        )

    def _threat(self, state: SkipBoRound, moves: Sequence[Move] = ()) -> Way | None:
        return way_of(self._after(state, moves), state.after(state.turn))

    def _rivals_card(self, state: SkipBoRound, way: Way) -> Message:
        is_last = len(state.piles[stock_of(state.after(state.turn))]) == 1
        text = "{}'s last stock card, {:card}" if is_last else "{}'s stock card, {:card}"
        return say(text, self.next_player(state), way.card)

    def _nearness(self, state: SkipBoRound, way: Way) -> Message:
        if not way.between:
            return say("pile {} ready for {}", way.pile, self._rivals_card(state, way))
        how = say("only {:#card}", len(way.lacking)) if way.lacking else say("only their own discards")
        return (
            say("{} between pile {} and {}", how, way.pile, self._rivals_card(state, way))
            if (len(way.lacking) in (0, len(way.between)))
            else say("{} lacking for {}", how, self._rivals_card(state, way))
        )

    def _own_way(self, way: Way) -> Message:
        if not way.lacking:
            return say("You then have what pile {} needs for your stock card, {:card}.", way.pile, way.card)
        return say(
            "For your stock card, {:card}, you still lack {} on pile {}.",
            way.card,
            _listed(way.lacking),
            way.pile,
        )

    # The best line

    def for_plan(self, state: SkipBoRound, plan: Plan, best_in: Callable[..., Plan]) -> Reason:
        last, played = plan.moves[-1], _played(plan.moves)
        if plan.urgent:
            return self._to_the_stock(state, plan.moves)
        if last.do is Do.DRAW:
            return Reason(
                say("Draw {:#card}, so that you hold five.", HAND_SIZE - state.hand.size), say("Draw first.")
            )
        if last.do is Do.PASS:
            why = say("There is nothing to draw, and your stock card is out of reach, so pass.")
            return Reason(why, say("You hold no card."))
        own = way_of(self._after(state, plan.moves), state.turn)
        hope = (Exhibit(say("Hope for"), (*own.lacking, WILD)),) if own and own.lacking else ()
        if last.do is Do.PLAY:
            why = say("Play your {}, which empties your hand: you draw five and go on.", _listed(played))
            return Reason(
                sentences(why, own and self._own_way(own)), say("You can play your whole hand."), hope
            )
        why = sentences(
            self._why_played(state, plan.moves),
            self._why_there(state, plan.moves),
            own and self._own_way(own),
        )
        return Reason(why, say("Your stock card is out of reach. Keep the next player from theirs."), hope)

    def _to_the_stock(self, state: SkipBoRound, moves: Sequence[Move]) -> Reason:
        *before, card = _played(moves)
        pile, left = (moves[-1].target or "")[-1], len(state.piles[PILE_NUMBERS[moves[-1].source or ""]]) - 1
        why = say("Your stock card, {:card}, fits on pile {}.", card, pile)
        if before:
            text = "Your {} {:leads|lead} up to your stock card, {:card}, on pile {}."
            why = say(text, _listed(before), len(before), card, pile)
        rest = say("That leaves {} in the stock.", left) if left else say("It is the last one!")
        return Reason(
            sentences(why, rest),
            say("Your stock card can be reached this turn."),
        )

    def _why_played(self, state: SkipBoRound, moves: Sequence[Move]) -> Message | None:
        played, now, then = _played(moves), self._threat(state), self._threat(state, moves)
        if played and now and then and then.short > now.short:
            return say(
                "Play your {}, to take the piles past {}.", _listed(played), self._rivals_card(state, then)
            )
        if played:
            fresh = HAND_SIZE - self._after(state, moves).hand.size
            if any(move.do is Do.PLAY and not move.source for move in moves):
                return say("Play your {}, so that you draw {:#card} next turn.", _listed(played), fresh)
            return say("Play your {}, to clear your discard piles.", _listed(played))
        fitting = [move for move in self.rules.candidates(state) if move.do is Do.PLAY]
        for move in (move for move in fitting if move.cards != (WILD,)):
            if (
                now
                and (then := self._threat(state, [move]))
                and len(then.between) < len(now.between)
                and then.short <= NEAR
            ):
                return say("Do not play your {}, which leaves {}.", *move.cards, self._nearness(state, then))
        if numbers := sorted({move.cards[0] for move in fitting} - {WILD}, key=int):
            return say("Do not play your {} yet, as your stock card is out of reach.", _listed(numbers))
        return say("Keep your wild until it reaches your stock card.") if fitting else None

    def _under(self, state: SkipBoRound, moves: Sequence[Move]) -> Cards:
        """What the discard covers."""
        return known(self._after(state, moves[:-1]).piles[PILE_NUMBERS[moves[-1].target or ""]][-1:])

    def _why_there(self, state: SkipBoRound, moves: Sequence[Move]) -> Message:
        (card,), under = moves[-1].cards, self._under(state, moves)
        if not under:
            return say("Put {:card} on a free place, where it hides nothing.", card)
        if under == (card,):
            return say("Put {:card} on its twin, where it hides nothing new.", card)
        if WILD not in (card, *under) and (step := (int(under[0]) - int(card)) % FULL) <= 3:
            text = (
                "Put {:card} on the {}, so that they come off in order."
                if step == 1
                else "Put {:card} on the {}, which comes soon after it."
            )
            return say(text, card, under[0])
        after = self._after(state, moves)
        if under[0] in (*after.hand.cards, *map(after.top, discards_of(state.turn))):
            return say("Put {:card} on the {}, of which you have another.", card, _listed(under))
        is_needed = (way := way_of(after, state.turn)) and under[0] in (*way.between, WILD)
        text = (
            "Put {:card} on the {}."
            if is_needed
            else "Put {:card} on the {}, which this stock card does not need."
        )
        return say(text, card, _listed(under))

    # Another line

    def against(self, state: SkipBoRound, plan: Plan, best: Plan) -> Objection:
        played, better = _played(plan.moves), _played(best.moves)
        if not best.moves[0].cards:
            return Objection(HELD_BACK, say("Draw first, so that you see all your cards before you choose."))
        given, least = self._threat(state, plan.moves), self._threat(state, best.moves)
        ends_turn = not plan.urgent and (plan.moves[-1].do is Do.DISCARD or not state.hand.is_whole)
        feeds = given and least and ends_turn and given.short <= NEAR and given.danger > least.danger
        is_last = len(state.piles[stock_of(state.turn)]) == 1
        is_theirs_last = len(state.piles[stock_of(state.after(state.turn))]) == 1
        # A stock card keeps the turn going, and with it the chance to close that pile.
        could_play_on = ends_turn and best.urgent and not is_last
        if given and not given.short and is_theirs_last and (feeds or could_play_on):
            return Objection(GAVE_WIN, say("It leaves {}.", self._nearness(state, given)))
        if best.urgent and not plan.urgent:
            way = (
                say("your {} led up to it", _listed(better[:-1]))
                if better[1:]
                else say("it fitted as it was")
            )
            missed = say("It misses your stock card, {:card}: {}.", better[-1], way)
            return Objection(MISSED_WIN if is_last else MISSED_STOCK, missed)
        if given and feeds:
            return Objection(FED, say("It leaves {}.", self._nearness(state, given)))
        if played.count(WILD) > better.count(WILD):
            text = (
                "It spends a wild that the best way to your stock card saves."
                if best.urgent
                else "It spends a wild, and does not reach your stock card."
            )
            return Objection(WASTED_WILD, say(text))
        sizes = [self._after(state, each.moves).hand.size for each in (plan, best)]
        if sizes[0] > sizes[1] and better and not plan.urgent:
            text = "It leaves {:#card} in your hand, where playing your {} leaves {}, so you draw fewer."
            return Objection(HELD_BACK, say(text, sizes[0], _listed(better), sizes[1]))
        if plan.moves[0].do is not Do.DISCARD:
            if best.urgent:
                text = "Your stock card, {:card}, can go without that. Play it first, and see what turns up."
                return Objection(NO_FLAW, say(text, better[-1]))
            text = "Playing your {} there does not reach your stock card, and moves the pile on for {}."
            return Objection(POOR_PLAY, say(text, _listed(played[:1] or better[:1]), self.next_player(state)))
        return self._against_discarding(state, plan.moves, best.moves)

    def _against_discarding(
        self, state: SkipBoRound, moves: Sequence[Move], best: Sequence[Move]
    ) -> Objection:
        (card,), under, own = moves[0].cards, self._under(state, moves), way_of(state, state.turn)
        if card == WILD:
            return Objection(WASTED_WILD, say("A wild is safer in your hand, where nothing can cover it."))
        if under and own and under[0] in (*own.between, WILD) and under != (card,):
            return Objection(BURIED, say("It covers the {}, which leads to your stock card.", _listed(under)))
        if under and under != (card,) and (int(under[0]) - int(card)) % FULL != 1:
            return Objection(
                BURIED, say("It covers the {} until {:card} has been played.", _listed(under), card)
            )
        if _played(best):
            return Objection(
                HELD_BACK, say("It ends the turn before you have played your {}.", _listed(_played(best)))
            )
        if not under and (covered := self._under(state, best)):
            text = "It uses up a free place, while {:card} could go on the {}."
            return Objection(BURIED, say(text, *best[-1].cards, _listed(covered)))
        text = "Little is wrong with it, and the coach leans to {:card} on discard pile {}."
        return Objection(NO_FLAW, say(text, *best[-1].cards, (best[-1].target or "")[-1]))

    # With no hand

    def with_no_hand(self, state: SkipBoRound) -> Advice:
        draw = say("Draw {:#card} first.", HAND_SIZE - state.hand.size) if state.must_draw else None
        if ways := (turn := Turn(self.rules, state)).to_the_stock():
            moves = (*turn.moves(ways[0][0]), ways[0][1])
            why, nudge, exhibits = self._to_the_stock(state, moves)
            return Advice(moves, sentences(draw, why), nudge, exhibits)
        own, threat, exhibits = way_of(state, state.turn), self._threat(state), ()
        aim = say("The piles need {:and}.", tuple(sorted(set(map(needs, state.heights)))))
        if own and own.lacking:
            text = "Your stock card, {:card}, goes on pile {} if you hold {}, or {:a wild|wilds} instead."
            aim = say(text, own.card, own.pile, _listed(own.lacking), len(own.lacking))
            exhibits = (Exhibit(say("Look for"), own.lacking),)
        warning = None
        if threat and threat.card != WILD:
            before = str(needs(int(threat.card) - 2))
            text = "If not, leave no pile with {:card} on top: it takes {}."
            warning = say(text, before, self._rivals_card(state, threat)) if before != str(FULL) else None
        return Advice((), why := sentences(draw, aim, warning), why, exhibits)

"""How the turns of Gin Rummy look to a camera, up to the knock."""

from collections.abc import Iterator

from tableside_engine.core.cards import FACE_DOWN, UNSEEN
from tableside_engine.core.messages import say
from tableside_engine.core.moves import Do, Move
from tableside_engine.core.places import DISCARD, DRAW
from tableside_engine.core.rounds import Phase
from tableside_engine.core.rules import Violation
from tableside_engine.families.open_pile.evidence import (
    JUMPING_IN,
    NOT_READ,
    OpenPileEvidence,
    least_for_no_card,
)
from tableside_engine.families.open_pile.rules import DRAWING, PASSING, TAKING
from tableside_engine.formats.lines import View
from tableside_engine.games.gin.beliefs import GinBelief
from tableside_engine.games.gin.open_hands import OUT_OF_NOWHERE, shows_a_lay_off, with_showdown
from tableside_engine.games.gin.rules import DRAW_PILE_AT_END, Gin
from tableside_engine.games.gin.scoring import Stakes
from tableside_engine.games.gin.showdown import Showdown
from tableside_engine.referee import costs
from tableside_engine.referee.beliefs import Fault, Guess

PASSING_UNSEEN = 0.1
BORNE_OUT = -1.0  # off the cost of a move that was not seen
PAST_THE_LAST_DRAW, AND_FURTHER = 4.0, 0.5  # the count may be off, so playing on is followed and never called
SEEN_ELSEWHERE = 6.0  # the card was thought to be in the open pile
IN_THE_OTHER_HAND = 3.0
IN_THE_OTHER_OPEN_HAND = 4.5
TAKEN_EARLIER = 2.5  # people take an open card in order to keep it
TAKEN_AFTER_ALL = 1.0  # less than a stray press of Pass


class GinTurns(OpenPileEvidence[Gin, GinBelief]):
    def at(self, hand: GinBelief, phase: Phase, turn: int) -> GinBelief:
        return hand.at(phase, turn, self.rules.hand_size)

    def stakes(self, hand: GinBelief) -> Stakes:
        stakes = self.rules.stakes(hand.state.upcard)
        if hand.joined:  # no foul rests on a guess at the first open card
            return stakes.but(knock_limit=self.rules.stakes(None).knock_limit)
        return stakes

    def knocked(self, hand: GinBelief, seat: int, thrown: bool, face_down: bool = False) -> GinBelief:
        after = self.at(hand, Phase.KNOCKED, seat).but(slip=None, before=None, jumped=False)
        return with_showdown(after, Showdown(seat, self.stakes(hand), thrown, face_down))

    def knocking(self, hand: GinBelief, seat: int, thrown: bool, face_down: bool = False) -> Guess[GinBelief]:
        after = self.knocked(hand, seat, thrown, face_down)
        return Guess(after, say("{} knocks.", self.names[seat]), seat, (DISCARD,) * face_down)

    def after(self, hand: GinBelief, move: Move) -> GinBelief:
        seat, size = hand.turn, self.rules.hand_size
        if move.do is Do.KNOCK:
            return self.knocked(hand, seat, bool(move.cards), bool(move.cards))
        if move.do is Do.DISCARD:
            return self._discarded(hand, move)
        after = hand.but(state=self.rules.after(hand.state, move), before=None)
        if move.do is Do.PASS:
            return after.but(ahead=False)
        return (
            after.but(behind=not hand.ahead and len(hand.held[seat]) <= size)
            if seat in hand.lying_open
            else after
        )

    def _discarded(self, hand: GinBelief, move: Move) -> GinBelief:
        """The card was nowhere else after all, and the hand is back at its size."""
        state, (card,), seat = hand.state, move.cards, hand.turn
        if card != UNSEEN and not self.rules.free_copies(state, card):
            other = state.hands[1 - seat]
            state = state.with_hand(1 - seat, other.losing(move.cards).but(size=other.size))
            state = state.but(
                open_pile=tuple(UNSEEN if buried == card else buried for buried in state.open_pile)
            )
        if state.hand.size != self.rules.hand_size + 1:
            state = state.holding(seat, self.rules.hand_size + 1)
        after = hand.but(state=self.rules.after(state, move), jumped=False)
        if hand.lying_open:
            return after.but(held=tuple(cards - {card} for cards in hand.held), behind=False, ahead=False)
        return after

    def _restored(self, hand: GinBelief) -> GinBelief:
        before: GinBelief = hand.before
        return before.but(tables=hand.tables, unsure=hand.unsure)

    def _next_in_the_turn(self, hand: GinBelief, view: View, budget: float) -> Iterator[Guess[GinBelief]]:
        if hand.phase is Phase.PLAY:
            yield from self._discards(hand, view, budget)
            return
        yield from self._takes(hand, view, budget)
        if (
            hand.has_thrown(1 - hand.turn)
            and hand.phase is Phase.TAKE
            and (view.by == 1 - hand.turn or hand.lying_open)
        ):
            hand = hand.but(sides_agree=None) if hand.lying_open else hand
            yield from self.out_of_turn(
                hand,
                self._takes(hand.having(turn=1 - hand.turn).but(ahead=False), view, budget - JUMPING_IN),
                view,
            )

    def _takes(self, hand: GinBelief, view: View, budget: float) -> Iterator[Guess[GinBelief]]:
        cost = 0.0
        if hand.phase is Phase.STALEMATE:
            cost = PAST_THE_LAST_DRAW if len(hand.state.draw) >= DRAW_PILE_AT_END else AND_FURTHER
            hand = hand.having(phase=Phase.TAKE)
        if hand.state.is_offer:
            yield self.passing(hand)
        elif cost + costs.least_for(DRAW, view) <= budget:
            yield self.guess(hand, DRAWING, cost)
        if cost + costs.least_for(DISCARD, view) > budget:
            return
        if not (violation := self.violation(hand, TAKING)):
            yield (take := self.guess(hand, TAKING, cost))
            yield from self.two_at_once(take, view)
            if hand.joined and len(hand.state.open_pile) == 1 and view.top(DISCARD):
                yield self.guess(hand.having(open_pile=(UNSEEN, *hand.state.open_pile)), TAKING, cost)
        elif violation.deed and DISCARD in view.moved:
            yield self._taking_after_all(hand, violation)

    def _taking_after_all(self, hand: GinBelief, violation: Violation) -> Guess[GinBelief]:
        """GR-4. Most tables let a player change their mind."""
        guess = self.guess(hand, TAKING, TAKEN_AFTER_ALL)
        if self.rules.house["fouls"] != "strict":
            return guess.but(text=say("{}.", violation.deed), assumed=True)
        slip = Fault(violation, hand.turn, DISCARD, already_paid=costs.FOUL)
        return guess.but(after=guess.after.but(slip=slip).remembering(hand), text=None)

    def passing(self, hand: GinBelief) -> Guess[GinBelief]:
        return self.guess(hand, PASSING, PASSING_UNSEEN + OUT_OF_NOWHERE * hand.ahead)

    def _discards(self, hand: GinBelief, view: View, budget: float) -> Iterator[Guess[GinBelief]]:
        state, seat = hand.state, hand.turn
        budget -= costs.least_for(DISCARD, view)
        # Open hands would show the card that changed owners.
        if (unread := NOT_READ * (1 + len(hand.lying_open))) + least_for_no_card(view) <= budget:
            yield self.discarding_unread(hand, unread)
        if DISCARD not in view.piles and shows_a_lay_off(hand, view):
            yield self.knocking(hand, seat, True, face_down=True).but(cost=BORNE_OUT)
        for card, _ in view.top(DISCARD):
            if card == FACE_DOWN:
                yield self.knocking(hand, seat, True, face_down=True)
                continue
            cost = SEEN_ELSEWHERE * (card in state.open_pile) + TAKEN_EARLIER * (card in state.hand.public)
            cost += IN_THE_OTHER_HAND * (card in state.hands[1 - seat].public)
            cost += IN_THE_OTHER_OPEN_HAND * (card in hand.held[1 - seat])
            if cost <= budget:
                yield self.discarding(hand, card, view, cost)
        yield from self.second_takes(hand, view)

"""What to take, lay and throw in Rummy."""

from typing import NamedTuple

from tableside_engine.coach.advice import Advice
from tableside_engine.core.cards import cards_in, known, without
from tableside_engine.core.messages import say, sentences
from tableside_engine.core.moves import Do, Move
from tableside_engine.core.rounds import Phase
from tableside_engine.families.melding.coach import MeldingCoach
from tableside_engine.families.melding.layings import Laying, every_laying
from tableside_engine.families.melding.prospects import MeldKnowledge
from tableside_engine.families.open_pile.rules import DRAWING, TAKING
from tableside_engine.games.rummy.rules import Rummy, RummyDeal

SAFE_HAND = 3  # while every other hand holds at least this many, melds are kept back
FEEDING = 0.8
TAKING_MARGIN = 0.45
LAYINGS_WEIGHED = 12
GOING_OUT = -100


class _Plan(NamedTuple):
    burden: float
    laying: Laying
    discard: str | None


class RummyCoach(MeldingCoach[Rummy, RummyDeal]):
    def _advise(self, state: RummyDeal) -> Advice:
        return self._taking(state) if state.phase is Phase.TAKE else self._playing(state)

    def _plan(self, state: RummyDeal) -> _Plan:
        """The best that the hand can do if all is laid now."""
        layings, knowledge = every_laying(self.rules, state, 1), MeldKnowledge(self.rules, state)
        if len(layings[0].hand) <= 1:
            return _Plan(GOING_OUT, layings[0], next(iter(layings[0].hand), None))
        plans = []
        for laying in layings[:LAYINGS_WEIGHED]:
            after = self.after_laying(state, laying)
            for card in (
                card for card in dict.fromkeys(laying.hand) if not self.rules.thrown_back(after, card)
            ):
                feeding = FEEDING * bool(knowledge.danger(card, laying.melds))
                plans.append(
                    _Plan(knowledge.burden(laying, without(laying.hand, card)) + feeding, laying, card)
                )
        return min(plans, key=lambda plan: plan.burden)

    def _taking(self, state: RummyDeal) -> Advice:
        nudge = say("Does the open card make a meld, or fit one?")
        if not known(state.open_pile[-1:]):
            return Advice((DRAWING,), say("There is no open card, so draw one."), nudge)
        card, knowledge = state.open_pile[-1], MeldKnowledge(self.rules, state)
        plan, layings = self._plan(self.rules.moved(state, TAKING)), every_laying(self.rules, state, 0)
        now = min(
            knowledge.burden(each, each.hand) if each.hand else GOING_OUT
            for each in layings[:LAYINGS_WEIGHED]
        )
        if plan.burden > max(GOING_OUT, now - TAKING_MARGIN):
            return Advice(
                (DRAWING,), say("Draw a fresh card: {:card} does too little for your hand.", card), nudge
            )
        if len(plan.laying.hand) <= 1:
            why, then = "Take {:card}: you can go out with it.", "you could go out with it"
        elif plan.laying.hand.count(card) <= state.hand.cards.count(card):
            why, then = "Take {:card}: it goes into a meld.", "it went into a meld"
        else:
            why, then = "Take {:card}: it goes well with your cards.", "it went well with your cards"
        return Advice((Move(Do.TAKE, (card,)),), say(why, card), nudge, say(then))

    def _playing(self, state: RummyDeal) -> Advice:
        _, laying, card = self._plan(state)
        discard = (Move(Do.DISCARD, (card,)),) if card else ()
        may_go_rummy = not state.has_melded(state.turn) and self.rules.house["rummy_bonus"] != "off"
        if len(laying.hand) <= 1 or card is None:
            why = (
                "Lay everything at once: that is going rummy, with a bonus!"
                if may_go_rummy
                else "You can go out now!"
            )
            return Advice(laying.moves + discard, say(why), say("You can go out this turn."))
        kept, others = (
            without(laying.hand, card),
            min(state.hands[s].size for s in state.seats if s != state.turn),
        )
        if not self.rules.bad_knock(state.turn, kept) and (points := self.rules.points(kept)) <= 3 * others:
            why = "Throw {:card} and knock: your {} is probably the lowest hand."
            moves = (*laying.moves, Move(Do.KNOCK, (card,)))
            return Advice(moves, say(why, card, points), say("Add up what you would be left with."))
        throw = MeldKnowledge(self.rules, state).why_throw(card, kept)
        if not laying.moves:
            return Advice(discard, throw, say("Which card is least likely to meld?"))
        if (
            others >= SAFE_HAND
            and may_go_rummy
            and not self.rules.violation(state, Move(Do.DISCARD, (card,)))
        ):
            wait = say("Keep your melds hidden for now: going out all at once earns a bonus.")
            return Advice(
                discard,
                sentences(wait, throw),
                say("You could lay cards. Would going rummy be worth the wait?"),
            )
        lay = say(
            "Lay {:cards}, so that you are not caught holding it.",
            cards_in(move.cards for move in laying.moves),
        )
        return Advice(laying.moves + discard, sentences(lay, throw), say("You can lay cards."))

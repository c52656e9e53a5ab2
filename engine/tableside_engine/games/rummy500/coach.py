"""What to take, lay and throw in Rummy 500. It weighs everything in points."""

from typing import Any, NamedTuple, cast

from tableside_engine.coach.advice import Advice
from tableside_engine.core.cards import JOKER, UNSEEN, Cards, less, without
from tableside_engine.core.errors import BadInput
from tableside_engine.core.messages import say, sentences
from tableside_engine.core.moves import Do, Move
from tableside_engine.core.rounds import Phase
from tableside_engine.core.rules import refuse
from tableside_engine.families.melding.coach import MeldingCoach, MeldingPosition
from tableside_engine.families.melding.layings import Laying, every_laying
from tableside_engine.families.melding.prospects import MeldKnowledge
from tableside_engine.families.open_pile.rules import DRAWING, PASSING
from tableside_engine.formats.fields import Face
from tableside_engine.games.rummy500.prospects import Prospects
from tableside_engine.games.rummy500.rules import FiveHundred
from tableside_engine.games.rummy500.state import FiveHundredDeal, low_aces_in

LAYINGS_TRIED, LAYINGS_WEIGHED = 80, 3
SHORT_LIST = 3  # takes from each end of a long pile, and discards of each kind from a big hand


class FiveHundredPosition(MeldingPosition):
    must_play: Face = None

    def state(self, rules: Any) -> FiveHundredDeal:
        if self.must_play and (self.phase == "draw" or self.must_play not in self.hand):
            raise BadInput('"must_play" is a card of the hand, and belongs to the phase "discard".')
        typed = self.but(phase="discard") if self.must_play else self
        state = cast(FiveHundredDeal, MeldingPosition.state(typed, rules))
        state = state.but(down=rules.start().down, must_play=self.must_play)
        refuse(rules.stranded(state))
        return state


class _Plan(NamedTuple):
    worth: float
    gain: int  # of the cards that are laid
    laying: Laying
    discard: str | None


class FiveHundredCoach(MeldingCoach[FiveHundred, FiveHundredDeal]):
    position_type = FiveHundredPosition

    def _with_hand(self, state: FiveHundredDeal, cards: Cards) -> FiveHundredDeal:
        state = super()._with_hand(state, cards)
        state = state.but(must_play=state.owed if state.owed in cards else None)
        refuse(self.rules.stranded(state))
        return state

    def _advise(self, state: FiveHundredDeal) -> Advice:
        return self._taking(state) if state.phase is Phase.TAKE else self._playing(state)

    def _gain(self, state: FiveHundredDeal, laying: Laying) -> int:
        low_aces = len(low_aces_in(laying.melds)) - len(low_aces_in(state.laid.melds))
        laid = less(state.hand.cards, laying.hand)
        return self.rules.points(laid) - low_aces * (self.rules.points([JOKER]) - self.rules.low_ace)

    def _layings(self, state: FiveHundredDeal) -> list[Laying]:
        """The richest of those that meet RF-4."""
        owed, held = state.owed, state.hand.cards
        layings = every_laying(self.rules, state, -1, LAYINGS_TRIED)
        layings = [each for each in layings if not owed or each.hand.count(owed) < held.count(owed)]
        if not layings:  # the search was cut short, so begin with a move that leads there
            legal = (move for move in self.rules.legal(state) if move.do is not Do.DISCARD)
            first = max(legal, key=lambda move: owed in move.cards)
            later = self._layings(self.rules.moved(state, first))
            return [each._replace(moves=(first, *each.moves)) for each in later]
        return sorted(layings, key=lambda each: -self._gain(state, each))[:LAYINGS_WEIGHED]

    def _plan(self, state: FiveHundredDeal) -> _Plan:
        prospects, plans = Prospects(self.rules, state), []
        for laying in self._layings(state):
            gain, after = self._gain(state, laying), self.after_laying(state, laying)
            if len(laying.hand) <= 1:
                plans.append(_Plan(gain + prospects.going_out, gain, laying, next(iter(laying.hand), None)))
                continue
            worths = dict(zip(laying.hand, prospects.of_each(laying.hand, laying.melds), strict=True))
            free = [card for card in worths if not self.rules.thrown_back(after, card)]
            cheapest = sorted(free, key=lambda card: self.rules.points([card]))[:SHORT_LIST]
            for card in dict.fromkeys(sorted(free, key=worths.__getitem__)[: 2 * SHORT_LIST] + cheapest):
                kept = sum(prospects.of_each(without(laying.hand, card), laying.melds))
                plans.append(
                    _Plan(gain + kept - prospects.given_away(card, laying.melds), gain, laying, card)
                )
        return max(plans, key=lambda plan: plan.worth)

    def _taking(self, state: FiveHundredDeal) -> Advice:
        rules, prospects = self.rules, Prospects(self.rules, state)
        nudge = say("Look along the open pile: is there a card that you could play?")
        takes = [
            m for m in rules.legal(state) if m.do is Do.TAKE and UNSEEN not in rules.cards_taken(state, m)
        ]
        del takes[SHORT_LIST:-SHORT_LIST]
        plans = [(self._plan(rules.moved(state, move)), move) for move in takes]
        best = max(plans, key=lambda pair: pair[0].worth, default=None)
        if best is None or best[0].worth <= self._without_taking(state, prospects):
            if state.draw:
                return Advice(
                    (DRAWING,), say("Draw a fresh card: the open pile has too little for you."), nudge
                )
            return Advice((PASSING,), say("Pass, which ends the deal: no open card is worth taking."), nudge)
        plan, move = best
        card, *above = rules.cards_taken(state, move)
        what = say("{:card} and the {:#card} above it", card, len(above)) if above else say("{:card}", card)
        if not plan.gain:
            return Advice((move,), say("Take {}: it goes well with your cards.", what), nudge)
        why = say("Take {}: you can then lay {:#point}.", what, plan.gain)
        return Advice((move,), why, nudge, say("you could then lay {:#point}", plan.gain))

    def _without_taking(self, state: FiveHundredDeal, prospects: Prospects) -> float:
        if not state.draw:
            return prospects.going_out - self.rules.points(state.hand.cards)
        laying = self._layings(state)[0]
        kept = sum(prospects.of_each(laying.hand, laying.melds)) if laying.hand else prospects.going_out
        return self._gain(state, laying) + kept + prospects.a_draw

    def _playing(self, state: FiveHundredDeal) -> Advice:
        _, gain, laying, card = self._plan(state)
        moves = laying.moves + ((Move(Do.DISCARD, (card,)),) if card else ())
        if len(laying.hand) <= 1 or card is None:
            why = say("You can go out now, and the others lose what they still hold.")
            return Advice(moves, why, say("You can go out this turn."))
        throw = MeldKnowledge(self.rules, state).why_throw(card, without(laying.hand, card))
        if not laying.moves:
            return Advice(moves, throw, say("Which card is least likely to meld?"))
        laid = tuple(say("{:cards}", move.cards) for move in laying.moves)
        first = say("{:cap} must be played in this turn.", say("{:card}", state.owed)) if state.owed else None
        return Advice(
            moves,
            sentences(first, say("Lay {:and} for {:#point}.", laid, gain), throw),
            say("You can lay cards."),
        )

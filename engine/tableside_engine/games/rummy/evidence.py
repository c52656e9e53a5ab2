"""Rummy as the referee sees it: the melds in the middle, the reshuffle, and going rummy."""

from typing import cast

from tableside_engine.core.cards import cards_in, unseen
from tableside_engine.core.messages import Message, say
from tableside_engine.core.places import DISCARD, DRAW
from tableside_engine.core.rounds import TURN_PHASES, Phase
from tableside_engine.families.melding.beliefs import MeldingBelief
from tableside_engine.families.melding.evidence import MeldingEvidence
from tableside_engine.families.melding.turns import NEARLY_EMPTY, Guesses
from tableside_engine.formats.lines import View
from tableside_engine.games.rummy.joining import catching_up, joins
from tableside_engine.games.rummy.laying import among_the_melds
from tableside_engine.games.rummy.leftovers import leftovers
from tableside_engine.games.rummy.rules import MELDS, Rummy, RummyDeal
from tableside_engine.referee.beliefs import Guess

RESHUFFLING = 0.5


class RummyEvidence(MeldingEvidence[Rummy]):
    def _among_the_melds(self, deal: MeldingBelief, view: View) -> Guesses:
        if MELDS in view.piles:
            yield from among_the_melds(self, deal, view)
        yield from leftovers(self, deal, view)

    def _joins(self, fresh: MeldingBelief, view: View) -> Guesses:
        return joins(self, fresh, view)

    def _catching_up(self, deal: MeldingBelief, view: View) -> Guesses:
        return catching_up(self, deal, view)

    def _reshuffled(self, deal: MeldingBelief) -> MeldingBelief:
        after = deal.but(state=self.rules.reshuffled(cast(RummyDeal, deal.state)), before=None)
        nowhere_else = len(self.rules.all_cards) - deal.held_by_all - len(cards_in(deal.table)) - 1
        return after.having(draw=unseen(max(len(after.state.draw), nowhere_else))) if deal.joined else after

    def _next_in_the_turn(self, deal: MeldingBelief, view: View, budget: float) -> Guesses:
        left = len(deal.state.draw)
        if left <= NEARLY_EMPTY and DRAW in view.moved and view.top(DRAW) and deal.state.open_pile[1:]:
            touches, text = (DRAW, *view.moved & {DISCARD}), say("The open pile becomes the draw pile.")
            yield Guess(self._reshuffled(deal), text, None, touches, left + RESHUFFLING, assumed=True)
        yield from super()._next_in_the_turn(deal, view, budget)

    def _draws(self, closed: MeldingBelief, seat: int, view: View) -> Guesses:
        return super()._draws(closed if closed.state.draw else self._reshuffled(closed), seat, view)

    def _open_takes(self, closed: MeldingBelief, seat: int, view: View) -> Guesses:
        reshuffled = not closed.state.draw and view.is_empty(DISCARD)
        return super()._open_takes(self._reshuffled(closed) if reshuffled else closed, seat, view)

    def _gathered(self, deal: MeldingBelief) -> MeldingBelief:
        after, state = super()._gathered(deal), cast(RummyDeal, deal.state)
        if (
            after.phase in TURN_PHASES
            and not deal.swept
            and state.reshuffled
            and len(state.draw) <= NEARLY_EMPTY
        ):
            return after.having(phase=Phase.STALEMATE)
        return after

    def _question(self, deal: MeldingBelief) -> Message | None:
        may_be_rummy = deal.turn_unseen and deal.phase is Phase.OUT and deal.mover in deal.state.melded
        if (
            (question := super()._question(deal))
            or not may_be_rummy
            or self.rules.house["rummy_bonus"] == "off"
        ):
            return question
        text = "The last turn was not seen. Is it right that {} had melded before, and did not go rummy?"
        return say(text, self.names[deal.mover or 0])

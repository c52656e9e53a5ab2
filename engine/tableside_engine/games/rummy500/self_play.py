"""Plain players of Rummy 500."""

from collections.abc import Sequence

from tableside_engine.core.moves import Do, Move
from tableside_engine.core.rounds import Phase
from tableside_engine.families.melding.self_play import MeldingSelfPlay
from tableside_engine.families.open_pile.rules import DRAWING, PASSING
from tableside_engine.games.rummy500.rules import FiveHundred
from tableside_engine.games.rummy500.state import FiveHundredDeal


class FiveHundredSelfPlay(MeldingSelfPlay[FiveHundred, FiveHundredDeal]):
    duel_deals = 100

    def plain(self, state: FiveHundredDeal) -> Sequence[Move]:
        """Digs for the deepest card that it can play, and lays all that it can, the most points first."""
        rules = self.rules
        if state.phase is Phase.TAKE:
            for count in range(len(state.open_pile), 0, -1):
                after = rules.moved(state, take := rules.taking(state, count))
                if not rules.stranded(after.but(must_play=after.taken)):
                    return [take]
            return [DRAWING if state.draw else PASSING]
        layings = [move for move in rules.legal(state) if move.do is not Do.DISCARD]
        if not layings:
            return super().plain(state)
        return [max(layings, key=lambda move: rules.on_the_table(rules.moved(state, move), state.turn))]

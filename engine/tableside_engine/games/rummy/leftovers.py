"""Leftovers that are put among the melds, where the camera cannot tell them from a lay-off."""

from typing import Any

from tableside_engine.core.cards import less
from tableside_engine.core.messages import say
from tableside_engine.core.rounds import Phase
from tableside_engine.families.melding.beliefs import MeldingBelief
from tableside_engine.families.melding.showing import (
    END_OF_A_JOINED_DEAL,
    OUT_ALREADY,
    PUT_ELSEWHERE,
    may_be_out,
)
from tableside_engine.families.melding.turns import Guesses, MeldingTurns
from tableside_engine.formats.lines import View
from tableside_engine.games.rummy.laying import read_melds
from tableside_engine.games.rummy.rules import MELDS
from tableside_engine.referee.beliefs import Guess

MOST_MISSED = 2
FIRST_OF_THE_LEFTOVERS = 2.0  # a little more than a meld that is seen late


def leftovers(game: MeldingTurns[Any], deal: MeldingBelief, view: View) -> Guesses:
    if deal.phase is Phase.OUT and MELDS in view.piles:
        yield from _put_among_the_melds(game, deal, view)
    elif MELDS in view.moved and deal.is_in_a_turn and deal.mover is not None:
        yield from _out_after_all(game, deal, deal.mover, view)


def _out_after_all(game: MeldingTurns[Any], deal: MeldingBelief, mover: int, view: View) -> Guesses:
    """Just what the others hold is laid down, and it is no meld. So a card of the mover's was missed."""
    held, unknown = deal.holds(mover), may_be_out(deal, mover)
    if not unknown and (deal.phase is Phase.PLAY or view.by == mover):
        return
    out = deal.emptied(mover).but(guessed=deal.guessed or not unknown)
    spreads, _, layout, _ = read_melds(game, view, deal.state.laid.groups)[0]
    new, misfits = layout.laid.new, layout.laid.misfits
    no_meld, rest = bool(misfits or layout.covered), out.held_by_all - len(new)
    if not unknown and held > MOST_MISSED and not (misfits and len(new) > MOST_MISSED + 1):
        return
    by_another = view.by not in (None, mover) or deal.phase is Phase.TAKE
    if not rest and (no_meld or unknown):
        cost = END_OF_A_JOINED_DEAL if unknown else OUT_ALREADY
    elif unknown and new and rest > 0 and (no_meld or by_another):
        cost = FIRST_OF_THE_LEFTOVERS if by_another else PUT_ELSEWHERE
    else:
        return
    text = say("{} must have gone out, with {:cards} left over.", game.names[mover], new)
    yield Guess(out.but(spreads=spreads, among_melds=new), text, None, (MELDS,), cost, assumed=True)


def _put_among_the_melds(game: MeldingTurns[Any], deal: MeldingBelief, view: View) -> Guesses:
    for spreads, unsure, layout, cost in read_melds(game, view, deal.state.laid.groups):
        new = layout.laid.new
        if spreads == deal.spreads or (
            len(new) < len(deal.among_melds) and MELDS in view.moved and not deal.still_to_show
        ):
            continue
        added = less(new, deal.among_melds)
        after = deal.but(
            spreads=spreads, among_melds=new, unsure=deal.unsure - set(deal.among_melds) | unsure & set(new)
        )
        text = say("Left over: {:cards}.", added) if added else None
        yield Guess(after, text, None, (MELDS,), cost + PUT_ELSEWHERE * (bool(added) + bool(layout.unseen)))

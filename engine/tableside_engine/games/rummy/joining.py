"""Picking up a deal that was not seen, or that went on unseen. Each way that it may stand becomes a story."""

from collections.abc import Iterator
from typing import Any

from tableside_engine.core.cards import FACE_DOWN, UNSEEN, cards_in
from tableside_engine.core.messages import say
from tableside_engine.core.places import DISCARD, DRAW
from tableside_engine.core.rounds import Phase
from tableside_engine.families.melding.beliefs import MeldingBelief
from tableside_engine.families.melding.covered import hidden_in_all
from tableside_engine.families.melding.rounds import Laid
from tableside_engine.families.melding.turns import Guesses, MeldingTurns
from tableside_engine.formats.lines import View, surely
from tableside_engine.games.rummy.laying import read_melds
from tableside_engine.games.rummy.rules import MELDS
from tableside_engine.referee.beliefs import Guess
from tableside_engine.referee.spreads import ways_to_read

NOT_THE_STARTER = 0.3
IN_MID_TURN = 0.6
STRAYS_AT_A_SEAT = 2.5
WINNER_SHOWS_CARDS = 2.5
MISCOUNTED = 2.0
CATCHING_UP = 4.0


def _as_read(game: MeldingTurns[Any], deal: MeldingBelief, view: View) -> MeldingBelief:
    """With all the melds in the view taken for those of earlier turns."""
    if MELDS not in view.piles:
        return deal
    spreads, _, layout, _ = min(read_melds(game, view, deal.state.old), key=lambda read: read.cost)
    return deal.but(spreads=spreads).having(old=layout.laid.groups, laid=Laid(layout.laid.groups))


def catching_up(game: MeldingTurns[Any], deal: MeldingBelief, view: View) -> Guesses:
    """New melds are shared out evenly among the hands, since nobody saw who laid them."""
    if not (top := view.card(DISCARD)):
        return
    closed = game.closed(deal)
    seen, pile = _as_read(game, closed, view), closed.state.open_pile
    more = len(cards_in(seen.state.old)) - len(cards_in(closed.state.old))
    for seat in seen.seats:
        seen = seen.holding(seat, max(1, seen.holds(seat) - more // len(seen.seats)))
    melded = frozenset(seen.seats) if more else seen.state.melded
    seen = seen.having(phase=Phase.TAKE, melded=melded, open_pile=pile if top in pile[-1:] else (*pile, top))
    seen = seen.but(guessed=seen.guessed or bool(more), before=None, sides_agree=None)
    text = say("Some moves were missed, and play goes on from the table as it lies.")
    touches = tuple(sorted(view.moved.difference(game.rules.tables))) or (DISCARD,)
    for seat in seen.seats:
        yield Guess(seen.having(turn=seat), text, None, touches, CATCHING_UP, True, plays_on=True)


def joins(game: MeldingTurns[Any], fresh: MeldingBelief, view: View) -> Guesses:
    seen = _as_read(game, fresh.having(open_pile=()), view)
    old, shown = seen.state.old, [ways_to_read(view.piles.get(pile, ()))[0] for pile in game.rules.tables]
    if not old and (view.is_empty(DRAW) or not view.top(DISCARD)):
        return
    unowned = len(cards_in(old)) + hidden_in_all(old, game.rules.ace_high)
    seen = seen.but(
        shown=tuple(way.groups for way in shown), unsure=frozenset().union(*(way.unsure for way in shown))
    )
    seen = seen.but(
        guessed=unowned > fresh.held_by_all, joined=True, buried=bool(view.top(DISCARD)), unowned=unowned
    )
    touches = tuple(sorted(view.moved)) or tuple(view.piles)
    for card, _ in view.top(DISCARD) or surely(UNSEEN):
        text, turned = say("The deal is picked up as it lies."), seen.having(open_pile=(card,))
        if card == FACE_DOWN:
            knockers = seen.seats if game.rules.knock_limit is not None else []
            ways = [(_after_the_turn_of(turned, seat).having(phase=Phase.KNOCKED), 0.0) for seat in knockers]
        elif card == UNSEEN:
            ways = [(deal, cost) for deal, cost in _ways(seen) if not deal.state.discarded]
        else:
            ways, text = (
                list(_ways(turned)),
                say("The deal is picked up with {:card} on the open pile.", card),
            )
        least = min((cost for _, cost in ways), default=0.0)
        yield from (Guess(after, text, None, touches, cost - least, opens_round=True) for after, cost in ways)


def _after_the_turn_of(seen: MeldingBelief, seat: int) -> MeldingBelief:
    return seen.having(mover=seat, turn=seen.state.after(seat), discarded=True).but(
        turn_unseen=bool(seen.state.old)
    )


def _ways(seen: MeldingBelief) -> Iterator[tuple[MeldingBelief, float]]:
    begun = bool(seen.state.old)
    for seat in seen.seats:
        start = seen if begun else seen.having(turn=seat, first=seat)
        waiting = _after_the_turn_of(seen, seen.state.before(seat)) if begun else start
        playing = start.having(phase=Phase.PLAY, mover=seat, turn=seat).holding(seat, seen.holds(seat) + 1)
        cost = NOT_THE_STARTER * (not begun and seat != seen.state.first)
        for deal, extra in ((waiting, cost), (playing.but(turn_unseen=begun), cost + IN_MID_TURN)):
            played_on, more = _with_open_hands(deal)
            yield played_on, extra + more
            if seen.leftovers and deal.mover is not None and deal.holds(deal.mover) <= deal.unowned:
                out = deal.emptied(deal.mover)
                off = MISCOUNTED * (len(out.leftovers) != out.held_by_all)
                yield out, off + WINNER_SHOWS_CARDS * bool(deal.shown[deal.mover]) + extra / 2


def _with_open_hands(deal: MeldingBelief) -> tuple[MeldingBelief, float]:
    """The cards at the seats of a deal that goes on. If all hands lie open, they give the counts."""
    counts = tuple(len(cards_in(groups)) for groups in deal.shown)
    opened = deal.but(lying_open=frozenset(seat for seat in deal.seats if counts[seat]))
    if len(opened.lying_open) < len(deal.seats):
        whole = all(counts[seat] == deal.holds(seat) for seat in opened.lying_open)
        return (opened, 0.0) if whole else (deal, STRAYS_AT_A_SEAT)
    counted = opened.counted_by_sight()
    return (counted, 0.0) if counted else (opened, MISCOUNTED)

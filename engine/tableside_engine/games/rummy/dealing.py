"""The moves between deals: gathering the cards up, dealing (RU-2, RU-3), and joining a game under way."""

from collections.abc import Iterator

from tableside_engine.cards import FACE_DOWN, spoken
from tableside_engine.games.base import Move
from tableside_engine.games.common import CANCELLED, cards_in, next_seat
from tableside_engine.games.rummy.joining import is_under_way, joins
from tableside_engine.games.rummy.layout import Layout, layout_of
from tableside_engine.games.rummy.results import outcome_of
from tableside_engine.games.rummy.rules import Table
from tableside_engine.games.rummy.state import DISCARD, DRAW, MELDS, TABLES, Deal, Phase
from tableside_engine.games.rummy.turns import NEARLY_EMPTY
from tableside_engine.games.spreads import ways_to_read
from tableside_engine.lines import View

OTHER_STARTER = 3.0
SWEEP_UNSEEN = 1.0
UNFINISHED = 3.0
SHOWING_UNSEEN = 6.0
REDEAL_UNSEEN = 12.0
CATCHING_UP = 4.0
NEARLY_OUT = 2  # cards in a hand


def next_starter(deal: Deal, table: Table) -> int:
    played = outcome_of(_gathered(deal), table) is not None
    return next_seat(deal.starter - (not played), len(table.names), deal.away)


def _gathered(deal: Deal) -> Deal:
    phase = deal.phase
    if deal.in_play and phase in (Phase.TAKE, Phase.PLAY):
        if deal.mover is not None and deal.holds(deal.mover) <= 0:
            phase = Phase.OUT  # the players have let a foul stand (ALL-4)
        elif deal.reshuffled and deal.left_to_draw <= NEARLY_EMPTY:
            phase = Phase.STALEMATE
        elif deal.guessed or deal.unowned or any(deal.holds(seat) <= NEARLY_OUT for seat in deal.seats):
            phase = Phase.UNFINISHED
    return deal._replace(phase=phase, swept=True, slip=None, before=None)


def sweeps(deal: Deal, view: View, table: Table) -> Iterator[Move[Deal]]:
    if view.piles.get(DRAW) != () or view.top(DISCARD):
        return
    finished = outcome_of(deal, table) is not None
    over = finished or deal.is_showing
    if not over and DISCARD not in view.piles:
        return
    if not over and view.piles.get(MELDS):
        return  # both piles are in somebody's hands, to be shuffled (RU-17)
    after = _gathered(deal)
    text = "" if outcome_of(after, table) else CANCELLED
    cleared = tuple(pile for pile, cards in view.piles.items() if not cards and pile in view.moved)
    cost = 0 if finished else UNFINISHED * (1 + (not over and deal.left_to_draw <= NEARLY_EMPTY))
    yield Move(after, text, None, cleared or (DRAW,), cost, assumed=True)


def _cost_of_a_deal(deal: Deal, view: View, table: Table) -> float | None:
    if not deal.in_play:
        return 0.0
    if view.piles.get(MELDS) or (DRAW not in view.piles and view.piles.get(MELDS) != ()):
        return None
    if outcome_of(deal, table):
        return SWEEP_UNSEEN
    return SHOWING_UNSEEN if deal.is_showing else REDEAL_UNSEEN


def next_deal(deal: Deal, table: Table) -> Deal:
    """With its first open card still to be named."""
    players, due = len(table.names), next_starter(deal, table)
    hands = tuple(table.hand_size * (seat not in deal.away) for seat in range(players))
    left = len(table.all_cards) - sum(hands) - 1
    return Deal(Phase.TAKE, due, due, hands=hands, left_to_draw=left, shown=((),) * players, away=deal.away)


def turned_up(fresh: Deal, card: str, table: Table) -> tuple[Deal, str]:
    text = f"The cards are dealt, {spoken(card)} is turned up, and {table.names[fresh.starter]} starts."
    return fresh._replace(open_pile=(card,)), text


def deals(deal: Deal, view: View, table: Table) -> Iterator[Move[Deal]]:
    if not deal.in_play and is_under_way(deal, view):
        yield from joins(next_deal(deal, table), view, table)
        return
    cards = [card for card, _ in view.top(DISCARD) if card != FACE_DOWN]
    if not cards or view.piles.get(DRAW) == () or (cost := _cost_of_a_deal(deal, view, table)) is None:
        return
    fresh = next_deal(deal, table)
    due = fresh.starter
    gone = {pile for pile in view.moved if pile in (MELDS, *TABLES) and not view.piles.get(pile)}
    touches = tuple(sorted({DISCARD, *gone, *view.moved & {DRAW}}))
    for card in cards:
        for seat in fresh.seats:
            dealt, text = turned_up(fresh._replace(starter=seat, turn=seat), card, table)
            extra = OTHER_STARTER * (seat != due)
            yield Move(dealt, text, None, touches, cost + extra, assumed=seat != due, opens_round=True)


def catching_up(deal: Deal, view: View, table: Table) -> Iterator[Move[Deal]]:
    if view.after_gap and deal.phase in (Phase.TAKE, Phase.PLAY) and view.top(DISCARD):
        text = "Some moves were missed, and play goes on from the table as it lies."
        seen = _as_seen(deal.closing_turn(), view, table)
        touches = tuple(sorted(view.moved & {DRAW, DISCARD, MELDS})) or (DISCARD,)
        for seat in deal.seats:
            yield Move(seen._replace(turn=seat), text, None, touches, CATCHING_UP, True, plays_on=True)


def _as_seen(deal: Deal, view: View, table: Table) -> Deal:
    """New melds are shared out evenly among the hands, since nobody saw who laid them."""
    groups = ways_to_read(view.piles[MELDS])[0].groups if MELDS in view.piles else deal.table
    old, top = layout_of(groups, deal.old, table.ace_high).groups, view.top(DISCARD)[0][0]
    more = len(cards_in(old)) - len(cards_in(deal.old))
    hands = tuple(max(1, count - more // len(deal.seats)) for count in deal.hands)
    pile = deal.open_pile if top in deal.open_pile[-1:] else (*deal.open_pile, top)
    seen = deal._replace(
        phase=Phase.TAKE, hands=hands, table=groups, old=old, layout=Layout(old), open_pile=pile
    )
    melded = frozenset(deal.seats) if more else deal.melded
    return seen._replace(melded=melded, guessed=deal.guessed or bool(more), before=None, sides_agree=None)

"""Moves and results of Rummy that were tapped in."""

from dataclasses import replace

from tableside_engine.cards import spoken
from tableside_engine.errors import BadInput
from tableside_engine.games.base import Move
from tableside_engine.games.common import cards_in
from tableside_engine.games.rummy.dealing import next_deal, turned_up
from tableside_engine.games.rummy.fouls import trouble_with_melds
from tableside_engine.games.rummy.results import outcome_of, sealed
from tableside_engine.games.rummy.rules import Table
from tableside_engine.games.rummy.shown_hands import check_copies
from tableside_engine.games.rummy.state import DISCARD, MELDS, Deal, Phase
from tableside_engine.games.rummy.tapped_melds import after_laying, check_held, copies_free, with_melds
from tableside_engine.games.rummy.turns import discarding, settled, takes
from tableside_engine.games.tapped import (
    check_moment,
    check_present,
    check_turn,
    entered_points,
    no_such_move,
    only_card,
)
from tableside_engine.lines import Act, Do, Ending, EnterPoints, ShowHands, Tapped, View


def tapped_move(deal: Deal, line: Tapped, table: Table) -> Move[Deal]:
    under_way = deal.in_play and not outcome_of(deal, table)
    deal = deal._replace(before=None, jumped=False) if under_way else next_deal(deal, table)
    check_present(line.player, deal.away, table.names)
    if isinstance(line, EnterPoints):
        after = deal._replace(phase=Phase.STALEMATE, entered=entered_points(line, table.names))
        return Move(after, opens_round=not under_way)
    if isinstance(line, ShowHands):
        return Move(_shown(deal, line, table), opens_round=not under_way)
    check_moment(line, under_way)
    if line.do is Do.DEAL:
        check_copies(only_card(line), 1, table)
        return Move(*turned_up(deal, only_card(line), table), opens_round=True)
    if deal.is_showing:
        raise BadInput("The deal is over, so show the cards that are left (RU-14).")
    check_turn(line, deal.turn, table.names)
    move = _turn(deal, line, table)
    return replace(move, after=move.after._replace(before=None))


def _turn(deal: Deal, act: Act, table: Table) -> Move[Deal]:
    seat, name = deal.turn, table.names[deal.turn]
    if act.do in (Do.PASS, Do.PLAY):
        raise no_such_move(act, "Rummy")
    if act.do in (Do.DRAW, Do.TAKE):
        if deal.phase is Phase.PLAY:
            raise BadInput(f"{name} has taken a card, and now melds or discards (RU-4).")
        draw, *take = takes(deal, seat, View(), table)
        if act.do is Do.TAKE and not take:
            raise BadInput("The open pile is empty, so draw from the draw pile (RU-4).")
        if act.do is Do.DRAW and not deal.left_to_draw:
            return replace(draw, text=f"The open pile becomes the draw pile, and {draw.text}")
        return draw if act.do is Do.DRAW else take[0]
    if deal.phase is not Phase.PLAY:
        raise BadInput(f"{name} must take a card first (RU-4).")
    deal = with_melds(deal, deal.layout.melds, deal.layout.misfits)
    if act.do is Do.DISCARD:
        return _discard(deal, only_card(act), table)
    after, deed = after_laying(deal, act, table)
    return Move(settled(after, table), f"{name} {deed}.", seat, (MELDS,))


def _discard(deal: Deal, card: str, table: Table) -> Move[Deal]:
    seat, name = deal.turn, table.names[deal.turn]
    if trouble := trouble_with_melds(deal, table):
        raise BadInput(f"{name} {trouble[1]} ({trouble[0]}).")
    check_held(deal, (card,), table)
    just_taken = card == deal.taken and card not in deal.layout.new and copies_free(deal, card, table) == 1
    if just_taken and deal.holds(seat) > 1:
        raise BadInput(
            f"{name} has just taken {spoken(card)} from the open pile, so it stays this turn (RU-13)."
        )
    return Move(settled(discarding(deal, card), table), f"{name} discards {spoken(card)}.", seat, (DISCARD,))


def _shown(deal: Deal, line: ShowHands, table: Table) -> Deal:
    seat, knocks = line.player, line.how is Ending.KNOCK
    hands = line.hands or ((),) * len(table.names)
    cards, counts = cards_in(cards_in(hand) for hand in hands), tuple(len(cards_in(hand)) for hand in hands)
    for card in cards:
        check_copies(card, cards.count(card), table)
    for other, count in enumerate(counts):
        check_present(other if count else None, deal.away, table.names)
    if not cards or bool(counts[seat]) != knocks:
        raise BadInput("All show their cards after a knock, and otherwise all but who went out (RU-14).")
    closed = deal.closing_turn()
    after = closed._replace(
        phase=Phase.KNOCKED if knocks else Phase.OUT,
        mover=seat,
        hands=counts,
        shown=hands,
        melded=closed.melded - {seat} if line.how is Ending.RUMMY else closed.melded | {seat},
        excused=deal.excused and deal.phase is Phase.KNOCKED,
        among_melds=(),
        thrown_in=(),
    )
    return sealed(after, seat, table)

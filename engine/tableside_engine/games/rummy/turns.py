"""Taking and discarding (RU-4, RU-12, RU-13, RU-17), and the fouls that can be made with them."""

from collections.abc import Iterator

from tableside_engine.cards import FACE_DOWN, UNSEEN, spoken
from tableside_engine.games.base import Move
from tableside_engine.games.common import JUMPING_IN, LOST_THE_TURN, cards_in, sides_agreeing, without
from tableside_engine.games.open_pile import Slip, shows_a_second_take
from tableside_engine.games.rummy.fouls import fault_of, trouble_with_melds
from tableside_engine.games.rummy.rules import Table
from tableside_engine.games.rummy.state import DISCARD, DRAW, Deal, Phase
from tableside_engine.lines import View

NOT_READ = 1.0
ONE_TOO_MANY = 6.0  # the deck's copies of this card are all elsewhere (ALL-2)
IN_ANOTHER_HAND = 3.0
A_TWIN = 1.5
COUNT_WAS_OFF = 4.0
TAKING_BACK = 3.5
NEARLY_EMPTY = 2  # cards in the draw pile


def settled(deal: Deal, table: Table) -> Deal:
    """RU-14 and RU-18, after any change to a turn."""
    if deal.mover is None or deal.phase not in (Phase.TAKE, Phase.PLAY):
        return deal
    if deal.slip or trouble_with_melds(deal, table):
        return deal
    if deal.phase is Phase.PLAY and deal.layout.covered:
        return deal  # the cards that are taken to be hidden may still be in the hand
    if deal.unowned and 0 < deal.holds(deal.mover) <= deal.unowned and deal.held_by_all < len(deal.seats):
        return deal.emptied(deal.mover)  # each of the others holds at least one
    if deal.holds(deal.mover) <= 0:
        return deal._replace(phase=Phase.OUT, guessed=deal.guessed or deal.holds(deal.mover) < 0)
    if deal.phase is Phase.TAKE and deal.reshuffled and not deal.left_to_draw:
        return deal._replace(phase=Phase.STALEMATE)
    return deal


def turn_moves(deal: Deal, view: View, table: Table) -> Iterator[Move[Deal]]:
    faulty = fault_of(deal, table) is not None
    if deal.before and DISCARD in view.moved and (faulty or deal.phase is not Phase.PLAY):
        yield _putting_back(deal, deal.before, table, faulty)
    moves = _next_moves(deal._replace(slip=None) if deal.slip else deal, view, table)
    yield from (move.playing_on() for move in moves) if faulty else moves


def _putting_back(deal: Deal, before: Deal, table: Table, faulty: bool) -> Move[Deal]:
    if before.mover == deal.mover and before.old == deal.old:
        before = before._replace(table=deal.table, layout=deal.layout, shown=deal.shown)
    text = "" if faulty else f"{table.names[before.turn]} takes the discard back."
    return Move(before, text, deal.mover, (DISCARD,), 0 if faulty else TAKING_BACK, assumed=True)


def _next_moves(deal: Deal, view: View, table: Table) -> Iterator[Move[Deal]]:
    if deal.phase is Phase.PLAY or (deal.is_showing and not deal.discarded):
        yield from _discards(deal, view, table)
    if DRAW in view.moved and deal.left_to_draw <= NEARLY_EMPTY and view.top(DRAW) and deal.open_pile[1:]:
        touches = (DRAW, DISCARD) if DISCARD in view.moved else (DRAW,)
        text = "The open pile becomes the draw pile."
        yield Move(_reshuffled(deal, table), text, None, touches, deal.left_to_draw + 0.5, assumed=True)
    if deal.phase is Phase.TAKE:
        yield from takes(deal, deal.turn, view, table)
        if view.by not in (None, deal.turn) and view.by in deal.seats:
            yield from _out_of_turn(deal, view.by, view, table)
    elif deal.phase is not Phase.PLAY and deal.mover is not None and (deal.lying_open or not any(deal.shown)):
        resumed = deal._replace(guessed=deal.guessed or deal.phase is Phase.OUT, among_melds=(), thrown_in=())
        for move in takes(resumed, deal.after(deal.mover), view, table):
            yield Move(move.after, move.text, move.player, move.touches, move.cost + COUNT_WAS_OFF)


def _reshuffled(deal: Deal, table: Table) -> Deal:
    left = max(0, len(deal.open_pile) - 1)
    if deal.joined:  # the cards under those that were seen are whatever is nowhere else
        left = max(left, len(table.all_cards) - deal.held_by_all - len(cards_in(deal.table)) - 1)
    return deal._replace(open_pile=deal.open_pile[-1:], left_to_draw=left, reshuffled=True, before=None)


def takes(deal: Deal, seat: int, view: View, table: Table) -> Iterator[Move[Deal]]:
    closed, name = deal.closing_turn(), table.names[seat]
    begun = closed._replace(phase=Phase.PLAY, turn=seat, mover=seat, before=None)
    begun = begun.holding(seat, begun.holds(seat) + 1)
    fresh = begun if begun.left_to_draw else _reshuffled(begun, table)
    drawn = fresh._replace(left_to_draw=max(0, fresh.left_to_draw - 1))
    yield Move(drawn, f"{name} draws a card.", seat, (DRAW,))
    if begun.open_pile:
        after = _taking(fresh if view.piles.get(DISCARD) == () else begun)
        text = f"{name} takes {spoken(begun.open_pile[-1])}."
        if after.buried and not after.open_pile:
            after = after._replace(buried=False)
            if view.top(DISCARD):
                yield Move(after._replace(open_pile=(UNSEEN,)), text, seat, (DISCARD,))
        yield Move(after, text, seat, (DISCARD,))


def _taking(deal: Deal) -> Deal:
    card = deal.open_pile[-1]
    return deal._replace(open_pile=deal.open_pile[:-1], taken=card, known=(*deal.known, (deal.turn, card)))


def _out_of_turn(deal: Deal, seat: int, view: View, table: Table) -> Iterator[Move[Deal]]:
    """The hand's side alone accuses nobody, unless it has been right so far and shows at the discard too."""
    jumped = deal.sides_agree is True
    for move in takes(deal, seat, view, table):
        if not view.moved.isdisjoint(move.touches):
            after = move.after._replace(jumped=jumped).remembering(deal)
            text = f"{move.text[:-1]}, though it seemed to be {table.names[deal.turn]}'s turn."
            yield Move(after, text, seat, move.touches, JUMPING_IN if jumped else LOST_THE_TURN, assumed=True)


def discarding(deal: Deal, card: str) -> Deal:
    seat = deal.turn if deal.mover is None else deal.mover
    phase = Phase.KNOCKED if deal.phase is Phase.KNOCKED else Phase.TAKE
    after = deal.holding(seat, max(0, deal.holds(seat) - 1))._replace(known=without(deal.known, (seat, card)))
    after = after._replace(phase=phase, turn=deal.after(seat), open_pile=(*deal.open_pile, card))
    return after._replace(discarded=True, guessed=deal.guessed or deal.holds(seat) < 1).remembering(deal)


def copies_in_sight(deal: Deal, card: str) -> int:
    return deal.open_pile.count(card) + cards_in(deal.table).count(card)


def _discards(deal: Deal, view: View, table: Table) -> Iterator[Move[Deal]]:
    seat = deal.turn
    name, cost = table.names[seat], COUNT_WAS_OFF * (deal.holds(seat) < 1)
    if not view.top(DISCARD) or DISCARD in view.moved:
        after = settled(discarding(deal, UNSEEN), table)
        yield Move(after, f"{name} discards.", seat, (DISCARD,), cost + NOT_READ, blind=True)
    for card, _ in view.top(DISCARD):
        after = discarding(deal, card)._replace(sides_agree=sides_agreeing(deal.sides_agree, seat, view))
        elsewhere = copies_in_sight(deal, card)
        if card == FACE_DOWN:
            if table.knock_limit is not None:
                yield Move(after._replace(phase=Phase.KNOCKED), f"{name} knocks.", seat, (DISCARD,), cost)
        elif deal.jumped and view.by == seat:
            yield Move(
                after._replace(slip=Slip("ALL-1", seat, card), before=deal.before), "", seat, (DISCARD,)
            )
        elif card == deal.taken and deal.holds(seat) > 1 and elsewhere + 1 == table.copies(card):
            yield Move(after._replace(slip=Slip("RU-13", seat, card)), "", seat, (DISCARD,))
        else:
            twin = card in deal.open_pile[-1:] or (card == deal.taken and deal.holds(seat) > 1)
            held = sum(other != seat and known == card for other, known in deal.known)
            odd = IN_ANOTHER_HAND if elsewhere + held >= table.copies(card) else A_TWIN * twin
            odd = ONE_TOO_MANY if elsewhere >= table.copies(card) else odd
            yield Move(
                settled(after, table), f"{name} discards {spoken(card)}.", seat, (DISCARD,), cost + odd
            )
    no_reshuffle_due = deal.left_to_draw > NEARLY_EMPTY
    if (
        deal.phase is Phase.PLAY
        and no_reshuffle_due
        and shows_a_second_take(deal.open_pile, deal.taken, view)
    ):
        after = _taking(deal)._replace(taken=deal.taken, slip=Slip("RU-4", seat, deal.open_pile[-1]))
        yield Move(after.holding(seat, deal.holds(seat) + 1).remembering(deal), "", seat, (DISCARD,))

"""The moves that end a deal: knocking, and showing the cards that are left (RU-14)."""

from collections.abc import Iterator

from tableside_engine.cards import FACE_DOWN, UNSEEN
from tableside_engine.games.base import Move
from tableside_engine.games.common import cards_in, put, spoken_all
from tableside_engine.games.rummy.fouls import trouble_with_melds
from tableside_engine.games.rummy.laying import readings_of_melds
from tableside_engine.games.rummy.layout import less
from tableside_engine.games.rummy.melds import SHORTEST, Cards
from tableside_engine.games.rummy.results import still_to_show
from tableside_engine.games.rummy.rules import Table
from tableside_engine.games.rummy.state import DISCARD, MELDS, TABLES, Deal, Phase
from tableside_engine.games.rummy.turns import copies_in_sight
from tableside_engine.games.spreads import Way, ways_to_read
from tableside_engine.lines import View

MOST_MISSED = 2
STRAY_CARDS = 4.5
COUNT_WAS_OFF, FOR_EACH_CARD, MOST_FOR_A_COUNT = 2.0, 0.7, 4.0
LAID_OUT_AS_A_KNOCK = 0.5
ONE_TOO_MANY = 4.0
WRONG_COUNT, MORE_THAN_WAS_HELD = 1.0, 3.0
AT_THE_WINNERS_SEAT = 2.5
PUT_ELSEWHERE = 1.0
CONFIRMED = -0.5  # a doubt that a second look has lifted is a gain
TAKING_BACK = 1.5
END_OF_A_JOINED_DEAL = 0.3
FIRST_OF_THE_LEFTOVERS = 2.0  # a little more than a meld that is seen late
OUT_OF_NOWHERE = 2.0


def showing_moves(deal: Deal, view: View, table: Table) -> Iterator[Move[Deal]]:
    for seat, pile in enumerate(TABLES[: len(deal.hands)]):
        if pile in view.piles and seat not in deal.away:
            ways = [(way, _impossible(deal, seat, way, table)) for way in ways_to_read(view.piles[pile])]
            least = min(cost for _, cost in ways)
            for way, cost in ways:
                yield from _at_a_seat(deal, seat, way, cost - least, table)
    if deal.phase is Phase.OUT:
        yield from _elsewhere(deal, view, table)
    elif deal.phase in (Phase.TAKE, Phase.PLAY) and deal.mover is not None and MELDS in view.moved:
        yield from _out_after_all(deal, deal.mover, view, table)


def _out_after_all(deal: Deal, mover: int, view: View, table: Table) -> Iterator[Move[Deal]]:
    """Just what the others hold is laid down, and it is no meld. So a card of the mover's was missed."""
    held, unknown = deal.holds(mover), _may_be_out(deal, mover)
    if not unknown and (deal.phase is Phase.PLAY or view.by == mover):
        return
    out = deal.emptied(mover)._replace(guessed=deal.guessed or not unknown)
    way, layout, _ = readings_of_melds(view.piles.get(MELDS, ()), deal.layout.groups, table.ace_high)[0]
    no_meld, rest = bool(layout.misfits or layout.covered), out.held_by_all - len(layout.new)
    if not unknown and held > MOST_MISSED and not (layout.misfits and len(layout.new) > MOST_MISSED + 1):
        return
    by_another = view.by not in (None, mover)
    if not rest and (no_meld or unknown):
        cost = END_OF_A_JOINED_DEAL if unknown else COUNT_WAS_OFF
    elif unknown and layout.new and rest > 0 and (no_meld or by_another or deal.phase is Phase.TAKE):
        cost = FIRST_OF_THE_LEFTOVERS if by_another or deal.phase is Phase.TAKE else PUT_ELSEWHERE
    else:
        return
    text = f"{table.names[mover]} must have gone out, with {spoken_all(layout.new)} left over."
    after = out._replace(table=way.groups, among_melds=layout.new)
    yield Move(after, text, None, (MELDS,), cost, assumed=True)


def _may_be_out(deal: Deal, seat: int) -> bool:
    """With no fault in the count, since it is not known who laid the melds that came before the join."""
    has_played = deal.phase is not Phase.PLAY or deal.layout.added > 0 or deal.turn_unseen
    return has_played and 0 < deal.holds(seat) <= deal.unowned


def _impossible(deal: Deal, seat: int, way: Way, table: Table) -> float:
    cards = [*less(deal.leftovers, cards_in(deal.shown[seat])), *cards_in(way.groups)]
    return ONE_TOO_MANY * sum(cards.count(c) + copies_in_sight(deal, c) > table.copies(c) for c in way.unsure)


def _at_a_seat(deal: Deal, seat: int, way: Way, cost: float, table: Table) -> Iterator[Move[Deal]]:
    before, now, touches = cards_in(deal.shown[seat]), cards_in(way.groups), (TABLES[seat],)
    after = deal._replace(
        shown=put(deal.shown, seat, way.groups), unsure=deal.unsure - set(before) | way.unsure
    )
    if way.groups == deal.shown[seat]:
        if after.unsure < deal.unsure:
            yield Move(after, touches=touches, cost=CONFIRMED)
        return
    added = less(now, before) if len(now) > len(before) else ()
    text = f"{table.names[seat]} shows {spoken_all(added)}." if added else ""
    if deal.phase is Phase.KNOCKED and seat == deal.mover and not now:
        resumed = after._replace(phase=Phase.TAKE if deal.discarded else Phase.PLAY)
        yield Move(resumed, f"{table.names[seat]} takes the knock back.", seat, touches, TAKING_BACK)
    if deal.is_showing:
        if seat == deal.mover and seat in deal.lying_open and deal.phase is Phase.OUT:
            yield Move(after, "", None, touches, cost + MORE_THAN_WAS_HELD * bool(added))
            return
        if len(now) < len(before) and not still_to_show(deal):
            return  # the cards have been counted, and are being gathered up
        cost += WRONG_COUNT * (len(now) != deal.holds(seat) and bool(added) and not deal.unowned)
        cost += MORE_THAN_WAS_HELD * (
            bool(added) and not deal.guessed and len(after.leftovers) > after.held_by_all
        )
        cost += AT_THE_WINNERS_SEAT * bool(added and deal.phase is Phase.OUT and seat == deal.mover)
        yield Move(after, text, None, touches, cost)
    elif seat in deal.lying_open:
        yield _in_an_open_hand(after, seat, added, cost)
    elif deal.mover is None and len(now) >= SHORTEST:
        yield Move(after._replace(lying_open=deal.lying_open | {seat}), "", None, touches, cost)
    elif added and deal.mover is not None and deal.phase in (Phase.TAKE, Phase.PLAY):
        yield from _ending_the_deal(after, seat, deal.mover, text, cost, table)
    else:
        yield Move(after, "", None, touches, cost)


def _in_an_open_hand(deal: Deal, seat: int, added: Cards, cost: float) -> Move[Deal]:
    """Only a player on turn gains a card. The view of that may come a little early or late."""
    overfull = len(cards_in(deal.shown[seat])) > deal.holds(seat)
    odd = bool(added) and overfull and seat not in (deal.turn, deal.mover)
    cost += WRONG_COUNT * (not deal.unowned and abs(len(cards_in(deal.shown[seat])) - deal.holds(seat)) > 1)
    if deal.unowned and deal.lying_open.issuperset(deal.seats):
        deal = deal.counted_by_sight() or deal
    return Move(deal, "", None, (TABLES[seat],), cost + OUT_OF_NOWHERE * odd)


def _ending_the_deal(
    deal: Deal, seat: int, mover: int, text: str, cost: float, table: Table
) -> Iterator[Move[Deal]]:
    """Cards are shown, though nobody was known to be out."""
    touches, held = (TABLES[seat],), deal.holds(mover)
    if held <= 0 and trouble_with_melds(deal, table):
        yield Move(deal._replace(phase=Phase.TAKE, turn=deal.after(mover)), text, None, touches, cost)
        return
    yield Move(deal, "", None, touches, cost + STRAY_CARDS)
    if table.knock_limit is not None:
        text_of_knock = f"{table.names[mover]} knocks, and {text}"
        extra = LAID_OUT_AS_A_KNOCK if seat == mover else COUNT_WAS_OFF
        yield Move(deal._replace(phase=Phase.KNOCKED), text_of_knock, None, touches, cost + extra)
    if seat != mover and (_may_be_out(deal, mover) or (not held and deal.layout.covered)):
        text = f"{table.names[mover]} has gone out: {text}"
        yield Move(deal.emptied(mover), text, None, touches, cost + END_OF_A_JOINED_DEAL)
    elif seat != mover:
        out = deal.emptied(mover)._replace(guessed=True)
        extra = min(MOST_FOR_A_COUNT, COUNT_WAS_OFF + FOR_EACH_CARD * held) / (1 + deal.guessed)
        yield Move(out, f"{table.names[mover]} must have gone out: {text}", None, touches, cost + extra, True)


def _elsewhere(deal: Deal, view: View, table: Table) -> Iterator[Move[Deal]]:
    if MELDS in view.piles:
        for way, layout, cost in readings_of_melds(view.piles[MELDS], deal.layout.groups, table.ace_high):
            fewer = len(layout.new) < len(deal.among_melds)
            if way.groups == deal.table or (fewer and MELDS in view.moved and not still_to_show(deal)):
                continue
            added = less(layout.new, deal.among_melds)
            unsure = deal.unsure - set(deal.among_melds) | way.unsure.intersection(layout.new)
            after = deal._replace(table=way.groups, among_melds=layout.new, unsure=unsure)
            text = f"Left over: {spoken_all(added)}." if added else ""
            yield Move(
                after, text, None, (MELDS,), cost + PUT_ELSEWHERE * (bool(added) + bool(layout.unseen))
            )
    if DISCARD in view.moved and still_to_show(deal) and view.by != deal.mover:
        for card, _ in view.top(DISCARD)[:1]:
            under = (deal.open_pile + deal.thrown_in)[-1:]
            if card not in (FACE_DOWN, *under) and UNSEEN not in under:
                after = deal._replace(thrown_in=(*deal.thrown_in, card))
                yield Move(after, f"Left over: {spoken_all([card])}.", None, (DISCARD,), PUT_ELSEWHERE)

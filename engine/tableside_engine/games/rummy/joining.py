"""Picking up a deal that was not seen. Each way that it may stand becomes a story."""

from collections.abc import Iterator

from tableside_engine.cards import FACE_DOWN, UNSEEN, spoken
from tableside_engine.games.base import Move
from tableside_engine.games.common import cards_in, previous_seat
from tableside_engine.games.rummy.covered import hidden_in_all
from tableside_engine.games.rummy.laying import readings_of_melds
from tableside_engine.games.rummy.layout import Layout
from tableside_engine.games.rummy.rules import Table
from tableside_engine.games.rummy.state import DISCARD, DRAW, MELDS, TABLES, Deal, Phase
from tableside_engine.games.spreads import ways_to_read
from tableside_engine.lines import View

NOT_THE_STARTER = 0.3
IN_MID_TURN = 0.6
STRAY_CARDS = 2.5
WINNER_SHOWS_CARDS = 2.5
WRONG_COUNT = 2.0


def is_under_way(deal: Deal, view: View) -> bool:
    """Whether cards that lie on the table now may have been played with unseen."""
    return view.after_gap or (
        deal.phase is Phase.BEFORE_DEAL and (deal.joined or bool(view.piles.get(MELDS)))
    )


def joins(fresh: Deal, view: View, table: Table) -> Iterator[Move[Deal]]:
    seen = _as_seen(fresh, view, table)
    if not seen.old and (view.piles.get(DRAW) == () or not view.top(DISCARD)):
        return
    touches = tuple(sorted(view.moved)) or tuple(view.piles)
    for card, _ in view.top(DISCARD) or ((UNSEEN, 1.0),):
        text = "The deal is picked up as it lies."
        if card == FACE_DOWN:
            ways = list(_knocks(seen._replace(open_pile=(card,)), table))
        elif card == UNSEEN:
            ways = [way for way in _ways(seen) if not way[0].discarded]
        else:
            ways = list(_ways(seen._replace(open_pile=(card,))))
            text = f"The deal is picked up with {spoken(card)} on the open pile."
        least = min((cost for _, cost in ways), default=0.0)
        for after, cost in ways:
            yield Move(after, text, None, touches, cost - least, opens_round=True)


def _as_seen(fresh: Deal, view: View, table: Table) -> Deal:
    way, layout, _ = min(readings_of_melds(view.piles.get(MELDS, ()), (), table.ace_high), key=lambda r: r[2])
    old = layout.groups
    unowned = len(cards_in(old)) + hidden_in_all(old, table.ace_high)
    shown = [ways_to_read(view.piles.get(pile, ()))[0] for pile in TABLES[: len(fresh.hands)]]
    return fresh._replace(
        table=way.groups,
        old=old,
        layout=Layout(old),
        shown=tuple(way.groups for way in shown),
        unsure=frozenset().union(*(way.unsure for way in shown)),
        guessed=unowned > fresh.held_by_all,
        joined=True,
        buried=bool(view.top(DISCARD)),
        unowned=unowned,
    )


def _after_the_turn_of(seen: Deal, seat: int) -> Deal:
    return seen._replace(mover=seat, turn=seen.after(seat), discarded=True, turn_unseen=bool(seen.old))


def _in_the_turn_of(seen: Deal, seat: int) -> Deal:
    begun = seen._replace(phase=Phase.PLAY, mover=seat, turn=seat, turn_unseen=bool(seen.old))
    return begun.holding(seat, begun.holds(seat) + 1)


def _ways(seen: Deal) -> Iterator[tuple[Deal, float]]:
    for seat in seen.seats:
        turn = seen._replace(turn=seat, starter=seat) if not seen.old else None
        last = previous_seat(seat, len(seen.hands), seen.away)
        cost = NOT_THE_STARTER * (not seen.old and seat != seen.starter)
        waiting, playing = turn or _after_the_turn_of(seen, last), _in_the_turn_of(turn or seen, seat)
        for deal, extra in ((waiting, cost), (playing, cost + IN_MID_TURN)):
            played_on, more = _with_open_hands(deal)
            yield played_on, extra + more
            if seen.leftovers and deal.mover is not None and deal.holds(deal.mover) <= deal.unowned:
                out = deal.emptied(deal.mover)
                off = WRONG_COUNT * (len(out.leftovers) != out.held_by_all)
                yield out, off + WINNER_SHOWS_CARDS * bool(deal.shown[deal.mover]) + extra / 2


def _with_open_hands(deal: Deal) -> tuple[Deal, float]:
    """The cards at the seats of a deal that goes on. If all hands lie open, they give the counts."""
    counts = tuple(len(cards_in(groups)) for groups in deal.shown)
    opened = deal._replace(lying_open=frozenset(seat for seat in deal.seats if counts[seat]))
    if len(opened.lying_open) < len(deal.seats):
        whole = all(counts[seat] == deal.holds(seat) for seat in opened.lying_open)
        return (opened, 0.0) if whole else (deal, STRAY_CARDS)
    counted = opened.counted_by_sight()
    return (counted, 0.0) if counted else (opened, WRONG_COUNT)


def _knocks(seen: Deal, table: Table) -> Iterator[tuple[Deal, float]]:
    for seat in seen.seats if table.knock_limit is not None else ():
        yield _after_the_turn_of(seen, seat)._replace(phase=Phase.KNOCKED), 0.0

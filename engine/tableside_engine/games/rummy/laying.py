"""The moves among the melds (RU-5 to RU-11)."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from tableside_engine.games.base import Move, Shown
from tableside_engine.games.common import cards_in, listed, spoken_all
from tableside_engine.games.rummy.fouls import trouble_with_melds
from tableside_engine.games.rummy.layout import Layout, layout_of, less
from tableside_engine.games.rummy.rules import Table
from tableside_engine.games.rummy.state import MELDS, Deal, Phase
from tableside_engine.games.rummy.turns import settled
from tableside_engine.games.spreads import Way, ways_to_read
from tableside_engine.lines import Groups, View

ODD_GROUP = 0.7  # so that of two near readings, the one that melds wins
SEEN_LATE = 1.8
FINISHED_LATE = 0.1  # in one view, the meld comes before the discard
OUT_OF_THE_BLUE = 5.0  # cards appear before anybody has taken one
MORE_THAN_THE_HAND = 3.0
TAKING_BACK = 1.0


def _oddness(layout: Layout) -> float:
    return ODD_GROUP * (len(layout.misfits) + len(layout.covered) + len(layout.robbed) + bool(layout.unseen))


@lru_cache(maxsize=64)
def readings_of_melds(groups: Groups, old: Shown, ace_high: bool) -> list[tuple[Way, Layout, float]]:
    """The likeliest reading, and the one that melds best. The better of them costs nothing."""
    options = [(way, layout_of(way.groups, old, ace_high)) for way in ways_to_read(groups)]
    tidiest = min(options, key=lambda pair: pair[0].cost + 4 * _oddness(pair[1]))
    chosen = dict([options[0], tidiest])
    least = min(map(_oddness, chosen.values()))
    return [(way, layout, _oddness(layout) - least) for way, layout in chosen.items()]


def meld_moves(deal: Deal, view: View, table: Table) -> Iterator[Move[Deal]]:
    if MELDS not in view.piles:
        return
    for way, layout, cost in readings_of_melds(view.piles[MELDS], deal.old, table.ace_high):
        if way.groups == deal.table:
            continue
        after, seat = deal._replace(table=way.groups, layout=layout), deal.mover
        more = layout.added - deal.layout.added
        if seat is None:
            after = after._replace(old=layout.groups, layout=Layout(layout.groups))
            yield Move(after, "", None, (MELDS,), cost + OUT_OF_THE_BLUE * bool(layout.new))
            continue
        if deal.is_showing:
            if deal.phase is Phase.KNOCKED or more >= 0 or deal.leftovers:
                continue
            after = after._replace(phase=Phase.TAKE if deal.discarded else Phase.PLAY)
            cost += TAKING_BACK * (MELDS in view.moved)
        if deal.discarded and more and MELDS in view.moved and not trouble_with_melds(deal, table):
            cost += SEEN_LATE + ODD_GROUP * len(layout.covered)
        finishes = bool(deal.layout.covered) and len(layout.new) > len(deal.layout.new)
        cost += FINISHED_LATE * (finishes and deal.discarded)
        cost += MORE_THAN_THE_HAND * (after.holds(seat) < 0 or after.held_by_all < len(after.seats) - 1)
        text = (
            _told(deal.layout, layout, table.names[seat])
            if more or not (layout.misfits or layout.covered)
            else ""
        )
        yield Move(settled(after, table), text, seat if more or finishes else None, (MELDS,), cost)


def _told(before: Layout, now: Layout, name: str) -> str:
    if now.added < before.added and len(now.new) <= len(before.new):
        return f"{name} takes {spoken_all(less(before.new, now.new))} back."
    deeds = []
    earlier = [meld for meld in before.melds if meld not in before.covered]
    for meld in now.melds:
        if meld in now.covered or sorted(meld) in map(sorted, earlier):
            continue
        shorter = next((old for old in earlier if not less(old, meld)), None)
        if shorter and now.added == before.added and now.hidden < before.hidden and not before.covered:
            continue  # the card was there all along
        if shorter:
            deeds.append(f"lays off {spoken_all(less(meld, shorter))}")
        elif not less(meld, now.new):
            deeds.append(f"melds {spoken_all(meld)}")
    if now.swaps > before.swaps:
        deeds.append("takes a joker in exchange")
    if not deeds and now.added - now.hidden > before.added - before.hidden:
        deeds.append(f"lays down {spoken_all(less(now.new, before.new) or cards_in(now.groups[-1:]))}")
    return f"{name} {listed(deeds)}." if deeds else ""


def with_a_note_of_covered_cards(deal: Deal, move: Move[Deal]) -> Move[Deal]:
    """Once the turn is over: until then, the meld may just be unfinished (RU-10)."""
    after = move.after
    if after.phase is Phase.PLAY or move.opens_round:
        return move
    groups = [g for g in after.layout.covered if deal.phase is Phase.PLAY or g not in deal.layout.covered]
    if not groups:
        return move
    note = f"A card seems to be covered in {listed(list(map(spoken_all, groups)))}; spread the meld out."
    return replace(move, note=note, cost=move.cost + ODD_GROUP * (deal.phase is Phase.PLAY))

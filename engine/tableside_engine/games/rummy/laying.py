"""How melds and lay-offs look to a camera."""

from functools import lru_cache
from typing import Any, NamedTuple

from tableside_engine.core.cards import Shown, cards_in, less
from tableside_engine.core.messages import Message, say
from tableside_engine.core.rounds import Phase
from tableside_engine.families.melding.beliefs import Layout, MeldingBelief
from tableside_engine.families.melding.rounds import Laid
from tableside_engine.families.melding.turns import (
    MORE_THAN_THE_HAND,
    ODD_GROUP,
    SEEN_LATE,
    Guesses,
    MeldingTurns,
)
from tableside_engine.formats.lines import View
from tableside_engine.games.rummy.layout import layout_of
from tableside_engine.games.rummy.rules import MELDS
from tableside_engine.referee.beliefs import Guess
from tableside_engine.referee.spreads import ways_to_read

FINISHED_LATE = 0.1  # in one view, the meld comes before the discard
OUT_OF_THE_BLUE = 5.0  # cards appear before anybody has taken one
MELD_TAKEN_BACK = 1.0


class ReadMelds(NamedTuple):
    spreads: tuple[Shown, ...]
    unsure: frozenset[str]
    layout: Layout
    cost: float


def _oddness(layout: Layout) -> float:
    return ODD_GROUP * (
        len(layout.laid.misfits) + len(layout.covered) + len(layout.laid.robbed) + bool(layout.unseen)
    )


def read_melds(game: MeldingTurns[Any], view: View, old: Shown) -> list[ReadMelds]:
    """The likeliest reading, and the one that melds best. The better of them costs nothing."""
    options = [
        ReadMelds((way.groups,), way.unsure, layout_of(way.groups, old, game.rules.ace_high), way.cost)
        for way in ways_to_read(view.piles.get(MELDS, ()))
    ]
    tidiest = min(options, key=lambda option: option.cost + 4 * _oddness(option.layout))
    chosen = [options[0]] if tidiest is options[0] else [options[0], tidiest]
    least = min(_oddness(option.layout) for option in chosen)
    return [option._replace(cost=_oddness(option.layout) - least) for option in chosen]


def among_the_melds(game: MeldingTurns[Any], deal: MeldingBelief, view: View) -> Guesses:
    seat, before, moved = deal.mover, deal.layout, MELDS in view.moved
    for spreads, _, layout, cost in read_melds(game, view, deal.state.old):
        if spreads == deal.spreads:
            continue
        if seat is None:
            after = deal.but(spreads=spreads).having(old=layout.laid.groups, laid=Laid(layout.laid.groups))
            yield Guess(after, None, None, (MELDS,), cost + OUT_OF_THE_BLUE * bool(layout.laid.new))
            continue
        after, more = deal.relaid(layout, seat).but(spreads=spreads), layout.added - before.added
        if deal.is_showing:
            if deal.phase is Phase.KNOCKED or more >= 0 or deal.leftovers:
                continue
            after, cost = after.resumed(), cost + MELD_TAKEN_BACK * moved
        if deal.state.discarded and more and moved and not game.trouble(deal):
            cost += SEEN_LATE + ODD_GROUP * len(layout.covered)
        finishes = bool(before.covered) and len(layout.laid.new) > len(before.laid.new)
        cost += FINISHED_LATE * (finishes and deal.state.discarded)
        cost += MORE_THAN_THE_HAND * (after.holds(seat) < 0 or after.held_by_all < len(after.seats) - 1)
        text = (
            _told(before, layout, game.names[seat])
            if more or not (layout.laid.misfits or layout.covered)
            else None
        )
        yield Guess(game.settled(after), text, seat if more or finishes else None, (MELDS,), cost)


@lru_cache(maxsize=64)
def _told(before: Layout, now: Layout, name: str) -> Message | None:
    was_new, new = before.laid.new, now.laid.new
    if now.added < before.added and len(new) <= len(was_new):
        return say("{} takes {:cards} back.", name, less(was_new, new))
    deeds = []
    earlier = [meld for meld in before.laid.melds if meld not in before.covered]
    for meld in now.laid.melds:
        if meld in now.covered or meld in earlier or sorted(meld) in map(sorted, earlier):
            continue
        shorter = next((old for old in earlier if not less(old, meld)), None)
        if shorter and now.added == before.added and now.hidden < before.hidden and not before.covered:
            continue  # the card was there all along
        if shorter:
            deeds.append(say("lays off {:cards}", less(meld, shorter)))
        elif not less(meld, new):
            deeds.append(say("melds {:cards}", meld))
    if now.laid.swaps > before.laid.swaps:
        deeds.append(say("takes a joker in exchange"))
    if not deeds and now.added - now.hidden > before.added - before.hidden:
        deeds.append(say("lays down {:cards}", less(new, was_new) or cards_in(now.laid.groups[-1:])))
    return say("{} {:and}.", name, tuple(deeds)) if deeds else None

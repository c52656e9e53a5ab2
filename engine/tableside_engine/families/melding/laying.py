"""How melds and lay-offs look to a camera."""

from functools import lru_cache
from typing import Any, NamedTuple

from tableside_engine.core.cards import Shown, cards_in, less, put
from tableside_engine.core.messages import Message, say
from tableside_engine.core.rounds import Phase
from tableside_engine.families.melding.beliefs import MeldingBelief
from tableside_engine.families.melding.layout import Layout
from tableside_engine.families.melding.rounds import Laid
from tableside_engine.families.melding.turns import Guesses, MeldingTurns
from tableside_engine.formats.lines import View
from tableside_engine.referee.beliefs import Guess
from tableside_engine.referee.spreads import ways_to_read

ODD_GROUP = 0.7  # so that of two near readings, the one that melds wins
SEEN_LATE = 1.8
FINISHED_LATE = 0.1  # in one view, the meld comes before the discard
OUT_OF_THE_BLUE = 5.0  # cards appear before anybody has taken one
MORE_THAN_THE_HAND = 3.0
MELD_TAKEN_BACK = 1.0
AT_ANOTHER_SEAT = 6.0  # where each player has a place for melds


class ReadMelds(NamedTuple):
    spreads: tuple[Shown, ...]
    unsure: frozenset[str]
    layout: Layout
    cost: float


def _oddness(layout: Layout) -> float:
    return ODD_GROUP * (
        len(layout.laid.misfits) + len(layout.covered) + len(layout.laid.robbed) + bool(layout.unseen)
    )


def read_melds(
    game: MeldingTurns[Any], deal: MeldingBelief, view: View, pile: str, old: Shown
) -> list[ReadMelds]:
    """The likeliest reading of that place, and the one that melds best. The better of them costs nothing."""
    options, index = [], game.rules.meld_piles.index(pile)
    for way in ways_to_read(view.piles.get(pile, ())):
        spreads = put(deal.spreads, index, way.groups)
        options.append(ReadMelds(spreads, way.unsure, game.layout_of(deal, sum(spreads, ()), old), way.cost))
    tidiest = min(options, key=lambda option: option.cost + 4 * _oddness(option.layout))
    chosen = [options[0]] if tidiest is options[0] else [options[0], tidiest]
    least = min(_oddness(option.layout) for option in chosen)
    return [option._replace(cost=_oddness(option.layout) - least) for option in chosen]


def among_the_melds(game: MeldingTurns[Any], deal: MeldingBelief, view: View, pile: str) -> Guesses:
    seat, before, moved = deal.mover, deal.layout, pile in view.moved
    for spreads, _, layout, cost in read_melds(game, deal, view, pile, deal.state.old):
        if spreads == deal.spreads:
            continue
        if seat is None:
            after = deal.but(spreads=spreads).having(old=layout.laid.groups, laid=Laid(layout.laid.groups))
            yield Guess(after, None, None, (pile,), cost + OUT_OF_THE_BLUE * bool(layout.laid.new))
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
        cost += AT_ANOTHER_SEAT * (more > 0 and pile != game.rules.meld_pile_of(seat))
        text = (
            _told(before, layout, game.names[seat])
            if more or not (layout.laid.misfits or layout.covered)
            else None
        )
        yield Guess(game.settled(after), text, seat if more or finishes else None, (pile,), cost)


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


def with_a_note_of_covered_cards(deal: MeldingBelief, guess: Guess[MeldingBelief]) -> Guess[MeldingBelief]:
    """Once the turn is over: until then, the meld may just be unfinished."""
    playing = deal.phase is Phase.PLAY
    groups = tuple(say("{:cards}", g) for g in guess.after.covered if playing or g not in deal.covered)
    if guess.after.phase is Phase.PLAY or guess.opens_round or not groups:
        return guess
    note = say("A card seems to be covered in {:and}; spread the meld out.", groups)
    return guess.but(note=note, cost=guess.cost + ODD_GROUP * playing)

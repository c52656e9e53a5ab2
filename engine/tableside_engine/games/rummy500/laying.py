"""How the cards in front of a player look to a camera: melds, lay-offs, and at the end the leftovers."""

from collections.abc import Iterator

from tableside_engine.core.cards import Cards, Shown, cards_in, known, less, put
from tableside_engine.core.messages import Message, say
from tableside_engine.core.rounds import Phase
from tableside_engine.families.melding.showing import (
    OUT_ALREADY,
    PUT_ELSEWHERE,
    WRONG_COUNT,
)
from tableside_engine.families.melding.turns import (
    MORE_THAN_THE_HAND,
    NEARLY_EMPTY,
    SEEN_LATE,
    Guesses,
    MeldingTurns,
)
from tableside_engine.families.melds import SHORTEST, in_any_order
from tableside_engine.families.open_pile.rules import PASSING
from tableside_engine.formats.lines import View, likeliest
from tableside_engine.games.rummy500.beliefs import FiveHundredBelief
from tableside_engine.games.rummy500.rules import FiveHundred
from tableside_engine.games.rummy500.state import ACE_HIGH, without_cards
from tableside_engine.games.rummy500.table import sorted_out
from tableside_engine.referee.beliefs import Guess
from tableside_engine.referee.spreads import Way, ways_to_read

WAYS_TRIED = 4
STRAY, MOST_FOR_STRAYS = 1.5, 3.0
READ_ANEW = 1.0
MISREAD_NOW = 0.8
COVERED, MOST_FOR_COVERED = 0.5, 3.0
NEVER_THERE = 2.5
TAKEN_BACK = 1.0
FOR_EACH_CARD_MISSED = 1.5
AT_ANOTHER_SEAT = 4.5
BORNE_OUT = -0.4  # once the deal is over, a second look that tidies the table is a gain


def _strays(deal: FiveHundredBelief, seat: int, groups: Shown) -> Cards:
    return sorted_out(put(deal.state.down, seat, groups)).strays


def _possible(rules: FiveHundred, read: Shown) -> Shown:
    """The two sides of a card may be read as two cards."""
    cards = cards_in(read)
    return without_cards(
        read, tuple(c for at, c in enumerate(cards) if cards[:at].count(c) >= rules.copies(c))
    )


def _meanings(deal: FiveHundredBelief, seat: int, read: Shown) -> Iterator[tuple[Shown, float]]:
    """What may really lie there. Earlier cards stay (RF-7), so one that is gone is hidden or misread."""
    was, cards = cards_in(deal.state.down[seat]), cards_in(read)
    earlier = less(was, deal.state.laid.new) if seat == deal.mover and deal.phase is Phase.PLAY else was
    gone, fresh = less(earlier, cards), less(cards, was)
    yield read, READ_ANEW * bool(gone) + NEVER_THERE * max(0, len(gone) - len(fresh))
    if gone := gone or less(was, cards):
        yield (*read, gone), READ_ANEW + min(MOST_FOR_COVERED, COVERED * len(gone))
        odd = [card for card in fresh if card in _strays(deal, seat, (*read, gone))][: len(gone)]
        if odd:
            yield (*without_cards(read, tuple(odd)), gone), MISREAD_NOW * len(gone)


def _told(name: str, was: Cards, groups: Shown, strays: Cards) -> Message | None:
    fresh, deeds = less(cards_in(groups), was), []
    if len(cards_in(groups)) < len(was):
        return say("{} takes {:cards} back.", name, less(was, cards_in(groups)))
    for group in groups[::-1] if len(cards_in(groups)) > len(was) else ():
        added, fresh = less(group, less(group, fresh)), less(fresh, group)
        if added and set(added).isdisjoint(strays):
            is_new = len(group) - len(added) < SHORTEST and in_any_order(group, ACE_HIGH)
            deeds.append(say("melds {:cards}", group) if is_new else say("lays off {:cards}", added))
    return say("{} {:and}.", name, tuple(deeds[::-1])) if deeds else None


def _laying(game: MeldingTurns[FiveHundred], deal: FiveHundredBelief, seat: int, way: Way) -> Guesses:
    was, touches = cards_in(deal.state.down[seat]), (game.rules.meld_piles[seat],)
    for groups, cost in _meanings(deal, seat, _possible(game.rules, way.groups)):
        strays, more = _strays(deal, seat, groups), len(cards_in(groups)) - len(was)
        untidier = STRAY * (len(strays) - len(sorted_out(deal.state.down).strays))
        cost += max(-MOST_FOR_STRAYS, min(MOST_FOR_STRAYS, untidier))
        if more and (seat != deal.mover or deal.phase is Phase.KNOCKED):
            cost += AT_ANOTHER_SEAT
        elif more and deal.state.discarded and not game.trouble(deal):
            cost += SEEN_LATE
        after = deal.with_down(seat, groups).but(spreads=put(deal.spreads, seat, way.groups))
        after = after.but(unsure=deal.unsure - set(was) | way.unsure)
        if deal.phase is Phase.OUT and seat == deal.mover and more:
            after = after.resumed() if more < 0 else after.holding(seat, 0)
            cost += TAKEN_BACK if more < 0 else MORE_THAN_THE_HAND * (not deal.guessed)
        cost += MORE_THAN_THE_HAND * (after.holds(seat) < 0 and not deal.guessed)
        text = _told(game.names[seat], was, groups, strays)
        yield Guess(game.settled(after), text, seat if more else None, touches, max(0.0, cost))


def _leftovers(game: MeldingTurns[FiveHundred], deal: FiveHundredBelief, seat: int, way: Way) -> Guesses:
    """The camera cannot tell them from lay-offs by where they lie."""
    before, down = deal.beside_the_melds(seat), cards_in(deal.state.down[seat])
    read = cards_in(_possible(game.rules, way.groups))
    left, gone = less(read, down), less(down, read)
    if not (left or before) or (seat == deal.mover and deal.phase is Phase.OUT):
        return
    after = deal.but(
        spreads=put(deal.spreads, seat, way.groups), among_melds=less(deal.among_melds, before) + left
    )
    after = after.but(unsure=deal.unsure - set(before) | way.unsure & set(left))
    added = less(left, before) if len(left) > len(before) else ()
    miscounted = not deal.guessed and after.still_lacking(seat)
    cost = PUT_ELSEWHERE * bool(added) + WRONG_COUNT * bool(miscounted) + STRAY * len(gone)
    cost += MORE_THAN_THE_HAND * (miscounted < 0)
    text = say("{} shows {:cards}.", game.names[seat], added) if added else None
    yield Guess(after, text, None, (game.rules.meld_piles[seat],), cost)


def _leftovers_after_all(
    game: MeldingTurns[FiveHundred], deal: FiveHundredBelief, seat: int, way: Way
) -> Guesses:
    """They were shown before the last cards of the winner had been seen."""
    down = deal.state.down[seat]
    if deal.phase is not Phase.OUT or seat == deal.mover or deal.holds(seat) > 0:
        return
    if (melds := without_cards(down, _strays(deal, seat, down))) != down:
        for guess in _leftovers(game, deal.with_down(seat, melds), seat, way):
            yield guess.but(cost=BORNE_OUT)


def in_front_of(game: MeldingTurns[FiveHundred], deal: FiveHundredBelief, seat: int, view: View) -> Guesses:
    for way in ways_to_read(view.piles[game.rules.meld_piles[seat]])[:WAYS_TRIED]:
        if way.groups == deal.spreads[seat]:
            yield from _leftovers_after_all(game, deal, seat, way)
            if sure := deal.unsure & set(cards_in(way.groups)) - way.unsure:
                yield Guess(
                    deal.but(unsure=deal.unsure - sure), None, None, (game.rules.meld_piles[seat],), BORNE_OUT
                )
            continue
        guesses = [*(_leftovers(game, deal, seat, way) if deal.is_showing else ())]
        guesses += () if deal.among_melds and deal.beside_the_melds(seat) else _laying(game, deal, seat, way)
        if not deal.is_showing or deal.still_to_show:
            yield from guesses
        elif guesses and len(cards_in(way.groups)) == len(cards_in(deal.spreads[seat])):
            best = min(
                guesses, key=lambda guess: guess.cost
            )  # any other change is the cards being gathered up
            yield best.but(cost=BORNE_OUT + way.cost)


def endings(game: MeldingTurns[FiveHundred], deal: FiveHundredBelief, view: View) -> Guesses:
    """Cards appear that may be leftovers, though the deal was not known to be over."""
    rules, mover = game.rules, deal.mover
    strays = {
        seat
        for seat in deal.seats
        if (groups := likeliest(view.piles.get(rules.meld_piles[seat], ())))
        and len(cards_in(groups)) > len(cards_in(deal.state.down[seat]))
        and _strays(deal, seat, tuple(filter(None, map(known, groups))))
    }
    if deal.phase is Phase.TAKE and len(deal.state.draw) <= NEARLY_EMPTY:
        closed = {seat for seat in deal.seats if seat not in deal.lying_open}
        shown = any(view.piles.get(rules.tables[seat]) for seat in closed)
        if (
            shown
            or any(view.piles.get(rules.meld_piles[seat]) for seat in deal.seats if seat != mover)
            or strays
        ):
            yield game.guess(deal, PASSING, len(deal.state.draw) + PUT_ELSEWHERE * (not shown and not strays))
    if mover is not None and strays - {mover} and deal.state.down[mover]:
        cost = OUT_ALREADY + FOR_EACH_CARD_MISSED * deal.holds(mover) * (not deal.guessed)
        text = say("{} must have gone out.", game.names[mover])
        yield Guess(deal.emptied(mover).but(guessed=True), text, None, (), cost, assumed=True)

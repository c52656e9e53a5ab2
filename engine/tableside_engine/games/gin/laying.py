"""How the end of a hand looks to a camera: laying the cards out, and taking a knock back (GR-8, GR-9)."""

from collections.abc import Iterator
from functools import lru_cache

from tableside_engine.core.cards import FACE_DOWN, Shown, cards_in, known
from tableside_engine.core.messages import say
from tableside_engine.core.places import DISCARD
from tableside_engine.core.rounds import Phase
from tableside_engine.families.open_pile.evidence import CONFIRMED
from tableside_engine.formats.lines import Groups, View
from tableside_engine.games.gin.beliefs import TABLES, GinBelief
from tableside_engine.games.gin.open_hands import FEWEST_OPEN, opened, with_open_hand, with_showdown
from tableside_engine.games.gin.rules import Gin
from tableside_engine.games.gin.scoring import as_grouped
from tableside_engine.games.gin.showdown import Showdown
from tableside_engine.games.gin.turns import GinTurns
from tableside_engine.referee.beliefs import Guess
from tableside_engine.referee.spreads import Way, ways_to_read

FACE_UP_KNOCK = 0.5
NO_DISCARD_YET = 1.0
DEFENDER_FIRST = 2.0
STRAY_CARD = 0.3
LAID_OPEN = 0.2
OPEN_ALL_ALONG = 3.8  # nothing was seen to move, so turns may have passed unseen too
PUT_DOWN_AGAIN = 1.5
STRAY_HAND = 7.5  # dearer than a foul, or a knock over the limit would pass as an accident
KNOCK_TAKEN_BACK = 2.0
SEEN_TWICE = 4.0
BROKEN_MELD = 0.4  # for each card, so that of two near readings the one that melds wins


def at_the_seats(gin: GinTurns, hand: GinBelief, view: View) -> Iterator[Guess[GinBelief]]:
    for seat, pile in enumerate(TABLES):
        for table, unsure, cost in (
            _ways_of(hand, seat, view.piles[pile], gin.rules) if pile in view.piles else ()
        ):
            laid = hand.with_table(seat, table)
            if len(cards_in(table)) >= len(cards_in(hand.tables[seat])):
                laid = laid.but(unsure=hand.unsure - hand.laid(seat) | unsure)
            if table != hand.tables[seat]:
                yield from _laying(gin, hand, laid, seat, cost, view)
            elif laid.unsure < hand.unsure:
                yield Guess(laid, touches=(pile,), cost=CONFIRMED)
    if hand.showdown:
        yield from _after_the_knock(gin, hand, hand.showdown, view)


def as_first_read(hand: GinBelief, view: View, rules: Gin) -> GinBelief:
    """With the likeliest reading of each table in the view."""
    for seat, pile in enumerate(TABLES):
        if pile in view.piles:
            table, unsure, _ = min(_ways_of(hand, seat, view.piles[pile], rules), key=lambda way: way.cost)
            hand = hand.with_table(seat, table).but(unsure=hand.unsure | unsure)
    return hand


@lru_cache(maxsize=64)
def _readings(groups: Groups, ace_high: bool) -> list[Way]:
    def oddness(table: Shown) -> float:
        twice = len(cards_in(table)) - len(set(cards_in(table)))
        return SEEN_TWICE * twice + BROKEN_MELD * len(as_grouped(table, ace_high).deadwood)

    return [way._replace(cost=oddness(way.groups)) for way in ways_to_read(groups)]


def _ways_of(hand: GinBelief, seat: int, groups: Groups, rules: Gin) -> list[Way]:
    """Each way to read a table. The likeliest costs nothing extra."""
    elsewhere, ways = hand.laid(1 - seat).union(hand.state.open_pile), _readings(groups, rules.ace_high)
    prices = [way.cost + SEEN_TWICE * len(way.unsure & elsewhere) for way in ways]
    return [way._replace(cost=cost - min(prices)) for way, cost in zip(ways, prices, strict=True)]


def _laying(
    gin: GinTurns, hand: GinBelief, laid: GinBelief, seat: int, cost: float, view: View
) -> Iterator[Guess[GinBelief]]:
    touches, name, is_open = (TABLES[seat],), gin.names[seat], seat in hand.lying_open
    before, now = cards_in(hand.tables[seat]), cards_in(laid.tables[seat])
    added = tuple(card for card in now if card not in before) if len(now) > len(before) else ()
    text = say("{} lays down {:cards}.", name, added) if added and not is_open else None
    if is_open:
        laid, extra = with_open_hand(hand, laid, seat, gin.rules.hand_size)
        cost += extra
    if showdown := hand.showdown:
        early = (
            seat != showdown.knocker and not before and not hand.tables[1 - seat] and not showdown.complete
        )
        added = tuple(card for card in added if not is_open or card in hand.held[1 - seat])
        if seat == showdown.knocker and showdown.knocker_has_shown and added:
            text = say("{:cards} {:is|are} laid off.", added, len(added))
        # Either player may reach over to a table now, so the hand's side says nothing.
        yield Guess(
            with_showdown(laid, showdown),
            text,
            None if before else seat,
            touches,
            cost + DEFENDER_FIRST * early,
        )
        return
    thrown = hand.has_thrown(seat)
    may_knock = bool(added) and (thrown or hand.has_drawn(seat)) and not (is_open and before)
    if is_open:  # a hand that was picked up may be laid out as a knock, or just be put down again
        yield Guess(laid, None, None, touches, cost + PUT_DOWN_AGAIN * may_knock)
    elif added and len(now) >= FEWEST_OPEN:
        untouched = hand.state.passes is not None or (hand.lying_open and not may_knock)
        usual = LAID_OPEN if TABLES[seat] in view.moved else OPEN_ALL_ALONG
        yield Guess(opened(laid, seat), None, None, touches, cost + (usual if untouched else STRAY_HAND))
        if hand.has_thrown(1 - seat) and not any(hand.tables):
            text = say("{} seems to have knocked, and {}", gin.names[1 - seat], text)
            yield Guess(
                gin.knocked(laid, 1 - seat, True), text, seat, touches, cost + FACE_UP_KNOCK + DEFENDER_FIRST
            )
    else:
        yield Guess(laid, None, None, touches, cost + STRAY_CARD)
    if may_knock:
        after = gin.knocked(laid.but(behind=False, lying_open=hand.lying_open - {seat}), seat, thrown)
        cost += FACE_UP_KNOCK if thrown else NO_DISCARD_YET
        yield Guess(after, say("{} knocks, and lays down {:cards}.", name, now), seat, touches, cost)


def _after_the_knock(
    gin: GinTurns, hand: GinBelief, showdown: Showdown, view: View
) -> Iterator[Guess[GinBelief]]:
    knocker, name, pile = showdown.knocker, gin.names[showdown.knocker], hand.state.open_pile
    for card, _ in () if showdown.thrown else view.top(DISCARD):
        if card not in pile:
            thrown = showdown.but(thrown=True, face_down=card == FACE_DOWN)
            after = with_showdown(hand.having(open_pile=pile + known([card])), thrown)
            yield Guess(after, say("{} discards.", name), knocker, (DISCARD,))
    if hand.tables[knocker] and knocker not in hand.lying_open:
        return
    resumed = gin.at(hand, Phase.PLAY, knocker).but(showdown=None, unsure=frozenset())
    if showdown.thrown and not showdown.face_down:
        resumed = gin.at(resumed, Phase.TAKE, 1 - knocker).having(taken=None)
    cost = KNOCK_TAKEN_BACK * (2 if showdown.complete else 1)
    yield Guess(
        resumed, say("{} takes the knock back.", name), knocker, (DISCARD,) * showdown.face_down, cost
    )

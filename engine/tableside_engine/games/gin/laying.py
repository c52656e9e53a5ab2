"""The moves that end a hand: laying the cards out, and taking a knock back (GR-8, GR-9)."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from tableside_engine.cards import FACE_DOWN, spoken
from tableside_engine.games.base import Move, Shown
from tableside_engine.games.common import cards_in
from tableside_engine.games.gin.open_hands import FEWEST_OPEN, changed, opened, showing
from tableside_engine.games.gin.scoring import as_laid
from tableside_engine.games.gin.showdown import Showdown
from tableside_engine.games.gin.state import DISCARD, TABLES, Hand, Phase
from tableside_engine.games.spreads import ways_to_read
from tableside_engine.lines import Groups, View

FACE_UP_KNOCK = 0.5
NO_DISCARD_YET = 1.0
DEFENDER_FIRST = 2.0
STRAY_CARD = 0.3
LAID_OPEN = 0.2
OPEN_ALL_ALONG = 3.8  # nothing was seen to move, so turns may have passed unseen too
PUT_DOWN_AGAIN = 1.5
STRAY_HAND = 7.5  # dearer than a foul, or a knock over the limit would pass as an accident
TAKING_BACK = 2.0
CONFIRMED = -0.5  # a doubt that a second look has lifted is a gain
SEEN_TWICE = 4.0
BROKEN_MELD = 0.4  # for each card, so that of two near readings the one that melds wins


def table_moves(hand: Hand, view: View, names: Sequence[str]) -> Iterator[Move[Hand]]:
    for seat, pile in enumerate(TABLES):
        if pile in view.piles:
            for table, unsure, cost in _tables_as_read(hand, seat, view.piles[pile]):
                laid = hand.with_table(seat, table)
                if len(cards_in(table)) >= len(cards_in(hand.tables[seat])):
                    laid = laid._replace(unsure=hand.unsure - set(cards_in(hand.tables[seat])) | unsure)
                if table != hand.tables[seat]:
                    yield from _laying(hand, laid, seat, cost, names[seat], view)
                elif laid.unsure < hand.unsure:
                    yield Move(laid, touches=(pile,), cost=CONFIRMED)
    if hand.showdown:
        yield from _after_the_knock(hand, hand.showdown, view, names)


def as_first_read(hand: Hand, view: View) -> Hand:
    """With the likeliest reading of each table in the view."""
    for seat, pile in enumerate(TABLES):
        if pile in view.piles:
            table, unsure, _ = min(_tables_as_read(hand, seat, view.piles[pile]), key=lambda way: way[2])
            hand = hand.with_table(seat, table)._replace(unsure=hand.unsure | unsure)
    return hand


@lru_cache(maxsize=64)
def _readings(groups: Groups) -> list[tuple[Shown, frozenset[str], float]]:
    found = []
    for table, unsure, _ in ways_to_read(groups):
        twice = len(cards_in(table)) - len(set(cards_in(table)))
        found.append((table, unsure, SEEN_TWICE * twice + BROKEN_MELD * len(as_laid(table).deadwood)))
    return found


def _tables_as_read(hand: Hand, seat: int, groups: Groups) -> list[tuple[Shown, frozenset[str], float]]:
    """Each way to read a table. The likeliest costs nothing extra."""
    elsewhere = {*hand.open_pile, *cards_in(hand.tables[1 - seat])}
    found = [
        (table, unsure, cost + SEEN_TWICE * len(unsure & elsewhere))
        for table, unsure, cost in _readings(groups)
    ]
    least = min(cost for _, _, cost in found)
    return [(table, unsure, cost - least) for table, unsure, cost in found]


def _laying(hand: Hand, laid: Hand, seat: int, cost: float, name: str, view: View) -> Iterator[Move[Hand]]:
    touches = (TABLES[seat],)
    before, now = cards_in(hand.tables[seat]), cards_in(laid.tables[seat])
    added = [card for card in now if card not in before] if len(now) > len(before) else []
    text = f"{name} lays down {' '.join(map(spoken, added))}." if added else ""
    is_open = seat in hand.lying_open
    if is_open:
        laid, extra = changed(hand, laid, seat)
        cost, text = cost + extra, ""
    if hand.showdown:
        after = showing(laid, hand.showdown)
        knocker = hand.showdown.knocker
        early = seat != knocker and not before and not hand.tables[knocker] and not hand.showdown.complete
        if is_open:
            added = [card for card in added if card in hand.held[1 - seat]]
        if seat == knocker and hand.showdown.knocker_has_shown and added:
            text = f"{' '.join(map(spoken, added))} {'is' if len(added) == 1 else 'are'} laid off."
        # Either player may reach over to a table now, so the hand's side says nothing.
        yield Move(after, text, seat if not before else None, touches, cost + DEFENDER_FIRST * early)
        return
    has_drawn = hand.phase is Phase.DISCARD and hand.turn == seat
    has_thrown = hand.phase in (Phase.DRAW, Phase.DRAWN) and hand.turn != seat
    may_knock = bool(added) and (has_drawn or has_thrown) and not (is_open and before)
    if is_open:  # a hand that was picked up may be laid out as a knock, or just be put down again
        yield Move(laid, "", None, touches, cost + PUT_DOWN_AGAIN * may_knock)
    elif added and len(now) >= FEWEST_OPEN:
        untouched = hand.phase in (Phase.OFFER, Phase.FIRST_DRAW) or (hand.lying_open and not may_knock)
        usual = LAID_OPEN if TABLES[seat] in view.moved else OPEN_ALL_ALONG
        yield Move(opened(laid, seat), "", None, touches, cost + (usual if untouched else STRAY_HAND))
    else:
        yield Move(laid, "", None, touches, cost + STRAY_CARD)
    if may_knock:
        after = laid._replace(phase=Phase.SHOWDOWN, turn=seat, slip=None, behind=False)
        after = showing(after._replace(lying_open=hand.lying_open - {seat}), Showdown(seat, has_thrown))
        cost += FACE_UP_KNOCK if has_thrown else NO_DISCARD_YET
        yield Move(after, f"{name} knocks, and lays down {' '.join(map(spoken, now))}.", seat, touches, cost)


def _after_the_knock(
    hand: Hand, showdown: Showdown, view: View, names: Sequence[str]
) -> Iterator[Move[Hand]]:
    knocker, name = showdown.knocker, names[showdown.knocker]
    if not showdown.thrown:
        for card, _ in view.top(DISCARD):
            if card not in hand.open_pile:
                face_down = card == FACE_DOWN
                thrown = showdown._replace(thrown=True, face_down=face_down)
                pile = hand.open_pile if face_down else (*hand.open_pile, card)
                yield Move(
                    showing(hand._replace(open_pile=pile), thrown), f"{name} discards.", knocker, (DISCARD,)
                )
    if hand.tables[knocker] and knocker not in hand.lying_open:
        return
    resumed = hand._replace(phase=Phase.DISCARD, showdown=None, unsure=frozenset())
    text = f"{name} takes the knock back."
    cost = TAKING_BACK * (2 if showdown.complete else 1)
    if showdown.face_down:
        yield Move(resumed, text, knocker, (DISCARD,), cost)
    elif showdown.thrown:
        yield Move(resumed._replace(phase=Phase.DRAW, turn=1 - knocker, taken=None), text, knocker, cost=cost)
    else:
        yield Move(resumed, text, knocker, cost=cost)

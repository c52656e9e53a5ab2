"""Hands that lie open while they are played, as when somebody is being taught.

The hand that gains a card tells whose turn it is. Its view may come before or after that of the piles.
"""

from tableside_engine.core.cards import cards_in, put
from tableside_engine.core.places import DISCARD
from tableside_engine.formats.lines import View, likeliest
from tableside_engine.games.gin.beliefs import TABLES, GinBelief
from tableside_engine.games.gin.showdown import Showdown, apart_from, each_once

FEWEST_OPEN = 3  # fewer cards at a seat are strays
TRUST_IN_SIDES = 0.2  # one person often moves for both
BEFORE_THE_DRAW = 0.4
OUT_OF_NOWHERE = 3.5  # less than a misread, since the later reading wins (ALL-5)
KEPT_NOTHING = 1.5  # who knocks with the card just drawn could have knocked a turn earlier
IN_THE_WRONG_HAND = 4.5


def opened(hand: GinBelief, seat: int) -> GinBelief:
    held = put(hand.held, seat, hand.laid(seat) - hand.held[1 - seat])
    return hand.but(lying_open=hand.lying_open | {seat}, held=held)


def all_opened(hand: GinBelief) -> GinBelief:
    for seat in (0, 1):
        hand = opened(hand, seat) if len(hand.laid(seat)) >= FEWEST_OPEN else hand
    return hand


def with_open_hand(hand: GinBelief, laid: GinBelief, seat: int, size: int) -> tuple[GinBelief, float]:
    """Takes in that an open hand now lies as in `laid`, with the cost of any card that it has gained."""
    held, now = hand.held[seat], laid.laid(seat) - hand.held[1 - seat]
    gained, on_turn = now - held - hand.laid(seat), hand.turn == seat
    now -= hand.laid(seat).intersection(hand.state.open_pile[-1:])  # the discard, in a view that lags
    drawn = hand.behind and on_turn and bool(gained)
    kept = put(hand.held, seat, now if len(now) >= size else held | now)
    after = laid.but(held=kept, behind=hand.behind and not drawn)
    odd = len(gained) - drawn - max(0, size - len(held))
    may_be_lay_offs = hand.showdown and on_turn and 1 - seat not in hand.lying_open
    if odd <= 0 or may_be_lay_offs:
        return after, 0.0
    if odd == 1 and on_turn and not hand.showdown:
        return after.but(ahead=True), BEFORE_THE_DRAW
    return after, OUT_OF_NOWHERE


def noticed_in_open_hands(hand: GinBelief, view: View) -> tuple[GinBelief, float]:
    showdown, cost = hand.showdown, 0.0
    if not view.moved.isdisjoint(TABLES):
        for seat in {0, 1} - {showdown and showdown.knocker}:  # only a knocker is given cards (GR-9)
            cost += IN_THE_WRONG_HAND * bool(hand.laid(seat) & hand.held[1 - seat] - hand.laid(1 - seat))
    if not showdown or not hand.behind or len(hand.laid(showdown.knocker)) < showdown.size:
        return hand, cost
    if TABLES[showdown.knocker] in view.piles and DISCARD not in view.moved:
        return caught_up(hand), cost + KEPT_NOTHING
    return hand, cost


def caught_up(hand: GinBelief) -> GinBelief:
    """Takes the knocker's hand as it was last seen."""
    return with_showdown(hand.but(behind=False), hand.showdown) if hand.showdown and hand.behind else hand


def with_showdown(hand: GinBelief, showdown: Showdown) -> GinBelief:
    """As the tables now give it."""
    if hand.behind:
        return hand.but(showdown=showdown)
    both_open = len(hand.lying_open) == len(TABLES)
    return hand.but(showdown=_by_owner(hand, showdown) if both_open else showdown.seeing(hand.tables))


def _by_owner(hand: GinBelief, showdown: Showdown) -> Showdown:
    """Whose each card is has been seen, so it does not matter where a lay-off lies just now."""
    knocker, theirs = showdown.knocker, hand.held[1 - showdown.knocker]
    thrown = hand.state.open_pile[-1:] if showdown.thrown and not showdown.face_down else ()
    mine = apart_from(each_once(hand.tables[knocker]), thrown)
    own, laid_off = apart_from(mine, theirs), tuple(card for card in cards_in(mine) if card in theirs)
    defence = apart_from(each_once(hand.tables[1 - knocker]), cards_in(mine))
    if not showdown.complete:
        defence += tuple((card,) for card in sorted(theirs.difference(laid_off, *defence)))
    seen = showdown.but(own=own, defence=defence, laid_off=laid_off)
    if seen.complete and len(cards_in(own)) in (showdown.size, showdown.size + (not showdown.thrown)):
        return seen
    return showdown if showdown.complete else seen.but(defence=(), laid_off=())


def shows_a_lay_off(hand: GinBelief, view: View) -> bool:
    """On the open hand of the player on turn, which means a knock whether or not that was seen."""
    tables = zip(TABLES, hand.tables, strict=True)
    if len(hand.lying_open) < len(TABLES) or all(
        pile not in view.piles or likeliest(view.piles[pile]) == table for pile, table in tables
    ):
        return False
    read = cards_in(likeliest(view.piles.get(TABLES[hand.turn], ())))
    return not hand.held[1 - hand.turn].isdisjoint(hand.laid(hand.turn).union(read))

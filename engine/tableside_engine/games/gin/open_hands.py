"""Hands that lie open while they are played, as when somebody is being taught.

The hand that gains a card tells whose turn it is. Its view may come before or after that of the piles.
"""

from tableside_engine.games.common import cards_in, put
from tableside_engine.games.gin.rules import HAND_SIZE
from tableside_engine.games.gin.showdown import Showdown, apart_from, each_once
from tableside_engine.games.gin.state import DISCARD, TABLES, Hand
from tableside_engine.lines import View, likeliest

FEWEST_OPEN = 3  # fewer cards at a seat are strays
TRUST_IN_SIDES = 0.2  # one person often moves for both
BEFORE_THE_DRAW = 0.4
OUT_OF_NOWHERE = 3.5  # less than a misread, since the later reading wins (ALL-5)
KEPT_NOTHING = 1.5  # who knocks with the card just drawn could have knocked a turn earlier
IN_THE_WRONG_HAND = 4.5


def opened(hand: Hand, seat: int) -> Hand:
    held = put(hand.held, seat, hand.laid(seat) - hand.held[1 - seat])
    return hand._replace(lying_open=hand.lying_open | {seat}, held=held)


def all_opened(hand: Hand) -> Hand:
    for seat in (0, 1):
        hand = opened(hand, seat) if len(hand.laid(seat)) >= FEWEST_OPEN else hand
    return hand


def changed(hand: Hand, laid: Hand, seat: int) -> tuple[Hand, float]:
    """Takes in that an open hand now lies as in `laid`, with the cost of any card that it has gained."""
    held, now = hand.held[seat], laid.laid(seat) - hand.held[1 - seat]
    gained, on_turn = now - held - hand.laid(seat), hand.turn == seat
    now -= hand.laid(seat).intersection(hand.open_pile[-1:])  # the discard, in a view that lags
    drawn = hand.behind and on_turn and bool(gained)
    kept = put(hand.held, seat, now if len(now) >= HAND_SIZE else held | now)
    after = laid._replace(held=kept, behind=hand.behind and not drawn)
    odd = len(gained) - drawn - max(0, HAND_SIZE - len(held))
    may_be_lay_offs = hand.showdown and on_turn and 1 - seat not in hand.lying_open
    if odd <= 0 or may_be_lay_offs:
        return after, 0.0
    if odd == 1 and on_turn and not hand.showdown:
        return after._replace(ahead=True), BEFORE_THE_DRAW
    return after, OUT_OF_NOWHERE


def noticed(hand: Hand, view: View) -> tuple[Hand, float]:
    knocker = hand.showdown.knocker if hand.showdown else None
    cost = 0.0
    if not view.moved.isdisjoint(TABLES):
        for seat in {0, 1} - {knocker}:  # only a knocker is given cards (GR-9)
            cost += IN_THE_WRONG_HAND * bool(hand.laid(seat) & hand.held[1 - seat] - hand.laid(1 - seat))
    if knocker is None or not hand.behind or len(hand.laid(knocker)) < HAND_SIZE:
        return hand, cost
    if TABLES[knocker] in view.piles and DISCARD not in view.moved:
        return caught_up(hand), cost + KEPT_NOTHING
    return hand, cost


def caught_up(hand: Hand) -> Hand:
    """Takes the knocker's hand as it was last seen."""
    if not (hand.showdown and hand.behind):
        return hand
    return showing(hand._replace(behind=False), hand.showdown)


def showing(hand: Hand, showdown: Showdown) -> Hand:
    """With that showdown, as the tables now give it."""
    if hand.behind:
        return hand._replace(showdown=showdown)
    both_open = len(hand.lying_open) == len(TABLES)
    return hand._replace(showdown=_by_owner(hand, showdown) if both_open else showdown.seeing(hand.tables))


def _by_owner(hand: Hand, showdown: Showdown) -> Showdown:
    """Whose each card is has been seen, so it does not matter where a lay-off lies just now."""
    knocker, theirs = showdown.knocker, hand.held[1 - showdown.knocker]
    thrown = hand.open_pile[-1:] if showdown.thrown and not showdown.face_down else ()
    mine = apart_from(each_once(hand.tables[knocker]), thrown)
    own, laid_off = apart_from(mine, theirs), tuple(card for card in cards_in(mine) if card in theirs)
    defence = apart_from(each_once(hand.tables[1 - knocker]), cards_in(mine))
    if not showdown.complete:
        defence += tuple((card,) for card in sorted(theirs.difference(laid_off, *defence)))
    seen = showdown._replace(own=own, defence=defence, laid_off=laid_off)
    if seen.complete and len(cards_in(own)) in (HAND_SIZE, HAND_SIZE + (not showdown.thrown)):
        return seen
    return showdown if showdown.complete else seen._replace(defence=(), laid_off=())


def shows_a_lay_off(hand: Hand, view: View) -> bool:
    """On the open hand of the player on turn, which means a knock whether or not that was seen."""
    tables = zip(TABLES, hand.tables, strict=True)
    news = any(pile in view.piles and likeliest(view.piles[pile]) != table for pile, table in tables)
    if len(hand.lying_open) < len(TABLES) or not news:
        return False
    read = {card[0][0] for group in view.piles.get(TABLES[hand.turn], ()) for card in group}
    return not hand.held[1 - hand.turn].isdisjoint(read | hand.laid(hand.turn))

"""The two hands of a showdown as they were counted, and mending a card in them."""

from functools import lru_cache

from tableside_engine.cards import FACE_DOWN, spoken
from tableside_engine.errors import BadInput
from tableside_engine.games.base import ShownHand
from tableside_engine.games.common import cards_in, exchanged, exchanged_in
from tableside_engine.games.gin.scoring import Arranged, Score
from tableside_engine.games.gin.showdown import Showdown
from tableside_engine.games.gin.state import TABLES, Hand
from tableside_engine.lines import SetCard
from tableside_engine.melds import in_order


def _shown(seat: int, hand: Arranged, across: tuple[str, ...] = ()) -> ShownHand:
    melds, elsewhere = tuple(map(in_order, hand.melds)), tuple((card, TABLES[1 - seat]) for card in across)
    laid_off, loose = in_order(hand.laid_off), in_order(hand.deadwood)
    return ShownHand(seat, TABLES[seat], melds, laid_off, loose, hand.total, elsewhere)


@lru_cache(maxsize=64)
def shown_hands(showdown: Showdown, score: Score) -> tuple[ShownHand, ...]:
    """The knocker's first."""
    knocker = showdown.knocker
    return _shown(knocker, score.knocker), _shown(1 - knocker, score.defender, showdown.laid_off)


def with_shown_card(hand: Hand, mend: SetCard) -> Hand | None:
    showdown, was, card = hand.showdown, mend.was, mend.card
    if not showdown or not showdown.complete or mend.pile not in TABLES or not was or not card:
        return None
    held = cards_in([*showdown.own, *showdown.defence, showdown.laid_off])
    if was not in held:
        return None
    if card == FACE_DOWN:
        raise BadInput("A face-down card cannot be scored.")
    if card != was and card in held:
        raise BadInput(f"{spoken(card)} is in a hand already, and the deck holds it once (ALL-2).")
    own, defence, first, second = (
        exchanged_in(groups, was, card) for groups in (showdown.own, showdown.defence, *hand.tables)
    )
    showdown = showdown._replace(own=own, defence=defence, laid_off=exchanged(showdown.laid_off, was, card))
    hand = hand._replace(held=tuple(cards - {was} | {card} if was in cards else cards for cards in hand.held))
    return hand._replace(showdown=showdown, tables=(first, second), unsure=hand.unsure - {was, card})

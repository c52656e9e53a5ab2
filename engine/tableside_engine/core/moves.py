"""A move, as the rule books, the touchscreen, the coach and the referee all have it."""

from enum import StrEnum

from tableside_engine.core.cards import Cards
from tableside_engine.core.records import Record


class Do(StrEnum):
    DEAL = "deal"  # names the cards that the deal turns up
    DRAW = "draw"
    TAKE = "take"
    PASS = "pass"
    DISCARD = "discard"
    KNOCK = "knock"
    PLAY = "play"
    MELD = "meld"
    LAY_OFF = "lay_off"
    SWAP_JOKER = "swap_joker"
    TAKE_BACK = "take_back"


class Move(Record):
    do: Do
    cards: Cards = ()
    source: str | None = None  # a stack, or None for the hand
    target: str | None = None
    meld: int | None = None  # from 0
    low: bool = False  # the end of a run, for a card that fits both
    turned: str | None = None  # the card that comes to light on the source
    player: int | None = None  # None is the player on turn

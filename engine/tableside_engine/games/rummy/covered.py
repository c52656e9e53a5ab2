"""Groups that would be melds if the camera could see every card in them."""

from collections.abc import Sequence
from functools import lru_cache

from tableside_engine.cards import FACE_DOWN
from tableside_engine.games.rummy.melds import KING, Cards, begins_a_meld, in_any_order

MOST_HIDDEN = 2
LONGEST_GROUP = 30  # beyond that, nobody could tell melds apart either


@lru_cache(maxsize=1024)
def hidden_in(cards: Cards, ace_high: bool) -> int | None:
    """The fewest covered cards that would make one meld of these. A lone card suggests none."""
    if in_any_order(cards, ace_high):
        return 0
    counts = range(1, min(MOST_HIDDEN, len(cards) - 1) + 1)
    return next((count for count in counts if begins_a_meld(cards, len(cards) + count, ace_high)), None)


@lru_cache(maxsize=1024)
def _lie_end_to_end(cards: Cards, may_hide: int, ace_high: bool) -> bool:
    for length in range(min(len(cards), KING), 1, -1):
        hidden = hidden_in(cards[:length], ace_high)
        if hidden is not None and hidden <= may_hide:
            rest = cards[length:]
            if not rest or _lie_end_to_end(rest, may_hide - hidden, ace_high):
                return True
    return False


def could_be_melds(cards: Sequence[str], ace_high: bool) -> bool:
    """One meld or several side by side, with at most one card covered."""
    faces = tuple(card for card in cards if card != FACE_DOWN)
    return len(faces) <= LONGEST_GROUP and _lie_end_to_end(faces, 1, ace_high)

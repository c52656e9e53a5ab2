"""Groups that would be melds if the camera could see every card in them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations

from tableside_engine.core.cards import FACE_DOWN, Cards, Shown, rank_number
from tableside_engine.families.melds import KING, SHORTEST, begins_a_meld, in_any_order, naturals

MOST_HIDDEN = 2
LONGEST_GROUP = 30  # beyond that, nobody could tell melds apart either


@lru_cache(maxsize=1024)
def hidden_in(cards: Cards, ace_high: bool) -> int | None:
    """The fewest covered cards that would make one meld of these. A lone card suggests none."""
    if in_any_order(cards, ace_high):
        return 0
    neighbours = any(abs(a - b) == 1 for a, b in combinations(map(rank_number, naturals(cards)), 2))
    most = 1 if len(cards) == SHORTEST and neighbours else MOST_HIDDEN  # 5 6 9 is rather a wrong third card
    counts = range(1, most + 1) if cards[1:] else ()
    return next((count for count in counts if begins_a_meld(cards, len(cards) + count, ace_high)), None)


def hidden_in_all(groups: Iterable[Cards], ace_high: bool) -> int:
    return sum(hidden_in(group, ace_high) or 0 for group in groups)


@lru_cache(maxsize=1024)
def end_to_end(cards: Cards, may_hide: int, ace_high: bool) -> Shown | None:
    """The melds that lie side by side in one group, if that many cards may be covered."""
    if not cards or len(cards) > LONGEST_GROUP:
        return None if cards else ()
    for length in range(min(len(cards), KING), 1, -1):
        hidden = hidden_in(cards[:length], ace_high)
        if hidden is not None and hidden <= may_hide:
            others = end_to_end(cards[length:], may_hide - hidden, ace_high)
            if others is not None:
                return (cards[:length], *others)
    return None


def could_be_melds(cards: Sequence[str], ace_high: bool) -> bool:
    """One meld or several, with at most one card covered."""
    return bool(end_to_end(tuple(card for card in cards if card != FACE_DOWN), 1, ace_high))

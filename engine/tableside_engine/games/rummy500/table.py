"""Works out the melds from the cards that lie in front of the players.

A lay-off lies away from its meld, and may fit two. So all are placed anew whenever the table changes,
and a card is in whichever meld later play shows (RF-6).
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple, TypeAlias

from tableside_engine.core.cards import JOKER, Cards, Shown, cards_in, less, put, without
from tableside_engine.families.melding.covered import end_to_end
from tableside_engine.families.melds import (
    KING,
    SHORTEST,
    as_meld,
    fits_on,
    grown,
    in_any_order,
    is_set,
    melds_in,
    naturals,
)
from tableside_engine.games.rummy500.state import ACE_HIGH, is_ace, low_aces_in

MOST_TRIES = 40
Pin: TypeAlias = tuple[str, bool] | None  # an ace, and whether it has to be low


class Table(NamedTuple):
    melds: Shown
    strays: Cards  # cards for which no meld has a place
    low_aces: tuple[tuple[int, str], ...]  # in their owners' own melds
    lone_aces: tuple[tuple[int, str], ...]  # laid off


@lru_cache(maxsize=1024)
def _melds_and_rest(group: Cards) -> tuple[Shown, Cards]:
    """A group is only what lies close together."""
    if (pieces := end_to_end(group, 0, ACE_HIGH)) is not None:
        return tuple(in_any_order(piece, ACE_HIGH) or piece for piece in pieces), ()
    for length in range(min(len(group), KING), SHORTEST - 1, -1):
        for start in range(len(group) - length + 1):
            if meld := as_meld(group[start : start + length], ACE_HIGH):
                melds, rest = _melds_and_rest(group[:start] + group[start + length :])
                return (meld, *melds), rest
    return (), group


def _longer_runs(run: Cards, loose: Cards, pin: Pin, upwards: bool = True) -> Iterator[tuple[Cards, Cards]]:
    """Each with the cards that are left, the longest first. A joker only ever leads on to another card."""
    steps = [
        (card, longer)
        for card in fits_on(run, ACE_HIGH).intersection(loose)
        for longer in grown(run, card, ACE_HIGH)
    ]
    for is_down, _, card, longer in sorted(
        (new[:-1] != run, card == JOKER, card, new) for card, new in steps
    ):
        if (upwards or is_down) and pin != (card, not is_down):
            further = _longer_runs(longer, without(loose, card), pin, not is_down)
            yield from (
                found for found in further if card != JOKER or (found[0][0 if is_down else -1] != JOKER)
            )
    yield run, loose


def _placings(
    melds: Shown, loose: Cards, pin: Pin, spare: int, index: int = 0
) -> Iterator[tuple[Shown, Cards]]:
    """The runs come first, suit by suit. It gives up once more than `spare` cards have no place to go."""
    kinds = {_kind(meld) for meld in melds[index:]}
    if sum(kinds.isdisjoint(card) for card in loose if card != JOKER) > spare:
        return
    if index < len(melds) and not is_set(melds[index]):
        for run, left in _longer_runs(melds[index], loose, pin):
            yield from _placings(put(melds, index, run), left, pin, spare, index + 1)
        return
    for card in sorted(loose, key=lambda card: card == JOKER):
        places = (
            at for at, m in enumerate(melds) if card in fits_on(m, ACE_HIGH) and (card == JOKER or is_set(m))
        )
        if pin != (card, True) and (at := next(places, None)) is not None:
            melds, loose = put(melds, at, grown(melds[at], card, ACE_HIGH)[0]), without(loose, card)
    yield melds, loose


def _kind(meld: Cards) -> str:
    """A set's rank, or a run's suit."""
    return naturals(meld)[0][0 if is_set(meld) else 1]


def _placed(melds: Shown, loose: Cards, pin: Pin) -> tuple[Shown, Cards]:
    melds = tuple(sorted(melds, key=lambda meld: (is_set(meld), _kind(meld))))
    best = melds, loose
    for spare in (0, 1, len(loose)):
        for placing in islice(_placings(melds, loose, pin, spare), MOST_TRIES):
            if len((best := min(best, placing, key=lambda each: len(each[1])))[1]) <= min(1, spare):
                return best
    return best


@lru_cache(maxsize=512)
def sorted_out(down: tuple[Shown, ...], pin: Pin = None) -> Table:
    own = [sum((_melds_and_rest(group)[0] for group in groups), ()) for groups in down]
    loose = [cards_in(_melds_and_rest(group)[1] for group in groups) for groups in down]
    melds, strays = _placed(sum(own, ()), cards_in(loose), pin)
    for seat in range(len(down)):  # a meld may be laid so loosely that it is seen as several groups
        while meld := next((m for m in melds_in(loose[seat], ACE_HIGH) if set(m) & set(strays)), None):
            own[seat], loose[seat] = (*own[seat], meld), less(loose[seat], meld)
            melds, strays = _placed(sum(own, ()), cards_in(loose), pin)
    low = tuple((seat, ace) for seat, melds_of_seat in enumerate(own) for ace in low_aces_in(melds_of_seat))
    return Table(
        melds, strays, low, tuple((s, c) for s, cards in enumerate(loose) for c in cards if is_ace(c))
    )


def ways_for_ace(down: tuple[Shown, ...], seat: int, ace: str) -> set[bool]:
    """Whether an ace that was laid off is low. Both, if the table does not say."""
    neighbours = cards_in(group for group in down[seat] if ace in group)
    strays = {low: len(sorted_out(down, (ace, low)).strays) for low in (True, False)}
    ways = {low for low, count in strays.items() if count == min(strays.values())}
    return {low for low in ways if ("2" if low else "K") + ace[1] in neighbours} or ways

"""Every way to lay cards from a hand in one turn."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import combinations
from typing import NamedTuple

from tableside_engine.cards import JOKER, RANKS, SUITS
from tableside_engine.coach.advice import Step
from tableside_engine.games.common import put, without
from tableside_engine.games.rummy.layout import less
from tableside_engine.games.rummy.melds import (
    FEWEST_NATURALS,
    LONGEST_SET,
    SHORTEST,
    Cards,
    grown,
    swapped,
)
from tableside_engine.games.rummy.rules import Table


class Laying(NamedTuple):
    hand: Cards  # what is left, sorted
    melds: tuple[Cards, ...]
    steps: tuple[Step, ...] = ()
    has_melded: bool = False


@lru_cache(maxsize=256)
def melds_in(hand: Cards, ace_high: bool) -> tuple[Cards, ...]:
    """The longest first. A joker may also stand for a card that is in the hand."""
    jokers, melds = hand.count(JOKER), []
    for rank in RANKS:
        same = [rank + suit for suit in SUITS if rank + suit in hand]
        for real in (
            cards for size in range(FEWEST_NATURALS, len(same) + 1) for cards in combinations(same, size)
        ):
            sizes = range(max(SHORTEST, len(real)), min(LONGEST_SET, len(real) + jokers) + 1)
            melds += [real + (JOKER,) * (size - len(real)) for size in sizes]
    for suit in SUITS:
        row = [rank + suit for rank in RANKS + "A" * ace_high]
        for start in range(len(row)):
            runs: list[Cards] = [()]
            for card in row[start : start + len(RANKS)]:
                natural = [(*run, card) for run in runs if card in hand]
                runs = natural + [(*run, JOKER) for run in runs if run.count(JOKER) < jokers]
                melds += [r for r in runs if len(r) >= max(SHORTEST, FEWEST_NATURALS + r.count(JOKER))]
    return tuple(sorted(melds, key=lambda meld: -len(meld)))


def _swaps(laying: Laying, table: Table) -> Iterator[Laying]:
    for index, meld in enumerate(laying.melds):
        for card in dict.fromkeys(laying.hand):
            if exchanged := swapped(meld, card, table.ace_high):
                hand = tuple(sorted((*without(laying.hand, card), JOKER)))
                steps = (*laying.steps, Step("swap_joker", (card,), to=index))
                yield Laying(hand, put(laying.melds, index, exchanged), steps, laying.has_melded)


def _new_melds(laying: Laying, table: Table) -> Iterator[Laying]:
    # Which cards go matters here, and not where in a run the jokers lie: a lay-off could as well be in it.
    for meld in {tuple(sorted(meld)): meld for meld in melds_in(laying.hand, table.ace_high)[::-1]}.values():
        yield Laying(
            less(laying.hand, meld), (*laying.melds, meld), (*laying.steps, Step("meld", meld)), True
        )


def _lay_offs(laying: Laying, index: int, table: Table) -> Iterator[Laying]:
    if laying.has_melded or not table.meld_before_lay_off:
        for card in dict.fromkeys(laying.hand):
            for end, longer in enumerate(grown(laying.melds[index], card, table.ace_high)):
                steps = (*laying.steps, Step("lay_off", (card,), to=index, low_end=bool(end)))
                yield Laying(
                    without(laying.hand, card), put(laying.melds, index, longer), steps, laying.has_melded
                )


def every_laying(start: Laying, table: Table, is_enough: Callable[[Laying], bool]) -> list[Laying]:
    """One for each set of cards that can be left, or just the first that `is_enough`."""
    layings = [start]
    stages: list[tuple[Callable[[Laying], Iterator[Laying]], int | None]] = []
    stages += [(lambda laying: _swaps(laying, table), None)] * table.swap_joker
    stages += [(lambda laying: _new_melds(laying, table), None)]
    stages += [(partial(_lay_offs, index=n, table=table), n) for n in range(len(start.melds))]
    for longer, index in stages:
        found: dict[object, Laying] = {
            (laying.hand, laying.has_melded, ()): laying for laying in layings[::-1]
        }
        waiting = sorted(layings, key=lambda laying: -len(laying.hand))
        while waiting:
            if is_enough(laying := waiting.pop()):
                return [laying]
            for after in longer(laying):
                key = (after.hand, after.has_melded, () if index is None else after.melds[index])
                if key not in found and (after.hand or not table.must_discard):
                    found[key] = after
                    waiting.append(after)
        layings = list({(laying.hand, laying.has_melded): laying for laying in found.values()}.values())
    return layings

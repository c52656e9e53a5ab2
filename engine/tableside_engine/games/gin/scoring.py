"""Melds, deadwood and lay-offs, and what a knock scores (GR-7 to GR-13)."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, Literal, TypeAlias

from tableside_engine.core.cards import Cards, Shown, cards_in, in_order, less, value
from tableside_engine.core.messages import MINUS, TIMES, Message, Text, say
from tableside_engine.core.records import Record
from tableside_engine.families.melds import in_any_order, is_set, melds_in

HIGH_ACE = 15
NO_LIMIT = 1000  # more deadwood than a hand can hold

Meld: TypeAlias = frozenset[str]


class Stakes(Record):
    """The house rules as they fall for one hand, given its first open card."""

    hand_size: int
    ace_high: bool
    knock_limit: int
    gin_bonus: int
    big_gin_bonus: int | None
    undercut_bonus: int
    penalty: int
    factor: int
    as_laid: bool


class Arranged(Record):
    melds: tuple[Meld, ...]
    deadwood: frozenset[str]
    total: int
    laid_off: frozenset[str] = frozenset()


def deadwood_points(cards: Iterable[str], ace_high: bool) -> int:
    return sum(HIGH_ACE if ace_high and card[0] == "A" else value(card) for card in cards)


def arranged(melds: tuple[Meld, ...], deadwood: frozenset[str], ace_high: bool) -> Arranged:
    return Arranged(melds, deadwood, deadwood_points(deadwood, ace_high))


def is_meld(cards: Iterable[str], ace_high: bool) -> bool:
    return in_any_order(tuple(sorted(cards)), ace_high) is not None


def as_grouped(groups: Shown, ace_high: bool) -> Arranged:
    """Each group is a meld or, failing that, deadwood."""
    melds = [group for group in groups if is_meld(group, ace_high)]
    deadwood = frozenset(cards_in(group for group in groups if group not in melds))
    return arranged(tuple(map(frozenset, melds)), deadwood, ace_high)


def arrangements(cards: Iterable[str], ace_high: bool) -> Iterator[Arranged]:
    """Every way to split distinct cards into melds and deadwood."""
    hand = in_order(cards)
    sets_first = sorted(melds_in(hand, ace_high), key=lambda m: (not is_set(m), len(m), in_order(m)))
    every_meld = list(map(frozenset, sets_first))

    def splits(rest: Cards) -> Iterator[tuple[tuple[Meld, ...], Cards]]:
        if not rest:
            yield (), ()
            return
        for meld in (meld for meld in every_meld if rest[0] in meld and meld.issubset(rest)):
            yield from (((meld, *melds), loose) for melds, loose in splits(less(rest, meld)))
        yield from ((melds, (rest[0], *loose)) for melds, loose in splits(rest[1:]))

    return (arranged(melds, frozenset(loose), ace_high) for melds, loose in splits(hand))


@lru_cache(maxsize=512)
def best_arrangements(cards: frozenset[str], ace_high: bool) -> tuple[Arranged, ...]:
    """All that share the least deadwood. They can differ in what may be laid off on them."""
    options = list(arrangements(cards, ace_high))
    least = min(option.total for option in options)
    return tuple(option for option in options if option.total == least)


def with_most_laid_off(melds: tuple[Meld, ...], cards: frozenset[str], ace_high: bool) -> Arranged:
    """The longer melds, and what is left. A card that fits a set and a run may be needed for the run."""
    if not melds:
        return arranged((), cards, ace_high)
    reached, options = [melds[0]], []
    for meld in reached:
        longer = (meld | {card} for card in in_order(cards - meld))
        reached += [option for option in longer if is_meld(option, ace_high) and option not in reached]
        rest = with_most_laid_off(melds[1:], cards - meld, ace_high)
        options.append(rest.but(melds=(meld, *rest.melds)))
    return min(options, key=lambda option: option.total)


def laying_off(own: Arranged, cards: frozenset[str], knocker: Arranged, ace_high: bool) -> Arranged:
    """The defender's hand, with as many of those cards laid off as fit. On gin none does (GR-12)."""
    left = with_most_laid_off(knocker.melds if knocker.deadwood else (), cards, ace_high).deadwood
    return arranged(own.melds, own.deadwood - cards | left, ace_high).but(laid_off=cards - left)


@lru_cache(maxsize=512)
def best_defence(cards: frozenset[str], knocker: Arranged, ace_high: bool) -> Arranged:
    options = (laying_off(own, own.deadwood, knocker, ace_high) for own in arrangements(cards, ace_high))
    return min(options, key=lambda option: (option.total, len(option.laid_off)))


_SENTENCES = {
    "knock": "{0} knocks with {2} against {3} and scores {4}.",
    "gin": "{0} goes gin against {3} and scores {4}.",
    "big_gin": "{0} has big gin against {3} and scores {4}.",
    "undercut": "{1} undercuts with {3} against {2} and scores {4}.",
    "illegal_knock": "{0} may not knock with {2} deadwood, and {1} scores {4}.",
}


class Score(Record):
    result: Literal["knock", "gin", "big_gin", "undercut", "illegal_knock"]
    winner: Literal["knocker", "defender"] | None
    points: int
    knocker: Arranged
    defender: Arranged
    working: Message

    def sentence(self, knocker: Text, defender: Text) -> Message:
        text = (
            _SENTENCES[self.result]
            if self.winner
            else "{0} may not knock with {2} deadwood, and nobody scores."
        )
        return say(text, knocker, defender, self.knocker.total, self.defender.total, self.points)


def compare(knocker: Arranged, defender: Arranged, stakes: Stakes) -> Score:
    mine, theirs = knocker.total, defender.total

    def scoring(result: Any, winner: Any, points: int, terms: Message) -> Score:
        terms = terms if stakes.factor == 1 else say("({}) {} {}", terms, TIMES, stakes.factor)
        points *= stakes.factor
        return Score(result, winner, points, knocker, defender, say("{} = {}", terms, points))

    if mine > stakes.knock_limit:
        working = say("{} > {}", mine, stakes.knock_limit)
        return Score(
            "illegal_knock",
            "defender" if stakes.penalty else None,
            stakes.penalty,
            knocker,
            defender,
            working,
        )
    if knocker.deadwood and theirs <= mine:
        bonus = stakes.undercut_bonus
        return scoring(
            "undercut", "defender", bonus + mine - theirs, say("{} + {} {} {}", bonus, mine, MINUS, theirs)
        )
    if knocker.deadwood:
        return scoring("knock", "knocker", theirs - mine, say("{} {} {}", theirs, MINUS, mine))
    result, bonus = "gin", stakes.gin_bonus
    if stakes.big_gin_bonus is not None and sum(map(len, knocker.melds)) > stakes.hand_size:
        result, bonus = "big_gin", stakes.big_gin_bonus
    return scoring(result, "knocker", bonus + theirs, say("{} + {}", bonus, theirs))


def best_score(options: Iterable[Arranged], defender: frozenset[str], stakes: Stakes) -> Score:
    """The knocker's best option against the defender's best answer to it."""
    pairs = [(option, best_defence(defender, option, stakes.ace_high)) for option in options]
    return compare(*max(pairs, key=lambda pair: pair[1].total), stakes)

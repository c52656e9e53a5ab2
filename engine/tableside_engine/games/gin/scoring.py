"""Scores a knock (GR-7 to GR-13)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from tableside_engine.games.common import MINUS, TIMES
from tableside_engine.games.gin.rules import HAND_SIZE, Stakes
from tableside_engine.melds import Meld, arrangements, is_meld, most_laid_off, points


class Arranged(NamedTuple):
    melds: tuple[Meld, ...]
    deadwood: frozenset[str]
    laid_off: frozenset[str] = frozenset()

    @property
    def total(self) -> int:
        return points(self.deadwood)


@dataclass(frozen=True)
class Score:
    result: Literal["knock", "gin", "big_gin", "undercut", "illegal_knock"]
    winner: Literal["knocker", "defender"] | None
    points: int
    knocker: Arranged
    defender: Arranged

    def sentence(self, knocker: str, defender: str) -> str:
        mine, theirs = self.knocker.total, self.defender.total
        penalty = f"{defender} scores {self.points}" if self.points else "nobody scores"
        return {
            "knock": f"{knocker} knocks with {mine} against {theirs} and scores {self.points}.",
            "gin": f"{knocker} goes gin against {theirs} and scores {self.points}.",
            "big_gin": f"{knocker} has big gin against {theirs} and scores {self.points}.",
            "undercut": f"{defender} undercuts with {theirs} against {mine} and scores {self.points}.",
            "illegal_knock": f"{knocker} may not knock with {mine} deadwood, and {penalty}.",
        }[self.result]

    def working(self, stakes: Stakes) -> str:
        mine, theirs = self.knocker.total, self.defender.total
        if self.result == "illegal_knock":
            return f"{mine} > {stakes.knock_limit}"
        terms = {
            "knock": f"{theirs} {MINUS} {mine}",
            "gin": f"{stakes.gin_bonus} + {theirs}",
            "big_gin": f"{stakes.big_gin_bonus} + {theirs}",
            "undercut": f"{stakes.undercut_bonus} + {mine} {MINUS} {theirs}",
        }[self.result]
        return f"{terms if stakes.factor == 1 else f'({terms}) {TIMES} {stakes.factor}'} = {self.points}"


def as_laid(groups: Iterable[Sequence[str]]) -> Arranged:
    """Each group is a meld or, failing that, deadwood."""
    groups = list(groups)
    melds = tuple(frozenset(group) for group in groups if is_meld(group))
    return Arranged(melds, frozenset(card for group in groups if not is_meld(group) for card in group))


@lru_cache(maxsize=512)
def best_arrangements(cards: frozenset[str]) -> tuple[Arranged, ...]:
    """All that share the least deadwood. They can differ in what may be laid off on them."""
    options = [Arranged(*option) for option in arrangements(cards)]
    least = min(option.total for option in options)
    return tuple(option for option in options if option.total == least)


@lru_cache(maxsize=512)
def best_defence(cards: frozenset[str], knocker: Arranged) -> Arranged:
    open_melds = knocker.melds if knocker.deadwood else ()  # GR-12
    options = []
    for melds, rest in arrangements(cards):
        laid_off = most_laid_off(rest, open_melds)
        options.append(Arranged(melds, rest - laid_off, laid_off))
    return min(options, key=lambda option: (option.total, len(option.laid_off)))


def compare(knocker: Arranged, defender: Arranged, stakes: Stakes) -> Score:
    margin = defender.total - knocker.total
    if knocker.total > stakes.knock_limit:
        return Score(
            "illegal_knock", "defender" if stakes.penalty else None, stakes.penalty, knocker, defender
        )
    if knocker.deadwood and margin <= 0:
        return Score(
            "undercut", "defender", (stakes.undercut_bonus - margin) * stakes.factor, knocker, defender
        )
    if knocker.deadwood:
        return Score("knock", "knocker", margin * stakes.factor, knocker, defender)
    if stakes.big_gin_bonus is not None and sum(map(len, knocker.melds)) > HAND_SIZE:
        return Score("big_gin", "knocker", (stakes.big_gin_bonus + margin) * stakes.factor, knocker, defender)
    return Score("gin", "knocker", (stakes.gin_bonus + margin) * stakes.factor, knocker, defender)


def score(options: Iterable[Arranged], defender: frozenset[str], stakes: Stakes) -> Score:
    """The knocker's best option against the defender's best answer to it."""
    pairs = [(option, best_defence(defender, option)) for option in options]
    return compare(*max(pairs, key=lambda pair: pair[1].total), stakes)

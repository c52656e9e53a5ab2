"""The lines that make up a game: a header, then views, presses and corrections."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeAlias

from tableside_engine.house_rules import Setting

Reading: TypeAlias = tuple[tuple[str, float], ...]  # codes with probabilities, likeliest first
Groups: TypeAlias = tuple[tuple[Reading, ...], ...]  # a stack is one group, an empty place none


def surely(code: str) -> Reading:
    return ((code, 1.0),)


def likeliest(groups: Groups) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(reading[0][0] for reading in group) for group in groups)


@dataclass(frozen=True)
class Place:
    """Where a game keeps cards. The camera and the screen know a game only by its places."""

    name: str
    label: str
    owner: int | None = None  # a seat, or None for the middle of the table
    spread: bool = False
    face_down: bool = False  # how a stack lies after the deal


@dataclass(frozen=True)
class Header:
    game: str
    players: tuple[str, ...]
    rules: Mapping[str, Setting]


@dataclass(frozen=True)
class View:
    piles: Mapping[str, Groups] = field(default_factory=dict)
    moved: frozenset[str] = frozenset()
    by: int | None = None
    t: float | None = None

    def top(self, pile: str) -> Reading:
        """The top card of a stack; nothing when it is empty or was not seen."""
        groups = self.piles.get(pile)
        return groups[-1][-1] if groups else ()


class Press(StrEnum):
    OK = "ok"
    NO = "no"
    UNDO = "undo"
    KNOCK = "knock"
    PASS = "pass"
    HINT = "hint"


@dataclass(frozen=True)
class SetScore:
    round: int  # from 1
    points: tuple[int, ...]  # by seat


Line: TypeAlias = View | Press | SetScore

"""What self-played games consist of. They serve the demo, the benchmark and the tests."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from tableside_engine.games.base import Shown


@dataclass(frozen=True)
class Reach:
    """One visit of a hand to the table, and all that then lies in the places that it changed."""

    seat: int
    places: Mapping[str, Shown]
    hands: tuple[tuple[str, ...], ...] = ()  # what each player then holds


@dataclass(frozen=True)
class PlayedRound:
    reaches: tuple[Reach, ...]
    points: tuple[int, ...]


def stacked(cards: Iterable[str]) -> Shown:
    stack = tuple(cards)
    return (stack,) if stack else ()

"""What the score sheet notes beside the points: edits, overruled fouls and answers that were assumed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tableside_engine.games.base import Outcome
from tableside_engine.games.common import listed


@dataclass(frozen=True)
class Mark:
    round: int  # from 0. It may be the one that is still being played.
    kind: Literal["edited", "overruled", "assumed"]
    text: str
    first: tuple[int, ...] | None = None  # of an edit: the round's points before any edit


def _told(points: tuple[int, ...], names: Sequence[str]) -> str:
    return listed([f"{name} {won}" for name, won in zip(names, points, strict=True) if won]) or "no points"


def with_edits(
    marks: tuple[Mark, ...],
    before: Sequence[Outcome],
    after: Sequence[Outcome],
    why: str,
    names: Sequence[str],
) -> tuple[Mark, ...]:
    """With one more for each round whose points have changed."""
    for number, old in enumerate(before):
        new = after[number].points if number < len(after) else (0,) * len(names)
        if new != old.points:
            first = next((m.first for m in marks if m.round == number and m.first), old.points)
            text = f"{why}Changed from {_told(old.points, names)} to {_told(new, names)}."
            marks = (*marks, Mark(number, "edited", text, first))
    return marks

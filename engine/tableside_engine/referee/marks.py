"""What the score sheet notes beside the points: edits, overruled fouls and answers that were assumed."""

from collections.abc import Sequence
from typing import Literal

from tableside_engine.core.messages import Message, say, sentences
from tableside_engine.core.records import Record
from tableside_engine.core.scores import Outcome


class Mark(Record):
    round: int  # from 0. It may be the one that is still being played.
    kind: Literal["edited", "overruled", "assumed"]
    text: Message
    first: tuple[int, ...] | None = None  # of an edit: the round's points before any edit


def _told(points: tuple[int, ...], names: Sequence[str]) -> Message:
    scores = tuple(say("{} {}", name, won) for name, won in zip(names, points, strict=True) if won)
    return say("{:and}", scores) if scores else say("no points")


def with_edits(
    marks: tuple[Mark, ...],
    before: Sequence[Outcome],
    after: Sequence[Outcome],
    why: Message | None,
    names: Sequence[str],
) -> tuple[Mark, ...]:
    """With one more for each round whose points have changed."""
    for number, old in enumerate(before):
        new = after[number].points if number < len(after) else (0,) * len(names)
        if new != old.points:
            first = next((m.first for m in marks if m.round == number and m.first), old.points)
            text = sentences(why, say("Changed from {} to {}.", _told(old.points, names), _told(new, names)))
            marks = (*marks, Mark(number, "edited", text, first))
    return marks

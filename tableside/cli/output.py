"""Writes answers for programs or for people, each flushed at once."""

import json
import sys
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from tableside_engine.core.events import Event
from tableside_engine.core.messages import Text

Item = TypeVar("Item")


def complain(sentence: str) -> None:
    print(sentence, file=sys.stderr, flush=True)


def progress(items: Iterable[Item], unit: str, doing: str | None = None) -> Iterable[Item]:
    """With a bar, if it takes over a second and standard error is a terminal."""
    if not sys.stderr.isatty():
        return items
    from tqdm import tqdm  # slow to import

    return tqdm(items, doing, unit=unit, delay=1, leave=False)


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text if not unicodedata.combining(c))


def table(columns: Sequence[str], rows: Sequence[Mapping[str, object]]) -> str:
    """Words go to the left and numbers to the right. A heading breaks at its first underscore."""
    if not rows:
        return ""
    laid_out = []
    for column in columns:
        heading = ["", *column.replace("_", " ").split(" ", 1)][-2:]
        cells = heading + ["-" if row[column] is None else str(row[column]) for row in rows]
        widest, words = max(map(_width, cells)), isinstance(rows[0][column], str)
        padded = ((cell, " " * (widest - _width(cell))) for cell in cells)
        laid_out.append([cell + gap if words else gap + cell for cell, gap in padded])
    return "\n".join("  ".join(line).rstrip() for line in zip(*laid_out, strict=True))


@dataclass(frozen=True)
class Output:
    as_json: bool

    def answer(self, data: Mapping[str, object], for_people: Text) -> None:
        print(json.dumps(data) if self.as_json else for_people, flush=True)

    def events(self, events: Iterable[Event]) -> None:
        for event in events:
            label = {"move": "", "foul": f"FOUL {event.rule}"}.get(event.kind, event.kind.capitalize())
            self.answer(event.as_json(), f"{label:<11}{event.text}")

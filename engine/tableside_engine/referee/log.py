"""The lines that still count, with a position now and then, from which any earlier moment is replayed."""

from typing import Any, NamedTuple

from tableside_engine.games.base import Game
from tableside_engine.lines import Line
from tableside_engine.referee.position import Position
from tableside_engine.referee.steps import step

LINES_A_POSITION = 12  # a position for every line would make a long game slow and large


class Entry(NamedTuple):
    line: Line
    number: int
    undoable: bool = False
    after: Position | None = None
    log_before: "Log | None" = None  # for a line that rewrote the past


class Log:
    def __init__(self, game: Game[Any], start: Position, entries: list[Entry] | None = None) -> None:
        self._game, self._start = game, start
        self.entries = entries or []

    def add(self, entry: Entry, position: Position) -> None:
        due = len(self.entries) % LINES_A_POSITION == 0
        self.entries.append(entry._replace(after=position) if due else entry)

    def pin(self, position: Position) -> None:
        """Keeps a last position that a replay would not arrive at."""
        if self.entries:
            self.entries[-1] = self.entries[-1]._replace(after=position)
        else:
            self._start = position

    def first(self, count: int) -> "Log":
        return Log(self._game, self._start, self.entries[:count])

    def last_position(self) -> Position:
        known = len(self.entries)
        while known and self.entries[known - 1].after is None:
            known -= 1
        position = (known and self.entries[known - 1].after) or self._start
        for entry in self.entries[known:]:
            position = step(self._game, position, entry.line, entry.number)[0]
        return position

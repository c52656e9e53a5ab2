"""Goes through a stored game again."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tableside.store import Store, StoredGame, StoredLine
from tableside_engine.errors import BadInput
from tableside_engine.events import Event
from tableside_engine.referee.position import Position
from tableside_engine.referee.referee import Referee
from tableside_engine.views_format import parse_line


def replayed(
    referee: Referee, lines: Iterable[StoredLine]
) -> Iterator[tuple[StoredLine, list[Event] | None]]:
    """The events are None for a line that damage has left unreadable, or without its past."""
    for line in lines:
        try:
            events = referee.feed(parse_line(line.text, referee.game), line.number)
        except BadInput:
            referee.line, events = line.number, None
        yield line, events


class Replay:
    """One step for each line that said something. Steps are worked out when first asked for, and kept."""

    def __init__(self, store: Store, stored: StoredGame) -> None:
        self._referee, lines = Referee(stored.header), store.numbered_lines(stored.id)
        self.game = self._referee.game
        self._steps: list[tuple[Position, str]] = []
        self._to_come = self._worked_out(lines)
        if any(line.said is None for line in lines):
            self._steps += self._to_come
        self._count = len(self._steps) or sum(bool(line.said) for line in lines)

    def __len__(self) -> int:
        return self._count

    def at(self, index: int) -> tuple[Position, str]:
        index = range(self._count)[index]
        while len(self._steps) <= index:
            self._steps.append(next(self._to_come))
        return self._steps[index]

    def _worked_out(self, lines: list[StoredLine]) -> Iterator[tuple[Position, str]]:
        for line, events in replayed(self._referee, lines):
            if line.said or (line.said is None and events):
                position = self._referee.position
                shown = replace(position, stories=position.stories[:1], said=frozenset())
                yield shown, " ".join(event.text for event in events or ())

"""One game: its referee, and the journal and recording that are kept of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import TextIO

from tableside.store import Sheet, Store, StoredGame, StoreTrouble
from tableside_engine.errors import BadInput
from tableside_engine.events import Event
from tableside_engine.lines import Header, Line, SetScore
from tableside_engine.referee.referee import Referee
from tableside_engine.views_format import format_header, format_line, parse_line
from tableside_vision.table.layout import Layout, parse_layout


class Match:
    def __init__(self, header: Header, clockwise: bool = True, layout: Layout | None = None) -> None:
        self.referee = Referee(header)
        self.clockwise, self.layout = clockwise, layout or Layout()
        self.deck: str = self.referee.game.deck.name  # or the name of a taught one
        self.trouble = ""  # play goes on when saving fails
        self._journal: tuple[Store, int] | None = None
        self._unsaved: list[tuple[int, str]] = []
        self._recording: TextIO | None = None

    @classmethod
    def resumed(cls, store: Store, stored: StoredGame) -> "Match":
        match = cls(stored.header, stored.clockwise)
        game, match.deck = match.referee.game, stored.deck
        if stored.layout:
            match.layout = parse_layout(stored.layout, len(game.players), game.places.values())
        for line in store.lines(stored.id):
            match.referee.feed(parse_line(line, game))
        match._journal = (store, stored.id)
        # What was on the sheet stands, even where this release's referee would count otherwise.
        for number, (kept, replayed) in enumerate(
            zip(stored.sheet.rounds, match.sheet.rounds, strict=False), 1
        ):
            if kept != replayed:
                match.step(SetScore(number, kept))
        return match

    def journal_in(self, store: Store) -> None:
        self._journal = (store, store.new_game(self.referee.game.header, self.clockwise, self.deck))
        store.keep_layout(self._journal[1], self.layout.as_json())

    def record_in(self, folder: Path) -> None:
        """Writes the game as a views file, under a name that is still free."""
        names = (folder / ("views.jsonl" if number == 1 else f"views-{number}.jsonl") for number in count(1))
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._recording = next(name for name in names if not name.exists()).open("x", encoding="utf-8")
        except OSError as error:
            raise BadInput(
                f"No recording can be written in {folder}: {(error.strerror or '').lower()}."
            ) from None
        earlier = self._journal[0].lines(self._journal[1]) if self._journal else []
        print(format_header(self.referee.game.header), *earlier, sep="\n", file=self._recording, flush=True)

    @property
    def sheet(self) -> Sheet:
        position = self.referee.position
        standing = position.standing(self.referee.game)
        return Sheet(
            tuple(outcome.points for outcome in position.announced), standing.totals, standing.winner
        )

    def step(self, line: Line) -> list[Event]:
        """The line is on disk before its events are returned."""
        events = self.referee.feed(line)
        text = format_line(line, self.referee.game)
        self._unsaved.append((self.referee.line, text))
        with self._saving():
            self._save()
            if self._recording:
                print(text, file=self._recording, flush=True)
        return events

    def move_piles(self, layout: Layout) -> None:
        self.layout = layout
        if self._journal:
            with self._saving():
                self._journal[0].keep_layout(self._journal[1], layout.as_json())

    def finish(self) -> list[Event]:
        events = self.referee.finish()
        with self._saving():
            self._save()
            if self._journal:
                self._journal[0].put_away(self._journal[1])
            if self._recording:
                self._recording.close()
        return events

    def _save(self) -> None:
        if self._journal:
            self._journal[0].append(self._journal[1], self._unsaved, self.sheet)
        self._unsaved, self.trouble = [], ""

    @contextmanager
    def _saving(self) -> Iterator[None]:
        try:
            yield
        except StoreTrouble as trouble:
            self.trouble = str(trouble)
        except OSError as error:
            self.trouble = f"The recording cannot be written: {(error.strerror or '').lower()}."

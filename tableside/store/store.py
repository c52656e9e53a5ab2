"""The games and the people that Tableside remembers."""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from platformdirs import user_data_path

from tableside.store import tables
from tableside.store.access import Access
from tableside.store.merging import Merger, WholeGame
from tableside.store.records import (
    Mode,
    Person,
    Sheet,
    StoredGame,
    StoredLine,
    game_from,
    name_key,
    person_from,
)
from tableside.store.trouble import Overtaken, StoreTrouble
from tableside_engine.errors import BadInput, quoted
from tableside_engine.lines import Header
from tableside_engine.views_format import format_header


def data_folder() -> Path:
    return Path(os.environ.get("TABLESIDE_HOME") or user_data_path("tableside", appauthor=False)).expanduser()


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


class Store:
    """Any thread may use it. Making one fails only for a store from a newer release."""

    def __init__(self, folder: Path | None = None) -> None:
        self.path = (folder or data_folder()) / "tableside.sqlite3"
        self._access = Access(self.path)
        self._owed: list[Callable[[], None]] = []

    @property
    def notice(self) -> str:
        """A sentence for the players, if the store had to be repaired."""
        return self._access.notice

    def new_game(
        self, header: Header, clockwise: bool, deck: str, mode: Mode = "camera", started: str | None = None
    ) -> int:
        row = {
            "id": None,
            "started": started or now(),
            "header": format_header(header),
            "clockwise": clockwise,
            "deck": deck,
            "layout": None,
            "cut_off": True,
            "mode": mode,
        }
        with self._access.writing() as db:
            return tables.put_game(db, row | _columns(Sheet((), (0,) * len(header.players))))

    def append(
        self, game: int, lines: Sequence[tuple[int, str] | StoredLine], sheet: Sheet, after: int | None = None
    ) -> None:
        """The lines and the sheet that they lead to are saved together, or not at all.
        `after` is the number of the last line that the writer knows to be stored."""
        with self._access.writing() as db:
            found = db.execute(
                "UPDATE games SET rounds = :rounds, totals = :totals, winner = :winner, results = :results, "
                "cut_off = 1 WHERE id = :id",
                _columns(sheet) | {"id": game},
            ).rowcount
            in_step = found and after in (None, tables.last_number(db, game))
            if not in_step or tables.put_lines(db, game, (StoredLine(*line) for line in lines)) < len(lines):
                raise Overtaken("Another Tableside has gone on with this game.")

    def keep_layout(self, game: int, layout: str) -> None:
        with self._access.writing() as db:
            db.execute("UPDATE games SET layout = ? WHERE id = ?", (layout, game))

    def keep_results(self, game: int, results: Sequence[str]) -> None:
        with self._access.writing() as db:
            db.execute("UPDATE games SET results = ? WHERE id = ?", (json.dumps(results), game))

    def put_away(self, game: int) -> None:
        with self._access.writing() as db:
            db.execute("UPDATE games SET cut_off = 0 WHERE id = ?", (game,))

    def keep_spare(self, game: int | None = None) -> None:
        """Brings the automatic backup up to date, for one game or all."""
        self._access.keep_spare(game)

    def remember(self, person: Person) -> None:
        """On a full disk it is done once there is room."""
        if person_from(person.name, person.level, person.beginner) is None:
            raise BadInput(f"A player called {quoted(person.name)} cannot be remembered.")

        def write() -> None:
            with self._access.writing() as db:
                tables.put_person(db, person)

        with suppress(StoreTrouble):
            self.write_in_turn(write)

    def write_in_turn(self, *writes: Callable[[], None]) -> None:
        """Does the writes that failed before, and then these. What fails is owed until the next time."""
        with self._access.turn:
            self._owed += [write for write in writes if write not in self._owed]
            while self._owed:
                write = self._owed.pop(0)
                try:
                    write()
                except StoreTrouble:
                    self._owed.insert(0, write)
                    raise

    def lines(self, game: int) -> list[str]:
        return [line.text for line in self.numbered_lines(game)]

    def numbered_lines(self, game: int) -> list[StoredLine]:
        with self._access.reading() as db:
            return tables.lines_of(db, game)

    def games(self) -> list[StoredGame]:
        """Oldest first."""
        return list(self.latest_games())[::-1]

    def latest_games(self) -> Iterator[StoredGame]:
        """Newest first, each made only when it is asked for."""
        with self._access.reading() as db:
            return filter(None, map(game_from, reversed(tables.game_rows(db))))

    def last_game(self) -> StoredGame | None:
        return next(self.latest_games(), None)

    def people(self) -> list[Person]:
        """Whoever played last comes first, and whoever has not played yet comes last."""
        remembered = {name_key(person.name): person for person in self.remembered()}
        played: dict[str, Person] = {}
        for game in self.latest_games():
            for name in game.header.players:
                played.setdefault(name_key(name), Person(name))
        return list((played | remembered).values())

    def remembered(self) -> list[Person]:
        with self._access.reading() as db:
            return tables.people_in(db)

    def whole_game(self, game: int) -> WholeGame:
        """As it stood at one moment, though it may be being played."""
        with self._access.reading() as db, db:
            db.execute("BEGIN")
            return WholeGame(tables.game_row(db, game) or {}, tables.lines_of(db, game))

    def merge(self, games: Iterable[WholeGame], people: Iterable[Person]) -> int:
        """Adds what the store lacks, all of it or none. Returns how many games were new or longer."""
        with self._access.writing() as db:
            gained = sum(map(Merger(db).add, games))
            for person in people:
                tables.put_person(db, person, replace=False)
        self.keep_spare()
        return gained

    def close(self) -> None:
        with suppress(StoreTrouble):
            self.write_in_turn()
        self._access.close()


def _columns(sheet: Sheet) -> dict[str, object]:
    lists = {"rounds": sheet.rounds, "totals": sheet.totals, "results": sheet.results}
    return {column: json.dumps(values) for column, values in lists.items()} | {"winner": sheet.winner}

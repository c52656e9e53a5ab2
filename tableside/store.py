"""The journal of games, in SQLite (docs/formats.md)."""

import json
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from platformdirs import user_data_path

from tableside_engine.lines import Header
from tableside_engine.views_format import format_header, parse_header

VERSION = 1
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY,
    started TEXT NOT NULL,
    header TEXT NOT NULL,
    clockwise INTEGER NOT NULL,
    deck TEXT NOT NULL,
    layout TEXT,
    rounds TEXT NOT NULL,
    totals TEXT NOT NULL,
    winner INTEGER,
    cut_off INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS lines (
    game INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
PRAGMA user_version = {VERSION};
COMMIT;
"""


class StoreTrouble(Exception):
    """Its message is one sentence that names the cause."""


@dataclass(frozen=True)
class Sheet:
    rounds: tuple[tuple[int, ...], ...]
    totals: tuple[int, ...]
    winner: int | None = None


@dataclass(frozen=True)
class StoredGame:
    id: int
    started: str
    header: Header
    clockwise: bool
    deck: str
    layout: str | None
    sheet: Sheet
    cut_off: bool  # the program ended while the game was open


def data_folder() -> Path:
    return Path(os.environ.get("TABLESIDE_HOME") or user_data_path("tableside", appauthor=False)).expanduser()


class Store:
    """Used by one thread at a time."""

    def __init__(self, folder: Path | None = None) -> None:
        self.path = (folder or data_folder()) / "tableside.sqlite3"
        with self._explained():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(self.path, check_same_thread=False)
            version = self._db.execute("PRAGMA user_version").fetchone()[0]
            if version > VERSION:
                self._db.close()
                raise StoreTrouble(
                    f"The games in {self.path} were saved by a newer Tableside, so upgrade this one."
                )
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = FULL")  # NORMAL can lose moves in a power cut
            if version == 0:
                self._db.executescript(_SCHEMA)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            raise StoreTrouble(
                f"The games in {self.path} cannot be read or saved: {cause.lower()}."
            ) from None

    def new_game(self, header: Header, clockwise: bool, deck: str) -> int:
        started = datetime.now().astimezone().isoformat(timespec="seconds")
        row = (started, format_header(header), clockwise, deck, json.dumps([0] * len(header.players)))
        with self._explained(), self._db:
            cursor = self._db.execute(
                "INSERT INTO games VALUES (NULL, ?, ?, ?, ?, NULL, '[]', ?, NULL, 1)", row
            )
        return int(cursor.lastrowid or 0)

    def append(self, game: int, lines: Sequence[tuple[int, str]], sheet: Sheet) -> None:
        """The lines and the sheet that they lead to are saved together, or not at all."""
        with self._explained(), self._db:
            self._db.executemany("INSERT INTO lines VALUES (?, ?, ?)", [(game, *line) for line in lines])
            self._db.execute(
                "UPDATE games SET rounds = ?, totals = ?, winner = ?, cut_off = 1 WHERE id = ?",
                (json.dumps(sheet.rounds), json.dumps(sheet.totals), sheet.winner, game),
            )

    def keep_layout(self, game: int, layout: str) -> None:
        with self._explained(), self._db:
            self._db.execute("UPDATE games SET layout = ? WHERE id = ?", (layout, game))

    def put_away(self, game: int) -> None:
        with self._explained(), self._db:
            self._db.execute("UPDATE games SET cut_off = 0 WHERE id = ?", (game,))

    def lines(self, game: int) -> list[str]:
        with self._explained():
            return [
                line
                for (line,) in self._db.execute(
                    "SELECT line FROM lines WHERE game = ? ORDER BY number", (game,)
                )
            ]

    def games(self) -> list[StoredGame]:
        """Oldest first, by number: a Pi's clock may jump."""
        with self._explained():
            rows = self._db.execute("SELECT * FROM games ORDER BY id").fetchall()
        return [
            StoredGame(
                number,
                started,
                parse_header(header),
                bool(clockwise),
                deck,
                layout,
                Sheet(tuple(map(tuple, json.loads(rounds))), tuple(json.loads(totals)), winner),
                bool(cut_off),
            )
            for number, started, header, clockwise, deck, layout, rounds, totals, winner, cut_off in rows
        ]

    def close(self) -> None:
        self._db.close()

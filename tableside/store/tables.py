"""Reads and writes rows, in the store and in its spare alike."""

import sqlite3
from collections.abc import Iterable

from tableside.store.database import version_of
from tableside.store.records import (
    GAME_COLUMNS,
    SINCE_VERSION_2,
    Person,
    Row,
    StoredLine,
    line_from,
    name_key,
    person_from,
)


def game_rows(db: sqlite3.Connection) -> list[Row]:
    """Oldest first, by number: a Pi's clock may jump. A restore marks the games that go before the rest."""
    rows = [{**SINCE_VERSION_2, **row} for row in db.execute("SELECT * FROM games ORDER BY id")]
    return sorted(rows, key=lambda row: not row["earlier"])


def game_row(db: sqlite3.Connection, game: int) -> Row | None:
    row = db.execute("SELECT * FROM games WHERE id = ?", (game,)).fetchone()
    return None if row is None else {**SINCE_VERSION_2, **row}


def put_game(db: sqlite3.Connection, row: Row) -> int:
    """An `id` of None is a new game."""
    values = ", ".join(f":{column}" for column in GAME_COLUMNS)
    cursor = db.execute(f"INSERT OR REPLACE INTO games VALUES ({values})", {**SINCE_VERSION_2, **row})
    return int(cursor.lastrowid or 0)


def put_person(db: sqlite3.Connection, person: Person, replace: bool = True) -> None:
    db.execute(
        f"INSERT OR {'REPLACE' if replace else 'IGNORE'} INTO people VALUES (?, ?, ?, ?)",
        (name_key(person.name), person.name, person.level, person.beginner),
    )


def last_number(db: sqlite3.Connection, game: int) -> int:
    """The header is line 1."""
    return int(db.execute("SELECT max(number) FROM lines WHERE game = ?", (game,)).fetchone()[0] or 1)


def lines_of(db: sqlite3.Connection, game: int, after: int = 1) -> list[StoredLine]:
    rows = db.execute("SELECT * FROM lines WHERE game = ? AND number > ? ORDER BY number", (game, after))
    return [line for row in rows if (line := line_from(*row[1:]))]


def put_lines(db: sqlite3.Connection, game: int, lines: Iterable[StoredLine]) -> int:
    """Returns how many were new. A stored line is never replaced."""
    rows = ((game, *line) for line in lines)
    return db.executemany("INSERT OR IGNORE INTO lines VALUES (?, ?, ?, ?)", rows).rowcount


def people_in(db: sqlite3.Connection) -> list[Person]:
    rows = db.execute("SELECT name, level, beginner FROM people") if version_of(db) > 1 else ()
    return [person for row in rows if (person := person_from(*row))]

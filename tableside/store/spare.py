"""The automatic backup: a second file with the same rows, written seldom and only with what is new."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from tableside.store.database import for_writing, is_intact, transaction
from tableside.store.files import free_name
from tableside.store.merging import Merger, whole_games
from tableside.store.pages import has_sound_header
from tableside.store.records import Row
from tableside.store.tables import (
    game_row,
    game_rows,
    last_number,
    lines_of,
    people_in,
    put_game,
    put_lines,
    put_person,
)
from tableside.store.trouble import StoreTrouble, is_damage


def spare_of(path: Path) -> Path:
    return path.with_name(f"{path.stem}-spare{path.suffix}")


def keep_in_spare(db: sqlite3.Connection, path: Path, game: int | None = None) -> None:
    """One game, or all. A failure troubles nobody: the store has them, and the next start tries again."""
    with suppress(sqlite3.Error, OSError, UnicodeDecodeError, StoreTrouble):
        rows = game_rows(db) if game is None else filter(None, [game_row(db, game)])
        with closing(for_writing(spare_of(path), create=True)) as spare, transaction(spare):
            for row in rows:
                kept = game_row(spare, row["id"])
                if kept and not _holds(db, spare, kept):
                    continue  # it is the only copy of something, until the next start takes that back
                if kept != row:
                    put_game(spare, row)
                put_lines(spare, row["id"], lines_of(db, row["id"], after=last_number(spare, row["id"])))
            for person in set(people_in(db)) - set(people_in(spare)):
                put_person(spare, person)


def compare_with_spare(db: sqlite3.Connection, path: Path) -> int:
    """Each gets what only the other has. Returns the number of games in which the store had fallen behind."""
    recovered, file = 0, spare_of(path)
    with suppress(sqlite3.Error, OSError):
        if file.exists() and file.stat().st_size and not _is_usable(file):
            file.rename(free_name(file.with_stem(f"{file.stem}-damaged")))
        if file.exists():
            with closing(for_writing(file)) as spare:
                recovered = _take_back(db, spare)
    keep_in_spare(db, path)
    return recovered


def _is_usable(file: Path) -> bool:
    try:
        with closing(for_writing(file)) as spare:  # which also ends a write that was cut off
            intact = is_intact(spare)
    except StoreTrouble:
        return False
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if is_damage(error):
            return False
        raise
    return intact and has_sound_header(file)


def _take_back(db: sqlite3.Connection, spare: sqlite3.Connection) -> int:
    rows = game_rows(spare)
    held = {row["id"] for row in rows if _holds(db, spare, row)}
    ahead = [row for row in rows if row["id"] not in held]
    if not ahead:
        return 0
    with transaction(db):
        recovered = sum(map(Merger(db, others=held).add, whole_games(spare, ahead)))
        for person in people_in(spare):
            put_person(db, person, replace=False)
    with transaction(spare):  # they may have other numbers now
        for row in ahead:
            spare.execute("DELETE FROM lines WHERE game = ?", (row["id"],))
            spare.execute("DELETE FROM games WHERE id = ?", (row["id"],))
    return recovered


def _holds(db: sqlite3.Connection, spare: sqlite3.Connection, kept: Row) -> bool:
    """Whether the store has the spare's game, as far as its last line."""
    row, last = game_row(db, kept["id"]), (kept["id"], last_number(spare, kept["id"]))
    line = "SELECT line FROM lines WHERE game = ? AND number = ?"
    alike = row is not None and (row["started"], row["header"]) == (kept["started"], kept["header"])
    return alike and db.execute(line, last).fetchall() == spare.execute(line, last).fetchall()

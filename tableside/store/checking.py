"""Judges a store or its automatic backup, and changes neither."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tableside.store.database import VERSION, empty, for_reading, version_of
from tableside.store.tables import games_in, people_in, read_game, read_line
from tableside.store.trouble import FAILURES, StoreTrouble, is_damage

LARGE = 5_000_000  # bytes; to check every line of more than that would hold up each start
_PROGRESS = "SELECT id, started, (SELECT coalesce(max(number), 1) FROM lines WHERE game = id) FROM games"


def is_sound(path: Path, whole: bool = True) -> bool:
    """Unless `whole`, the lines of a large store are left to be checked when they are read or copied."""
    with path.open("rb") as file:
        header = file.read(20)
    # With a bad header SQLite may delete the log, or take the store as one that must never be written.
    if not header.startswith(b"SQLite format 3\0") or header[18:] not in (b"\1\1", b"\2\2"):
        return False
    try:
        with closing(for_reading(path)) as db:
            version = version_of(db, path)
            whole = whole or version < VERSION or path.stat().st_size < LARGE
            return _has_sound_tables(db, version) and (not whole or _has_sound_lines(db, version))
    except json.JSONDecodeError:
        return False
    except FAILURES as error:
        if is_damage(error):
            return False
        raise


def _has_sound_tables(db: sqlite3.Connection, version: int) -> bool:
    if not 1 <= version <= VERSION:
        return False
    with closing(empty(version)) as model:
        schema = [f"PRAGMA table_info({table})" for table in ("games", "lines", "people")[: version + 1]]
        if any(db.execute(asked).fetchall() != model.execute(asked).fetchall() for asked in schema):
            return False
    return all(map(read_game, games_in(db))) and all(people_in(db))


def _has_sound_lines(db: sqlite3.Connection, version: int) -> bool:
    # A game at a time: beside a busy thread, each row that is fetched waits its turn in Python.
    columns = ", ".join(("game", "number", "line", "said", "checksum")[: version + 2])
    by_game = f"SELECT json_group_array(json_array({columns})) FROM lines GROUP BY game"
    return (
        db.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok"
        and db.execute("PRAGMA foreign_key_check").fetchone() is None
        and all(read_line(row) for (rows,) in db.execute(by_game) for row in json.loads(rows))
    )


def is_usable(spare: Path) -> bool:
    try:
        return is_sound(spare, whole=False)
    except StoreTrouble:  # it is from a newer release
        return False


def is_behind(path: Path, spare: Path) -> bool:
    """SQLite takes a damaged log for a short one, so only the backup can show that play is missing."""
    try:
        with closing(for_reading(path)) as db, closing(for_reading(spare)) as copy:
            here = {(game, started): last for game, started, last in db.execute(_PROGRESS)}
            ahead = any(
                here.get((game, started), 0) < last for game, started, last in copy.execute(_PROGRESS)
            )
        return ahead and is_usable(spare)
    except (TypeError, *FAILURES):
        return False

"""Checks the store before it is used, and replaces a damaged one with all that can be saved of it."""

import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Any

from tableside.store.database import (
    for_reading,
    for_writing,
    is_intact,
    refuse_newer,
    transaction,
    version_of,
)
from tableside.store.files import sync_folder
from tableside.store.pages import Log, has_sound_header, log_of, readable_rows, written_version
from tableside.store.records import GAME_COLUMNS, game_from, line_from, person_from
from tableside.store.spare import spare_of
from tableside.store.tables import game_rows, people_in, put_game, put_lines, put_person
from tableside.store.trouble import is_damage

_PEOPLE = "SELECT count(*) FROM people"
_BAD_LINE = """SELECT 1 FROM lines WHERE typeof(number) != 'integer' OR NOT json_valid(line)
    OR game NOT IN (SELECT id FROM games) LIMIT 1"""


def make_sound(path: Path) -> str:
    """For a store that nobody has open. Afterwards it exists. Returns what the players should be told."""
    log, spare, rebuilt = Log(path), spare_of(path), path.with_suffix(".rebuilt")
    refuse_newer(written_version(path, log), path)
    if not rebuilt.exists():  # or else the last repair was cut off just before its end
        if path.exists() and not log.damaged and is_sound(path):
            return ""
        refuse_newer(written_version(spare, Log(spare)), spare)
        _rebuild(path, rebuilt)
    aside = _set_aside(path)
    rebuilt.rename(path)
    sync_folder(path.parent)
    with closing(for_reading(path)) as db:
        games = len(game_rows(db))
    saved = f"{games} {'game was' if games == 1 else 'games were'} recovered"
    if aside:
        return f"The file of games was damaged and is set aside as {aside.name}; {saved}."
    return f"The file of games was missing; {saved} from the automatic backup." if games else ""


def is_sound(path: Path) -> bool:
    """Changes nothing."""
    if not has_sound_header(path):
        return False
    try:
        with closing(for_reading(path)) as db:
            return (
                is_intact(db)
                and db.execute(_BAD_LINE).fetchone() is None
                and all(map(game_from, game_rows(db)))
                and (version_of(db) == 1 or len(people_in(db)) == db.execute(_PEOPLE).fetchone()[0])
            )
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if is_damage(error) or path.with_name(path.name + "-journal").exists():
            return False
        raise


def _rebuild(path: Path, rebuilt: Path) -> None:
    draft = path.with_suffix(".draft")
    try:
        draft.unlink(missing_ok=True)
        with closing(for_writing(draft, create=True)) as db, transaction(db):
            for source in (spare_of(path), path):
                for values in readable_rows(source):
                    _keep(db, values)
            db.execute("DELETE FROM lines WHERE game NOT IN (SELECT id FROM games)")
        draft.rename(rebuilt)
    finally:
        draft.unlink(missing_ok=True)


def _keep(db: sqlite3.Connection, values: list[Any]) -> None:
    """A row's table shows in its shape. Of two copies of a game, the one that got further is kept."""
    if len(values) in (3, 4) and isinstance(values[0], int):
        if line := line_from(*values[1:]):
            put_lines(db, values[0], [line])
    elif len(values) == 4:
        if person := person_from(*values[1:]):
            put_person(db, person)
    elif game := game_from(row := dict(zip(GAME_COLUMNS, values, strict=False))):
        other = db.execute("SELECT json_array_length(rounds) FROM games WHERE id = ?", (game.id,)).fetchone()
        if other is None or other[0] <= len(game.sheet.rounds):
            put_game(db, row)


def _set_aside(path: Path) -> Path | None:
    """The store goes last, so that a move that was cut off goes on under the same name."""
    path.with_name(path.name + "-shm").unlink(missing_ok=True)  # only an index of the log
    if log_of(path).exists() and log_of(path).stat().st_size == 0:
        log_of(path).unlink()  # the check made it
    endings = [end for end in ("-wal", "-journal", "") if path.with_name(path.name + end).exists()]
    names = (f"{path.stem}-damaged-{number}{path.suffix}" for number in count(1))
    name = next(n for n in names if not any(path.with_name(n + end).exists() for end in ("", *endings)))
    for end in endings:
        path.with_name(path.name + end).rename(path.with_name(name + end))
    return path.with_name(name + endings[-1]) if endings else None

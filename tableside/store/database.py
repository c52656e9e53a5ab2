"""Connections, the schema and its migrations."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from tableside.store.trouble import StoreTrouble, is_damage
from tableside_engine.errors import shown

_MIGRATIONS = (
    (
        """CREATE TABLE games (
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
)""",
        """CREATE TABLE lines (
    game INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID""",
    ),
    (
        "ALTER TABLE games ADD mode TEXT NOT NULL DEFAULT 'camera'",
        "ALTER TABLE games ADD results TEXT",
        "ALTER TABLE games ADD earlier INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE lines ADD said INTEGER",
        """CREATE TABLE people (
    key TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    level TEXT NOT NULL,
    beginner INTEGER NOT NULL
) WITHOUT ROWID""",
    ),
)
VERSION = len(_MIGRATIONS)
LAST_LIKELY_VERSION = 255  # a larger number is damage
PATIENCE_SECONDS = 2.0  # with another writer; the game waits that long at most
WAL_PAGES = 100  # a short log limits what damage to it can take


def connect(path: Path, options: str = "mode=rw") -> sqlite3.Connection:
    db = sqlite3.connect(
        f"{path.absolute().as_uri()}?{options}",
        PATIENCE_SECONDS,
        isolation_level=None,
        check_same_thread=False,
        uri=True,
    )
    db.row_factory = sqlite3.Row
    db.text_factory = lambda data: data.decode(errors="surrogateescape")  # so one bad row stops no query
    return db


def _prepared(db: sqlite3.Connection, *statements: str) -> sqlite3.Connection:
    try:
        for statement in statements:
            db.execute(statement).fetchall()
    except BaseException:
        db.close()
        raise
    return db


def for_reading(path: Path) -> sqlite3.Connection:
    """Changes neither the store nor its log, and works on a full or read-only disk."""
    probe = "SELECT count(*) FROM sqlite_master"
    try:
        return _prepared(connect(path, "mode=ro"), probe)
    except sqlite3.Error as error:
        if is_damage(error):
            raise
    # This way SQLite keeps the log's index in memory, not in a file.
    unlocked = connect(path, f"mode=ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none")
    return _prepared(unlocked, "PRAGMA locking_mode = EXCLUSIVE", probe)


def for_writing(path: Path, create: bool = False, logged: bool = False) -> sqlite3.Connection:
    if create and not path.exists():
        path.touch()  # SQLite would ignore that the folder may be shared with another user
    db = connect(path)
    try:
        refuse_newer(version_of(db), path)
        db.execute("PRAGMA synchronous = FULL")  # NORMAL can lose moves in a power cut
        if logged:
            db.execute("PRAGMA journal_mode = WAL")
            db.execute(f"PRAGMA wal_autocheckpoint = {WAL_PAGES}")
        if version_of(db) < VERSION:
            _migrate(db)
    except BaseException:
        db.close()
        raise
    return db


def empty(version: int = VERSION) -> sqlite3.Connection:
    db = connect(Path("empty"), "mode=memory")
    _migrate(db, version)
    return db


def _migrate(db: sqlite3.Connection, version: int = VERSION) -> None:
    with transaction(db):
        for migration in _MIGRATIONS[version_of(db) : version]:  # another process may have been first
            for statement in migration:
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {version}")


def is_intact(db: sqlite3.Connection) -> bool:
    """Whether its pages are in order and its tables are those of its version."""
    if not 1 <= (version := version_of(db)) <= VERSION:
        return False
    with closing(empty(version)) as model:
        tables = [name for (name,) in model.execute("SELECT name FROM sqlite_master")]
        questions = [f"PRAGMA table_info({table})" for table in tables] + ["PRAGMA integrity_check(1)"]
        return all(db.execute(asked).fetchall() == model.execute(asked).fetchall() for asked in questions)


def version_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def refuse_newer(version: int, path: Path) -> None:
    if VERSION < version <= LAST_LIKELY_VERSION:
        raise StoreTrouble(
            f"The games in {shown(path)} were saved by a newer Tableside, so upgrade this one."
        )


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield

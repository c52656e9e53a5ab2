"""The journal of games, in SQLite (docs/storage.md)."""

from tableside.store.files import data_folder
from tableside.store.records import Level, Mode, Person, Sheet, StoredGame, StoredLine
from tableside.store.store import Store
from tableside.store.trouble import StoreTrouble

__all__ = [
    "Level",
    "Mode",
    "Person",
    "Sheet",
    "Store",
    "StoreTrouble",
    "StoredGame",
    "StoredLine",
    "data_folder",
]

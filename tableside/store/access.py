"""Opens the store when it can be opened, and lends it to one thread at a time."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from tableside.store.database import empty, for_reading, for_writing, transaction
from tableside.store.repair import make_sound
from tableside.store.sharing import FolderLock
from tableside.store.spare import compare_with_spare, keep_in_spare
from tableside.store.trouble import StoreTrouble, cause_of, is_damage
from tableside_engine.errors import shown

_FAILURES = (sqlite3.Error, OSError, UnicodeDecodeError)


class Access:
    def __init__(self, path: Path) -> None:
        self._path, self.turn = path, threading.RLock()
        self._open: tuple[sqlite3.Connection, FolderLock] | None = None
        self._checked = False
        self.notice = ""
        with suppress(*_FAILURES):  # each use tries again, and says why not
            self._connection()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """What is written is on the disk afterwards, all of it or none."""
        with self._explained("saved"), transaction(db := self._connection()):
            yield db

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._explained("read"):
            with suppress(*_FAILURES):
                self._connection()
            if self._open:
                yield self._open[0]
            else:  # a disk that takes nothing more may still be read
                with closing(for_reading(self._path) if self._path.exists() else empty()) as db:
                    yield db

    def keep_spare(self, game: int | None) -> None:
        with self.turn:
            if self._open:
                keep_in_spare(self._open[0], self._path, game)

    def close(self) -> None:
        with self.turn:
            if self._open:
                (db, lock), self._open = self._open, None
                db.close()
                lock.release()

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        with self.turn:
            try:
                yield
            except _FAILURES as error:
                if is_damage(error):  # the next use repairs it
                    self._checked = False
                    self.close()
                raise StoreTrouble(
                    f"The games cannot be {verb}: {cause_of(error)} ({shown(self._path.parent)})."
                ) from None

    def _connection(self) -> sqlite3.Connection:
        if self._open is None:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            lock = FolderLock(self._path.parent)
            try:
                self._open = (self._opened(lock.alone), lock)
            except BaseException:
                lock.release()
                raise
            lock.share()
        return self._open[0]

    def _opened(self, alone: bool) -> sqlite3.Connection:
        if alone and not self._checked:
            self.notice, self._checked = make_sound(self._path) or self.notice, True
        db = for_writing(self._path, logged=True)
        if alone and compare_with_spare(db, self._path):
            self.notice = "The file of games had lost some play, which the automatic backup has put back."
        return db

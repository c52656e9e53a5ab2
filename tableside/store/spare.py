"""The automatic backup: SQLite's copy of the whole store, made while play goes on."""

import threading
import time
from contextlib import closing, suppress
from pathlib import Path

from tableside.store.checking import LARGE, is_sound, is_usable
from tableside.store.database import beside, connect
from tableside.store.files import drafted, free_name
from tableside.store.trouble import FAILURES, StoreTrouble

REST_SECONDS = 60  # after a copy, for each LARGE bytes of it, to spare the card


def spare_of(path: Path) -> Path:
    return path.with_stem(f"{path.stem}-spare")


class Spare:
    def __init__(self, store: Path) -> None:
        self._store, self._rests_until = store, 0.0
        self._copying: threading.Thread | None = None
        self._wanted, self._turn = False, threading.Lock()
        self.stale = False
        self.found_damage = False

    def refresh(self, can_wait: bool = False) -> None:
        """Returns at once."""
        with self._turn:
            if self.stale and not (can_wait and time.monotonic() < self._rests_until):
                self.stale, self._wanted = False, True
                if self._copying is None:
                    self._copying = threading.Thread(target=self._work, name="spare")
                    self._copying.start()

    def wait(self) -> None:
        if copying := self._copying:
            copying.join()

    def _work(self) -> None:
        while True:
            with self._turn:
                if not self._wanted:
                    self._copying = None
                    return
                self._wanted = False
            with suppress(StoreTrouble, *FAILURES):  # the store has it all, and the next round tries again
                self._copy()

    def _copy(self) -> None:
        spare = spare_of(self._store)
        self._rests_until = time.monotonic() + REST_SECONDS * (self._store.stat().st_size // LARGE)
        with drafted(spare, "spare") as draft:
            draft.touch()
            with closing(connect(self._store, "mode=rw")) as db, closing(connect(draft, "mode=rw")) as copy:
                copy.execute("PRAGMA journal_mode = OFF")  # a draft that is cut off is thrown away
                db.backup(copy)
            if not is_sound(draft):
                self.found_damage = True
                raise StoreTrouble("The good copy must stay.")
            if spare.exists() and not is_usable(spare):  # it may be the only copy of something
                spare.rename(free_name(spare.with_stem(f"{spare.stem}-damaged")))
            beside(spare, "-journal").unlink(missing_ok=True)  # of a write that version 2 did not finish

"""Tells whether anybody else has the store open, since only then may its files be checked and moved."""

import os
import sys
import weakref
from pathlib import Path

if sys.platform != "win32":
    import fcntl


class FolderLock:
    """Held alone if that is possible, and else shared. It needs no file, and ends with its process.
    Windows has no such lock, and refuses by itself to move a file that is open."""

    def __init__(self, folder: Path) -> None:
        self.alone = True
        if sys.platform != "win32":
            self._handle = os.open(folder, os.O_RDONLY)
            self._close = weakref.finalize(self, os.close, self._handle)
            try:
                fcntl.flock(self._handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                self.alone = False
                self.share()  # waits for a check that is under way

    def share(self) -> None:
        if sys.platform != "win32":
            fcntl.flock(self._handle, fcntl.LOCK_SH)

    def release(self) -> None:
        if sys.platform != "win32":
            self._close()

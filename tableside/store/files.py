"""Where files go, and how they are written so that a power cut or a full disk leaves none half done."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import BinaryIO

from platformdirs import user_data_path


def data_folder() -> Path:
    return Path(os.environ.get("TABLESIDE_HOME") or user_data_path("tableside", appauthor=False)).expanduser()


def sync_folder(folder: Path) -> None:
    """Makes a new name last. Windows has no way to ask for that."""
    if sys.platform != "win32":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


@contextmanager
def drafted(path: Path, kind: str = "tableside") -> Iterator[Path]:
    """A name to write under. The file takes the place of `path` only if all goes well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{kind}-{os.getpid()}-{threading.get_ident()}.draft")
    try:
        yield draft
        draft.replace(path)
        sync_folder(path.parent)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def written_whole(path: Path) -> Iterator[BinaryIO]:
    with drafted(path) as draft, draft.open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())


def write_whole(path: Path, data: bytes) -> None:
    with written_whole(path) as file:
        file.write(data)


def free_name(path: Path) -> Path:
    """views.jsonl, or else views-2.jsonl and so on."""
    names = (path if number == 1 else path.with_stem(f"{path.stem}-{number}") for number in count(1))
    return next(name for name in names if not name.exists())

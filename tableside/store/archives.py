"""What backups and problem reports share: a zip file with an index that names its kind and version."""

import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tableside import __version__
from tableside.store import StoreTrouble
from tableside.store.files import written_whole
from tableside.store.store import now
from tableside.store.trouble import cause_of
from tableside_engine.errors import BadInput, shown

LARGEST_INDEX = 1_000_000
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError, OSError)


@contextmanager
def new_archive(
    path: Path, kind: str, version: int, index: Mapping[str, object]
) -> Iterator[zipfile.ZipFile]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with written_whole(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            made = {"version": version, "tableside": __version__, "made": now()}
            archive.writestr(f"{kind}.json", json.dumps({**made, **index}, indent=1))
            yield archive
    except OSError as error:
        raise StoreTrouble(f"The {kind} cannot be saved: {cause_of(error)} ({shown(path.parent)}).") from None


@contextmanager
def damage_explained(path: Path) -> Iterator[None]:
    try:
        yield
    except BadInput:
        raise
    except _DAMAGE:
        raise BadInput(f"{shown(path)} is damaged or cut short.") from None


@contextmanager
def opened_archive(
    path: Path, kind: str, version: int, largest: int
) -> Iterator[tuple[zipfile.ZipFile, dict[str, Any]]]:
    """With its index. No part of it unpacks to more than `largest` bytes."""
    foreign = BadInput(f"{shown(path)} is not a Tableside {kind}.")
    with path.open("rb") as file:
        if file.read(2) != b"PK":
            raise foreign
        with damage_explained(path):
            archive = zipfile.ZipFile(file)
            sizes = {part.filename: part.file_size for part in archive.infolist()}
            if sizes.get(f"{kind}.json", LARGEST_INDEX) >= LARGEST_INDEX:
                raise foreign
            index = json.loads(read_part(archive, f"{kind}.json"))
        if not isinstance(index, dict) or "tableside" not in index or type(index.get("version")) is not int:
            raise foreign
        if index["version"] > version:
            raise BadInput(f"{shown(path)} was made by a newer Tableside, so upgrade this one.")
        if max(sizes.values()) > largest:
            raise BadInput(f"{shown(path)} holds a part of over {largest // 10**6} MB, which no {kind} does.")
        yield archive, index


def read_part(archive: zipfile.ZipFile, name: str) -> bytes:
    """Unpacks no more than the archive says that there is."""
    part = archive.getinfo(name)
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile(name)
    with archive.open(part) as file:
        return file.read(part.file_size + 1)


def is_archive(path: Path) -> bool:
    """Any zip file counts, so that a wrong one is refused by name. A pipe must not be read twice."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) == b"PK\x03\x04"

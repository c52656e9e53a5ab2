"""Reads SQLite's files without SQLite (sqlite.org/fileformat2.html), which changes a store by opening it,
skips a damaged log in silence and gives up at the first bad page."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

PAGE = 4096
_MAGIC, _LOG_MAGIC = b"SQLite format 3\0", b"\x37\x7f\x06"
_LOG_HEADER, _FRAME_HEADER = 32, 24
_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH = 13, 10, 2
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_LONGEST_ROW = 1_000_000


def log_of(path: Path) -> Path:
    return path.with_name(path.name + "-wal")


def _number(data: bytes, start: int, size: int) -> int:
    return int.from_bytes(data[start : start + size])


class Log:
    """The pages of a write-ahead log, those behind a damaged one included."""

    def __init__(self, store: Path) -> None:
        data = log_of(store).read_bytes() if log_of(store).exists() else b""
        self.pages: dict[int, bytes] = {}
        self.damaged = False
        if len(data) < _LOG_HEADER:
            return
        self._order = ">" if data[3] & 1 else "<"
        sound = data.startswith(_LOG_MAGIC) and self._checksum(bytes(8), data[:24]) == data[24:32]
        size = _FRAME_HEADER + (_number(data, 8, 4) if sound else PAGE)
        frames = [data[start : start + size] for start in range(_LOG_HEADER, len(data) - size + 1, size)]
        salt = data[16:24] if sound or not frames else frames[0][8:16]  # older frames have another
        before, broken, lost_commits = data[24:32], False, 0
        pending: dict[int, bytes] = {}
        for frame in frames:
            page, checksum = frame[_FRAME_HEADER:], frame[16:24]
            if frame[8:16] == salt and self._checksum(before, frame[:8] + page) == checksum:
                pending[_number(frame, 0, 4)] = page
            else:
                broken = True
            if frame[8:16] == salt and _number(frame, 4, 4):
                self.pages |= pending
                pending, lost_commits = {}, lost_commits + broken
            before = checksum
        # A power cut may tear the last commit, which nobody was told of.
        self.damaged = not sound or lost_commits > 1

    def _checksum(self, before: bytes, data: bytes) -> bytes:
        first, second = struct.unpack(">II", before)
        for one, other in struct.iter_unpack(self._order + "II", data[: len(data) // 8 * 8]):
            first = (first + one + second) & 0xFFFFFFFF
            second = (second + other + first) & 0xFFFFFFFF
        return struct.pack(">II", first, second)


def _header(store: Path) -> bytes:
    with suppress(FileNotFoundError), store.open("rb") as file:
        return file.read(100)
    return b""


def written_version(store: Path, log: Log) -> int:
    header = log.pages.get(1) or _header(store)
    return _number(header, 60, 4) if header.startswith(_MAGIC) else 0


def has_sound_header(store: Path) -> bool:
    """Without one, SQLite may delete the log, or take the store as one that must never be written."""
    header = _header(store)
    return header.startswith(_MAGIC) and header[18:20] in (b"\1\1", b"\2\2")


def readable_rows(store: Path) -> Iterator[list[Any]]:
    """Every row of every table that can still be decoded, page by page. A rowid replaces the first value."""
    logged = Log(store).pages
    if not store.exists():
        yield from _Pages(None, logged).rows(0)
        return
    with store.open("rb", buffering=0) as file:
        yield from _Pages(file, logged).rows(-(-store.stat().st_size // PAGE))


class _Pages:
    def __init__(self, file: BinaryIO | None, logged: dict[int, bytes]) -> None:
        self._file, self._logged = file, logged

    def _page(self, number: int) -> bytes:
        if number in self._logged or self._file is None:
            return self._logged.get(number, b"")
        with suppress(OSError):  # a bad sector
            self._file.seek((number - 1) * PAGE)
            return self._file.read(PAGE)
        return b""

    def rows(self, count: int) -> Iterator[list[Any]]:
        for number in sorted({*range(2, count + 1), *self._logged}):
            page = self._page(number)
            if not page or page[0] not in (_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH):
                continue
            pointers = 12 if page[0] == _INDEX_BRANCH else 8
            for cell in range(min(_number(page, 3, 2), PAGE // 8)):
                with suppress(IndexError, ValueError):
                    yield self._row(page, _number(page, pointers + 2 * cell, 2))

    def _row(self, page: bytes, at: int) -> list[Any]:
        size, at = _varint(page, at + 4 * (page[0] == _INDEX_BRANCH))
        if page[0] != _TABLE_LEAF:
            return _values(self._payload(page, at, size, (PAGE - 12) * 64 // 255 - 23))
        rowid, at = _varint(page, at)
        return [rowid, *_values(self._payload(page, at, size, PAGE - 35))[1:]]

    def _payload(self, page: bytes, at: int, size: int, most_here: int) -> bytes:
        if size <= most_here:
            return page[at : at + size]
        least_here = (PAGE - 12) * 32 // 255 - 23
        here = least_here + (size - least_here) % (PAGE - 4)
        here = here if here <= most_here else least_here
        payload, following = page[at : at + here], _number(page, at + here, 4)
        while len(payload) < size <= _LONGEST_ROW and len(overflow := self._page(following)) > 4:
            payload, following = payload + overflow[4:], _number(overflow, 0, 4)
        return payload[:size]


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    raise ValueError("no number in the store is this large")


def _values(record: bytes) -> list[Any]:
    start, at = _varint(record, 0)
    end_of_kinds = start
    values: list[Any] = []
    while at < end_of_kinds:
        kind, at = _varint(record, at)
        size = _INTEGER_SIZES.get(kind, max(0, (kind - 12) // 2))
        data, start = record[start : start + size], start + size
        if kind in _CONSTANTS:
            values.append(_CONSTANTS[kind])
        elif kind in _INTEGER_SIZES:
            values.append(int.from_bytes(data, signed=True))
        elif kind > 12 and kind % 2:
            values.append(data.decode())
        else:
            raise ValueError("the store holds neither floats nor blobs")
    if start != len(record):
        raise ValueError("the row is cut short")
    return values

"""A game as a row of the store or of a backup, and the checksums that show a changed digit."""

import json
import zlib
from functools import lru_cache
from typing import Any

import msgspec

from tableside.store.records import Mode, Number, Sheet, StoredGame
from tableside_engine.formats.views import format_header, parse_header

UNREADABLE = (ValueError, OverflowError, RecursionError, msgspec.MsgspecError)
SEALED = "started header clockwise deck layout rounds totals winner cut_off mode results earlier".split()
_AS_THEY_ARE = "id started clockwise deck layout cut_off mode earlier".split()
_header = lru_cache(maxsize=4096)(parse_header)  # the check at the start has read them already


class _GameRow(msgspec.Struct):
    id: Number
    started: str
    header: str
    clockwise: bool
    deck: str
    layout: str | None
    rounds: str
    totals: str
    winner: int | None
    cut_off: bool
    mode: Mode = "camera"
    results: str | None = None
    earlier: bool = False


def checksum(*values: object) -> int:
    """Of texts, whole numbers and nulls, as SQLite returns them."""
    return zlib.crc32(msgspec.json.encode(values))


def game_from(fields: dict[str, Any]) -> StoredGame:
    """Raises one of UNREADABLE."""
    row = msgspec.convert(fields, _GameRow, strict=False)
    header = _header(row.header)
    rounds = msgspec.json.decode(row.rounds, type=tuple[tuple[Number, ...], ...])
    totals = msgspec.json.decode(row.totals, type=tuple[Number, ...])
    results = msgspec.json.decode(row.results or "[]", type=tuple[str, ...])
    seats = len(header.players)
    if {*map(len, rounds), len(totals)} != {seats} or row.winner not in (None, *range(seats)):
        raise ValueError("the sheet does not fit the players")
    sheet = Sheet(rounds, totals, row.winner, results if len(results) == len(rounds) else ())
    shared = {name: getattr(row, name) for name in _AS_THEY_ARE}
    game = StoredGame(header=header, sheet=sheet, **shared)
    game.start  # noqa: B018 (it raises for what is no time)
    return game


def row_of(game: StoredGame) -> dict[str, Any]:
    sheet, values = game.sheet, {name: getattr(game, name) for name in _AS_THEY_ARE}
    row = {name: int(value) if isinstance(value, bool) else value for name, value in values.items()}
    row |= {name: json.dumps(getattr(sheet, name)) for name in ("rounds", "totals", "results")}
    return row | {"header": format_header(game.header), "winner": sheet.winner}

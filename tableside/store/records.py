"""What the store holds, and how it is read from rows that may be damaged."""

import json
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from tableside_engine.lines import Header
from tableside_engine.views_format import LONGEST_NAME, parse_header

Mode: TypeAlias = Literal["camera", "open_hands", "moves", "cards", "points"]
Level: TypeAlias = Literal["legal", "nudge", "line"]
Row: TypeAlias = Mapping[str, Any]

_TEXT_OR_NONE = (str, type(None))
GAME_COLUMNS: dict[str, Any] = {
    "id": int,
    "started": str,
    "header": str,
    "clockwise": int,
    "deck": str,
    "layout": _TEXT_OR_NONE,
    "rounds": str,
    "totals": str,
    "winner": (int, type(None)),
    "cut_off": int,
    "mode": str,
    "results": _TEXT_OR_NONE,
    "earlier": int,
}
SINCE_VERSION_2 = {"mode": "camera", "results": None, "earlier": 0}
LARGEST = 2**53
_STRICT_JSON = json.JSONDecoder(parse_constant=int)  # refuses NaN, as SQLite does


@dataclass(frozen=True)
class Sheet:
    rounds: tuple[tuple[int, ...], ...]
    totals: tuple[int, ...]
    winner: int | None = None
    results: tuple[str, ...] = ()  # how each round ended; version 1 kept none


@dataclass(frozen=True)
class StoredGame:
    id: int
    started: str
    header: Header
    clockwise: bool
    deck: str
    layout: str | None
    sheet: Sheet
    cut_off: bool  # the program ended while the game was open
    mode: Mode = "camera"


class StoredLine(NamedTuple):
    number: int
    text: str
    said: bool | None = None  # whether it led to an event; version 1 did not note that


@dataclass(frozen=True)
class Person:
    name: str
    level: Level = "line"
    beginner: bool = False


def name_key(name: str) -> str:
    """Zoë and ZOË are one person."""
    return unicodedata.normalize("NFC", name).strip().casefold()


def game_from(row: Row) -> StoredGame | None:
    """None for a row that cannot be read."""
    row = {**SINCE_VERSION_2, **row}
    try:
        if not all(_is_storable(row[column], kind) for column, kind in GAME_COLUMNS.items()):
            return None
        datetime.fromisoformat(row["started"]).astimezone()
        header, results = parse_header(row["header"]), tuple(json.loads(row["results"] or "[]"))
        rounds, totals = tuple(map(tuple, json.loads(row["rounds"]))), tuple(json.loads(row["totals"]))
    except (KeyError, TypeError, ValueError, OverflowError, RecursionError):
        return None
    seats = range(len(header.players))
    if not (
        all(len(each) == len(seats) and all(_is_storable(p, int) for p in each) for each in (*rounds, totals))
        and all(isinstance(result, str) for result in results)
        and row["winner"] in (None, *seats)
        and row["mode"] in get_args(Mode)
    ):
        return None
    return StoredGame(
        row["id"],
        row["started"],
        header,
        bool(row["clockwise"]),
        row["deck"],
        row["layout"],
        Sheet(rounds, totals, row["winner"], results if len(results) == len(rounds) else ()),
        bool(row["cut_off"]),
        row["mode"],
    )


def line_from(number: Any, text: Any, said: Any = None) -> StoredLine | None:
    try:
        sound = _is_storable(text, str) and isinstance(_STRICT_JSON.decode(text), dict)
    except (ValueError, RecursionError):
        return None
    if not (sound and _is_storable(number, int) and number > 1):
        return None
    return StoredLine(number, text, None if said is None else bool(said))


def person_from(name: Any, level: Any, beginner: Any) -> Person | None:
    sound = _is_storable(name, str) and 0 < len(name) <= LONGEST_NAME and level in get_args(Level)
    return Person(name, level, bool(beginner)) if sound else None


def _is_storable(value: object, kind: Any) -> bool:
    if isinstance(value, str) and not value.isascii() and value.encode(errors="replace").decode() != value:
        return False
    return isinstance(value, kind) and not (isinstance(value, int) and abs(value) > LARGEST)

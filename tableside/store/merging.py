"""Adds whole games from a backup to a store, without losing or doubling any."""

import sqlite3
from collections.abc import Container, Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from tableside.store.records import Row, StoredLine, game_from
from tableside.store.tables import game_rows, last_number, lines_of, put_game, put_lines


class WholeGame(NamedTuple):
    row: Row
    lines: list[StoredLine]


def whole_games(db: sqlite3.Connection, rows: Iterable[Row]) -> Iterator[WholeGame]:
    return (WholeGame(row, lines_of(db, row["id"])) for row in rows if game_from(row))


class Merger:
    """Two copies are one game if they started alike and no line differs. Otherwise both are kept."""

    def __init__(self, db: sqlite3.Connection, others: Container[int] = ()) -> None:
        """`others` are games of the store that are known to be none of those to come."""
        self._db = db
        rows = [row for row in game_rows(db) if game_from(row)]
        self._last_start = _start_of(rows[-1]) if rows else None
        self._unmatched: dict[tuple[str, str], list[Row]] = {}
        for row in (row for row in rows if row["id"] not in others):
            self._unmatched.setdefault((row["started"], row["header"]), []).append(row)

    def add(self, game: WholeGame) -> bool:
        """True if the store gained anything."""
        alike = self._unmatched.get((game.row["started"], game.row["header"]), [])
        same = next((row for row in alike if self._agrees(row["id"], game.lines)), None)
        if same is None:
            earlier = self._last_start is not None and _start_of(game.row) < self._last_start
            put_lines(self._db, put_game(self._db, {**game.row, "id": None, "earlier": earlier}), game.lines)
            return True
        alike.remove(same)
        if max((line.number for line in game.lines), default=1) > last_number(self._db, same["id"]):
            put_game(self._db, {**game.row, "id": same["id"], "earlier": same["earlier"]})
        return put_lines(self._db, same["id"], game.lines) > 0

    def _agrees(self, game: int, lines: list[StoredLine]) -> bool:
        here = {line.number: line.text for line in lines_of(self._db, game)}
        return all(here.get(line.number, line.text) == line.text for line in lines)


def _start_of(row: Row) -> datetime:
    return datetime.fromisoformat(row["started"]).astimezone()

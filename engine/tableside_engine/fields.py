"""Reads the values that views and corrections share."""

import math
from typing import Any

from tableside_engine.errors import BadInput, quoted, unknown
from tableside_engine.games.base import Game
from tableside_engine.lines import Place


def number(typed: object, what: str, most: float) -> float:
    try:
        value = float(str(typed))
    except ValueError:
        value = math.nan
    if not 0 <= value <= most:
        raise BadInput(f"{what} must be a number from 0 to {most:g}, not {quoted(typed)}.")
    return value


def whole_number(typed: object, what: str, most: int) -> int:
    value = number(typed, what, most)
    if not value.is_integer():
        raise BadInput(f"{what} must be whole, not {quoted(typed)}.")
    return int(value)


def place_named(typed: object, game: Game[Any]) -> Place:
    name = str(typed).strip().lower()
    if name not in game.places:
        raise unknown("pile", typed, game.places)
    return game.places[name]


def seat_named(typed: object, game: Game[Any]) -> int:
    seats = [f"p{seat + 1}" for seat in range(len(game.players))]
    name = str(typed).strip().casefold()
    for names in (seats, [player.casefold() for player in game.players]):
        if name in names:
            return names.index(name)
    raise unknown("seat", typed, seats)

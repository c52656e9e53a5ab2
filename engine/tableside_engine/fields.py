"""Reads the values that views, corrections and positions share."""

import json
import math
from typing import Any

from tableside_engine.errors import BadInput, quoted, unknown
from tableside_engine.games.base import Game
from tableside_engine.lines import Place

MOST_CARDS = 200  # in one place


def json_fields(text: str) -> dict[str, Any]:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise BadInput(f"This is not JSON ({error.msg.lower()}: column {error.colno}).") from None
    except (RecursionError, ValueError):
        raise BadInput("This JSON is nested too deeply or holds too long a number.") from None
    if not isinstance(data, dict):
        raise BadInput("A line must be a JSON object, in curly brackets.")
    return {key.strip().lower(): value for key, value in data.items() if value is not None}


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

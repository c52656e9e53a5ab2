"""Reads the values that views, corrections and positions share."""

import json
import math
from typing import Any

from tableside_engine.errors import BadInput, quoted, unknown
from tableside_engine.games.base import Game
from tableside_engine.lines import Place

MOST_CARDS = 200  # in one place
DEEPEST = 20  # brackets within brackets


def json_fields(text: str, what: str = "A line") -> dict[str, Any]:
    too_deep = f"This JSON is nested too deeply; the limit is {DEEPEST} brackets within each other."
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, " if "\n" in text.strip() else ""
        raise BadInput(f"This is not JSON ({_fault(error)}: {where}column {error.colno}).") from None
    except RecursionError:
        raise BadInput(too_deep) from None
    except ValueError:
        raise BadInput("This JSON holds too long a number.") from None
    if not isinstance(data, dict):
        raise BadInput(f"{what} must be a JSON object, in curly brackets.")
    if text.count("[") + text.count("{") > DEEPEST and _is_deeper(data, DEEPEST):
        raise BadInput(too_deep)
    return {field_name(key): value for key, value in data.items() if value is not None}


def _fault(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if rest.startswith(("#", "//", "/*", "```")):
        return "it takes no comments or fences"
    if rest.startswith(tuple("'\u2018\u2019\u201c\u201d\u201e")):
        return 'it needs straight double quotes, like "these"'
    if before.endswith(",") and rest.startswith(("}", "]")):
        return "a comma comes before a closing bracket"
    if not rest:
        return "it ends with a bracket still open" if before else "it is empty"
    return error.msg.lower().removesuffix(" at")


def _is_deeper(data: object, depth: int) -> bool:
    if not isinstance(data, dict | list):
        return False
    parts = data.values() if isinstance(data, dict) else data
    return depth == 0 or any(_is_deeper(part, depth - 1) for part in parts)


def field_name(typed: object) -> str:
    """So that "Draw count" and "draw-count" are draw_count."""
    return "_".join(str(typed).lower().replace("-", " ").split())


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

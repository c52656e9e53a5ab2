"""Where the seats and the stacks are, as shares of the picture's width and height."""

import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeAlias

from tableside_engine.errors import BadInput, quoted, unknown
from tableside_engine.fields import json_fields
from tableside_engine.lines import Place

VERSION = 1
Spot: TypeAlias = tuple[float, float]


@dataclass(frozen=True)
class Layout:
    seats: tuple[Spot, ...] = ()  # in the order of the players; none means that they are guessed
    piles: Mapping[str, Spot] = field(default_factory=dict)

    def as_json(self) -> str:
        return json.dumps({"version": VERSION, "seats": self.seats, "piles": dict(self.piles)})


def parse_layout(text: str, players: int, places: Collection[Place]) -> Layout:
    stacks = [place.name for place in places if place.judged and not place.spread]
    dealt = [place.name for place in places if place.dealt and not place.spread]
    try:
        data = json_fields(text, "A layout")
    except BadInput as error:
        raise BadInput(f"In the layout: {error}") from None
    if not data.keys() & {"seats", "piles"}:
        raise BadInput('A layout is a JSON object with "seats", "piles" or both.')
    if data.get("version", VERSION) not in (VERSION, str(VERSION)):
        raise BadInput(
            f"The layout has version {quoted(data['version'])}, and Tableside reads version {VERSION}."
        )
    seats, piles = data.get("seats") or [], data.get("piles") or {}
    if not isinstance(seats, list) or len(seats) not in (0, players):
        raise BadInput(f'The layout\'s "seats" must list {players} places, one for each player.')
    if not isinstance(piles, dict):
        raise BadInput('The layout\'s "piles" must map pile names to places.')
    piles = {name.strip().lower(): spot for name, spot in piles.items()}
    for name in piles.keys() - set(stacks):
        raise unknown("pile", name, stacks)
    if piles and not piles.keys() >= set(dealt):
        raise BadInput(f"The layout must place all of {', '.join(dealt)}, or none.")
    return Layout(tuple(map(_spot, seats)), {name: _spot(spot) for name, spot in piles.items()})


def _spot(typed: object) -> Spot:
    numbers = typed.replace(",", " ").split() if isinstance(typed, str) else typed
    with suppress(ValueError):
        x, y = (float(str(number)) for number in (numbers if isinstance(numbers, list) else []))
        if 0 <= x <= 1 and 0 <= y <= 1:
            return (x, y)
    raise BadInput(f"A place in a layout is [x, y], each from 0 to 1, not {quoted(typed)}.")

"""From a position of any game to its advice."""

from collections.abc import Mapping
from typing import TypeAlias

from tableside_engine.coach.advice import Advice
from tableside_engine.coach.gin import advisor as gin
from tableside_engine.coach.gin.position import GinPosition
from tableside_engine.coach.rummy import advisor as rummy
from tableside_engine.coach.rummy.position import RummyPosition
from tableside_engine.coach.skipbo import advisor as skipbo
from tableside_engine.coach.skipbo.position import SkipBoPosition
from tableside_engine.coach.typed import Fields
from tableside_engine.errors import BadInput
from tableside_engine.fields import json_fields
from tableside_engine.games import game_named

Position: TypeAlias = GinPosition | RummyPosition | SkipBoPosition
_KINDS: dict[str, type[Position]] = {"gin": GinPosition, "rummy": RummyPosition, "skipbo": SkipBoPosition}


def parse_position(text: str) -> Position:
    return position_of(json_fields(text))


def position_of(data: Mapping[str, object]) -> Position:
    if "game" not in data:
        raise BadInput('A position needs "game".')
    game = game_named(data["game"])
    return _KINDS[game.name].parse(Fields(data, game.deck))


def advise(position: Position) -> Advice:
    if isinstance(position, GinPosition):
        return gin.advise(position)
    return rummy.advise(position) if isinstance(position, RummyPosition) else skipbo.advise(position)

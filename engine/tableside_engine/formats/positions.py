"""Reads what the coach is asked, and writes its answers."""

from collections.abc import Mapping
from typing import Any

from tableside_engine.coach.advice import Advice, Coach
from tableside_engine.core.errors import BadInput
from tableside_engine.core.moves import Move
from tableside_engine.core.rounds import Round
from tableside_engine.formats import fields
from tableside_engine.formats.moves import move_fields
from tableside_engine.games import game_named

ASKER = fields.seat_name(0)


def read_position(data: Mapping[str, object]) -> tuple[Coach[Any, Any], Round]:
    """The asker has the first seat."""
    if "game" not in data:
        raise BadInput('A position needs "game".')
    game = game_named(data["game"])
    position = fields.read_strictly(game.coach.position_type, data, game.rules, "A position")
    game.rules.check_count(position.count_players())
    rules = game.rules.for_players([""] * position.count_players(), position.rules)
    return game.coach(rules), position.state(rules)


def _as_asked(pile: object) -> object:
    """Piles are named from the asker's side."""
    if not isinstance(pile, str) or "." not in pile:
        return pile
    owner, name = pile.split(".")
    return name if owner == ASKER else f"partner_{name}"


def _move_json(move: Move) -> dict[str, object]:
    data = move_fields(move.but(source=move.source or (move.target and "hand")))
    return {key: list(value) if isinstance(value, tuple) else _as_asked(value) for key, value in data.items()}


def advice_json(advice: Advice) -> dict[str, object]:
    moves, legal = (list(map(_move_json, moves)) for moves in (advice.moves, advice.legal))
    return {"moves": moves, "why": str(advice.why), "nudge": str(advice.nudge), "legal": legal}

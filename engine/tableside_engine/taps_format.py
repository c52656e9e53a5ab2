"""Reads and writes the lines with "do", which are moves and results that were tapped in (docs/formats.md)."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any, TypeVar

from tableside_engine.cards import FACE_DOWN
from tableside_engine.errors import BadInput, quoted, unknown
from tableside_engine.fields import MOST_CARDS, place_named, seat_named, whole_number
from tableside_engine.games.base import Game, Shown
from tableside_engine.house_rules import ANY_POINTS
from tableside_engine.lines import Act, Do, Ending, EnterPoints, ShowHands, Tapped

Value = TypeVar("Value")
SHOW, SCORE = "show", "score"


def _word(kind: str, typed: object, words: list[str] | type[StrEnum]) -> str:
    word = str(typed).strip().lower().replace(" ", "_").replace("-", "_")
    if word not in list(words):
        raise unknown(kind, typed, words)
    return word


def _cards(typed: object, game: Game[Any]) -> tuple[str, ...]:
    cards = list(map(game.deck.parse, typed)) if isinstance(typed, list) else game.deck.parse_all(str(typed))
    if FACE_DOWN in cards or len(cards) > MOST_CARDS:
        raise BadInput(f"A move names up to {MOST_CARDS} cards by their faces, not {quoted(typed)}.")
    return tuple(cards)


def _card(data: dict[str, Any], field: str, game: Game[Any]) -> str | None:
    return _cards([data[field]], game)[0] if field in data else None


def _groups(typed: object, game: Game[Any]) -> Shown:
    if isinstance(typed, str):
        typed = [group.replace(",", " ").split() for group in typed.split("|")]
    parts = typed if isinstance(typed, list) and any(isinstance(part, list) for part in typed) else [typed]
    return tuple(filter(None, (_cards(part, game) for part in parts)))


def _by_seat(
    data: dict[str, Any], field: str, game: Game[Any], parse: Callable[[object], Value], nothing: Value
) -> tuple[Value, ...]:
    if field not in data:
        return ()
    if not isinstance(data[field], dict):
        raise BadInput(f'"{field}" needs an entry for each seat, in curly brackets.')
    given = {seat_named(seat, game): parse(typed) for seat, typed in data[field].items()}
    return tuple(given.get(seat, nothing) for seat in range(len(game.players)))


def _shown(data: dict[str, Any], player: int | None, game: Game[Any]) -> ShowHands:
    if player is None:
        raise BadInput('Shown cards need the "player" who knocked or went out.')
    return ShowHands(
        player,
        Ending(_word("ending", data.get("how", Ending.OUT), Ending)),
        _by_seat(data, "hands", game, lambda typed: _groups(typed, game), ()),
        _cards(data.get("laid_off", []), game),
        _card(data, "upcard", game),
        _by_seat(data, "stocks", game, lambda typed: whole_number(typed, "A stock's count", MOST_CARDS), 0),
    )


def parse_tapped(data: dict[str, Any], game: Game[Any]) -> Tapped:
    do = _word("move", data["do"], [*Do, SHOW, SCORE])
    player = seat_named(data["player"], game) if "player" in data else None
    if do == SCORE:
        return EnterPoints(player, whole_number(data.get("points", 0), "Points", ANY_POINTS[-1]))
    if do == SHOW:
        return _shown(data, player, game)
    from_hand = str(data.get("from", "hand")).strip().lower() == "hand"
    on_a_meld = do in (Do.LAY_OFF, Do.SWAP_JOKER, Do.TAKE_BACK)
    return Act(
        Do(do),
        _cards(data.get("cards", []), game),
        None if from_hand else place_named(data["from"], game).name,
        place_named(data["to"], game).name if "to" in data and not on_a_meld else None,
        whole_number(data["to"], '"to"', MOST_CARDS) if "to" in data and on_a_meld else None,
        _word("end", data.get("end", "high"), ["high", "low"]) == "low",
        _card(data, "turned", game),
        player,
    )


def tapped_fields(line: Tapped) -> dict[str, object]:
    fields: dict[str, object]
    if isinstance(line, EnterPoints):
        fields = {"do": SCORE, "points": line.points or None}
    elif isinstance(line, ShowHands):
        fields = {"do": SHOW, "how": line.how, "upcard": line.upcard, "laid_off": line.laid_off or None}
        for name, values in (("hands", line.hands), ("stocks", line.stocks)):
            fields[name] = {f"p{seat + 1}": value for seat, value in enumerate(values)} or None
    else:
        fields = {"do": line.do, "cards": line.cards or None, "from": line.source}
        fields |= {"to": line.target or line.meld, "end": "low" if line.low else None, "turned": line.turned}
    fields["player"] = None if line.player is None else f"p{line.player + 1}"
    return {name: value for name, value in fields.items() if value is not None}

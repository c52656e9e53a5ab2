"""Reads and writes the lines with "set", by which players correct the referee (docs/formats.md)."""

from collections.abc import Callable
from typing import Any

from tableside_engine.errors import BadInput, unknown
from tableside_engine.fields import MOST_CARDS, place_named, seat_named, whole_number
from tableside_engine.games.base import Game
from tableside_engine.house_rules import ANY_POINTS, Option
from tableside_engine.lines import (
    Correction,
    EndRound,
    SetAway,
    SetBeginner,
    SetCard,
    SetCount,
    SetScore,
    SetTurn,
    hand_of,
)


def _needed(data: dict[str, Any], field: str) -> Any:
    if field not in data:
        raise BadInput(f'This correction needs "{field}".')
    return data[field]


def _score(data: dict[str, Any], game: Game[Any]) -> SetScore:
    if not isinstance(data.get("points"), dict) or "round" not in data:
        raise BadInput('A score needs a "round" number, and "points" for each seat that won any.')
    points = [0] * len(game.players)
    for seat, won in data["points"].items():
        points[seat_named(seat, game)] = whole_number(won, "Points", ANY_POINTS[-1])
    return SetScore(whole_number(data["round"], '"round"', ANY_POINTS[-1]), tuple(points))


def _card(data: dict[str, Any], game: Game[Any]) -> SetCard:
    place = place_named(_needed(data, "pile"), game)
    card, was = (game.deck.parse(data[key]) if data.get(key, "") != "" else None for key in ("card", "was"))
    if not place.spread:
        return SetCard(place.name, card, was)
    if card is None and was is None:
        raise BadInput('A card in a spread is mended with "card", "was" or both.')
    group = whole_number(data["group"], '"group"', MOST_CARDS) if "group" in data else None
    return SetCard(place.name, card, was, group)


def _count(data: dict[str, Any], game: Game[Any]) -> SetCount:
    pile = str(_needed(data, "pile")).strip().lower()
    piles = [*game.places, *map(hand_of, range(len(game.players)))]
    if pile not in piles:
        raise unknown("pile", data["pile"], piles)
    return SetCount(pile, whole_number(_needed(data, "count"), '"count"', MOST_CARDS))


def _player(data: dict[str, Any], game: Game[Any]) -> int:
    return seat_named(_needed(data, "player"), game)


def _is_on(data: dict[str, Any]) -> bool:
    return Option("yes", ("yes", "no")).parse('"on"', data.get("on", True)) == "yes"


_PARSERS: dict[str, Callable[[dict[str, Any], Game[Any]], Correction]] = {
    "score": _score,
    "card": _card,
    "count": _count,
    "turn": lambda data, game: SetTurn(_player(data, game)),
    "away": lambda data, game: SetAway(_player(data, game), _is_on(data)),
    "beginner": lambda data, game: SetBeginner(_player(data, game), _is_on(data)),
    "misdeal": lambda data, game: EndRound.MISDEAL,
    "stalemate": lambda data, game: EndRound.STALEMATE,
}


def parse_correction(data: dict[str, Any], game: Game[Any]) -> Correction:
    kind = str(data["set"]).strip().lower()
    if kind not in _PARSERS:
        raise unknown("correction", data["set"], _PARSERS)
    return _PARSERS[kind](data, game)


def correction_fields(correction: Correction) -> dict[str, object]:
    match correction:
        case SetScore(number, points):
            by_seat = {f"p{seat + 1}": won for seat, won in enumerate(points)}
            return {"set": "score", "round": number, "points": by_seat}
        case SetCard():
            return {"set": "card", **{k: v for k, v in vars(correction).items() if v is not None}}
        case SetCount(pile, count):
            return {"set": "count", "pile": pile, "count": count}
        case SetTurn(seat):
            return {"set": "turn", "player": f"p{seat + 1}"}
        case SetAway(seat, on):
            return {"set": "away", "player": f"p{seat + 1}", "on": on}
        case SetBeginner(seat, on):
            return {"set": "beginner", "player": f"p{seat + 1}", "on": on}
        case EndRound():
            return {"set": correction.value}

"""Reads and writes the JSON form of a game's lines (docs/formats.md)."""

import json
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

from tableside_engine.cards import JOKER
from tableside_engine.corrections_format import correction_fields, parse_correction
from tableside_engine.errors import BadInput, quoted, unknown
from tableside_engine.fields import MOST_CARDS, field_name, json_fields, number, place_named, seat_named
from tableside_engine.games import game_named
from tableside_engine.games.base import Game
from tableside_engine.house_rules import settle_rules
from tableside_engine.lines import (
    Groups,
    Header,
    Line,
    Place,
    Press,
    Reading,
    Reason,
    Tapped,
    View,
    Waiting,
    surely,
)
from tableside_engine.taps_format import parse_tapped, tapped_fields

VERSION = 1
LONGEST_NAME = 40


def make_header(game: object, players: object, rules: object) -> Header:
    kind = game_named(game)
    if isinstance(players, str):
        players = players.split(",")
    if not isinstance(players, Sequence) or not all(type(name) in (str, int) for name in players):
        raise BadInput('"players" must be a list of names.')
    names = tuple(unicodedata.normalize("NFC", str(name)).strip() for name in players)
    if len(names) not in kind.player_counts:
        counts = " to ".join(map(str, sorted({kind.player_counts[0], kind.player_counts[-1]})))
        raise BadInput(f"{kind.title} needs {counts} players, not {len(names)}.")
    for name in names:
        if not 0 < len(name) <= LONGEST_NAME or any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
            raise BadInput(
                f"A player's name needs 1 to {LONGEST_NAME} printable characters, not {quoted(name)}."
            )
        if [other.casefold() for other in names].count(name.casefold()) > 1:
            raise BadInput(f"Two players are called {quoted(name)}; give each a name of their own.")
    if not isinstance(rules, Mapping):
        raise BadInput('"rules" must map rule names to values.')
    return Header(kind.name, names, kind.settled(settle_rules(kind.options, rules), len(names)))


def parse_header(text: str) -> Header:
    data = json_fields(text)
    if "game" not in data or "players" not in data:
        raise BadInput('The first line must start a game, with "game" and "players".')
    if data.get("version", VERSION) not in (VERSION, str(VERSION)):
        raise BadInput(
            f"These views have version {quoted(data['version'])}, and Tableside reads version {VERSION}."
        )
    return make_header(data["game"], data["players"], data.get("rules", {}))


def format_header(header: Header) -> str:
    data = {"version": VERSION, "game": header.game, "players": header.players, "rules": dict(header.rules)}
    return json.dumps(data)


def parse_line(text: str, game: Game[Any]) -> Line:
    data = json_fields(text)
    if "press" in data:
        name = str(data["press"]).strip().lower()
        if name not in list(Press):
            raise unknown("press", data["press"], Press)
        if data.get("piles"):
            raise BadInput('A line holds "piles" or a "press", not both.')
        return Press(name)
    if "set" in data:
        return parse_correction(data, game)
    if "waiting" in data:
        return _waiting(data, game)
    if "game" in data:
        raise BadInput("A second game starts here, and a file holds one game.")
    if "do" in data and not data.keys() & {"piles", "moved"}:
        return parse_tapped(data, game)
    if not data.keys() & {"piles", "moved", "t"}:
        raise BadInput('A line needs "piles", "press", "set" or "do".')
    piles, moved = data.get("piles", {}), data.get("moved", [])
    moved = moved.replace(",", " ").split() if isinstance(moved, str) else moved
    if not isinstance(piles, dict) or not isinstance(moved, list):
        raise BadInput('"piles" must map pile names to cards, and "moved" must list pile names.')
    places = [(place_named(name, game), cards) for name, cards in piles.items()]
    return View(
        {place.name: _groups(cards, place, game) for place, cards in places},
        frozenset(place_named(name, game).name for name in moved),
        seat_named(data["by"], game) if "by" in data else None,
        _time(data),
        data.get("after_gap") is True,
    )


def _waiting(data: Mapping[str, Any], game: Game[Any]) -> Waiting:
    reason = field_name(data["waiting"])
    if reason not in list(Reason):
        raise unknown("reason", data["waiting"], Reason)
    if data.get("piles"):
        raise BadInput('A line holds "piles" or "waiting", not both.')
    pile = place_named(data["pile"], game).name if "pile" in data else None
    return Waiting(Reason(reason), pile, _time(data))


def _time(data: Mapping[str, Any]) -> float | None:
    return number(data["t"], '"t"', 1e12) if "t" in data else None


def _groups(typed: object, place: Place, game: Game[Any]) -> Groups:
    if place.spread and isinstance(typed, str):
        typed = [group.replace(",", " ").split() for group in typed.split("|")]
    if place.spread and isinstance(typed, list) and any(_is_group(part) for part in typed):
        groups = [_group(part, game) for part in typed]
    else:
        groups = [_group(typed, game)]
    if sum(map(len, groups)) > MOST_CARDS:
        raise BadInput(f"{place.name} holds more than {MOST_CARDS} cards.")
    return tuple(group for group in groups if group)


def _is_group(typed: object) -> bool:
    return isinstance(typed, list) or (isinstance(typed, str) and len(typed.replace(",", " ").split()) > 1)


def _group(typed: object, game: Game[Any]) -> tuple[Reading, ...]:
    if isinstance(typed, str):
        return tuple(map(surely, game.deck.parse_all(typed)))
    if isinstance(typed, list):
        return tuple(_reading(card, game) for card in typed)
    return (_reading(typed, game),)


def _reading(typed: object, game: Game[Any]) -> Reading:
    if not isinstance(typed, dict):
        return surely(game.deck.parse(typed))
    if len(typed) > 1 and JOKER not in game.deck.codes:  # a reader may doubt between a card and a joker
        typed = {code: p for code, p in typed.items() if code.upper() != JOKER}
    chances = {game.deck.parse(code): number(p, "A probability", 1) for code, p in typed.items()}
    if not any(chances.values()):
        raise BadInput("An unsure card needs at least one code with a probability above 0.")
    return tuple(sorted(((code, p) for code, p in chances.items() if p), key=lambda pair: -pair[1]))


def format_line(line: Line, game: Game[Any]) -> str:
    if isinstance(line, Press):
        return json.dumps({"press": line})
    if isinstance(line, Tapped):
        return json.dumps(tapped_fields(line))
    if isinstance(line, Waiting):
        return _without_blanks({"waiting": line.reason, "pile": line.pile, "t": line.t})
    if not isinstance(line, View):
        return json.dumps(correction_fields(line))
    piles: dict[str, object] = {}
    for name, groups in line.piles.items():
        cards = [[r[0][0] if r[0][1] == 1 and len(r) == 1 else dict(r) for r in group] for group in groups]
        piles[name] = cards[0] if cards and not game.places[name].spread else cards
    by = None if line.by is None else f"p{line.by + 1}"
    data = {"piles": piles, "moved": sorted(line.moved) or None, "by": by, "t": line.t}
    data["after_gap"] = line.after_gap or None
    return _without_blanks(data)


def _without_blanks(data: Mapping[str, object]) -> str:
    return json.dumps({key: value for key, value in data.items() if value is not None})

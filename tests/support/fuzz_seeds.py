"""Good files for the fuzzer to start from."""

import json
from pathlib import Path
from random import Random

from noisy import played, views_of
from tableside.store.settings_format import FIRST_TEXT
from tableside_engine.formats.lines import Press
from tableside_engine.formats.views import format_header, make_header

SAMPLES = Path(__file__).parents[1] / "samples"
SKIPBO_PLAYER = {"stock_top": "6", "stock_count": 12, "discards": [["9", "4"], ["W"], [], [12, 11, 10]]}
GIN_HAND = ["AS", "2S", "3S", "7H", "7D", "7C", "9C", "TC", "JC", "2H"]
GIN = {"game": "gin", "hand": GIN_HAND, "discards": ["4D", "8C"], "opponent_has": ["5H"], "draw_count": 29}
RUMMY = {"game": "rummy", "melds": [["8S", "8D", "8C"], ["3H", "JK", "5H"]], "discards": ["2H"]}
POSITIONS = [
    {"game": "skipbo", "hand": ["5", "6", "W"], "builds": [3, 0, 7, 11], "players": [SKIPBO_PLAYER] * 2},
    {"game": "skipbo", "hand": "1 2", "players": [SKIPBO_PLAYER] * 4, "rules": {"partners": "yes"}},
    GIN | {"phase": "draw"},
    GIN | {"phase": "offer", "upcard": "4D", "rules": {"knock_limit": "oklahoma"}},
    GIN | {"hand": [*GIN_HAND, "QC"], "phase": "discard", "taken": "QC"},
    RUMMY | {"hand": ["8H", "JK", "4C", "5C", "4H"], "hand_counts": [5, 7, 7, 7, 7], "taken": "4C"},
    RUMMY | {"hand": "6h 7♥ 10♠ JS QS", "opponent_has": ["KD"], "has_melded": False, "phase": "draw"},
]
TABLES = [
    ("gin", "Ann,Ben", {"target": 20}),
    ("rummy", "Ann,Ben,Cy", {}),
    ("skipbo", "Ann,Ben", {"stock_size": 5, "target": 500}),
]
AFTERTHOUGHTS = [
    {"set": "count", "pile": "draw", "count": 20},
    {"set": "stalemate"},
    {"set": "score", "round": 1, "points": {"p1": 14}},
    {"piles": {"draw": ["XX"]}, "after_gap": True, "t": 9.5},
    {"waiting": "covered", "pile": "draw", "t": 12.3},
    {"do": "score", "player": "p2", "points": 7},
    *({"press": press} for press in Press),
]
MENDED_MELD = [
    {"game": "rummy", "players": ["Ann", "Ben"]},
    {"piles": {"draw": ["XX"], "discard": ["2C"]}, "moved": ["draw", "discard"]},
    {"piles": {"melds": [["3H", "4H", "5H"]], "discard": ["9C"]}, "moved": ["draw", "melds", "discard"]},
    {"set": "card", "pile": "melds", "group": 0, "was": "5H", "card": "2H"},
]


def _samples(pattern: str) -> list[str]:
    return [path.read_text(encoding="utf-8") for path in sorted(SAMPLES.glob(pattern))]


def _games() -> list[str]:
    games = []
    for table in TABLES:
        header = make_header(*table)
        views = [json.dumps(view) for view in views_of(played(1, 1, 45, header), Random(1), header)]
        ending = [json.dumps(line) for line in AFTERTHOUGHTS]
        games += ["\n".join([format_header(header), *lines]) for lines in (views, views[:4] + ending)]
    return games


def seeds(target: str) -> list[str]:
    if target == "views":
        return [*_samples("views-*.jsonl"), *_games(), "\n".join(map(json.dumps, MENDED_MELD))]
    if target == "positions":
        return [json.dumps(position) for position in POSITIONS]
    if target == "layout":
        return [
            *_samples("layout-*.json"),
            '{"piles": {"draw": "0 1", "p1.stock": [1, 1], "p2.stock": [0, 0]}}',
        ]
    return [*_samples("settings-*.toml"), FIRST_TEXT, "Mute = Yes\npins = {ok = 'GPIO5'}", "pins.no = off"]

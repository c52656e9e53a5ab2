"""Benchmark of the referee alone."""

import statistics
import time
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from tableside.diagnostics.bench.setting import Figure
from tableside.store.text_input import numbered_lines
from tableside_engine.core.errors import BadInput
from tableside_engine.core.house_rules import Header
from tableside_engine.formats.lines import Groups, Line, View, surely
from tableside_engine.formats.views import make_header, parse_header, parse_line
from tableside_engine.games import GAMES, play_rounds, rules_for
from tableside_engine.referee.referee import Referee

LONG_GAME = 5000  # views


def self_played(header: Header, rounds: int) -> Iterator[View]:
    showing_all = {name for name, place in rules_for(header).places.items() if place.spread or place.fanned}
    for played in islice(play_rounds(header, Random(0)), rounds):
        for reach in played.reaches:
            piles: dict[str, Groups] = {
                name: tuple(tuple(map(surely, g if name in showing_all else g[-1:])) for g in groups)
                for name, groups in reach.places.items()
            }
            yield View(piles, frozenset(piles), reach.seat)


def _times(header: Header, lines: Sequence[Line]) -> list[float]:
    referee, times = Referee(header), []
    for line in lines:
        start = time.perf_counter()
        referee.feed(line)
        times.append(1000 * (time.perf_counter() - start))
    return times


def long_games() -> Iterator[Figure]:
    for game, parts in GAMES.items():
        header = make_header(game, list("ABCD")[: parts.rules.player_counts[-1]], {"target": 100_000})
        times = _times(header, list(islice(self_played(header, LONG_GAME), LONG_GAME)))
        first, last = (statistics.median(t) for t in (times[: len(times) // 10], times[-len(times) // 10 :]))
        note = f"median of {len(times)}; worst {max(times):.0f}; first tenth {first:.2f}, last {last:.2f}"
        yield Figure(
            f"referee_{game}", f"a view of {rules_for(header).title}", statistics.median(times), note=note
        )


def recorded_games(files: Sequence[str]) -> Figure:
    times = []
    for file in files:
        texts = [text for _, text in numbered_lines(file)]
        if len(texts) < 2:
            raise BadInput(f"{file} holds no view.")
        game = rules_for(parse_header(texts[0]))
        times += _times(game.header, [parse_line(text, game) for text in texts[1:]])
    note = f"median of {len(times)}; worst {max(times):.0f}"
    return Figure("referee_recorded", "a view of the recorded games", statistics.median(times), note=note)

"""Benchmarks of a large store: listing its games, and resuming a long one."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random

from tableside.cli.output import progress
from tableside.diagnostics.bench.referee import self_played
from tableside.diagnostics.bench.setting import Figure
from tableside.session.match import LINES_A_SNAPSHOT, Match
from tableside.store import Store, StoredGame, StoredLine
from tableside_engine.core.house_rules import Header
from tableside_engine.formats.views import make_header
from tableside_engine.games import GAMES

NAMES = "Ann Ben Cy Di Eve Flo Gus Hal Ida Jo".split()
USUAL_LINES, RUNS = 500, 5
_RESUME = """from tableside.session.match import Match
from tableside.store import Store
Match.resumed(store := Store(), next(game for game in store.latest_games() if game.id == {}))
store.close()"""


def endless(game: str, players: list[str]) -> Header:
    return make_header(game, players, {"target": 100_000})


def _played(store: Store | None, header: Header, lines: int) -> Match:
    match = Match(header)
    if store:
        match.journal_in(store)
    for view in progress(islice(self_played(header, lines), lines), "line", header.game):
        match.step(view)
    return match


def _usual_games(count: int) -> Iterator[tuple[StoredGame, list[StoredLine]]]:
    """One of each kind is played, and then stored again and again under other names."""
    rng = Random(0)
    headers = [endless(name, NAMES[: kind.rules.player_counts[0]]) for name, kind in GAMES.items()]
    matches = [_played(None, header, USUAL_LINES) for header in headers]
    for _ in range(count):
        game = (match := rng.choice(matches)).as_stored
        players = tuple(rng.sample(NAMES, len(game.header.players)))
        yield replace(game, header=game.header.but(players=players)), match.lines


def _seconds(home: str, *arguments: str) -> float:
    """Of a new process, from its start to its end."""
    environment, times = {**os.environ, "TABLESIDE_HOME": home}, []
    for _ in range(RUNS):
        start = time.perf_counter()
        subprocess.run([sys.executable, *arguments], env=environment, stdout=subprocess.DEVNULL, check=True)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def figures(quick: bool) -> Iterator[Figure]:
    games, lines = (100, 400) if quick else (2000, 6000)
    lines -= lines % LINES_A_SNAPSHOT + 1  # cut off at the worst moment, just before a snapshot
    with tempfile.TemporaryDirectory() as home:
        with closing(Store(Path(home))) as store:
            store.merge(_usual_games(games), [])
        note = f"median of {RUNS}, with start-up; a store of {store.path.stat().st_size / 1e6:.0f} MB"
        seconds = _seconds(home, "-m", "tableside", "history")
        yield Figure("history", f"listing {games:,} games of {USUAL_LINES} lines", seconds, "s", note=note)
        with closing(Store(Path(home))) as store:
            for name, kind in GAMES.items():
                _played(store, endless(name, NAMES[: kind.rules.player_counts[-1]]), lines)
        for number, (name, kind) in enumerate(GAMES.items(), games + 1):
            work, seconds = (
                f"resuming {lines:,} lines of {kind.rules.title}",
                _seconds(home, "-c", _RESUME.format(number)),
            )
            yield Figure(f"resume_{name}", work, seconds, "s", note=note)

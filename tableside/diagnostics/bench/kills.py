"""Kills a game at random moments, and looks for every line that it had acknowledged."""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from tableside.cli.output import progress
from tableside.diagnostics.bench.referee import self_played
from tableside.diagnostics.bench.setting import Figure
from tableside.diagnostics.bench.store import NAMES, endless
from tableside.store import Store, StoreTrouble
from tableside_engine.formats.views import format_header, format_line
from tableside_engine.games import GAMES, rules_for

LINES_A_GAME, KILLS_A_STORE = 300, 20
MOST_LINES, LONGEST_WAIT = 80, 0.03  # counting lines keeps a slow machine from killing only openings


def _write_games(folder: Path) -> list[Path]:
    for name, kind in GAMES.items():
        game = rules_for(header := endless(name, NAMES[: kind.rules.player_counts[0]]))
        lines = (format_line(view, game) for view in islice(self_played(header, LINES_A_GAME), LINES_A_GAME))
        (folder / name).write_text("\n".join([format_header(header), *lines]))
    return [folder / name for name in GAMES]


def _killed(home: Path, games: list[Path], rng: Random, in_opening: bool) -> list[Any]:
    """Returns what the process had acknowledged."""
    command = [sys.executable, "-m", "tableside.diagnostics.bench.victim", str(home), *map(str, games)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        try:
            process.stdout.readline()
            lines = 0 if in_opening else rng.randint(1, MOST_LINES)
            said = b"".join(process.stdout.readline() for _ in range(lines))
            time.sleep(rng.uniform(0, LONGEST_WAIT))
            if process.poll() is not None:
                raise StoreTrouble("The game ended by itself, before it could be killed.")
        finally:
            process.kill()
        said += process.stdout.read()
    return [json.loads(line) for line in said.split(b"\n")[:-1]]


def shortfall(home: Path, acknowledged: list[Any]) -> int:
    """How many of those lines the store lacks. One that has to be repaired counts as lacking them all."""
    with closing(Store(home)) as store:
        sheets = {game.id: game.sheet.rounds for game in store.games()}
        kept = {(game, line.number, line.text) for game in sheets for line in store.numbered_lines(game)}
        if store.notice:
            return max(1, len(acknowledged))
    return sum(
        (game, number, text) not in kept or len(sheets[game]) < len(rounds)
        for game, number, text, rounds in acknowledged
    )


def kills(times: int) -> Iterator[Figure]:
    rng, failures, lines = Random(0), 0, 0
    acknowledged: list[Any] = []
    with tempfile.TemporaryDirectory() as scratch:
        games = _write_games(Path(scratch))
        for kill in progress(range(times), "kill"):
            home, copy = Path(scratch, f"home-{kill // KILLS_A_STORE}"), Path(scratch, "copy")
            acknowledged = acknowledged if home.exists() else []
            home.mkdir(exist_ok=True)
            new = _killed(home, games, rng, in_opening=kill % 4 == 0)
            acknowledged, lines = acknowledged + new, lines + len(new)
            shutil.copytree(home, copy)  # the next process must meet the files as the kill left them
            try:
                failures += shortfall(copy, acknowledged) > 0
            except StoreTrouble:
                failures += 1
            shutil.rmtree(copy)
    note = f"of {times}; {lines} lines acknowledged"
    yield Figure("kills", "kills that lost a line or hurt the store", failures, "kills", note=note)

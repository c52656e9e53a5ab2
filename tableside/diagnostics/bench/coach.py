"""Benchmarks of the coach: how well it plays, and how long a hint takes."""

import statistics
import time
from collections.abc import Iterator, Sequence

from tqdm import tqdm

from tableside.cli.output import complain
from tableside.diagnostics.bench.setting import Figure
from tableside_engine.core.moves import Move
from tableside_engine.core.rounds import Round
from tableside_engine.games import GAMES
from tableside_engine.games.game import Game


def _duel(game: Game, share: float) -> Iterator[Figure]:
    """Each deal is played twice, with the seats swapped."""
    rules, times = game.rules.for_players(("A", "B"), game.self_play.duel_rules), []
    table, coach = game.self_play(rules), game.coach(rules)

    def timed(state: Round) -> Sequence[Move]:
        start = time.perf_counter()
        advice = coach.advise(state)
        times.append(1000 * (time.perf_counter() - start))
        return advice.moves

    seeds = tqdm(
        range(max(2, round(table.duel_deals * share))), rules.name, unit="deal", disable=None, leave=False
    )
    pairs = [(table.duel(seed, 0, timed) + table.duel(seed, 1, timed)) / 2 for seed in seeds]
    mean, margin = statistics.mean(pairs), 1.96 * statistics.stdev(pairs) / len(pairs) ** 0.5
    note = f"95% interval {mean - margin:.1f} to {mean + margin:.1f}; {len(pairs)} deals from both seats"
    yield Figure(
        f"coach_{rules.name}",
        f"{rules.title} against {table.duel_opponent}",
        mean,
        table.duel_unit,
        note=note,
    )
    note = f"median of {len(times)}; worst {max(times):.0f}"
    yield Figure(f"hint_{rules.name}", "a hint in those games", statistics.median(times), note=note)


def duels(quick: bool) -> Iterator[Figure]:
    for game in GAMES.values():
        try:
            yield from _duel(game, 0.02 if quick else 1)
        except ModuleNotFoundError:
            complain(f"{game.rules.title}'s opponent is missing; install Tableside's extra named bench.")

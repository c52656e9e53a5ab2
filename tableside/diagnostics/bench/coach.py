"""Benchmarks of the coach: how well it plays, and how long a hint takes."""

import statistics
import time
from collections.abc import Callable, Iterator
from importlib.util import find_spec

from tqdm import tqdm

from tableside.cli.output import complain
from tableside.diagnostics.bench.duels import gin, rummy, skipbo
from tableside.diagnostics.bench.setting import Figure
from tableside_engine.coach.advice import Advice
from tableside_engine.coach.positions import Position, advise

# Each with its deals, which are played from both seats, and what it measures
DUELS: dict[str, tuple[Callable[..., float], int, str, str, int]] = {
    "gin": (gin.play, 2000, "Gin against SimpleGinRummyBot", "points a hand", 1),
    "skipbo": (skipbo.play, 250, "Skip-Bo against a greedy player", "% won", 100),
    "rummy": (rummy.play, 250, "Rummy against a greedy player", "% won", 100),
}


def _duel(game: str, share: float) -> Iterator[Figure]:
    play, deals, work, unit, factor = DUELS[game]
    times = []

    def timed(position: Position) -> Advice:
        start = time.perf_counter()
        advice = advise(position)
        times.append(1000 * (time.perf_counter() - start))
        return advice

    seeds = tqdm(range(max(2, round(deals * share))), desc=game, unit="deal", disable=None, leave=False)
    pairs = [factor * (play(seed, 0, timed) + play(seed, 1, timed)) / 2 for seed in seeds]
    mean, margin = statistics.mean(pairs), 1.96 * statistics.stdev(pairs) / len(pairs) ** 0.5
    note = f"95% interval {mean - margin:.1f} to {mean + margin:.1f}; {len(pairs)} deals from both seats"
    yield Figure(f"coach_{game}", work, mean, unit, note=note)
    note = f"median of {len(times)}; worst {max(times):.0f}"
    yield Figure(f"hint_{game}", "a hint in those games", statistics.median(times), note=note)


def duels(quick: bool) -> Iterator[Figure]:
    for game in DUELS:
        if game == "gin" and not find_spec("pyspiel"):
            complain("Gin Rummy's opponent is missing; install Tableside's extra named bench.")
        else:
            yield from _duel(game, 0.02 if quick else 1)

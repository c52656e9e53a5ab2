"""Follows lived-in films from their pixels, and from observations that were saved of them.

`python -m tableside.diagnostics.bench.films FILE [GAME]` saves the observations that the tests replay.
"""

import json
import lzma
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from tableside.camera.pipeline import Pipeline
from tableside.diagnostics.bench.setting import Figure, refereed
from tableside.session.match import Match
from tableside_engine.core.events import Event
from tableside_engine.core.house_rules import Header
from tableside_engine.formats.lines import SetCount
from tableside_engine.formats.views import format_header, parse_header
from tableside_engine.games import GAMES
from tableside_hardware.video import Video, VideoFile
from tableside_models.film import LivedFilm, lived_film, seeds_of
from tableside_vision.observing.observation import Observation
from tableside_vision.observing.saved import Row, as_rows, from_rows

FIRST_SEED = 3000  # lower seeds are for tuning
FILMS = 20  # of each game


class Observed(NamedTuple):
    seed: int
    header: str
    points: Sequence[int]
    size: Sequence[int]
    rows: Sequence[Row]
    counts: Mapping[str, int]  # which the players enter when a joined game asks for them


class Verdict(NamedTuple):
    game: str
    seed: int
    is_exact: bool
    fouls: int
    questions: int

    @property
    def is_wrong_unasked(self) -> bool:
        return not (self.is_exact or self.questions)


def write_video(film: LivedFilm, path: Path) -> None:
    with closing(VideoFile(path)) as file:
        for picture in film.frames():
            file.add(picture)


class _Players:
    """They press nothing, and answer no question."""

    def __init__(self, header: Header, counts: Mapping[str, int]) -> None:
        self._game, self._match, self._counts = header.game, Match(header), dict(counts)
        self.pipeline = Pipeline(self._match)
        self._events: list[Event] = []

    def follow(self, observation: Observation) -> None:
        self._events += refereed(self.pipeline.follow(observation), self.pipeline, self._match)
        while self._counts and any(event.kind == "note" for event in self._events):
            self._events += self._match.step(SetCount(*self._counts.popitem()))

    def verdict(self, seed: int, points: Sequence[int]) -> Verdict:
        kinds = [event.kind for event in (*self._events, *self._match.finish())]
        is_exact = list(self._match.sheet.totals) == list(points)
        return Verdict(self._game, seed, is_exact, kinds.count("foul"), kinds.count("question"))


def from_pixels(seed: int, game: str) -> tuple[Verdict, Observed]:
    film, observations = lived_film(seed, game=game), []
    players = _Players(film.header, film.unseen_counts)
    with tempfile.TemporaryDirectory() as scratch:
        write_video(film, video := Path(scratch, "film.mp4"))
        for frame in Video(video).frames():
            observations.append(players.pipeline.observe(frame))
            players.follow(observations[-1])
    header, rows = format_header(film.header), list(as_rows(observations))
    observed = Observed(seed, header, film.points, film.size, rows, film.unseen_counts)
    return players.verdict(seed, film.points), observed


def from_observations(observed: Observed) -> Verdict:
    players = _Players(parse_header(observed.header), observed.counts)
    players.pipeline.begin(*observed.size)
    for observation in from_rows(observed.rows):
        players.follow(observation)
    return players.verdict(observed.seed, observed.points)


def chosen(first_seed: int, games: Iterable[str]) -> list[tuple[int, str]]:
    """Each film's seed and game."""
    return sorted((seed, game) for game in games for seed in islice(seeds_of(game, first_seed), FILMS))


def _followed(some: Sequence[tuple[int, str]]) -> list[tuple[Verdict, Observed]]:
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        followed = pool.map(from_pixels, *zip(*some, strict=True))
        return list(tqdm(followed, "films", len(some), leave=False, disable=None))


def _figures(verdicts: Sequence[Verdict]) -> Iterator[Figure]:
    def count(key: str, work: str, has: Callable[[Verdict], object]) -> Figure:
        found = [f"{verdict.game} {verdict.seed}" for verdict in verdicts if has(verdict)]
        return Figure(key, work, len(found), f"of {len(verdicts)}", note=", ".join(found))

    yield count("films_wrong", "films whose score is not exact", lambda v: not v.is_exact)
    yield count("films_foul", "films with a false foul", lambda v: v.fouls)
    yield count("films_unasked", "films with a wrong score and no question", lambda v: v.is_wrong_unasked)
    yield count("films_asked", "films with a question", lambda v: v.questions)


def films(some: Sequence[tuple[int, str]]) -> Iterator[Figure]:
    return _figures([verdict for verdict, _ in _followed(some)])


def save(observed: Iterable[Observed], path: Path) -> None:
    with lzma.open(path, "wt") as file:
        file.writelines(json.dumps(each, separators=(",", ":")) + "\n" for each in observed)


def load(path: Path) -> Iterator[Observed]:
    with lzma.open(path, "rt") as file:
        yield from (Observed(*json.loads(line)) for line in file)


if __name__ == "__main__":
    followed = _followed(chosen(FIRST_SEED, sys.argv[2:] or GAMES))
    save((observed for _, observed in followed), Path(sys.argv[1]))
    for figure in _figures([verdict for verdict, _ in followed]):
        print(f"{figure.work}: {figure.value} {figure.unit} {figure.note}")

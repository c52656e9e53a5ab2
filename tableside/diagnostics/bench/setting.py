"""The game that the benchmarks follow, and the form of their results."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from tableside.camera.pipeline import Pipeline
from tableside.demo.filmed import Filmed
from tableside.session.match import Match
from tableside_engine.events import Event
from tableside_engine.lines import View, Waiting
from tableside_engine.views_format import make_header
from tableside_hardware.video import SavedAsItPlays

SIZE = (2304, 1296)
HEADER = make_header("gin", ["South", "North"], {"target": 100_000})


@dataclass(frozen=True)
class Figure:
    key: str
    work: str
    value: float
    unit: str = "ms"
    against_baseline: bool = False
    note: str = ""


def refereed(lines: Iterable[View | Waiting], pipeline: Pipeline, match: Match) -> list[Event]:
    events = []
    for line in lines:
        events += match.step(line)
        pipeline.expect(match.referee.expectation)
    return events


def film_game(path: Path) -> list[float]:
    """Writes two hands as a video. Returns the times at which the cards come to rest."""
    game = Filmed(HEADER, seed=0, size=SIZE, hands=2)
    for _ in SavedAsItPlays(game, path).frames():
        pass
    return game.rests

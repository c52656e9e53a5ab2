"""Asks for another look at whatever is in view and not understood."""

from collections.abc import Hashable, Iterator

from tableside_vision.naming.round import Round
from tableside_vision.observing.observation import Shows
from tableside_vision.shapes import Box, Outline
from tableside_vision.tracking.things import State
from tableside_vision.tracking.tracker import Table
from tableside_vision.tuning import TUNING


class Doubts:
    def __init__(self) -> None:
        self._times: dict[Hashable, tuple[float, float]] = {}  # since when, and when the next look is due

    def due(self, table: Table, round_: Round | None) -> Iterator[Box]:
        spots: dict[Hashable, Outline] = {
            thing.number: thing.outline
            for thing in table.things
            if thing.state in (State.MISSED, State.COVERED)
        }
        if round_:
            spots |= {stack.place.name: stack.spot for stack in round_.stacks if stack.shows is None}
        t, times = table.t, {}
        for key, spot in spots.items():
            if table.surface.share(Shows.COVER, spot) <= TUNING.covered:
                since, due = self._times.get(key, (t, t + TUNING.first_doubt))
                if due <= t:
                    due = t + max(t - since, 2 * TUNING.first_doubt)
                    yield spot.box(0.72)
                times[key] = since, due
        self._times = times

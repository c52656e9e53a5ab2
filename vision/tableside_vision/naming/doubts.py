"""Asks for another look at whatever is in view and not understood."""

from collections.abc import Collection, Hashable, Iterator

from tableside_vision.naming.round import Round
from tableside_vision.observing.observation import Shows
from tableside_vision.shapes import Box, Outline
from tableside_vision.tracking.things import State
from tableside_vision.tracking.tracker import Table
from tableside_vision.tuning import TUNING


class Doubts:
    def __init__(self) -> None:
        self._times: dict[Hashable, tuple[float, float]] = {}  # since when, and when the next look is due

    def due(self, table: Table, round_: Round | None, awaited: Collection[str]) -> list[Box]:
        t, times, wanted = table.t, {}, []
        for key, boxes in _doubts(table, round_, awaited):
            since, due = self._times.get(key, (t, t + TUNING.first_doubt))
            if due <= t:
                due = t + max(t - since, 2 * TUNING.first_doubt)
                wanted += boxes
            times[key] = since, due
        self._times = times
        return wanted


def _doubts(
    table: Table, round_: Round | None, awaited: Collection[str]
) -> Iterator[tuple[Hashable, list[Box]]]:
    lost = (thing for thing in table.things if thing.state in (State.MISSED, State.COVERED))
    spots: dict[Hashable, Outline] = {thing.number: thing.outline for thing in lost}
    if round_:
        spots |= {stack.place.name: stack.spot for stack in round_.stacks if stack.shows is None}
        if (
            awaited and table.t - round_.changed_at > TUNING.second_thought
        ):  # one of them may have been missed
            yield round_.changed_at, [box for name in sorted(awaited) for box in round_.boxes_of(name)]
    for key, spot in spots.items():
        if table.surface.share(Shows.COVER, spot) <= TUNING.covered:
            yield key, [spot.box(0.72)]

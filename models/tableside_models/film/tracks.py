"""Things that move or change, frame by frame."""

import sys
from bisect import bisect_right, insort
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from tableside_models.film.bodies import Grip
from tableside_models.render.table_set import Lying
from tableside_vision.arrays import Point

State = TypeVar("State")


class Timeline(Generic[State]):
    def __init__(self, first: State) -> None:
        self._changes = [(-sys.maxsize, first)]

    def set(self, frame: int, state: State) -> None:
        insort(self._changes, (frame, state), key=lambda change: change[0])

    def last_change(self, frame: int) -> tuple[int, State]:
        return self._changes[bisect_right(self._changes, frame, key=lambda change: change[0]) - 1]

    def at(self, frame: int) -> State:
        return self.last_change(frame)[1]

    @property
    def final(self) -> State:
        return self._changes[-1][1]


class Fan(NamedTuple):
    cards: tuple[str, ...]
    size: float  # of the cards on the table
    tremor: float = 0  # in card heights, on top of the arm's own


class Bearing(NamedTuple):
    """How a hand is held, and what is in it."""

    grip: Grip = Grip.FLAT
    load: tuple[Lying, ...] = ()  # from the fingertips
    lifted: bool = True
    fan: Fan | None = None


EMPTY_HANDED = Bearing()


class _Leg(NamedTuple):
    end: int
    point: Point
    bearing: Bearing


@dataclass
class Track:
    """The way of a hand or a head, which starts at home."""

    home: Point
    _legs: list[_Leg] = field(default_factory=list)

    @property
    def free(self) -> int:
        """The frame in which the last leg ends."""
        return self._legs[-1].end if self._legs else -1

    @property
    def point(self) -> Point:
        return self._legs[-1].point if self._legs else self.home

    def wait_until(self, frame: int) -> None:
        self._legs.append(_Leg(max(frame, self.free), self.point, EMPTY_HANDED))

    def go(self, point: Point, frames: int, bearing: Bearing = EMPTY_HANDED) -> int:
        """Returns the frame of arrival, in which the hand has let go of its load."""
        self._legs.append(_Leg(self.free + frames, point, bearing))
        return self.free

    def at(self, frame: float) -> tuple[Point, Bearing]:
        number = bisect_right(self._legs, frame, key=lambda leg: leg.end)
        if not 0 < number < len(self._legs):
            return self.point if number else self.home, EMPTY_HANDED
        last, leg = self._legs[number - 1 : number + 1]
        share = (frame - last.end) / (leg.end - last.end)
        return last.point + (leg.point - last.point) * share**2 * (3 - 2 * share), leg.bearing

"""Things that read as cards and are no part of the game: a box, a spare joker, a finished pile."""

from collections.abc import Iterable

from tableside_vision.arrays import Point, length
from tableside_vision.observing.observation import Seen
from tableside_vision.tracking.things import Thing
from tableside_vision.tuning import TUNING


class Clutter:
    """Known by place and face, since such things are often lost and found again."""

    def __init__(self) -> None:
        self._known: list[tuple[str | None, Point]] = []

    def add(self, things: Iterable[Thing]) -> None:
        self._known += [(thing.code, thing.centre) for thing in things if not self.has(thing.card)]

    def has(self, card: Seen) -> bool:
        return any(
            length(card.outline.centre - centre) / card.outline.height
            < (TUNING.nudge if code == card.code else 2 * TUNING.same_spot)
            for code, centre in self._known
        )

    def shift(self, by: Point) -> None:
        self._known = [(code, centre + by) for code, centre in self._known]

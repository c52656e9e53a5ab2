"""Things that read as cards and are no part of the game: a box, a spare joker, a finished pile."""

from collections.abc import Iterable

from tableside_vision.arrays import length
from tableside_vision.observing.observation import Seen, Shows
from tableside_vision.reading import SURE
from tableside_vision.tracking.things import Thing
from tableside_vision.tracking.tracker import Table
from tableside_vision.tuning import TUNING


class Clutter:
    """Known by place and face, since such things are often lost and found again."""

    def __init__(self) -> None:
        self._known: list[Seen] = []

    def add(self, things: Iterable[Thing]) -> None:
        self._known += [thing.card for thing in things if not self.has(thing.card)]

    def has(self, card: Seen) -> bool:
        return any(_may_be(known, card) for known in self._known)

    def follow(self, table: Table) -> None:
        """It moves with the camera, and is forgotten once it has been taken away."""
        if table.shift is not None:
            self._known = [card.shifted(table.shift) for card in self._known]
        if table.looked_at:
            self._known = [c for c in self._known if table.surface.share(Shows.BARE, c.outline) < TUNING.bare]


def _may_be(known: Seen, card: Seen) -> bool:
    apart = length(card.outline.centre - known.outline.centre) / card.outline.height
    if known.code == card.code:
        return apart < TUNING.nudge
    return apart < 2 * TUNING.same_spot and min(known.p, card.p) < SURE

"""What lies on the whole table, kept up to date one region at a time."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from tableside_vision.arrays import Picture, Point, length
from tableside_vision.finder import BEST_SPAN, Whole, distinct_wholes
from tableside_vision.indices import Index, distinct_indices
from tableside_vision.joining import USUAL_HEIGHT
from tableside_vision.reading import SURE, CardReader, Sight
from tableside_vision.shapes import Box

SECOND_LOOK_ZOOM = 1.25  # another scale, so that a second look can disagree with the first
SHORTEST_CARD, TALLEST_CARD = 100, 165  # in the finder's pixels


class Survey:
    def __init__(self, reader: CardReader) -> None:
        self._reader = reader
        self._indices: list[Index] = []
        self._wholes: list[Whole] = []
        self.scale: float | None = None
        self.card_height: float | None = None
        self.sight = Sight()

    def seek_scale(self, picture: Picture, box: Box) -> bool:
        """True when the cards there are of a size that the table has not been read at."""
        scale = self._reader.find_scale(picture, box)
        if scale is None or (self.scale and 0.6 < scale / self.scale < 1.5):
            return False
        self.scale, self.card_height = scale, USUAL_HEIGHT * BEST_SPAN / scale
        return True

    def shift(self, by: Point) -> None:
        self._indices = [replace(index, keypoints=index.keypoints + by) for index in self._indices]

    def glance(self, picture: Picture, box: Box, careful: bool) -> Sight:
        """Reads a part by itself, and leaves the survey as it is."""
        return self._reader.sight(*self._look(picture, box, careful))

    def _look(self, picture: Picture, box: Box, careful: bool) -> tuple[list[Index], list[Whole]]:
        if self.scale is None:
            return [], []
        indices, wholes = self._reader.look(picture, self.scale, box, careful)
        if not careful:
            return indices, wholes
        more_indices, more_wholes = self._reader.look(picture, self.scale * SECOND_LOOK_ZOOM, box, careful)
        return distinct_indices(indices + more_indices), distinct_wholes(wholes + more_wholes)

    def update(self, picture: Picture, box: Box, careful: bool, hidden: Callable[[Index], bool]) -> bool:
        """Reads `box` anew. Cards that are `hidden` are kept as they were; True if there are any."""
        indices, wholes = self._look(picture, box.grown(0.5 * (self.card_height or 0)), careful)
        indices = [index for index in indices if box.holds(index.centre)]
        outside = [old for old in self._indices if not box.holds(old.centre)]
        covered = [
            old
            for old in self._indices
            if box.holds(old.centre) and hidden(old) and not any(_replaces(new, old) for new in indices)
        ]
        self._indices = distinct_indices(outside + covered + indices)
        inside = [whole for whole in wholes if box.holds(whole.outline.centre)]
        self._wholes = distinct_wholes([w for w in self._wholes if not box.holds(w.outline.centre)] + inside)
        sight = self._reader.sight(self._indices, self._wholes)
        self.sight = replace(sight, cards=(*sight.cards, *self._reader.presumed_jokers(sight)))
        heights = [
            card.outline.height for card in self.sight.cards if card.p > SURE and len(card.indices) > 1
        ]
        if heights and self.scale:
            self.card_height = float(np.median(heights))
            self.scale = (
                float(np.clip(self.scale * self.card_height, SHORTEST_CARD, TALLEST_CARD)) / self.card_height
            )
        return bool(covered)


def _replaces(new: Index, old: Index) -> bool:
    same_card = new.chances.argmax() == old.chances.argmax() and new.down @ old.down > 0
    return length(new.centre - old.centre) < (4 if same_card else 0.5) * old.span

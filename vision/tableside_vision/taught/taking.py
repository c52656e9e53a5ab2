"""Takes the portraits of cards that are laid under the camera one after another."""

import numpy as np

from tableside_vision.arrays import Picture
from tableside_vision.finder import BEST_CARD_HEIGHT, Finder, distinct_wholes
from tableside_vision.observing.cover import Cover
from tableside_vision.observing.motion import Motion
from tableside_vision.reading import SEARCH_SIDES
from tableside_vision.shapes import Box, Outline
from tableside_vision.taught.deck import PORTRAIT_OUTLINE
from tableside_vision.taught.locating import has_indices, portrait_at
from tableside_vision.taught.matching import is_same_card

LAY_ONE = "Lay the card {} in the middle of the picture, and take your hand away."
ONLY_ONE = "Leave only one card {} in the picture."
AT_THE_EDGE = "Push the card further into the picture."
NEXT_ONE = "That one is taken. Lay the next card in its place."

STILL_SECONDS = 0.4
LEAST_SCORE = 0.5
SIZES_SEEN_WELL = (70, 200)  # card heights in the finder's pixels
GONE = 0.5  # the share of its place that shows the table


def _alone(portrait: Picture) -> Picture:
    """The indices of earlier cards may peek out from under it, and must not be learnt as its own."""
    card = Box.round(PORTRAIT_OUTLINE.corners(1.04))
    alone = np.full_like(portrait, np.median(portrait[:, [0, -1]], axis=(0, 1)))
    card.cut(alone)[:] = card.cut(portrait)
    return alone


class CardTaker:
    """Follows pictures of the size of the `first`."""

    def __init__(self, finder: Finder, first: Picture, t: float) -> None:
        self.shape, self._finder = first.shape, finder
        self._motion = Motion(first, t)
        self._cover = Cover(self._motion)
        self._scale: float | None = None
        self._last: tuple[Picture, Outline] | None = None
        self._looked_at = self._stirred_at = self._taken_at = -np.inf
        self._looked_for: bool | None = None
        self.advice = ""

    def see(self, picture: Picture, t: float, face_up: bool) -> Picture | None:
        motion = self._motion
        motion.update(picture, t)
        self._cover.update()
        if self._cover.mask.any():
            self._stirred_at = t
        has_changed = self._looked_at < max(self._stirred_at, motion.moved_at.max()) + STILL_SECONDS
        has_changed |= face_up != self._looked_for
        if not has_changed or abs(t - self._looked_at) < STILL_SECONDS:
            return None
        self._looked_at, self._looked_for = t, face_up
        card = self._lone_card(picture, face_up)
        if card is None or motion.still_for(card.box(0.6)) < STILL_SECONDS:
            return None
        portrait, self.advice = _alone(portrait_at(self._finder, picture, card)), NEXT_ONE
        is_new = self._last is None or not is_same_card(portrait, self._last[0])
        self._last, self._taken_at = (portrait, card), t
        return portrait if is_new else None

    def _lone_card(self, picture: Picture, face_up: bool) -> Outline | None:
        """Cards in a hand do not count, nor those that lie the other way up, such as the rest of the deck."""
        found = self._cards(picture, self._scale) if self._scale else []
        if not any(is_face == face_up for _, is_face in found):
            found = self._search(picture)
        self._cover.cards = self._motion.cells_under([card.corners(1.15) for card, _ in found])
        if self._last and self._has_gone(self._last[1], [card for card, _ in found]):
            self._last = None
        cards = [card for card, is_face in found if is_face == face_up and not self._is_at_a_person(card)]
        way_up = "face up" if face_up else "face down"
        if len(cards) != 1:
            self.advice = (ONLY_ONE if cards else LAY_ONE).format(way_up)
            return None
        if not all(map(Box.of(picture).holds, cards[0].corners(1.05))):
            self.advice = AT_THE_EDGE
            return None
        self._scale = BEST_CARD_HEIGHT / cards[0].height
        return cards[0]

    def _has_gone(self, card: Outline, others: list[Outline]) -> bool:
        """Not just pushed aside: nothing else has moved since."""
        motion, place = self._motion, card.box(0.3)
        bare = motion.cells(place).cut(self._cover.like_table).mean() > GONE
        moved_aside = any(motion.still_for(other.box(0.3)) < motion.t - self._taken_at for other in others)
        clear = all(not other.overlaps(card) for other in others) and not self._is_at_a_person(card)
        return bool(bare and clear and not moved_aside and motion.still_for(place) > 0)

    def _is_at_a_person(self, card: Outline) -> bool:
        return bool(self._motion.cells(card.box(0.3)).cut(self._cover.mask).any())

    def _search(self, picture: Picture) -> list[tuple[Outline, bool]]:
        longest = max(picture.shape[:2])
        found: list[tuple[Outline, bool]] = []
        for side in SEARCH_SIDES[1:]:
            if side < 1.5 * longest:
                more = self._cards(picture, side / longest)
                found += [each for each in more if not any(each[0].overlaps(old, 0.5) for old, _ in found)]
        return found

    def _cards(self, picture: Picture, scale: float) -> list[tuple[Outline, bool]]:
        """Each with whether it is a face. The finder takes some odd faces for backs."""
        found = self._finder.find(picture, scale)
        return [
            (whole.outline, whole.face_up or has_indices(whole, found))
            for whole in distinct_wholes(found.wholes)
            if whole.score > LEAST_SCORE
            and SIZES_SEEN_WELL[0] < whole.outline.height * scale < SIZES_SEEN_WELL[1]
        ]

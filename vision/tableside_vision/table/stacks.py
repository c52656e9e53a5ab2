"""One stack of cards: where it lies, and what is on top."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from tableside_engine.cards import FACE_DOWN
from tableside_engine.lines import Groups, Place, surely
from tableside_vision.arrays import Array, Picture, Point, length
from tableside_vision.indices import Index
from tableside_vision.reading import Card, Sight
from tableside_vision.shapes import Box, Outline

REACH = 0.62  # how far from the middle, in card heights, a card still lies on the stack
PORTRAIT_SIDE = 96
BACK: Groups = ((surely(FACE_DOWN),),)


@dataclass(eq=False)
class Stack:
    place: Place
    centre: Point
    height: float
    top: Groups | None = None  # None until it has been read
    read_at: float = -np.inf
    settled_at: float = -np.inf
    changed_at: float = -np.inf
    disturbed_since: float | None = None
    most_covered: float = 0.0
    nudged: bool = False  # its picture had changed at the last reading
    unchanged: bool = False  # or had not, so that another code is a second opinion and no move
    pending: tuple[Groups, Outline | None] | None = None  # read, and not yet reported
    axis: Point = field(default_factory=lambda: np.array([0.0, 1.0]))  # of its last top card
    showing: tuple[Index, ...] = ()  # all that its last reading found on it
    unwatched: bool = False  # what it shows next may have come about in any way
    _order: list[str] = field(default_factory=list)  # cards in the order in which they came
    _portrait: tuple[Box, Array, Array] | None = None

    def box(self, heights: float) -> Box:
        return self.outline.box(heights)

    @property
    def outline(self) -> Outline:
        return Outline(self.centre, self.axis, self.height)

    @property
    def code(self) -> str | None:
        return self.top[0][0][0][0] if self.top else None

    def shift(self, by: Point) -> None:
        """Follows a bump of the camera, which is no nudge."""
        self.centre, self._portrait = self.centre + by, None
        self.showing = tuple(index.shifted(by) for index in self.showing)

    def holds(self, card: Card) -> bool:
        apart = length(card.outline.centre - self.centre) / self.height
        near_index = min(length(index.centre - self.centre) for index in card.indices) < 0.66 * self.height
        # Open piles sprawl. The others lie in close rows, where a known code may be the next one's twin.
        known = (
            self.place.dealt
            and self.place.owner is None
            and card.code in self._order
            and not card.shows_whole
        )
        return apart < REACH or (known and (near_index or apart < 2 * REACH))

    def read(self, sight: Sight) -> tuple[Groups, Outline] | None:
        """The top card, when the sight shows which it is. Older corners may peek out under it."""
        cards = [card for card in sight.cards if self.holds(card)]
        backs = [
            back
            for back in (sight.blanks if self.place.face_down else sight.backs)
            if length(back.outline.centre - self.centre) < REACH * self.height
        ]
        if backs and not any(card.shows_whole for card in cards):
            return BACK, backs[0].outline
        whole = [card for card in cards if card.uncovered or len(card.indices) > 1]
        if not whole:
            return None
        top = max(whole, key=lambda card: (card.shows_whole, self._recency(card), card.p))
        later = [
            card for card in cards if card.code in self._order and self._recency(card) > self._recency(top)
        ]
        if later and not top.shows_whole:
            return None  # a later card still shows, so a hand may be hiding the rest of it
        return ((top.reading,),), top.outline

    def _recency(self, card: Card) -> int:
        return self._order.index(card.code) if card.code in self._order else len(self._order)

    def shows_in(self, sight: Sight) -> bool:
        """Whether any part of a card is to be seen at its place."""
        near = (length(whole.outline.centre - self.centre) < REACH * self.height for whole in sight.wholes)
        return any(map(self.holds, sight.cards)) or any(near)

    def disturb(self, t: float) -> None:
        self.pending = None
        if self.disturbed_since is None:
            self.disturbed_since = t

    def settle(self, top: Groups, outline: Outline | None) -> None:
        self.top, self.pending, self.disturbed_since, self.most_covered = top, None, None, 0.0
        if outline is None:
            self._order.clear()
            return
        # A stack begun in play may be fanned, so it lies wherever its top card does.
        self.centre = (self.centre + outline.centre) / 2 if self.place.dealt else outline.centre
        self.axis = outline.axis
        self.height += 0.2 * (outline.height - self.height)
        code = top[0][0][0][0]
        if code in self._order:
            del self._order[self._order.index(code) + 1 :]
        elif code != FACE_DOWN:
            self._order.append(code)

    def changed_share(self, picture: Picture) -> float | None:
        """How much differs from its portrait by more than light and noise. None with no portrait."""
        if self._portrait is None:
            return None
        box, before, on_it = self._portrait
        return float((np.abs(_portrait(picture, box) - before) > 0.8)[on_it].sum() / on_it.size)

    def forget_portrait(self) -> None:
        self._portrait = None

    def take_portrait(self, picture: Picture) -> None:
        box, on_it = self.box(0.6), np.zeros((PORTRAIT_SIDE, PORTRAIT_SIDE), np.uint8)
        corners = (self.outline.corners(1.1) - box[:2]) * PORTRAIT_SIDE / (box.right - box.left)
        cv2.fillConvexPoly(on_it, corners.astype(np.int32), 1)  # its neighbours change without it
        self._portrait = (box, _portrait(picture, box), on_it > 0)


def _portrait(picture: Picture, box: Box) -> Array:
    part = box.cut(picture)
    if not part.size:
        return np.zeros((PORTRAIT_SIDE, PORTRAIT_SIDE), np.float32)
    grey = cv2.resize(cv2.cvtColor(part, cv2.COLOR_BGR2GRAY), (2 * PORTRAIT_SIDE,) * 2)
    grey = cv2.resize(grey, (PORTRAIT_SIDE,) * 2)
    light = np.log(grey.astype(np.float32) + 0.2 * grey.mean() + 1)
    detail = light - cv2.blur(light, (11, 11))
    return np.asarray(detail / (detail.std() + 1e-3))

"""Frames in, observations out. A part of the picture is read once it has changed and is still."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from tableside_vision.arrays import Array, Picture
from tableside_vision.observing.cover import Cover
from tableside_vision.observing.looking import Looker
from tableside_vision.observing.motion import STRONG, Motion, grown, without_specks
from tableside_vision.observing.observation import Look, Observation, Seen, Shows, Surface
from tableside_vision.reading import CardReader
from tableside_vision.shapes import Box

FIRST_LOOK_SECONDS = 0.25  # by then the people have shown themselves by moving
SECOND_LOOK_SECONDS = 0.4
ON_A_PILE_SECONDS, ELSEWHERE_SECONDS = 0.15, 0.45  # of stillness, before cards at a person are worth reading
LEAST_CHANGE, LEAST_AT_A_PERSON = 0.02, 0.08  # in square card lengths
MARGIN, SMALLEST_LOOK = 0.12, 1.3  # card lengths


class Observer:
    """Observes pictures of the size of the `first`."""

    def __init__(self, reader: CardReader, first: Picture, t: float) -> None:
        self.shape, self._began = first.shape, t
        self._motion = motion = Motion(first, t)
        self._cover = Cover(motion)
        self.looker = Looker(reader, motion, self._cover)
        self._as_read = motion.detail.copy()  # the table, without people
        self._as_tried = motion.detail.copy()  # and with them
        self._laid = np.zeros_like(motion.moving)  # where cards were read with no person near
        self._unread = np.ones_like(motion.moving)  # to be read when no person is there
        self._read: list[Seen] = []
        self._resting: list[Seen] = []
        self._second_looks: list[tuple[float, Box]] = []
        self._last = Observation(t, self.looker.card_length)
        self._is_idle = False

    @property
    def is_busy(self) -> bool:
        return self._last.stirring or bool(self._second_looks)

    def look_again(self, box: Box) -> None:
        """A later frame, another scale and other crops, so that it can disagree with the first look."""
        box = box.within(self._motion.bounds)
        is_planned = any(other.within(box).area > 0.8 * box.area for _, other in self._second_looks)
        if self._motion.cells(box).area and not is_planned:
            self._second_looks.append((self._motion.t + SECOND_LOOK_SECONDS, box))
        self._is_idle = False

    def note_lying(self, card: Seen) -> None:
        """It was found at a person, and has turned out to be no part of them."""
        self._cover.settle_under(card.outline)

    def observe(self, picture: Picture, t: float) -> Observation:
        motion, cover = self._motion, self._cover
        if self._is_idle and not motion.stirs(picture):
            motion.t = t
            return Observation(t, self._last.card_length, self._last.surface)
        motion.update(picture, t)
        cover.update()
        if motion.shift is not None:
            self._read = [card.shifted(motion.shift) for card in self._read]
            self._unread[:] = 1
        ready = motion.shift is None and t - self._began >= FIRST_LOOK_SECONDS
        resting, scale = self._still_resting(), self.looker.scale
        changed = (without_specks(motion.differs_from(self._as_read)) | self._unread) & ~cover.mask
        due = list(self._due(changed)) if ready else []
        looks = tuple(self._look(picture, box, careful, changed) for box, careful in due)
        if not 0.75 < self.looker.scale / scale < 1.33:
            self._unread[:] = 1
        stirring = cv2.countNonZero(motion.moving) > 30
        self._is_idle = ready and not (looks or cover.hands or self._second_looks or self._resting)
        self._is_idle &= not motion.moving.any() and not cover.mask.any()
        surface, length = self._surface(looks, changed), self.looker.card_length
        self._last = Observation(t, length, surface, looks, resting, cover.hands, stirring, motion.shift)
        return self._last

    def _surface(self, looks: Sequence[Look], changed: Array) -> Surface:
        motion, cover = self._motion, self._cover
        shows = cover.mask * np.uint8(Shows.COVER)
        if changed.any():
            filled: Array = cv2.morphologyEx(changed, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
            shows |= filled * np.uint8(Shows.CHANGE)
        if looks:
            bare = cover.bare()
            for box in (motion.cells(look.box) for look in looks):
                box.cut(shows)[:] |= box.cut(bare)
        return Surface(shows[::2, ::2].copy(), 2 * motion.cell)

    def _still_resting(self) -> tuple[Seen, ...]:
        now = map(self.looker.as_now, self._resting)
        resting = tuple(self.looker.with_their_fans([card for card in now if card.still > 0]))
        self._resting = [card for card in resting if card.at_a_person]
        return resting

    def _due(self, changed: Array) -> Iterator[tuple[Box, bool]]:
        """The boxes to read now, and whether carefully."""
        motion, person, t = self._motion, self._cover.mask, self._motion.t
        boxes = list(self._round(changed & ~grown(motion.moving, 1), LEAST_CHANGE))
        if person.any():
            printed = person & (motion.contrast > STRONG) & motion.differs_from(self._as_tried)
            printed &= ~grown(motion.moved_within(ON_A_PILE_SECONDS), 1)
            printed &= self._laid | ~grown(motion.moved_within(ELSEWHERE_SECONDS), 1)
            boxes += self._round(printed, LEAST_AT_A_PERSON)
        boxes = _merged(boxes)
        yield from ((box, False) for box in boxes)
        waiting, again = [], []
        for due, box in self._second_looks:
            cells = motion.cells(box)
            is_open = cells.cut(person | motion.moving).mean() < 0.25
            if due <= t and is_open and not any(box.within(other).area for other in boxes):
                again.append(box)
            else:
                waiting.append((due, box))
        self._second_looks = waiting
        yield from ((box, True) for box in _merged(again))

    def _round(self, cells: Array, least: float) -> Iterator[Box]:
        """Each box holds a cluster of the cells, and the whole of the cards that were read there."""
        motion, card = self._motion, self.looker.card_length
        least_cells = max(4, least * (card / motion.cell) ** 2)
        if cv2.countNonZero(cells) < least_cells:
            return
        reach = max(1, round(0.15 * card / motion.cell))
        for contour in cv2.findContours(grown(cells, reach), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            left, top, across, down = cv2.boundingRect(contour)
            part = cells[top : top + down, left : left + across]
            if cv2.countNonZero(part) >= least_cells:
                x, y, across, down = cv2.boundingRect(part)
                box = Box(left + x, top + y, left + x + across, top + y + down).scaled(motion.cell)
                near = box.grown(0.25 * card)
                known = [Box.round(c.outline.corners()) for c in self._read if near.holds(c.outline.centre)]
                for other in known:
                    box = box.joined(other)
                yield box.grown(MARGIN * card).at_least(SMALLEST_LOOK * card).within(motion.bounds)

    def _look(self, picture: Picture, box: Box, careful: bool, changed: Array) -> Look:
        box, cards = self._read_round(picture, box, careful)
        motion, cover, cells = self._motion, self._cover, self._motion.cells(box)
        inner = box.inside(MARGIN * self.looker.card_length / 2, motion.bounds)
        still = 1 - cells.cut(motion.moving)
        clear = still & ~cells.cut(cover.mask)
        cv2.copyTo(cells.cut(motion.detail), still, cells.cut(self._as_tried))
        cv2.copyTo(cells.cut(motion.detail), clear, cells.cut(self._as_read))
        cells.cut(self._unread)[:] &= ~clear
        if at_a_person := [card.outline.corners(0.8) for card in cards if card.at_a_person]:
            self._unread |= motion.cells_under(at_a_person) & cover.mask
        self._resting = [
            old
            for old in self._resting
            if not (inner.holds(old.corners[0]) or any(_is_the_same(old, card) for card in cards))
        ]
        self._resting += [card for card in cards if card.at_a_person]
        before = [each for each in self._read if inner.holds(each.outline.centre)]
        self._read = [each for each in self._read if each not in before or self._is_hidden(each, cards)]
        self._read += [card for card in cards if inner.holds(card.outline.centre)]
        in_view = (card.outline for card in self._read if motion.bounds.holds_all(card.outline.corners(0.9)))
        cover.cards = motion.cells_under([outline.corners(1.15) for outline in in_view])
        self._laid = motion.cells_under(
            [card.outline.corners(1.3) for card in self._read if not card.at_a_person]
        )
        if not careful and not self._is_plain(inner, cards, changed):
            self.look_again(box)
        return Look(inner, cards, careful)

    def _read_round(self, picture: Picture, box: Box, careful: bool) -> tuple[Box, tuple[Seen, ...]]:
        """A new card that the box cuts through is read again, all of it."""
        cards = self.looker.cards_in(picture, box, careful)
        if len(cards) == 1 and not cards[0].uncovered and cards[0].still < SECOND_LOOK_SECONDS * 2:
            around = Box.round(cards[0].outline.corners(1.2))
            if (
                self._motion.bounds.holds_all(cards[0].outline.corners())
                and around.within(box).area < 0.8 * around.area
            ):
                box = box.joined(around).within(self._motion.bounds)
                cards = self.looker.cards_in(picture, box, careful)
        return box, tuple(card for card in cards if card.still > 0)

    def _is_hidden(self, card: Seen, found: Sequence[Seen]) -> bool:
        is_found = any(other.outline.overlap(card.outline) > 0.8 and not other.at_a_person for other in found)
        return not (is_found or card.at_a_person) and self.looker.is_at_a_person(card.outline.centre[None])

    def _is_plain(self, box: Box, cards: Sequence[Seen], changed: Array) -> bool:
        """Whole cards and the table account for nearly all that has changed."""
        motion = self._motion
        wholes = motion.cells_under([card.outline.corners(1.2) for card in cards if card.whole])
        unexplained = motion.cells(box).cut(changed & ~(self._cover.like_table | wholes))
        return bool(cv2.countNonZero(unexplained) < 0.05 * (self.looker.card_length / motion.cell) ** 2)


def _is_the_same(one: Seen, other: Seen) -> bool:
    return one.code == other.code and one.outline.overlap(other.outline) > 0.85


def _merged(boxes: Sequence[Box]) -> list[Box]:
    """Two boxes become one where that is no more work."""
    merged: list[Box] = []
    for box in boxes:
        for other in [other for other in merged if box.joined(other).area < box.area + other.area]:
            merged.remove(other)
            box = box.joined(other)
        merged.append(box)
    return merged

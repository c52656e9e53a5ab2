"""Reads the cards in one part of a frame, and learns how large they are."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle
from statistics import median

import cv2
import numpy as np

from tableside_engine.core.cards import FACE_DOWN, JOKER
from tableside_engine.formats.lines import Reading, surely
from tableside_vision.arrays import Array, Picture, length
from tableside_vision.finder import BEST_CARD_HEIGHT, BEST_SPAN, Whole
from tableside_vision.joining import USUAL_HEIGHT
from tableside_vision.observing.cover import Cover
from tableside_vision.observing.motion import Motion
from tableside_vision.observing.observation import Seen
from tableside_vision.reading import BACK_SCORE, SURE, Card, CardReader, Sight
from tableside_vision.shapes import Box, Outline

USUAL_LENGTH = 0.19  # of the picture's short side
OTHER_SIZES = (1.8, 0.55)  # tried until cards have been read
SHORTEST, LONGEST = 100, 165  # a card's length in the finder's pixels
AT_THE_EDGE_SECONDS = 2.5
CAREFUL_ZOOMS = (1.25, 1.45, 1.12, 1.33, 1.6)  # in turn, so that looking again is no mere repeat
SPLAYED = 0.97  # the cosine of the angle between cards of a fan
PROOF = 3  # cards measured
GUESSED = 0.55  # the chance of a card that is known by its shape alone
SAME_COLOUR = 8  # hundredths of the log of the brightness
PAPER = 0.3  # a face has more bare paper in its middle than this, and a back has less
_MIDDLE = np.array([(x, y) for x in np.linspace(-0.24, 0.24, 7) for y in np.linspace(-0.38, 0.38, 9)])
_BORDER = _MIDDLE * 1.3


class Looker:
    def __init__(self, reader: CardReader, motion: Motion, cover: Cover) -> None:
        self._reader, self._motion, self._cover = reader, motion, cover
        self._sizes: deque[tuple[float, float]] = deque(maxlen=15)  # of cards and of their indices
        self._zooms = cycle(CAREFUL_ZOOMS)
        self._backs: list[tuple[Seen, Array]] = []
        self.card_length = USUAL_LENGTH * min(motion.bounds[2:])
        self.scale, self._in_spans = BEST_CARD_HEIGHT / self.card_length, USUAL_HEIGHT

    def cards_in(self, picture: Picture, box: Box, careful: bool) -> tuple[Seen, ...]:
        reader = self._reader
        look = partial(reader.look_twice, zoom=next(self._zooms)) if careful else reader.look
        sight = reader.sight(*look(picture, self.scale, box), self._in_spans if self._sizes else None)
        for zoom in OTHER_SIZES if careful and len(self._sizes) < PROOF else ():
            if not any(card.shows_whole for card in sight.cards):
                other = reader.sight(*reader.look(picture, min(2.5, self.scale * zoom), box))
                sight = max(sight, other, key=lambda each: sum(card.shows_whole for card in each.cards))
        cards = self.with_their_fans([self._face(card) for card in sight.cards])
        self._measure([card for card, seen in zip(sight.cards, cards, strict=True) if not seen.at_a_person])
        cards += self._without_indices(picture, sight, cards)
        if careful:
            cards += self._by_shape(picture, box, cards)
        return (*cards, *self._remembered_backs(box, cards))

    def _remembered_backs(self, box: Box, found: Sequence[Seen]) -> list[Seen]:
        """The finder does not know every back every time, but a pile of them keeps its colour and grain."""
        still_there = []
        for back, looks in self._backs:
            if box.holds(back.outline.centre) and not any(
                back.outline.overlap(c.outline) > 0.3 for c in found
            ):
                now = self._looks_of(back.outline)
                if np.abs(now - looks)[:3].max() < SAME_COLOUR and 0.7 < now[3] / looks[3] < 1.4:
                    still_there.append(self._blank(back.outline, ((FACE_DOWN, GUESSED),)))
        for card in (card for card in found if card.is_back and card.whole and not card.at_a_person):
            others = [each for each in self._backs if not each[0].outline.overlaps(card.outline)]
            self._backs = [(card, self._looks_of(card.outline)), *others[:3]]
        return still_there

    def _looks_of(self, outline: Outline) -> Array:
        motion = self._motion
        cells = motion.cells_under([outline.corners(0.8)])
        return np.array([*cv2.mean(motion.small, cells)[:3], 1 + cv2.mean(motion.contrast, cells)[0]])

    def _measure(self, cards: Sequence[Card]) -> None:
        typical = (card for card in cards if card.shows_whole and card.code != JOKER)
        self._sizes += [(card.outline.height, card.indices[0].span) for card in typical]
        if self._sizes:
            self.card_length, span = map(median, zip(*self._sizes, strict=True))
            self._in_spans = self.card_length / span
            self.scale = min(max(BEST_SPAN * self._in_spans, SHORTEST), LONGEST) / self.card_length

    def _still_for(self, card: Seen) -> float:
        """One still index is enough, since a finger may move at the other. Else it takes half the card."""
        reach, indexed = max(0.09 * card.outline.height, self._motion.cell), card.is_indexed
        spots = card.corners if indexed else card.outline.corners(0.85)
        times = sorted(self._motion.still_for(Box.round(spot[None], reach)) for spot in spots)
        return times[-1 if indexed else -2]

    def is_at_a_person(self, corners: Array) -> bool:
        mask, cells = self._cover.mask, (corners / self._motion.cell).astype(int)
        x, y = cells.clip(0, np.array(mask.shape[::-1]) - 1).T
        return bool(mask[y, x].all())

    def _may_be_held(self, card: Seen) -> bool:
        """The hand that holds a card at the picture's edge may be out of sight."""
        is_cut = card.still < AT_THE_EDGE_SECONDS and not self._motion.bounds.holds_all(
            card.outline.corners(0.9)
        )
        return is_cut or self.is_at_a_person(card.corners)

    def as_now(self, card: Seen) -> Seen:
        card = replace(card, still=self._still_for(card))
        return replace(card, at_a_person=self._may_be_held(card))

    def with_their_fans(self, cards: Sequence[Seen]) -> list[Seen]:
        """A fan is at a person as a whole, though some of it may have the table's colour."""

        def is_in_a_held_fan(card: Seen) -> bool:
            fan = [other for other in cards if card.outline.overlaps(other.outline, 0.7)]
            if sum(other.at_a_person for other in fan) > 1:
                return True
            is_splayed = len(fan) > 2 and any(abs(o.outline.axis @ card.outline.axis) < SPLAYED for o in fan)
            return is_splayed and card.still < AT_THE_EDGE_SECONDS and self._is_touched(fan)

        return [
            replace(card, at_a_person=True) if not card.at_a_person and is_in_a_held_fan(card) else card
            for card in cards
        ]

    def _is_touched(self, cards: Sequence[Seen]) -> bool:
        return bool((self._motion.cells_under([c.outline.corners() for c in cards]) & self._cover.mask).any())

    def round_the_people(self) -> Box:
        left, top, across, down = cv2.boundingRect(self._cover.mask)
        return (
            Box(left, top, left + across, top + down).scaled(self._motion.cell).grown(0.3 * self.card_length)
        )

    def _face(self, card: Card) -> Seen:
        corners = np.array([index.centre for index in card.indices])
        return self.as_now(Seen(card.reading, card.outline, corners, card.uncovered, card.shows_whole))

    def _blank(self, outline: Outline, reading: Reading) -> Seen:
        return self.as_now(Seen(reading, outline, outline.centre[None], True, reading == surely(FACE_DOWN)))

    def _without_indices(self, picture: Picture, sight: Sight, faces: Sequence[Seen]) -> Iterator[Seen]:
        for whole in sight.wholes:
            fits = 0.6 < whole.outline.height / self.card_length < 1.6 and whole.score > BACK_SCORE
            if fits and not any(_belongs_to(whole, face) for face in faces):
                if not whole.face_up:
                    yield self._blank(whole.outline, surely(FACE_DOWN))
                elif _paper_share(picture, whole.outline) < PAPER:
                    yield self._blank(whole.outline, ((FACE_DOWN, GUESSED),))
                else:  # jokers vary without end
                    yield self._blank(whole.outline, ((JOKER, GUESSED),) * self._reader.plays_with_jokers)

    def _by_shape(self, picture: Picture, box: Box, found: Sequence[Seen]) -> Iterator[Seen]:
        """Backs vary without end, so one that the finder does not know is known by its shape."""
        motion, cover, cells = self._motion, self._cover, self._motion.cells(box)
        taken = motion.cells_under([card.outline.corners(1.1) for card in found if card.uncovered])
        other = cells.cut(1 - (cover.like_table | cover.mask | taken))
        other = cv2.morphologyEx(other, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
        for contour in cv2.findContours(other, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE, offset=cells[:2])[
            0
        ]:
            centre, sides, degrees = cv2.minAreaRect(contour)
            short, long = sorted((side + 1) * motion.cell / self.card_length for side in sides)
            if 0.55 < short < 1 and 0.85 < long < 1.3 and cv2.contourArea(contour) > 0.8 * np.prod(sides):
                turn = np.radians(degrees + 90 * (sides[1] > sides[0]))
                axis = np.array([np.cos(turn), np.sin(turn)])
                outline = Outline((np.array(centre) + 0.5) * motion.cell, axis, self.card_length)
                indexed = any(outline.holds(corner, 0.85) for card in found for corner in card.corners)
                if not indexed and _paper_share(picture, outline) < PAPER:
                    yield self._blank(outline, ((FACE_DOWN, GUESSED),))


def _belongs_to(whole: Whole, face: Seen) -> bool:
    outline = whole.outline
    if face.uncovered or len(face.corners) > 2:
        return length(face.outline.centre - outline.centre) < 0.3 * outline.height
    return whole.face_up and face.p > SURE and any(outline.holds(corner, 1.05) for corner in face.corners)


def _paper_share(picture: Picture, outline: Outline) -> float:
    def palest(local: Array) -> Array:
        x, y = outline.points(local).astype(int).clip(0, np.array(picture.shape[1::-1]) - 1).T
        return np.asarray(picture[y, x].min(axis=1))

    middle = palest(_MIDDLE)
    return float(np.mean(middle > 0.8 * max(middle.max(), palest(_BORDER).max())))

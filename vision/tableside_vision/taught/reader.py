"""Reads a taught deck: uncovered cards by their whole face, covered ones by a corner."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from tableside_engine.core.cards import FACE_DOWN
from tableside_vision.arrays import Array, Picture, length
from tableside_vision.crops import crop_index
from tableside_vision.finder import BEST_CARD_HEIGHT, Whole
from tableside_vision.indices import Index, distinct_indices
from tableside_vision.joining import USUAL_HEIGHT
from tableside_vision.reading import SEARCH_SIDES, SURE, CardReader, Sight
from tableside_vision.shapes import Box, Outline, across
from tableside_vision.taught.deck import CARD_HEIGHT, PORTRAIT_OUTLINE, TaughtCard, TaughtDeck, upright
from tableside_vision.taught.locating import squared
from tableside_vision.taught.matching import Match, Matcher

FACE_HEIGHT, FACE_SIZE, FACE_MARGIN = 96, (78, 114), 12
CORNER_SIZE, CORNER_MARGIN = (42, 54), 6
WELL_ALIGNED = 0.85
LIKE_A_FACE, LIKE_A_CORNER = 0.62, 0.87
LIKE_A_KNOWN_FACE = 0.8  # where the deck's other cards were never taught, and may look much the same


def _face(picture: Picture, outline: Outline) -> Picture:
    return upright(picture, outline, FACE_HEIGHT, FACE_SIZE)


def _lies_on(point: Array, outline: Outline, leeway: float = 1) -> bool:
    return bool((np.abs(outline.local(point)) / leeway < (0.35, 0.5)).all())


class TaughtReader(CardReader):
    """Matched faces become indices, so that joining, piles and groups work as for a built-in deck."""

    def __init__(self, weights: Path, deck: TaughtDeck, in_play: Collection[str] | None = None) -> None:
        super().__init__(weights, deck.base or "standard", in_play)
        cards = [card for card in deck.cards if in_play is None or card.code in (*in_play, FACE_DOWN)]
        self._has_base, self._base_codes = deck.base is not None, self.codes
        self.codes = tuple(
            dict.fromkeys([*self.codes * self._has_base, *(card.code for card in cards), FACE_DOWN])
        )
        partly_taught = self._has_base and len({card.code for card in cards}) < 0.9 * len(self._base_codes)
        self._least_likeness = LIKE_A_KNOWN_FACE if partly_taught else LIKE_A_FACE
        faces = [_face(card.portrait, PORTRAIT_OUTLINE) for card in cards]
        self._faces = (
            Matcher(faces + [cv2.rotate(face, cv2.ROTATE_180) for face in faces], FACE_MARGIN)
            if faces
            else None
        )
        self._face_codes = [self.codes.index(card.code) for card in cards] * 2
        self._mistaken_for: set[int] = set()
        corners = [
            (card, crop) for card in cards if card.code != FACE_DOWN for crop in self._odd_corners(card)
        ]
        self._corners = Matcher([crop for _, crop in corners], CORNER_MARGIN) if corners else None
        self._corner_codes = [self.codes.index(card.code) for card, _ in corners]

    def _odd_corners(self, card: TaughtCard) -> list[Picture]:
        """The card's indices, unless the built-in reader names them right by itself."""
        found = self.finder.find(card.portrait, BEST_CARD_HEIGHT / CARD_HEIGHT).keypoints
        in_corners = [
            k for k in found if (np.abs(PORTRAIT_OUTLINE.local(k.mean(axis=0))) > (0.13, 0.25)).all()
        ]
        read = self.indices.read(card.portrait, in_corners) if self._has_base else []
        named = {int(index.chances.argmax()) for index in read if index.p > 0.5}
        self._mistaken_for |= named - {self.codes.index(card.code)}
        if named == {self.codes.index(card.code)} and max(index.p for index in read) > SURE:
            return []
        return [crop_index(card.portrait, keypoints, CORNER_SIZE) for keypoints in in_corners[:2]]

    def find_scale(self, picture: Picture, box: Box | None = None) -> float | None:
        if self._has_base and (scale := super().find_scale(picture, box)):
            return scale
        part = (box or Box.of(picture)).cut(picture)
        sides = [side for side in SEARCH_SIDES if side == SEARCH_SIDES[0] or side < 1.5 * max(part.shape)]
        wholes = [whole for side in sides for whole in self.finder.find(part, side / max(part.shape)).wholes]
        likeliest = sorted(wholes, key=lambda whole: -whole.score)[:6]
        heights = [found.outline.height for whole in likeliest if (found := self._match_face(part, whole))]
        return BEST_CARD_HEIGHT / float(np.median(heights)) if heights else None

    def look(
        self, picture: Picture, scale: float, box: Box | None = None, careful: bool = False
    ) -> tuple[list[Index], list[Whole]]:
        found = self.finder.find(picture, scale, box)
        read = self.indices.read(picture, found.keypoints) if self._has_base else []
        indices = [replace(i, chances=np.pad(i.chances, (0, len(self.codes) - len(i.chances)))) for i in read]
        trusted = [i for i in indices if i.p > SURE and i.chances.argmax() not in self._mistaken_for]
        wholes = [
            whole
            if sum(_lies_on(index.centre, whole.outline) for index in trusted) >= 2
            else self._match_face(picture, whole) or whole
            for whole in found.wholes
        ]
        taken = [whole.outline for whole in wholes if whole.chances is not None]
        open_corners = [
            keypoints
            for keypoints in found.keypoints
            if not any(_lies_on(keypoints.mean(axis=0), outline) for outline in taken)
            and all(length(keypoints.mean(axis=0) - index.centre) > 0.5 * index.span for index in trusted)
        ]
        corners = [index for keypoints in open_corners if (index := self._match_corner(picture, keypoints))]
        rest = [
            i for i in indices if all(length(i.centre - corner.centre) > 0.5 * i.span for corner in corners)
        ]
        return distinct_indices(corners + rest), wholes

    def sight(self, indices: Sequence[Index], wholes: Sequence[Whole], usual: float = USUAL_HEIGHT) -> Sight:
        matched = [(whole, whole.chances) for whole in wholes if whole.chances is not None]
        rest = [
            i for i in indices if not any(_lies_on(i.centre, whole.outline, 1.08) for whole, _ in matched)
        ]
        made = [i for whole, chances in matched if whole.face_up for i in _as_indices(whole.outline, chances)]
        return super().sight(rest + made, wholes, usual)

    def _chances(self, match: Match, codes: Sequence[int], least: float) -> Array:
        presence = 1 / (1 + np.exp(-(match.likeness - least) * 30))
        return np.asarray(np.bincount(codes, match.chances, len(self.codes)) * presence)

    def _match_face(self, picture: Picture, whole: Whole) -> Whole | None:
        """Any card of the deck is enough to align a face. Once aligned, it is matched in earnest."""
        if self._faces is None:
            return None
        rough = whole.outline
        match, outline = _best_fit(self._faces, picture, [squared(picture, rough), rough])
        if match is None or match.likeness < WELL_ALIGNED:  # a slanting design can mislead the finder
            wider = [
                replace(rough.turned(turn), height=rough.height * zoom)
                for turn in (-22, 22)
                for zoom in (1, 1.2)
            ]
            match, outline = _best_fit(self._faces, picture, [outline, *wider])
        match = match and self._faces.match(_face(picture, outline))
        if match is None or match.likeness < self._least_likeness:
            return None
        chances = self._chances(match, self._face_codes, self._least_likeness)
        face_up = self.codes[chances.argmax()] != FACE_DOWN
        return Whole(_aligned(match, outline), face_up, match.likeness, chances)

    def _match_corner(self, picture: Picture, keypoints: Array) -> Index | None:
        crop = crop_index(picture, keypoints, CORNER_SIZE)
        match = self._corners.match(crop, least_coarse=0.7) if self._corners else None
        if match is None or match.likeness < LIKE_A_CORNER:
            return None
        return Index(keypoints, self._chances(match, self._corner_codes, LIKE_A_CORNER))


def _best_fit(faces: Matcher, picture: Picture, starts: Sequence[Outline]) -> tuple[Match | None, Outline]:
    fits = [(fit, start) for start in starts if (fit := faces.match(_face(picture, start), finalists=2))]
    if not fits:
        return None, starts[0]
    match, start = max(fits, key=lambda pair: pair[0].likeness)
    return match, _aligned(match, start)


def _aligned(match: Match, rough: Outline) -> Outline:
    middle = (np.array(FACE_SIZE) - 1) / 2
    axes = np.column_stack([across(rough.axis), rough.axis]) * rough.height / FACE_HEIGHT
    centre = rough.centre + axes @ (match.fit @ np.append(middle - FACE_MARGIN, 1) - middle)
    down = axes @ match.fit[:, 1] * FACE_HEIGHT
    return Outline(centre, down / length(down), length(down))


def _as_indices(outline: Outline, chances: Array) -> list[Index]:
    """Two indices where a usual card has them."""
    offsets = (
        np.array([(0.26, 0.42), (0.26, 0.32)])
        @ np.array([across(outline.axis), outline.axis])
        * outline.height
    )
    # Joining counts two corners as more evidence than one, and these are a single reading.
    presence, shared = chances.sum(), chances ** (0.5**0.5)
    each = shared / shared.sum() * (1 - (1 - min(presence, 1)) ** 0.5)
    return [Index(outline.centre + side * offsets, each) for side in (-1, 1)]

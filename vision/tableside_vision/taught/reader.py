"""Reads a taught deck: uncovered cards by their whole face, covered ones by a corner."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from tableside_engine.core.cards import FACE_DOWN
from tableside_engine.core.letterings import AUTO
from tableside_vision.arrays import Array, Picture, length
from tableside_vision.crops import card_to_picture, corners_in_crop, crop_card
from tableside_vision.examples import Example
from tableside_vision.finder import BEST_CARD_HEIGHT, WHOLE_SCORE, Whole
from tableside_vision.indices import DECK_CODES, Index, distinct_indices
from tableside_vision.matching import Match, Matcher
from tableside_vision.reading import LEAST_P, SEARCH_SIDES, SURE, CardReader, Sight
from tableside_vision.shapes import Box, Outline, across
from tableside_vision.squarer import outline_of
from tableside_vision.taught.deck import CARD_HEIGHT, PORTRAIT_OUTLINE, TaughtCard, TaughtDeck

FACE, FACE_SIZE, FACE_MARGIN = (66, 96), (84, 114), 12
WORTH_MATCHING = 0.12  # the finder's score; matching throws out what is no card
WELL_ALIGNED = 0.92
ALIKE_ALL_OVER, PERHAPS_UNTAUGHT = 0.84, 0.2  # what differs may be a thumb, or it may be another card
LIKE_A_FACE = 0.74
LIKE_A_KNOWN_FACE = 0.92  # where the deck's other cards were never taught, and may look much the same


def _face(picture: Picture, corners: Array) -> Picture:
    """Its own rim goes on where the table would be, so that the table counts for nothing."""
    inside = crop_card(
        picture, corners, FACE, (FACE_SIZE[0] - 2 * FACE_MARGIN, FACE_SIZE[1] - 2 * FACE_MARGIN)
    )
    return cv2.copyMakeBorder(
        inside, FACE_MARGIN, FACE_MARGIN, FACE_MARGIN, FACE_MARGIN, cv2.BORDER_REPLICATE
    )


def _lies_on(point: Array, outline: Outline, leeway: float = 1) -> bool:
    return bool((np.abs(outline.local(point)) / leeway < (0.35, 0.5)).all())


def _surest_on(outline: Outline, indices: Sequence[Index]) -> Index | None:
    read = (index for index in indices if index.p >= LEAST_P and _lies_on(index.centre, outline))
    return max(read, key=lambda index: index.p, default=None)


class TaughtReader(CardReader):
    """Matched faces become indices, so that joining, piles and groups work as for a built-in deck."""

    def __init__(
        self, weights: Path, deck: TaughtDeck, in_play: Collection[str] | None = None, lettering: str = AUTO
    ) -> None:
        cards = [card for card in deck.cards if in_play is None or card.code in (*in_play, FACE_DOWN)]
        taught = [card.code for card in cards]
        super().__init__(weights, deck.base or "standard", in_play, lettering, [*taught, FACE_DOWN])
        self._has_base = deck.base is not None
        self._is_partly_taught = len(set(taught)) < 0.9 * len(DECK_CODES.get(deck.base or "", ()))
        corners = (self.squarer.corners(card.portrait, PORTRAIT_OUTLINE) for card in cards)
        faces = [_face(c.portrait, at) for c, at in zip(cards, corners, strict=True)]
        self._faces = Matcher(faces + [face[::-1, ::-1] for face in faces], FACE_MARGIN) if faces else None
        self._face_codes = np.array([self.codes.index(code) for code in taught] * 2, int)
        self._read_as = np.tile(self._learn_corners(cards), (2, 1))

    def _learn_corners(self, cards: Sequence[TaughtCard]) -> Array:
        """Returns for each card the codes that the built-in reader takes it for."""
        read, signs = [], defaultdict[str, list[Array]](list)
        for card in cards:
            found = self.finder.find(card.portrait, BEST_CARD_HEIGHT / CARD_HEIGHT).keypoints
            spots = [(np.abs(PORTRAIT_OUTLINE.local(k.mean(axis=0))), k) for k in found]
            corners = [k for at, k in spots if 0.13 < at[0] < 0.36 and 0.25 < at[1] < 0.5]
            read.append(self.indices.read(card.portrait, corners) if self._has_base else [])
            corners = [index.keypoints for index in read[-1]] or corners
            self._taught += [
                Example.at(card.portrait, k, card.code) for k in corners[:2] if card.code != FACE_DOWN
            ]
            if card.code in DECK_CODES["standard"][:-1]:
                signs[card.code[0]] += [index.printed.signs for index in read[-1] if index.printed]
        for rank in (rank for rank in signs if signs[rank]):
            self.indices.lettering.teach(np.mean(signs[rank], axis=0), rank)
        self.learn([])
        none = np.zeros(len(self.codes))
        return np.array([sum((i.chances for i in self.indices.renamed(each)), none) > 0.1 for each in read])

    def find_scale(self, picture: Picture, box: Box | None = None) -> float | None:
        if self._has_base and (scale := super().find_scale(picture, box)):
            return scale
        part = (box or Box.of(picture)).cut(picture)
        longest = max(part.shape)
        sides = [
            side * zoom
            for side in SEARCH_SIDES
            for zoom in (1, 1.4)
            if side * zoom < min(2000, 1.5 * longest)
        ]
        looks = (
            self.finder.find(part, side / longest, None, WORTH_MATCHING) for side in sides or SEARCH_SIDES[:1]
        )
        likeliest = sorted(
            (whole for found in looks for whole in found.wholes), key=lambda whole: -whole.score
        )
        heights = [
            found.outline.height for whole in likeliest[:8] if (found := self._match_face(part, whole, []))
        ]
        return BEST_CARD_HEIGHT / float(np.median(heights)) if heights else None

    def look(
        self, picture: Picture, scale: float, box: Box | None = None, careful: bool = False
    ) -> tuple[list[Index], list[Whole]]:
        found = self.finder.find(picture, scale, box, WORTH_MATCHING if careful else WHOLE_SCORE)
        indices = self._indices(picture, found, careful) if self._has_base else []
        wholes = [self._match_face(picture, whole, indices) or whole for whole in found.wholes]
        taken = [whole.outline for whole in wholes if whole.chances is not None]
        unread = [
            keypoints
            for keypoints in found.keypoints
            if not any(_lies_on(keypoints.mean(axis=0), outline) for outline in taken)
            and all(
                length(keypoints.mean(axis=0) - i.centre) > 0.5 * i.span for i in indices if i.p >= LEAST_P
            )
        ]
        corners = [index for keypoints in unread if (index := self._examples.named(picture, keypoints))]
        return distinct_indices(corners + indices), [whole for whole in wholes if whole.score > WHOLE_SCORE]

    def sight(self, indices: Sequence[Index], wholes: Sequence[Whole], known: float | None = None) -> Sight:
        wholes = [whole for whole in wholes if not self._is_gainsaid(whole, indices)]
        matched = [(whole, whole.chances) for whole in wholes if whole.chances is not None]
        rest = [
            i for i in indices if not any(_lies_on(i.centre, whole.outline, 1.08) for whole, _ in matched)
        ]
        made = [i for whole, chances in matched if whole.face_up for i in _as_indices(whole.outline, chances)]
        return super().sight(rest + made, wholes, known)

    def _may_be(self, index: Index) -> Array:
        """A card that the built-in reader names can only be a taught one that it names likewise."""
        code = index.chances.argmax()
        if index.p > SURE and self._is_partly_taught:  # its true face may not be there to compete
            return np.asarray(self._face_codes == code)
        return np.asarray(self._read_as[:, code] | (self._face_codes == code))

    def _is_gainsaid(self, whole: Whole, indices: Sequence[Index]) -> bool:
        """By corners that were read at another scale, or that lay outside its rough outline."""
        if whole.chances is None or not self._has_base or not (read := _surest_on(whole.outline, indices)):
            return False
        return whole.chances.argmax() not in self._face_codes[self._may_be(read)]

    def _match_face(self, picture: Picture, whole: Whole, indices: Sequence[Index]) -> Whole | None:
        rough, read = whole.outline, _surest_on(whole.outline, indices)
        if self._faces is None:
            return None
        allowed = self._may_be(read) if read else None
        if read and read.p > SURE and set(self._face_codes[allowed]) <= {read.chances.argmax()}:
            return None
        match, corners = self._best_fit(self._faces, picture, rough, allowed)
        least = LIKE_A_KNOWN_FACE if read or self._is_partly_taught else LIKE_A_FACE
        if match is None or match.likeness < least:
            return None
        presence = 1 / (1 + np.exp(-40 * (match.likeness - least)))
        presence *= 1 - PERHAPS_UNTAUGHT / (1 + np.exp(35 * (match.least_half - ALIKE_ALL_OVER)))
        chances = np.bincount(self._face_codes, match.chances, len(self.codes)) * presence
        return Whole(outline_of(corners), self.codes[chances.argmax()] != FACE_DOWN, match.likeness, chances)

    def _best_fit(
        self, faces: Matcher, picture: Picture, rough: Outline, allowed: Array | None
    ) -> tuple[Match | None, Array]:
        """Any card of the deck is enough to align a face. Once aligned, it is matched in earnest."""
        fits: list[tuple[Match, Array]] = []
        others = (replace(rough, height=rough.height * zoom) for zoom in (1.2, 0.85))
        for start in (rough, rough.turned(90), *others):  # from a slant a card may look wider than long
            corners = self.squarer.corners(picture, start)
            if match := faces.match(_face(picture, corners), allowed, finalists=2):
                fits.append((match, _aligned(match, corners)))
                if match.likeness > WELL_ALIGNED:
                    break
        if not fits:
            return None, rough.corners()
        corners = max(fits, key=lambda fit: fit[0].likeness)[1]
        return faces.match(_face(picture, corners), allowed), corners


def _aligned(match: Match, corners: Array) -> Array:
    known = corners_in_crop(FACE, FACE_SIZE) - FACE_MARGIN
    in_the_crop = cv2.transform(known[None], match.fit)
    return np.asarray(cv2.perspectiveTransform(in_the_crop, card_to_picture(corners, FACE, FACE_SIZE))[0])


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

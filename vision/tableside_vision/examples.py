"""Corners whose cards are known, because they were taught or because a player put a misreading right."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tableside_vision.arrays import Array, Picture
from tableside_vision.crops import CROP_SPAN, crop_index
from tableside_vision.indices import Index, IndexReader
from tableside_vision.matching import Match, Matcher

CORNER_SIZE, MARGIN = (40, 52), 8
ALIKE, SHARPNESS = 0.87, 60
FOR_ANOTHER_HUE, FOR_BEING_SURER = 3.0, 0.5
READ_ALIKE = 0.3
THE_SAME = 0.97
_KEYPOINTS = (np.array(CORNER_SIZE) - 1) / 2 + np.array([(0, -0.5), (0, 0.5)]) * CROP_SPAN


class Example(NamedTuple):
    code: str
    crop: Picture

    @classmethod
    def at(cls, picture: Picture, keypoints: Array, code: str) -> "Example":
        return cls(code, crop_index(picture, keypoints, CORNER_SIZE))


def unlike(older: Sequence[Example], newer: Sequence[Example]) -> list[Example]:
    """Those of the older ones that show another corner. A second correction of a card replaces the first."""
    matcher = Matcher([example.crop for example in newer], MARGIN)
    return [old for old in older if not ((match := matcher.match(old.crop)) and match.least_half > THE_SAME)]


class Examples:
    """One overrules only a reading that is like the reader's own reading of it, so no other card suffers."""

    def __init__(self, reader: IndexReader) -> None:
        self._reader = reader
        self.use([])

    def use(self, examples: Sequence[Example]) -> None:
        codes = self._reader.codes
        known = [example for example in examples if example.code in codes]
        self._matcher = Matcher([example.crop for example in known], MARGIN) if known else None
        self._codes = np.array([codes.index(example.code) for example in known], int)
        read = (self._reader.read(example.crop, [_KEYPOINTS]) for example in known)
        self._read_as = np.array([each[0].chances if each else np.zeros(len(codes)) for each in read])

    def mended(self, picture: Picture, index: Index) -> Index:
        if self._matcher is None:
            return index
        is_read_alike = np.sqrt(self._read_as) @ np.sqrt(index.chances) > READ_ALIKE
        is_read_so = self._codes == index.chances.argmax()
        if not (is_read_alike & ~is_read_so).any():
            return index
        match = self._match(picture, index.keypoints, is_read_alike | is_read_so)
        if match is None:
            return index
        doubts = 1.002 - np.array([self._read_as[match.chances.argmax()].max(), index.p])
        share = self._share(match, FOR_BEING_SURER * max(0, np.log(doubts[0] / doubts[1])))
        if share < 0.05:
            return index
        return Index(index.keypoints, share * self._by_code(match) + (1 - share) * index.chances)

    def named(self, picture: Picture, keypoints: Array) -> Index | None:
        """A corner of which the reader makes nothing."""
        match = self._match(picture, keypoints, None)
        if match is None or (share := self._share(match)) < 0.5:
            return None
        return Index(keypoints, share * self._by_code(match))

    def _match(self, picture: Picture, keypoints: Array, allowed: Array | None) -> Match | None:
        crop = crop_index(picture, keypoints, CORNER_SIZE)
        return self._matcher.match(crop, allowed, least_coarse=0.65) if self._matcher else None

    def _by_code(self, match: Match) -> Array:
        return np.bincount(self._codes, match.chances, len(self._reader.codes))

    @staticmethod
    def _share(match: Match, against: float = 0) -> float:
        """Rank and suit must each be alike."""
        against += FOR_ANOTHER_HUE * max(0, match.hue_gap - 0.5)
        return float(1 / (1 + np.exp(against - SHARPNESS * (match.least_half - ALIKE))))

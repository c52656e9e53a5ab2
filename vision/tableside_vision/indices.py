"""Reads each corner index from upright crops at the picture's full size."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tableside_engine.core.cards import JOKER
from tableside_engine.core.letterings import AUTO
from tableside_vision.arrays import Array, Picture, Point, length, softmax
from tableside_vision.crops import RANK_LABELS, SKIPBO_CODES, STANDARD_RANKS, SUITS, crop_index
from tableside_vision.lettering import Lettering
from tableside_vision.network import Network
from tableside_vision.shapes import across

DECK_CODES = {
    "standard": (*(rank + suit for rank in STANDARD_RANKS for suit in SUITS), JOKER),
    "skipbo": SKIPBO_CODES,
}
TEMPERATURE = 1.25  # softens the network, which is surer on real photos than it should be
WORTH_ANOTHER_CROP = 0.02
PLAIN = 0.93  # a second crop changed no reading above this, of 829 in real photos
PLAINLY_LONGER = 0.85
CAREFUL_ZOOMS = (0.92, 1.08)
LEAST_PRESENCE = 0.3
BATCH = 64
COLOURFUL = 0.07  # of the picture's brightness
_JOKER = RANK_LABELS.index(JOKER)


class Print(NamedTuple):
    """The chances of what is printed in one index or in several, whatever it may mean."""

    labels: Array
    suits: Array

    @property
    def signs(self) -> Array:
        return self.labels[..., 1:_JOKER]


@dataclass(frozen=True, eq=False)
class Index:
    keypoints: Array
    chances: Array  # for each of the deck's codes; what is missing from 1 is "no index"
    is_joker: bool = False
    printed: Print | None = None

    @cached_property
    def centre(self) -> Point:
        return np.asarray((self.keypoints[0] + self.keypoints[1]) / 2)

    @cached_property
    def span(self) -> float:
        return max(length(self.keypoints[1] - self.keypoints[0]), 1e-3)

    @cached_property
    def down(self) -> Point:
        return np.asarray((self.keypoints[1] - self.keypoints[0]) / self.span)

    @cached_property
    def p(self) -> float:
        return float(self.chances.max())

    @property
    def is_plain(self) -> bool:
        """Surely an index, if not surely which."""
        return self.p > 0.5 and bool(self.chances.sum() > 0.95)

    def shifted(self, by: Point) -> "Index":
        return replace(self, keypoints=self.keypoints + by)


class IndexReader:
    def __init__(
        self,
        weights: Path,
        deck: str,
        in_play: Collection[str] | None = None,
        lettering: str = AUTO,
        taught: Sequence[str] = (),
    ) -> None:
        """Codes that are only `taught` get no chance here."""
        self.lettering = Lettering(lettering)
        self._network = Network(weights / "reader.onnx")
        self._deck = deck
        self.codes = tuple(dict.fromkeys([*DECK_CODES[deck], *taught]))
        self._labels = np.s_[_JOKER + 1 :] if deck == "skipbo" else np.s_[1 : _JOKER + 1]
        self._in_play = np.array([in_play is None or code in in_play for code in DECK_CODES[deck]])

    def read(self, picture: Picture, candidates: Sequence[Array], careful: bool = False) -> list[Index]:
        indices = self._read(picture, candidates, careful)
        return self._with_digits_joined(picture, indices) if self._deck == "skipbo" else indices

    def renamed(self, indices: Sequence[Index]) -> list[Index]:
        """By the lettering as it seems now."""
        keypoints = [index.keypoints for index in indices if index.printed]
        named = self._named(keypoints, [index.printed for index in indices if index.printed])
        return named + [index for index in indices if not index.printed]

    def _named(self, keypoints: Sequence[Array] | Array, printed: Sequence[Print]) -> list[Index]:
        if not printed:
            return []
        chances = np.zeros((len(printed), len(self.codes)))
        chances[:, : len(self._in_play)] = self._chances(Print(*map(np.array, zip(*printed, strict=True))))
        return [
            Index(points, row, self.codes[row.argmax()] == JOKER, each)
            for points, row, each in zip(keypoints, chances, printed, strict=True)
        ]

    def _with_digits_joined(self, picture: Picture, indices: list[Index]) -> list[Index]:
        """The digits of 10, 11 and 12 are sometimes found one by one. No two cards lie that close."""
        digits = [index for index in indices if self.codes[index.chances.argmax()] in ("1", "2")]
        beside = [d.keypoints + side * d.span * across(d.down) for d in digits for side in (-0.5, 0.5)]
        for number in self._read(picture, beside, careful=False):
            if number.p > PLAINLY_LONGER and self.codes[number.chances.argmax()] in ("10", "11", "12"):
                near = [d for d in digits if length(d.centre - number.centre) < d.span]
                indices = distinct_indices([number, *(index for index in indices if index not in near)])
        for first, second in combinations(indices, 2):
            if first in indices and second in indices and _side_by_side(first, second):
                middle = self._read(picture, [(first.keypoints + second.keypoints) / 2], careful=True)
                numbers = [i for i in (*middle, first, second) if len(self.codes[i.chances.argmax()]) > 1]
                if numbers:
                    others = (index for index in indices if index not in (first, second))
                    indices = [*others, max(numbers, key=lambda index: index.p)]
        return indices

    def _read(self, picture: Picture, candidates: Sequence[Array], careful: bool) -> list[Index]:
        """A first crop centres each candidate. Unless that was plain enough, further crops read it."""
        if not candidates:
            return []
        crops = _crops(picture, np.array(candidates))
        step = 1 + max(picture.shape) // 40
        in_colour = _has_colour(picture[::step, ::step]) or _has_colour(crops[:, ::3, ::3])
        labels, suits, keypoints = self._look(crops, np.array(candidates), in_colour)
        first = _softmax(labels)[:, self._labels]
        surest = first.max(axis=1) * (_softmax(suits).max(axis=1) if self._deck == "standard" else 1)
        again = (first.sum(axis=1) > WORTH_ANOTHER_CROP) & (careful | (surest < PLAIN))
        if again.any():
            middle = keypoints[again].mean(axis=1, keepdims=True)
            zoomed = [middle + (keypoints[again] - middle) * z for z in (CAREFUL_ZOOMS if careful else (1,))]
            looks = [self._look(_crops(picture, points), points, in_colour) for points in zoomed]
            new_labels, new_suits, keypoints[again] = (np.mean(p, axis=0) for p in zip(*looks, strict=True))
            labels[again], suits[again] = (
                (labels[again] + 3 * new_labels) / 4,
                (suits[again] + 3 * new_suits) / 4,
            )
        printed = Print(_softmax(labels), _softmax(suits))
        self.lettering.note(printed.signs, printed.suits)
        indices = self._named(keypoints, list(map(Print, *printed)))
        return distinct_indices([index for index in indices if index.chances.sum() > LEAST_PRESENCE])

    def _look(self, crops: Array, keypoints: Array, in_colour: bool) -> tuple[Array, Array, Array]:
        batches = [
            crops[start : start + BATCH].transpose(0, 3, 1, 2) for start in range(0, len(crops), BATCH)
        ]
        outputs = [self._network(np.ascontiguousarray(batch, np.float32)) for batch in batches]
        labels, suits, grey_suits, shifts = (np.vstack(part) for part in zip(*outputs, strict=True))
        down = keypoints[:, 1] - keypoints[:, 0]
        axes = np.stack([across(down.T).T, down], axis=1)
        moved = keypoints + shifts.reshape(-1, 2, 2).clip(-0.35, 0.35) @ axes
        return labels, suits if in_colour else grey_suits, moved

    def _chances(self, printed: Print) -> Array:
        if self._deck == "skipbo":
            return np.asarray(printed.labels[:, self._labels] * self._in_play)
        cards = self.lettering.ranks(printed.signs, printed.suits)[:, :, None] * printed.suits[:, None, :]
        chances = np.column_stack([cards.reshape(len(cards), -1), printed.labels[:, _JOKER]])
        return np.asarray(chances * self._in_play)


def _crops(picture: Picture, keypoints: Array) -> Array:
    return np.stack([crop_index(picture, pair) for pair in keypoints])


def _has_colour(picture: Array) -> bool:
    """More than one tint. Where there is none, dark ink may be red."""
    pixels = picture.reshape(-1, 3).astype(np.float32)
    tint = pixels.mean(axis=0) + 1
    off_tint = pixels - np.outer(pixels @ tint / (tint @ tint), tint)
    return bool((np.abs(off_tint).max(axis=1) > COLOURFUL * max(tint.mean(), 80)).mean() > 0.01)


def _side_by_side(first: Index, second: Index) -> bool:
    offset = (second.centre - first.centre) / first.span
    if abs(offset[0]) + abs(offset[1]) > 2 or first.down @ second.down < 0.9:
        return False
    return bool(abs(offset @ first.down) < 0.3 and abs(offset @ across(first.down)) < 1.25)


def _softmax(scores: Array) -> Array:
    return softmax(scores, TEMPERATURE)


def distinct_indices(indices: Sequence[Index]) -> list[Index]:
    """Of the readings of one spot, the surest."""
    kept: list[Index] = []
    spots: list[complex] = []
    for index in sorted(indices, key=lambda index: -index.p):
        spot, span = complex(*index.centre.tolist()), index.span
        for other, its_spot in zip(kept, spots, strict=True):
            apart = abs(spot - its_spot)
            if apart < 2.5 * max(span, other.span) and _same_spot(
                other, index, apart / max(span, other.span)
            ):
                break
        else:
            kept.append(index)
            spots.append(spot)
    return kept


def _same_spot(first: Index, second: Index, apart: float) -> bool:
    echo = second.p < 0.6 and first.chances.argmax() == second.chances.argmax()
    if apart < (1.5 if echo else 0.4 if second.p > 0.9 else 0.65 if second.p > 0.5 else 0.7):
        return True
    # The word down a joker's side is long enough to be found more than once.
    jokers = first.is_joker and second.is_joker
    return jokers and abs((second.centre - first.centre) @ across(first.down)) < 0.3 * first.span

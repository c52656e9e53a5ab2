"""Says which of some known pictures a crop shows, by pattern and by hue."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from tableside_vision.arrays import Array, Picture

FINALISTS = 10
SAME_CARD = 0.2
TABLE_MARGIN = 24  # round the card in a portrait of half size
PATTERN_WEIGHT, HUE_WEIGHT = 45.0, 10.0
_STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 12, 1e-3)


class Match(NamedTuple):
    chances: Array  # one for each known picture, adding up to 1
    likeness: float  # of the best one's pattern; 1 is the same
    fit: Array  # the map from the best one's pixels to the crop's


def _pattern(crop: Picture) -> Array:
    """Ink against paper, with even contrast. In the darkest channel yellow is as dark as blue."""
    ink = crop.min(axis=2).astype(np.float32)
    detail = cv2.GaussianBlur(ink, (0, 0), 0.8) - cv2.GaussianBlur(ink, (0, 0), 4)
    spread = np.sqrt(cv2.GaussianBlur(detail * detail, (0, 0), 8))
    return np.asarray(detail / (spread + 0.3 * spread.mean() + 1))


def _hues(crop: Picture) -> Array:
    """A direction for each spot, longer where it is more colourful, with the paper taken as white."""
    small = cv2.resize(crop, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA).reshape(-1, 3)
    pixels = crop.reshape(-1, 3)
    palest = pixels.min(axis=1)
    blue, green, red = (small / (pixels[palest >= np.percentile(palest, 95)].mean(axis=0) + 1)).T
    chroma = np.hstack([(red - green) / 2**0.5, (red + green - 2 * blue) / 6**0.5]) / np.tile(
        red + green + blue + 0.3, 2
    )
    # The last number keeps a colourless card from having any direction that noise gives it.
    return _unit(np.append(chroma, 0.025 * len(small) ** 0.5))


def _unit(values: Array) -> Array:
    return np.asarray(values.ravel() / (np.linalg.norm(values) + 1e-6), np.float32)


def _coarse(pattern: Array) -> Array:
    return _unit(cv2.resize(pattern, None, fx=1 / 3, fy=1 / 3, interpolation=cv2.INTER_AREA))


class Matcher:
    """Known pictures are all of one size. Crops are larger by a margin, since they are found less exactly."""

    def __init__(self, known: Sequence[Picture], margin: int) -> None:
        self._size, self._margin = known[0].shape[1::-1], margin
        self._inner = np.s_[margin:-margin, margin:-margin]
        self._patterns = [np.ascontiguousarray(_pattern(picture)[self._inner]) for picture in known]
        self._coarse = np.array([_coarse(pattern) for pattern in self._patterns])
        self._hues = np.array([_hues(picture[self._inner]) for picture in known])
        self._starts = self._likely_fits()

    def _likely_fits(self) -> list[Array]:
        middle, step, fits = (np.array(self._size) - 1) / 2, self._margin / 3, []
        for dx, dy, zoom, turn in product((-step, 0, step), (-step, 0, step), (0.91, 1, 1.09), (-8, 0, 8)):
            fit = cv2.getRotationMatrix2D(tuple(middle), turn, zoom)
            fit[:, 2] += fit[:, :2].sum(axis=1) * self._margin + (dx, dy)
            fits.append(fit.astype(np.float32))
        return fits

    def _fitted(self, crop: Array, fit: Array) -> Array:
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(
            crop, fit, self._patterns[0].shape[::-1], flags=flags, borderMode=cv2.BORDER_REPLICATE
        )

    def match(self, crop: Picture, least_coarse: float = 0.35, finalists: int = FINALISTS) -> Match | None:
        pattern = _pattern(crop)
        coarse = self._coarse @ np.array([_coarse(self._fitted(pattern, fit)) for fit in self._starts]).T
        if coarse.max() < least_coarse:
            return None
        hue_gaps = np.arccos((self._hues @ _hues(crop[self._inner])).clip(-1, 1))
        scores, results = np.full(len(coarse), -np.inf), {}
        for known in np.argsort(0.15 * hue_gaps - coarse.max(axis=1))[:finalists]:
            likeness, fit = results[known] = self._aligned(
                known, pattern, self._starts[coarse[known].argmax()]
            )
            hue_gap = np.arccos(min(1, self._hues[known] @ _hues(self._fitted(crop, fit))))
            scores[known] = PATTERN_WEIGHT * likeness - HUE_WEIGHT * hue_gap
        weights = np.exp(scores - scores.max())
        return Match(weights / weights.sum(), *results[scores.argmax()])

    def widest_gap(self, crop: Picture, known: Picture) -> float:
        """Between their colours at the worst spot, since one small mark may be all that tells cards apart."""
        if (match := self.match(crop)) is None:
            return 1.0
        one, other = (
            p / (np.percentile(p, 90) + 1) for p in (self._fitted(crop, match.fit), known[self._inner])
        )
        return float(cv2.blur(np.abs(one - other).max(axis=2), (3, 3)).max())

    def _aligned(self, known: int, pattern: Array, start: Array) -> tuple[float, Array]:
        try:
            _, fit = cv2.findTransformECC(
                self._patterns[known], pattern, start.copy(), cv2.MOTION_AFFINE, _STOP
            )
        except cv2.error:  # they are too unlike to be aligned
            return 0.0, start
        stretches = np.linalg.svd(fit[:, :2], compute_uv=False)
        if not (stretches[0] < 1.35 and stretches[1] > 0.72):
            return 0.0, start
        return float(_unit(self._patterns[known]) @ _unit(self._fitted(pattern, fit))), fit


def is_same_card(portrait: Picture, other: Picture) -> bool:
    """Of two portraits by one camera, either way up."""
    one, two = (cv2.resize(p, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA) for p in (portrait, other))
    return any(
        Matcher([known], TABLE_MARGIN).widest_gap(one, known) < SAME_CARD
        for known in (two, cv2.rotate(two, cv2.ROTATE_180))
    )

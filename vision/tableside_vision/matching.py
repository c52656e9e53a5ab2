"""Says which of some known pictures a crop shows, by pattern and by hue."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from tableside_vision.arrays import Array, Picture

FINALISTS = 8
PATTERN_WEIGHT, HUE_WEIGHT = 11.0, 10.0
NOISE = 0.03  # a gap between two likenesses says more when both are near 1, up to this
HIDDEN = 0.25  # the share of a card that fingers or glare may take
_STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 12, 1e-3)


class Match(NamedTuple):
    chances: Array  # one for each known picture, adding up to 1
    likeness: float  # of the best one's pattern, where it is not hidden; 1 is the same
    least_half: float  # that of its upper or its lower half, whichever is less alike
    hue_gap: float  # in radians
    fit: Array  # the map from the best one's pixels to the crop's


def _in_white_light(crop: Picture, inner: tuple[slice, slice]) -> Array:
    """The palest of the card is taken for white."""
    pixels = crop[inner][::2, ::2].reshape(-1, 3).astype(np.float32)
    paleness = pixels.prod(axis=1)
    paper = pixels[paleness >= np.percentile(paleness, 93)].mean(axis=0)
    return np.asarray(crop / (paper + 1), np.float32)


def _pattern(crop: Array) -> Array:
    """Ink against paper, with even contrast. In the darkest channel yellow is as dark as blue."""
    ink = np.minimum(np.minimum(crop[..., 0], crop[..., 1]), crop[..., 2]) * 200
    detail = cv2.GaussianBlur(ink, (0, 0), 0.8) - cv2.GaussianBlur(ink, (0, 0), 4)
    spread = np.sqrt(cv2.GaussianBlur(detail * detail, (0, 0), 8))
    return np.asarray(detail / (spread + 0.3 * spread.mean() + 1))


def _hues(crop: Array) -> Array:
    """A direction for each spot, longer where it is more colourful. Printers match inks by eye, hence Lab."""
    small = cv2.resize(crop, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    small = cv2.cvtColor(np.minimum(0.9 * small, 1), cv2.COLOR_BGR2Lab).reshape(-1, 3)
    chroma = small[:, 1:] / 160
    # The last number keeps a colourless card from having any direction that noise gives it.
    return _unit(np.append(chroma, 0.025 * len(small) ** 0.5))


def _unit(values: Array) -> Array:
    return np.asarray(values.ravel() / (np.linalg.norm(values) + 1e-6), np.float32)


def _coarse(pattern: Array) -> Array:
    return _unit(cv2.resize(pattern, None, fx=1 / 3, fy=1 / 3, interpolation=cv2.INTER_AREA))


def _likeness_where_seen(known: Array, found: Array) -> float:
    misfit = cv2.GaussianBlur((known - found) ** 2, (0, 0), 6)
    seen = misfit <= np.quantile(misfit[::3, ::3], 1 - HIDDEN)
    return float(_unit(known[seen]) @ _unit(found[seen]))


class Matcher:
    """All pictures are of one size, with a margin round what counts, since a crop is never cut exactly."""

    def __init__(self, known: Sequence[Picture], margin: int) -> None:
        self._size, self._margin = known[0].shape[1::-1], margin
        self._inner = np.s_[margin:-margin, margin:-margin]
        lit = [_in_white_light(picture, self._inner) for picture in known]
        self._patterns = [np.ascontiguousarray(_pattern(picture)[self._inner]) for picture in lit]
        self._coarse = np.array([_coarse(pattern) for pattern in self._patterns])
        self._hues = np.array([_hues(picture[self._inner]) for picture in lit])
        self._starts = self._likely_fits()

    def _likely_fits(self) -> list[Array]:
        middle, step, fits = (np.array(self._size) - 1) / 2, self._margin / 3, []
        for dx, dy, zoom in product((-step, 0, step), (-step, 0, step), (0.91, 1, 1.09)):
            fit = cv2.getRotationMatrix2D(tuple(middle), 0, zoom)
            fit[:, 2] += fit[:, :2].sum(axis=1) * self._margin + (dx, dy)
            fits.append(fit.astype(np.float32))
        return fits

    def _fitted(self, crop: Array, fit: Array) -> Array:
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(
            crop, fit, self._patterns[0].shape[::-1], flags=flags, borderMode=cv2.BORDER_REPLICATE
        )

    def match(
        self,
        crop: Picture,
        allowed: Array | None = None,
        least_coarse: float = 0.3,
        finalists: int = FINALISTS,
    ) -> Match | None:
        lit = _in_white_light(crop, self._inner)
        pattern = _pattern(lit)
        coarse = self._coarse @ np.array([_coarse(self._fitted(pattern, fit)) for fit in self._starts]).T
        rough = coarse.max(axis=1) if allowed is None else np.where(allowed, coarse.max(axis=1), -1)
        hue_gaps = np.arccos((self._hues @ _hues(lit[self._inner])).clip(-1, 1))
        scores, results = np.full(len(coarse), -np.inf), {}
        for known in np.argsort(0.15 * hue_gaps - rough)[:finalists]:
            if rough[known] >= least_coarse:
                fit = self._aligned(known, pattern, self._starts[coarse[known].argmax()])
                found = self._fitted(pattern, fit)
                hue_gap = float(np.arccos(min(1, self._hues[known] @ _hues(self._fitted(lit, fit)))))
                misfit = NOISE + 1 - _unit(self._patterns[known]) @ _unit(found)
                scores[known] = -PATTERN_WEIGHT * np.log(misfit) - HUE_WEIGHT * hue_gap
                results[known] = found, hue_gap, fit
        if not results:
            return None
        best, (found, hue_gap, fit) = self._patterns[scores.argmax()], results[scores.argmax()]
        halves = zip(np.array_split(best, 2), np.array_split(found, 2), strict=True)
        least_half, weights = (
            min(float(_unit(a) @ _unit(b)) for a, b in halves),
            np.exp(scores - scores.max()),
        )
        return Match(weights / weights.sum(), _likeness_where_seen(best, found), least_half, hue_gap, fit)

    def _aligned(self, known: int, pattern: Array, start: Array) -> Array:
        try:
            _, fit = cv2.findTransformECC(
                self._patterns[known], pattern, start.copy(), cv2.MOTION_AFFINE, _STOP
            )
        except cv2.error:  # they are too unlike to be aligned
            return start
        stretches = np.linalg.svd(fit[:, :2], compute_uv=False)
        return fit if stretches[0] < 1.35 and stretches[1] > 0.72 else start

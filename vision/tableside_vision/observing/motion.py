"""Watches a small copy of the picture: since when each cell has been still, and whether the camera moved.

Pictures are compared by their fine detail, in hundredths of the log of the brightness. Lamps, shadows and
exposure leave that alone.
"""

import cv2
import numpy as np

from tableside_vision.arrays import Array, Picture, Point, length
from tableside_vision.shapes import Box

CELLS = 192 * 108
FAINTEST = 5  # the least change of detail that is no noise
STIRRING = 14  # grey levels, in the glance that decides whether a frame is worth more
STRONG = 16  # detail such as print has
LEAST_SHIFT = 0.15  # cells
STEADY_SECONDS = 0.25
SHAKING_SECONDS = 0.35  # a camera that was knocked swings on, and turns as it does
_LOG = (100 * np.log1p(np.arange(256) / 22)).round().astype(np.uint8)  # the offset keeps dark noise small


def strongest(colours: Array) -> Array:
    blue, green, red = cv2.split(colours)
    return cv2.max(cv2.max(blue, green), red)


def grown(mask: Array, cells: int) -> Array:
    return cv2.dilate(mask, np.ones((2 * cells + 1,) * 2, np.uint8))


def without_specks(mask: Array) -> Array:
    return mask & (cv2.boxFilter(mask, -1, (3, 3), normalize=False) > 2)


class Motion:
    """Boxes and points are in the full picture's pixels, and masks hold 0 and 1."""

    def __init__(self, first: Picture, t: float) -> None:
        height, width = first.shape[:2]
        self.bounds = Box.of(first)
        self.cell = width / max(8, round((CELLS * width / height) ** 0.5))
        self._size = (round(width / self.cell), max(8, round(height / self.cell)))
        self.t, self._began, self._noise = t, t, float(FAINTEST)
        self._flat = np.full((*self._size[::-1], 3), 128, np.uint8)
        self._take(first)
        self._glance, self._anchor = self._glanced(first), self.detail.copy()
        self.moving = np.zeros(self._size[::-1], np.uint8)
        self.moved_at = np.full(self._size[::-1], t)
        self.shift: Point | None = None  # of the whole picture, since the last frame
        self._shifted_at = -np.inf

    def _glanced(self, picture: Picture) -> Array:
        coarse = cv2.resize(
            picture, (self._size[0] // 3, self._size[1] // 3), interpolation=cv2.INTER_NEAREST
        )
        return cv2.blur(coarse, (2, 2))

    def _take(self, picture: Picture) -> None:
        sampled = cv2.resize(picture, (self._size[0] * 2, self._size[1] * 2), interpolation=cv2.INTER_LINEAR)
        self.small = cv2.LUT(cv2.resize(sampled, self._size, interpolation=cv2.INTER_AREA), _LOG)
        self.detail = cv2.addWeighted(self.small, 1, cv2.blur(self.small, (5, 5)), -1, 128)
        self.contrast = strongest(cv2.absdiff(self.detail, self._flat))
        # Compression and a lens's tremor change sharp edges most.
        self._limit = cv2.convertScaleAbs(grown(self.contrast, 1), alpha=0.2, beta=self._noise)

    def differs_from(self, detail: Array) -> Array:
        return np.asarray(strongest(cv2.absdiff(self.detail, detail)) > self._limit).view(np.uint8)

    def stirs(self, picture: Picture) -> bool:
        """A cheap glance at whether anything has changed since the last update."""
        return cv2.norm(self._glanced(picture), self._glance, cv2.NORM_INF) > STIRRING

    def update(self, picture: Picture, t: float) -> None:
        before, was_strong = self.detail, self.contrast > STRONG
        is_shaking = t - self._shifted_at < SHAKING_SECONDS
        if not is_shaking:  # on a plain table, an arm may be all the detail there is
            was_strong &= (self.moved_at < self.t - STEADY_SECONDS) | (self.moved_at <= self._began)
        self.t, self._glance = t, self._glanced(picture)
        self._take(picture)
        flicker = np.median(cv2.absdiff(self.detail[::9, ::9], before[::9, ::9]))
        self._noise += 0.2 * (min(max(FAINTEST, 5 * flicker), 3 * FAINTEST) - self._noise)
        # Each cell is compared with how it looked when it last moved, so that a slow sway adds up.
        differs = self.differs_from(self._anchor)
        cv2.copyTo(self.detail, differs, self._anchor)
        self.moving = without_specks(differs)
        self.moved_at[self.moving.view(bool)] = t
        moved = int(np.count_nonzero(self.moving & was_strong)) / max(50, int(np.count_nonzero(was_strong)))
        shift = self._shift_since(before, is_shaking) if moved > 0.4 else None
        # Cards that are swept up together move like a camera, but a hard knock leaves nothing in place.
        is_a_sweep = shift is not None and length(shift) > 4 * self.cell and moved < 0.9
        self.shift = None if is_a_sweep else shift
        self._shifted_at = self._shifted_at if self.shift is None else t

    def _shift_since(self, before: Array, is_shaking: bool) -> Point | None:
        """Only if moving the picture back explains most of the change, or the camera still swings."""
        new, old = (detail[..., 1].astype(np.float32) - 128 for detail in (self.detail, before))
        window = cv2.createHanningWindow(self._size, cv2.CV_32F) ** 0.25
        shift = np.array(cv2.phaseCorrelate(old * window, new * window)[0])
        if not LEAST_SHIFT < length(shift) < len(new) / 3:
            return None
        moved = cv2.warpAffine(old, np.column_stack([np.eye(2), shift]), self._size)
        most_left = 1.0 if is_shaking else 0.78
        return shift * self.cell if cv2.norm(new, moved) < most_left * cv2.norm(new, old) else None

    def cells(self, box: Box) -> Box:
        return box.scaled(1 / self.cell)

    def still_for(self, box: Box) -> float:
        return self.t - float(self.cells(box).cut(self.moved_at).max(initial=self.t - 1e6))

    def moved_within(self, seconds: float) -> Array:
        return np.asarray(self.moved_at > self.t - seconds).view(np.uint8)

    def cells_under(self, shapes: list[Array]) -> Array:
        cells = np.zeros_like(self.moving)
        for corners in shapes:
            cv2.fillConvexPoly(cells, (corners / self.cell).astype(np.int32), 1)
        return cells

"""Watches a small copy of the picture for movement and for lasting change."""

from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np

from tableside_vision.arrays import Array, Picture, Point
from tableside_vision.shapes import Box

CELLS_ACROSS = 192
MOVING = 0.11  # all thresholds are logs of brightness ratios, so they hold in any light
DETAIL = 0.13
COVERING = 0.25
QUIET_SECONDS = 0.18
STIRRING = 9  # grey levels, in the quick glance that decides whether a frame is worth more
_LOG = np.log(np.arange(256, dtype=np.float32) + 24)  # the offset keeps dark noise small


def _strongest(difference: Array) -> Array:
    blue, green, red = cv2.split(np.abs(difference))
    return cv2.max(cv2.max(blue, green), red)


def typical(small: Array) -> Array:
    sample = small[2::6, 2::6].reshape(-1, 3)
    return np.asarray(np.partition(sample, len(sample) // 2, axis=0)[len(sample) // 2])


def less_exposure(difference: Array) -> Array:
    """A change that most of the picture shares is the light's doing."""
    return np.asarray(difference - np.tile(typical(difference), (difference.shape[1], 1)))


class Look(NamedTuple):
    """A patch's colour against the table's, and how busy it is."""

    colour: Array
    contrast: float

    def is_like(self, other: "Look") -> bool:
        difference = self.colour - other.colour
        same_colour = np.ptp(difference) < 0.08 and np.abs(difference).max() < 0.2
        return bool(same_colour and self.contrast < 1.5 * other.contrast + 0.02)


class Motion:
    """Boxes and points are in the full picture's pixels."""

    def __init__(self, picture: Picture) -> None:
        self.bounds = Box.of(picture)
        self.cell = max(picture.shape[:2]) / CELLS_ACROSS
        self._size = (max(8, round(picture.shape[1] / self.cell)), max(8, round(len(picture) / self.cell)))
        self.small = self._shrunk(picture)
        self._accepted = np.zeros_like(self.small)
        self._unread = np.ones(self.small.shape[:2], np.uint8)
        self.moved_at = np.full(self.small.shape[:2], -np.inf)
        self._moving_frames: list[float] = []
        self._glance = self._glanced(picture)
        self._changed: Array | None = None
        self.t = self.updated_at = 0.0
        self.veil: Array | None = None  # the cells under cards that are held up

    def _shrunk(self, picture: Picture) -> Array:
        sampled = cv2.resize(picture, (self._size[0] * 2, self._size[1] * 2), interpolation=cv2.INTER_LINEAR)
        return cv2.LUT(cv2.blur(sampled, (3, 3))[::2, ::2], _LOG)

    def _glanced(self, picture: Picture) -> Array:
        return cv2.blur(cv2.resize(picture, self._size, interpolation=cv2.INTER_NEAREST), (3, 3))

    def update(self, picture: Picture, t: float) -> None:
        glance, self.t = self._glanced(picture), t
        if np.count_nonzero(cv2.absdiff(glance, self._glance) > STIRRING) < 6:
            return
        self._glance, self._changed, self.updated_at = glance, None, t
        before, self.small = self.small, self._shrunk(picture)
        moving: Array = (_strongest(less_exposure(self.small - before)) > MOVING).astype(np.uint8)
        moving = cv2.erode(moving, np.ones((2, 2), np.uint8))  # single cells are noise or a tremor
        if moving.any():
            self.moved_at[moving > 0] = t
            self._moving_frames = [*self._moving_frames[-50:], t]

    @property
    def last_movement(self) -> float:
        return self._moving_frames[-1] if self._moving_frames else -np.inf

    def cells(self, box: Box) -> Box:
        return box.scaled(1 / self.cell)

    def last_moved(self, box: Box) -> float:
        return float(self.cells(box).cut(self.moved_at).max(initial=-np.inf))

    def is_quiet(self, box: Box) -> bool:
        return self.t - self.last_moved(box) >= QUIET_SECONDS

    def is_veiled(self, box: Box) -> bool:
        return self.veil is not None and bool(self.cells(box).cut(self.veil).any())

    def cells_under(self, shapes: Iterable[Array]) -> Array:
        """Inside the hull of each set of points."""
        cells = np.zeros_like(self._unread)
        for points in shapes:
            cv2.fillConvexPoly(cells, cv2.convexHull((points / self.cell).round().astype(np.int32)), 1)
        return cells

    def box_round(self, cells: Array) -> Box:
        x, y, width, height = cv2.boundingRect(cells)
        return Box(x, y, x + width, y + height).scaled(self.cell)

    def covered_share(self, box: Box) -> float:
        difference = self.cells(box).cut(less_exposure(self.small - self._accepted))
        return float((_strongest(difference) > COVERING).mean()) if difference.size else 0.0

    def changed_cells(self) -> Array:
        """Where detail differs from what was last read. Shadows and lamps are too smooth to count."""
        if self._changed is None:
            difference = self.small - self._accepted
            sharp = _strongest(difference - cv2.blur(difference, (5, 5))) > DETAIL
            self._changed = sharp.astype(np.uint8) | self._unread
        return self._changed.copy()

    def regions(self, changed: Array, gap: float) -> list[Box]:
        """Boxes round the changed cells, joined where they lie within `gap` pixels."""
        if not changed.any():
            return []
        reach = 2 * round(gap / self.cell / 2) + 1
        count, labels, stats, _ = cv2.connectedComponentsWithStats(
            cv2.dilate(changed, np.ones((reach, reach), np.uint8))
        )
        weights = np.bincount(labels[changed > 0], minlength=count)
        boxes = [
            Box(x, y, x + w, y + h)
            for (x, y, w, h, _), weight in zip(stats.tolist(), weights, strict=True)
            if weight >= 4
        ]
        return [box.scaled(self.cell).within(self.bounds) for box in boxes]

    def accept(self, box: Box) -> None:
        """Marks a part as read. The rest is brought to the same exposure, so that no seam shows."""
        if not self._unread.any():
            self._accepted = self.small - less_exposure(self.small - self._accepted)
        cells = self.cells(box)
        cells.cut(self._accepted)[:] = cells.cut(self.small)
        cells.cut(self._unread)[:] = 0
        self._changed = None

    def mark_unread(self, box: Box) -> None:
        self.cells(box).cut(self._unread)[:] = 1
        self._changed = None

    def entry_points(self, box: Box, since: float) -> list[Point]:
        """Where the movement that reached `box` crossed the picture's edge."""
        if sum(t >= since for t in self._moving_frames) < 3:
            return []  # a jump from one photo to the next has no direction
        trail = cv2.dilate((self.moved_at >= since).astype(np.uint8), np.ones((5, 5), np.uint8))
        labels = cv2.connectedComponents(trail)[1]
        reached = np.isin(labels, np.unique(self.cells(box).cut(labels))) & (labels > 0)
        reached[1:-1, 1:-1] = False
        return list(np.argwhere(reached)[:, ::-1] * self.cell)

    def look_of(self, centre: Point, radius: float) -> Look | None:
        patch = self.cells(Box.round(centre[None], radius)).cut(self.small)
        if not patch.size:
            return None
        return Look(patch.mean(axis=(0, 1)) - typical(self.small), float(patch.std(axis=(0, 1)).max()))

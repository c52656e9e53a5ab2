"""Compares small pictures by their fine detail, which lamps and shadows leave alone."""

import cv2
import numpy as np

from tableside_vision.arrays import Array, Point, length

FAINTEST_EDGE = 0.04
LEAST_SHIFT = 0.25  # in cells


def _detail(small: Array) -> Array:
    grey = cv2.transform(small, np.full((1, 3), 1 / 3))
    return np.asarray(grey - cv2.blur(grey, (5, 5)))


def new_edges(now: Array, before: Array, above_noise: bool = True) -> Array:
    change = np.abs(_detail(now - before))
    noise = 6 * float(np.median(change[::3, ::3])) if above_noise else 0
    return np.asarray(change > max(FAINTEST_EDGE, noise), np.uint8)


def has_come(now: Array, before: Array) -> Array:
    """Where there is more detail than there was. A thing that has gone leaves less."""
    return np.asarray(np.abs(_detail(now)) > np.abs(_detail(before)) + FAINTEST_EDGE / 2)


def shifted(small: Array, shift: Point) -> Array:
    move = np.column_stack([np.eye(2), shift])
    return cv2.warpAffine(small, move, small.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def camera_shift(now: Array, before: Array) -> Point | None:
    """How far the whole picture has moved, if moving it back explains most of the change."""
    new, old = _detail(now), _detail(before)
    window = cv2.createHanningWindow(new.shape[::-1], cv2.CV_32F) ** 0.25
    shift = np.array(cv2.phaseCorrelate(old * window, new * window)[0])
    if not LEAST_SHIFT < length(shift) < len(now) / 3:
        return None
    return shift if np.square(new - shifted(old, shift)).mean() < 0.6 * np.square(new - old).mean() else None

"""Finds arms that rest in the picture, even on a table of their own colour.

An arm is new detail that reaches in from the picture's edge.
"""

from collections import deque

import cv2
import numpy as np

from tableside_vision.arrays import Array, Point
from tableside_vision.shapes import Box
from tableside_vision.table.motion import QUIET_SECONDS, Motion, less_exposure

FAINTEST_EDGE = 0.05
LEAST_CELLS = 25
LARGEST_SHARE = 0.45  # of the picture; more than this is a bumped camera
FURNITURE_SECONDS = 12.0  # nobody holds an arm this still for so long
REFRESH_SECONDS = 0.5
KEEP_SECONDS = 3.0


class Arms:
    def __init__(self, motion: Motion) -> None:
        self._motion = motion
        self._clear = motion.small.copy()  # the table as last seen with no arm over it
        self._mask = np.zeros(motion.small.shape[:2], np.uint8)
        self._older: deque[Array] = deque(maxlen=3)
        self._found_at = self._kept_at = -np.inf

    def cover(self, point: Point, radius: float) -> bool:
        if self._found_at != self._motion.t:
            self._find()
        return bool(self._motion.cells(Box.round(point[None], radius)).cut(self._mask).any())

    def keep_up(self) -> None:
        """Call for each frame, so that the clear table follows the cards and the light."""
        if abs(self._motion.t - self._found_at) >= REFRESH_SECONDS:
            self._find()

    def _find(self) -> None:
        motion = self._motion
        difference = less_exposure(motion.small - self._clear)
        edges = _new_edges(difference)
        # Should an arm ever be taken for table, the older pictures show that it has left.
        for older in self._older:
            if edges.sum() >= LEAST_CELLS:
                edges &= _new_edges(motion.small - older)
        self._mask = self._from_the_edge(edges)
        if abs(motion.t - self._kept_at) >= KEEP_SECONDS:
            self._older.append(self._clear)
            self._kept_at = motion.t
        keep = (self._mask > 0) | (motion.t - motion.moved_at < QUIET_SECONDS)
        self._clear = np.where(keep[..., None], motion.small - difference, motion.small)
        self._found_at = motion.t

    def _from_the_edge(self, edges: Array) -> Array:
        mask = np.zeros_like(edges)
        if edges.sum() < LEAST_CELLS:
            return mask
        labels = cv2.connectedComponents(cv2.dilate(edges, np.ones((5, 5), np.uint8)))[1]
        for label in set(np.hstack([labels[0], labels[-1], labels[:, 0], labels[:, -1]]).tolist()) - {0}:
            part = labels == label
            hull = cv2.convexHull(cv2.findNonZero(part.astype(np.uint8)))
            lively = self._motion.t - self._motion.moved_at[part].max() < FURNITURE_SECONDS
            if (
                lively
                and edges[part].sum() >= LEAST_CELLS
                and cv2.contourArea(hull) < LARGEST_SHARE * edges.size
            ):
                cv2.fillConvexPoly(mask, hull, 1)
        return mask


def _new_edges(difference: Array) -> Array:
    grey = cv2.transform(difference, np.full((1, 3), 1 / 3))
    detail = np.abs(grey - cv2.blur(grey, (5, 5)))
    return np.asarray(detail > max(FAINTEST_EDGE, 6 * float(np.median(detail[::3, ::3]))), np.uint8)

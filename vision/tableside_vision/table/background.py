"""Remembers the table without arms, so as to find arms, bumps of the camera and bare spots.

An arm is new detail that reaches in from the picture's edge. That holds on a table of its own colour.
"""

from collections import deque

import cv2
import numpy as np

from tableside_vision.arrays import Array, Point
from tableside_vision.shapes import Box, Outline
from tableside_vision.table.detail import FAINTEST_EDGE, camera_shift, has_come, new_edges, shifted
from tableside_vision.table.motion import QUIET_SECONDS, Motion, less_exposure, typical

LEAST_CELLS = 25
PLAINLY_OTHER = 0.2
LARGEST_SHARE = 0.45  # of the picture
FURNITURE_SECONDS = 20.0  # nobody holds an arm this still for so long
GAP_SECONDS, GAP_DETAIL = 0.4, 0.12
REFRESH_SECONDS = 0.5
KEEP_SECONDS = 3.0


def _steps(line: Array) -> Array:
    return np.asarray(np.abs(line - cv2.blur(line, (5, 5), borderType=cv2.BORDER_REPLICATE)).max(axis=2))


def _cuts_the_rim(now: Array, before: Array) -> Array:
    """Where the outermost cells differ much, or have a new step. The shadow of a card does neither."""
    cuts, exposure = np.zeros(now.shape[:2], bool), typical(now - before)
    for side in (np.s_[:1], np.s_[-1:], np.s_[:, :1], np.s_[:, -1:]):
        change = now[side] - before[side] - exposure
        step = np.minimum(_steps(change), _steps(now[side].copy()))
        cuts[side] |= (np.abs(change).max(axis=2) > PLAINLY_OTHER) | (step > FAINTEST_EDGE * 0.7)
    return cuts


class Background:
    def __init__(self, motion: Motion) -> None:
        self._motion = motion
        self._clear = motion.small.copy()
        self._older: deque[Array] = deque(maxlen=3)
        self._empty: Array | None = None
        self._arms = np.zeros(motion.small.shape[:2], np.uint8)
        self._found_at = self._kept_at = self._aligned_at = -np.inf

    def keep_up(self) -> Point | None:
        """Call for each frame. Returns the picture's shift in pixels when the camera was bumped."""
        motion, shift = self._motion, None
        at_rest = self._found_at > motion.updated_at + QUIET_SECONDS and not self._arms.any()
        due = not at_rest and abs(motion.t - self._found_at) >= REFRESH_SECONDS
        if motion.last_movement > self._aligned_at and (due or motion.last_movement < motion.t):
            self._aligned_at = motion.t
            shift = camera_shift(motion.small, self._clear)
        if shift is not None:
            self._older = deque([shifted(self._clear, shift)], maxlen=3)
            self._empty = None if self._empty is None else shifted(self._empty, shift)
            self._clear, self._kept_at = motion.small.copy(), motion.t
        if due or shift is not None:
            self._find_arms()
        return None if shift is None else shift * motion.cell

    def remember_as_empty(self) -> None:
        if not self.has_arm(self._motion.bounds):
            self._empty = self._motion.small.copy()

    def card_shapes(self, height: float) -> list[Outline]:
        """Things of a card's shape that were not on the empty table."""
        if self._empty is None:
            return []
        motion = self._motion
        new = (np.abs(less_exposure(motion.small - self._empty)).max(axis=2) > 0.2).astype(np.uint8)
        solid = cv2.morphologyEx(new, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
        shapes = []
        for contour in cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            centre, sides, _ = cv2.minAreaRect(contour)
            short, long = np.sort(sides) * motion.cell / height
            if 0.55 < short < 0.95 and 0.85 < long < 1.25 and cv2.contourArea(contour) > 0.8 * np.prod(sides):
                shapes.append(Outline((np.array(centre) + 0.5) * motion.cell, np.array([0.0, 1.0]), height))
        return shapes

    def arms(self, touching: Array | None = None) -> Array:
        """The cells of all arms, or of those that touch the given cells."""
        if self._found_at < self._motion.updated_at:
            self._find_arms()
        if touching is None:
            return self._arms
        labels = cv2.connectedComponents(self._arms)[1]
        return np.asarray(self._arms * np.isin(labels, labels[touching > 0]))

    def has_arm(self, box: Box) -> bool:
        return bool(self._motion.cells(box).cut(self.arms()).any())

    def is_bare(self, centre: Point, height: float) -> bool:
        """A wrong "empty" could accuse somebody, so the look of the spot and the arms must agree."""
        looks_bare = self._as_when_empty(centre, height) or self._like_its_surroundings(centre, height)
        return looks_bare and not self.has_arm(Box.round(centre[None], 0.2 * height))

    def was_always_there(self, box: Box) -> bool:
        """Whether the empty table showed the same print there."""
        if self._empty is None:
            return False
        cells = self._motion.cells(box)
        now, then = (cells.cut(small).mean(axis=2).ravel() for small in (self._motion.small, self._empty))
        return bool(now.size and (now - then).std() < 0.5 * now.std())

    def _as_when_empty(self, centre: Point, height: float) -> bool:
        if self._empty is None:
            return False
        spot = self._motion.cells(Box.round(centre[None], 0.45 * height))
        difference = spot.cut(cv2.blur(less_exposure(self._motion.small - self._empty), (3, 3)))
        return bool(
            difference.size and np.abs(difference - difference.mean().clip(-0.25, 0.25)).mean() < 0.05
        )

    def _like_its_surroundings(self, centre: Point, height: float) -> bool:
        angles = np.arange(8) * np.pi / 4
        ring = centre + 1.1 * height * np.column_stack([np.cos(angles), np.sin(angles)])
        here = self._motion.look_of(centre, 0.33 * height)
        round_it = [look for spot in ring if (look := self._motion.look_of(spot, 0.33 * height))]
        return here is not None and sum(here.is_like(look) for look in round_it) >= max(1, len(round_it) / 2)

    def _find_arms(self) -> None:
        motion = self._motion
        edges = new_edges(motion.small, self._clear)
        # Should an arm ever be taken for table, the older pictures show that it has left.
        for older in self._older:
            if edges.sum() >= LEAST_CELLS:
                edges &= new_edges(motion.small, older, above_noise=False)
        difference = less_exposure(motion.small - self._clear)
        self._arms = self._from_the_edge(edges)
        if abs(motion.t - self._kept_at) >= KEEP_SECONDS:
            self._older.append(self._clear)
            self._kept_at = motion.t
        hidden = (self._arms > 0) | (motion.t - motion.moved_at < QUIET_SECONDS)
        if motion.veil is not None:
            hidden |= motion.veil > 0
        self._clear = motion.small - difference * hidden[..., None]
        self._found_at = motion.t

    def _is_a_gap(self, cells: Array) -> bool:
        """Whether a card that lay on the picture's very edge has been taken away."""
        motion = self._motion
        at_rest = motion.t - motion.moved_at[cells].max() > GAP_SECONDS
        return bool(at_rest and has_come(motion.small, self._clear)[cells].mean() < GAP_DETAIL)

    def _from_the_edge(self, edges: Array) -> Array:
        mask = np.zeros_like(edges)
        if edges.sum() < LEAST_CELLS:
            return mask
        labels = cv2.connectedComponents(cv2.dilate(edges, np.ones((7, 7), np.uint8)))[1]
        # Detail spreads a few cells beyond its cause, so cards near the edge have it there too.
        rim = np.ones(edges.shape, bool)
        rim[1:-1, 1:-1] = False
        crossing = labels[rim] > 0
        for before in (self._clear, *self._older):
            if crossing.any():
                crossing &= _cuts_the_rim(self._motion.small, before)[rim]
        for label in np.flatnonzero(np.bincount(labels[rim][crossing]) >= 2):
            part = labels == label
            hull = cv2.convexHull(cv2.findNonZero(part.astype(np.uint8)))
            lively = self._motion.t - self._motion.moved_at[part].max() < FURNITURE_SECONDS
            large = edges[part].sum() >= LEAST_CELLS
            if (
                lively
                and large
                and not self._is_a_gap(part & (edges > 0))
                and cv2.contourArea(hull) < LARGEST_SHARE * edges.size
            ):
                cv2.fillConvexPoly(mask, hull, 1)
        return mask

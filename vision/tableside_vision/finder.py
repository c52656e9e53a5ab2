"""Finds corner indices, whole faces and whole backs in a part of a picture."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from tableside_vision.arrays import Array, Picture, length
from tableside_vision.network import Network
from tableside_vision.shapes import CARD_ASPECT, Box, Outline

BEST_SPAN = 11.5  # pixels from rank to suit, at the size that the finder sees best
BEST_CARD_HEIGHT = 125
STRIDE = 32
ONE_PASS, LARGEST_TILE, TILE_OVERLAP = 896, 672, 192  # these bound the memory that one pass takes
INDEX_SCORE = 0.06  # generous, because the reader throws out what is no index
WHOLE_SCORE = 0.3
MOST_CANDIDATES = 3000


@dataclass(frozen=True, eq=False)
class Whole:
    """A card with nothing on top of it."""

    outline: Outline
    face_up: bool
    score: float
    chances: Array | None = None  # for each code, where the whole face matched a taught one


@dataclass
class Found:
    keypoints: list[Array] = field(default_factory=list)  # rank and suit of each likely index
    wholes: list[Whole] = field(default_factory=list)


class Finder:
    def __init__(self, weights: Path) -> None:
        self._network = Network(weights / "finder.onnx")

    def find(
        self, picture: Picture, scale: float, box: Box | None = None, least: float = WHOLE_SCORE
    ) -> Found:
        box = (box or Box.of(picture)).within(Box.of(picture))
        size = (round((box.right - box.left) * scale), round((box.bottom - box.top) * scale))
        if min(size) < 8:
            return Found()
        small = _resized(box.cut(picture), size)
        rows = np.vstack([self._look(small, tile) for tile in _tiles(small)])
        stretch = np.array([box.right - box.left, box.bottom - box.top]) / size
        points = rows[:, 5:].reshape(-1, 2, 2) * stretch + (box.left - 0.5, box.top - 0.5)
        return Found(
            _indices(rows[:, 2], points), _wholes(rows[:, 3:5], points, rows[:, :2] @ stretch, least)
        )

    def _look(self, small: Picture, tile: Box) -> Array:
        """Rows of a box's width and height, three class scores and two keypoints."""
        part = tile.cut(small)
        padded = cv2.copyMakeBorder(
            part, 0, -len(part) % STRIDE, 0, -part.shape[1] % STRIDE, cv2.BORDER_REPLICATE
        )
        batch = cv2.cvtColor(padded, cv2.COLOR_BGR2RGBA)[None]
        output = self._network(batch)[0][0, 2:]
        rows = output[:, output[2:5].max(axis=0) > INDEX_SCORE].T
        rows[:, 5:] += (tile.left, tile.top) * 2
        return np.asarray(rows)


def _resized(picture: Picture, size: tuple[int, int]) -> Picture:
    # Exact halving is many times faster than area averaging by any other factor.
    while picture.shape[1] >= 2 * size[0] + 2 and len(picture) >= 2 * size[1] + 2:
        picture = cv2.resize(
            picture, (picture.shape[1] // 2, len(picture) // 2), interpolation=cv2.INTER_LINEAR
        )
    return cv2.resize(picture, size, interpolation=cv2.INTER_LINEAR)


def shrunk(picture: Picture, longest: int) -> Picture:
    """A copy with no side longer than that."""
    factor = min(1, longest / max(picture.shape[:2]))
    return _resized(picture, (max(1, round(picture.shape[1] * factor)), max(1, round(len(picture) * factor))))


def _tiles(picture: Picture) -> Iterator[Box]:
    if picture.shape[0] * picture.shape[1] <= ONE_PASS**2:
        yield Box.of(picture)
        return
    step = LARGEST_TILE - TILE_OVERLAP
    for top in range(0, max(1, len(picture) - TILE_OVERLAP), step):
        for left in range(0, max(1, picture.shape[1] - TILE_OVERLAP), step):
            yield Box(left, top, left + LARGEST_TILE, top + LARGEST_TILE)


def _clusters(scores: Array, points: Array, least: float, reach: float) -> Iterator[tuple[int, Array]]:
    """Each best candidate, with the mean keypoints of all that agree with it."""
    left = np.argsort(-scores)[: min(MOST_CANDIDATES, int((scores > least).sum()))]
    spots = points[..., 0] + 1j * points[..., 1]
    while len(left):
        best = left[0]
        span = max(length(points[best, 1] - points[best, 0]), 2.0)
        apart = np.abs(spots[left] - spots[best]).sum(axis=1) / (2 * span)
        same = left[apart < reach / 2]
        weights = scores[same] ** 2
        yield int(best), (weights @ points[same].reshape(-1, 4) / weights.sum()).reshape(2, 2)
        left = left[apart >= reach]


def _indices(scores: Array, points: Array) -> list[Array]:
    found = [keypoints for _, keypoints in _clusters(scores, points, INDEX_SCORE, 0.5)]
    return [keypoints for keypoints in found if length(keypoints[1] - keypoints[0]) > 2]


def _wholes(scores: Array, points: Array, girths: Array, least: float) -> list[Whole]:
    """`girths` are the widths plus the heights of the upright boxes round the cards."""
    wholes = []
    for best, (centre, pointer) in _clusters(scores.max(axis=1), points, least, 0.8):
        angle = np.arctan2(*(pointer - centre)[::-1]) / 2  # the second keypoint lies at twice the angle
        axis = np.array([np.cos(angle), np.sin(angle)])
        outline = Outline(centre, axis, max(float(girths[best] / (1 + CARD_ASPECT) / np.abs(axis).sum()), 1))
        wholes.append(Whole(outline, bool(scores[best, 0] > scores[best, 1]), float(scores[best].max())))
    return distinct_wholes(wholes)


def distinct_wholes(wholes: list[Whole]) -> list[Whole]:
    kept: list[Whole] = []
    for whole in sorted(wholes, key=lambda whole: (whole.chances is None, -whole.score)):
        if all(
            length(whole.outline.centre - other.outline.centre) > 0.4 * other.outline.height for other in kept
        ):
            kept.append(whole)
    return kept

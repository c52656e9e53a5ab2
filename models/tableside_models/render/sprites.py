"""Flat things, and a canvas that knows how much of each still shows."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from tableside_models.render.ink import Mask, rounded_box, stamp
from tableside_vision.arrays import Array, Picture


@dataclass(frozen=True)
class IndexMark:
    rank: str  # one of RANK_LABELS
    suit: str | None
    keypoints: Array  # the centres of rank and suit
    half_sizes: Array  # half the width and height of the ink round each keypoint

    def opposite(self, width: int, height: int) -> "IndexMark":
        far_corner = np.array([width - 1, height - 1])
        return IndexMark(self.rank, self.suit, far_corner - self.keypoints, self.half_sizes)

    def samples(self, part: int) -> Array:
        return grid(self.keypoints[part], self.half_sizes[part])


@dataclass
class Sprite:
    picture: Picture
    cover: Mask
    kind: str = "thing"  # or "face" or "back"
    indices: list[IndexMark] = field(default_factory=list)
    decoys: list[Array] = field(default_factory=list)  # points that look like part of an index

    @property
    def size(self) -> Array:
        return np.array(self.cover.shape[::-1], float)


def card_sprite(picture: Picture, kind: str, indices: list[IndexMark], decoys: list[Array]) -> Sprite:
    height, width = picture.shape[:2]
    return Sprite(picture, rounded_box(width, height, 0.055 * width), kind, indices, decoys)


def grid(centre: Array, half_size: Array) -> Array:
    steps = np.linspace(-1, 1, 7)
    return np.asarray(centre + half_size * np.stack(np.meshgrid(steps, steps), -1).reshape(-1, 2))


def mapped(matrix: Array, points: Array) -> Array:
    return cv2.perspectiveTransform(np.asarray(points, np.float64).reshape(-1, 1, 2), matrix)[:, 0]


def pose(sprite: Sprite, centre: Array, degrees: float) -> Array:
    """The map that puts a sprite's middle on `centre`, turned clockwise."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    matrix = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
    matrix[:2, 2] = centre - matrix[:2, :2] @ (sprite.size / 2)
    return matrix


class Canvas:
    def __init__(self, ground: Picture, shadow: float = 0.3, softness: float = 1.5) -> None:
        self.picture = ground
        self.laid: list[tuple[Sprite, Array]] = []
        self._owners = np.full(ground.shape[:2], -1, np.int16)
        self._shadow, self._softness = shadow, softness

    def lay(self, sprite: Sprite, matrix: Array) -> None:
        outline = mapped(matrix, sprite.size * np.array([(0, 0), (1, 0), (1, 1), (0, 1)]))
        x0, y0 = np.maximum(outline.min(axis=0) - 8, 0).astype(int)
        x1, y1 = np.minimum(outline.max(axis=0) + 8, self.picture.shape[1::-1]).astype(int)
        if x1 <= x0 or y1 <= y0:
            return
        local = np.array([[1, 0, -x0], [0, 1, -y0], [0, 0, 1]]) @ matrix
        size = (int(x1 - x0), int(y1 - y0))
        paint = cv2.warpPerspective(sprite.picture, local, size, borderMode=cv2.BORDER_REPLICATE)
        cover = cv2.warpPerspective(sprite.cover, local, size)
        shade = cv2.convertScaleAbs(cv2.GaussianBlur(cover, (0, 0), self._softness), alpha=self._shadow)
        x, y = (x0 + x1) / 2, (y0 + y1) / 2
        stamp(self.picture, shade, x, y + 1, (0, 0, 0))
        stamp(self.picture, cover, x, y, paint)
        self._owners[y0:y1, x0:x1][cover > 127] = len(self.laid)
        self.laid.append((sprite, matrix))

    def showing(self, number: int, points: Array) -> float:
        """The share of a laid sprite's own `points` that is in the picture and uncovered."""
        x, y = mapped(self.laid[number][1], points).round().astype(int).T
        height, width = self.picture.shape[:2]
        inside = (x >= 0) & (y >= 0) & (x < width) & (y < height)
        return float((self._owners[y[inside], x[inside]] == number).sum() / len(points))

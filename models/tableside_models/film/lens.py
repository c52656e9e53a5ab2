"""Where the camera stands: the map from the table to the picture."""

from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np

from tableside_models.render.sprites import mapped
from tableside_vision.arrays import Array, Point

SLANTS = (12, 35)  # degrees from the vertical
DISTANCE = 1.15  # in widths of the table


def corners(size: Array | tuple[int, int]) -> Array:
    return np.asarray(np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float) * size)


def scaling(scale: float, shift: Point | tuple[float, float] = (0, 0)) -> Array:
    return np.array([[scale, 0, shift[0]], [0, scale, shift[1]], [0, 0, 1]])


def any_slant(rng: Random, table_size: Array) -> Array:
    """The table as seen from any side, with its bottom edge still at the bottom."""
    side, angle = rng.uniform(0, 2 * np.pi), np.radians(rng.uniform(*SLANTS))
    turn, _ = cv2.Rodrigues(np.array([np.cos(side), np.sin(side), 0]) * angle)
    distance = DISTANCE * table_size[0]
    view = np.diag([distance, distance, 1]) @ np.column_stack([turn[:, :2], (0, 0, distance)])
    return np.asarray(view @ scaling(1, -table_size / 2))


@dataclass(frozen=True, eq=False)
class Lens:
    matrix: Array
    size: tuple[int, int]

    @classmethod
    def framing(cls, points: Array, size: tuple[int, int], slant: Array | None = None) -> "Lens":
        """As close as it can be with all those points of the table in the picture."""
        view = np.eye(3) if slant is None else slant
        seen = mapped(view, points)
        low, high = seen.min(axis=0), seen.max(axis=0)
        scale = float((size / (high - low)).min())
        return cls(scaling(scale, (size - scale * (low + high)) / 2) @ view, size)

    def bumped(self, shift: Point) -> "Lens":
        return replace(self, matrix=self.matrix @ scaling(1, shift))

    def on_table(self, pixels: Array) -> Array:
        return mapped(np.linalg.inv(self.matrix), pixels)

    def edge(self, start: Point, direction: Point) -> Point:
        """Where a line on the table last lies in the picture."""
        line = start + np.outer(np.linspace(-0.3, 0.6, 300) * self.size[0], direction)
        seen = mapped(self.matrix, line)
        inside = line[((seen >= 0) & (seen <= self.size)).all(axis=1)]
        return np.asarray(inside[-1] if len(inside) else start)

    def least_scale(self, points: Array) -> float:
        """Pixels of the picture for each one up the table, where they are fewest."""
        steps = mapped(self.matrix, points + np.array([0, 1])) - mapped(self.matrix, points)
        return float(np.linalg.norm(steps, axis=1).min())

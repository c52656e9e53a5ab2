"""Cut-outs that carry their own shadow, so that one warp and one blend puts them in a picture."""

from dataclasses import dataclass

import cv2
import numpy as np

from tableside_models.film.lens import corners, scaling
from tableside_models.render.sprites import Sprite, mapped
from tableside_vision.arrays import Array, Picture, Point

BAND = 128  # rows painted at a time: a slanting arm fills little of the box round it


@dataclass(frozen=True)
class Layer:
    pixels: Array  # B, G, R times cover, and the cover
    anchor: Point
    scale: float = 1  # table pixels for each of its own

    @classmethod
    def of(
        cls,
        sprite: Sprite,
        anchor: Point | None = None,
        scale: float = 1,
        shadow: float = 0.4,
        softness: float = 1.5,
    ) -> "Layer":
        """Anchored at its middle, unless told otherwise."""
        margin = round(3 * softness) + 8
        cover = np.pad(sprite.cover, margin)
        picture = np.pad(sprite.picture, ((margin, margin), (margin, margin), (0, 0)))
        shade = cv2.GaussianBlur(np.roll(cover, round(softness * 0.7), (0, 1)), (0, 0), softness)
        both = cv2.add(cover, cv2.multiply(shade, 255 - cover, scale=shadow / 255))
        paint = cv2.multiply(picture, cv2.merge([cover] * 3), scale=1 / 255)
        return cls(np.dstack([paint, both]), (sprite.size / 2 if anchor is None else anchor) + margin, scale)

    def pose(self, point: Point, degrees: float, size: float = 1) -> Array:
        """The map that puts its anchor on a point of the table, turned clockwise."""
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        turn = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
        return np.asarray(scaling(self.scale * size, point) @ turn @ scaling(1, -self.anchor))

    def outline(self, matrix: Array) -> Array:
        return mapped(matrix, corners((self.pixels.shape[1], len(self.pixels))))

    def smeared(self, way: Point, degrees: float) -> "Layer":
        """Blurred by moving that far on the table while the shutter is open."""
        own = np.abs(self.pose(np.zeros(2), -degrees)[:2, :2] @ way) / self.scale**2
        across, down = (1 + 2 * min(round(float(side) / 2), 12) for side in own)
        if across == down == 1:
            return self
        return Layer(cv2.blur(self.pixels, (across, down)), self.anchor, self.scale)

    def paint(self, picture: Picture, matrix: Array) -> None:
        outline, width = self.outline(matrix).astype(np.float32), picture.shape[1]
        top, bottom = max(0, int(outline[:, 1].min())), min(len(picture), int(outline[:, 1].max()) + 1)
        for y in range(top, bottom, BAND):
            rows = min(BAND, bottom - y)
            band = (corners((width, rows)) + np.array([0, y])).astype(np.float32)
            area, shared = cv2.intersectConvexConvex(outline, band)
            if area > 1:
                left, right = max(0, int(shared[..., 0].min())), int(shared[..., 0].max()) + 1
                self._blend(picture[y : y + rows, left:right], scaling(1, (-left, -y)) @ matrix)

    def _blend(self, part: Picture, matrix: Array) -> None:
        size = (part.shape[1], len(part))
        if matrix[2, :2].any():
            warped = cv2.warpPerspective(self.pixels, matrix, size)
        else:
            warped = cv2.warpAffine(self.pixels, matrix[:2], size)
        clear = cv2.cvtColor(cv2.bitwise_not(cv2.extractChannel(warped, 3)), cv2.COLOR_GRAY2BGR)
        cv2.add(cv2.multiply(part, clear, scale=1 / 255), cv2.cvtColor(warped, cv2.COLOR_BGRA2BGR), dst=part)

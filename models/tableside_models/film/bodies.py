"""Arms and heads as seen from above. Lengths are in card heights."""

from enum import Enum
from random import Random

import cv2
import numpy as np

from tableside_models.film.layers import Layer
from tableside_models.render import ink
from tableside_models.render.ink import Colour, Mask
from tableside_models.render.sprites import Sprite
from tableside_models.render.surfaces import SKIN_TONES, clouds, shaded
from tableside_vision.arrays import Picture

DETAIL = 80  # pixels a card height
ARM_WIDTH, ARM_LENGTH = 2.0, 11.5
ELBOW = 4.6  # from the fingertips
_HAIR = ((20, 22, 28), (25, 40, 70), (60, 120, 165), (170, 175, 180), (30, 65, 130))
_KNUCKLES = ((0.69, 0.95), (0.9, 0.88), (1.11, 0.92), (1.3, 1.03))


class Grip(Enum):
    """The tips of a right hand's thumb and fingers."""

    FLAT = ((0.18, 0.95), (0.6, 0.2), (0.9, 0.11), (1.18, 0.19), (1.48, 0.44))
    PINCH = ((0.55, 0.42), (0.8, 0.13), (0.99, 0.16), (1.17, 0.34), (1.35, 0.62))
    POINT = ((0.36, 0.9), (0.84, 0.11), (1.03, 0.13), (1.18, 0.7), (1.34, 0.84))


def _pixel(x: float, y: float) -> tuple[int, int]:
    return round(x * DETAIL), round(y * DETAIL)


def _limb(cover: Mask, start: tuple[float, float], end: tuple[float, float], thickness: float) -> None:
    cv2.line(cover, _pixel(*start), _pixel(*end), 255, round(thickness * DETAIL), cv2.LINE_AA)


def _taper(cover: Mask, top: float, half_top: float, half_bottom: float) -> None:
    """From there down, widest from the elbow on."""
    side = [(half_top, top), (half_bottom, ELBOW), (half_bottom, ARM_LENGTH)]
    outline = [_pixel(1 + x, y) for x, y in side] + [_pixel(1 - x, y) for x, y in side[::-1]]
    cv2.fillPoly(cover, [np.array(outline)], 255, cv2.LINE_AA)


class Body:
    def __init__(self, rng: Random, unit: float, skin: Colour | None, sleeves: bool, shadows: bool) -> None:
        self._rng, self._scale = rng, unit / DETAIL * rng.uniform(0.95, 1.12)
        self._skin = skin or ink.near(rng, rng.choice(SKIN_TONES), 6)
        self._shirt, self._cuff = ink.any_colour(rng, 20, 225), rng.uniform(2.1, 3) if sleeves else 6
        self._shadow, self._softness = (rng.uniform(0.3, 0.5), 11.0) if shadows else (0.25, 1.5)
        self._arms = {(grip, left): self._arm(grip, left) for grip in Grip for left in (False, True)}
        self.thumb, self.head = self._thumb(), self._head()

    def arm(self, grip: Grip, left: bool) -> Layer:
        """Anchored at the fingertips, which point up."""
        return self._arms[grip, left]

    def _layer(self, picture: Picture, cover: Mask, anchor: tuple[float, float], softness: float) -> Layer:
        height, width = cover.shape
        roundness = sum(cv2.blur(cover, (side, side)).astype(np.float32) for side in (9, 31)) / 510
        mottle = 0.025 * clouds(self._rng, width, height, width // 12, height // 12)
        sprite = Sprite(shaded(picture, np.asarray(0.45 + 0.52 * roundness + mottle)), cover)
        return Layer.of(sprite, np.array(_pixel(*anchor), float), self._scale, self._shadow, softness)

    def _nail(self, picture: Picture, tip: tuple[float, float]) -> None:
        colour = [min(255, channel * 1.1 + 15) for channel in self._skin]
        cv2.ellipse(picture, _pixel(*tip), _pixel(0.05, 0.07), 0, 0, 360, colour, -1, cv2.LINE_AA)

    def _blank(self, width: float, height: float, colour: Colour) -> tuple[Picture, Mask]:
        picture = ink.filled(*_pixel(width, height), colour)
        return picture, np.zeros(picture.shape[:2], np.uint8)

    def _arm(self, grip: Grip, left: bool) -> Layer:
        picture, cover = self._blank(ARM_WIDTH, ARM_LENGTH, self._skin)
        thumb, *tips = grip.value
        for knuckle, tip in zip(_KNUCKLES, tips, strict=True):
            _limb(cover, knuckle, tip, 0.2)
            crease = [(x - 0.1, y) for x, y in (knuckle, tip)]
            cv2.line(picture, _pixel(*crease[0]), _pixel(*crease[1]), [c * 0.7 for c in self._skin], 1)
            self._nail(picture, tip)
        _limb(cover, (0.8, 1.7), (0.48, 1.25), 0.36)
        _limb(cover, (0.48, 1.25), thumb, 0.23)
        self._nail(picture, thumb)
        _limb(cover, (1, 1.2), (1, 1.45), 0.88)
        _taper(cover, 1.6, 0.3, 0.5)
        if self._cuff < ELBOW:
            _taper(cover, self._cuff, 0.44, 0.62)
        sleeve = picture[round(self._cuff * DETAIL) :]
        folds = 1 + 0.1 * clouds(Random(0), sleeve.shape[1], len(sleeve), 4, 22)
        sleeve[:] = shaded(ink.filled(sleeve.shape[1], len(sleeve), self._shirt), folds)
        if left:
            picture, cover = cv2.flip(picture, 1), cv2.flip(cover, 1)
        return self._layer(picture, cover, (1, 0.1), self._softness)

    def _thumb(self) -> Layer:
        """It lies on top of a held fan."""
        picture, cover = self._blank(0.7, 1.1, self._skin)
        _limb(cover, (0.35, 0.15), (0.35, 0.6), 0.24)
        _limb(cover, (0.35, 0.65), (0.35, 0.85), 0.36)
        self._nail(picture, (0.35, 0.15))
        return self._layer(picture, cover, (0.35, 0.1), 1.5)

    def _head(self) -> Layer:
        """With shoulders and a back below it, anchored at the brow."""
        picture, cover = self._blank(5, 7, self._shirt)
        _limb(cover, (2.5, 4.8), (2.5, 7), 4.8)
        hair = np.zeros_like(cover)
        cv2.ellipse(hair, _pixel(2.5, 1.55), _pixel(1.2, 1.5), 0, 0, 360, 255, -1, cv2.LINE_AA)
        height, width = cover.shape
        strands = 1 + 0.2 * clouds(self._rng, width, height, width // 3, 8)
        paint = shaded(ink.filled(width, height, self._rng.choice(_HAIR)), strands)
        ink.stamp(picture, hair, width / 2, height / 2, paint)
        return self._layer(picture, cv2.max(cover, hair), (2.5, 0), self._softness)

"""What light, lens and sensor do to a clean picture."""

from random import Random

import cv2
import numpy as np

from tableside_models.render import ink
from tableside_models.render.surfaces import clouds, shaded
from tableside_vision.arrays import Array, Picture

_LIGHT_MAP = 96
DARKEST = 90


def slant(rng: Random, size: int) -> Array:
    """A view from above, or now and then from the side, that keeps the middle in place."""
    steep = rng.random() < 0.36
    angle = rng.uniform(0, np.pi)
    turn = np.array([[np.cos(angle), -np.sin(angle), 0], [np.sin(angle), np.cos(angle), 0], [0, 0, 1]])
    lean = np.diag([1, rng.uniform(0.45, 0.9) if steep else rng.uniform(0.9, 1), 1])
    lean[2, 1] = rng.uniform(-1, 1) * (0.4 if steep else 0.06) / size
    shift = np.array([[1, 0, size / 2], [0, 1, size / 2], [0, 0, 1]])
    return np.asarray(shift @ turn @ lean @ turn.T @ np.linalg.inv(shift))


def _lit(rng: Random, picture: Picture) -> Picture:
    light = 1 + rng.uniform(0, 0.16) * clouds(rng, _LIGHT_MAP, _LIGHT_MAP, 3, 3)
    if rng.random() < 0.35:
        shadow = (clouds(rng, _LIGHT_MAP, _LIGHT_MAP, 4, 4) > 0.3).astype(np.float32)
        light *= 1 - rng.uniform(0.2, 0.6) * cv2.GaussianBlur(shadow, (0, 0), rng.uniform(0.4, 4))
    light *= rng.uniform(0.28, 0.7) if rng.random() < 0.18 else rng.uniform(0.75, 1.15)
    picture = shaded(picture, cv2.resize(light, picture.shape[1::-1]))
    warmth = rng.uniform(0.2, 0.6) if rng.random() < 0.18 else rng.uniform(-0.16, 0.16)
    gains = np.array([1 - warmth, 1 - max(0, warmth) * 0.5 + rng.uniform(-0.04, 0.04), 1 + warmth * 0.2])
    if rng.random() < 0.12:  # a coloured lamp, or a screen's glow
        gains = np.array([rng.uniform(0.4, 1.1) for _ in range(3)])
    saturation = rng.uniform(0.55, 1.2)
    return cv2.transform(picture, np.diag(gains) @ (np.eye(3) * saturation + (1 - saturation) / 3))


def _glare(rng: Random, picture: Picture) -> None:
    size = round(len(picture) * rng.uniform(0.2, 0.9))
    bell = np.exp(-(np.linspace(-2.3, 2.3, 32) ** 2))
    spot = ink.resized(
        (np.outer(bell, bell) * rng.uniform(80, 215)).astype(np.uint8), size * rng.uniform(0.5, 1.5), size
    )
    ink.stamp(picture, spot, rng.uniform(0, len(picture)), rng.uniform(0, len(picture)), (255, 255, 255))


def photographed(rng: Random, picture: Picture, glyph: float) -> Picture:
    """`glyph` is the height of a rank in pixels, which bounds how much blur stays readable."""
    picture = _lit(rng, picture)
    brightest = np.percentile(picture[::8, ::8], 99)
    if brightest < DARKEST:  # the camera would expose for longer
        picture = cv2.convertScaleAbs(picture, alpha=DARKEST / (brightest + 1))
    if rng.random() < 0.3:
        _glare(rng, picture)
    if rng.random() < 0.25:
        picture = cv2.convertScaleAbs(picture, alpha=rng.uniform(0.65, 0.95), beta=rng.uniform(10, 55))
    if rng.random() < 0.2:
        streak = np.zeros((13, 13), np.float32)
        dx, dy = (round(rng.uniform(-1, 1) * min(6, glyph * 0.17)) for _ in range(2))
        cv2.line(streak, (6 - dx, 6 - dy), (6 + dx, 6 + dy), 1)
        picture = cv2.filter2D(picture, -1, streak / streak.sum())
    picture = cv2.GaussianBlur(picture, (0, 0), 0.3 + glyph * 0.065 * rng.random() ** 2)
    if rng.random() < 0.3:
        amount = rng.uniform(0.3, 1.2)
        picture = cv2.addWeighted(picture, 1 + amount, cv2.GaussianBlur(picture, (0, 0), 1.6), -amount, 0)
    noise = ink.noise_source(rng).integers(-100, 101, picture.shape, np.int8)
    picture = cv2.addWeighted(picture, 1, noise, 0.15 * rng.random() ** 2, 0, dtype=cv2.CV_8U)
    if rng.random() < 0.2:
        picture = _as_video(rng, picture, glyph)
    return _compressed(picture, rng.randint(35, 95))


def _as_video(rng: Random, picture: Picture, glyph: float) -> Picture:
    """Small, compressed hard, and enlarged again."""
    side = len(picture) * min(1, max(rng.uniform(0.4, 1), 10 / glyph))
    small = _compressed(ink.resized(picture, side, side), rng.randint(18, 55))
    return ink.resized(cv2.bilateralFilter(small, 3, 40, 2), len(picture), len(picture))


def _compressed(picture: Picture, quality: int) -> Picture:
    _, data = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))

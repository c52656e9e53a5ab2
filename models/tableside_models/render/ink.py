"""Masks, colours and the stamping of one with the other."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import TypeAlias

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tableside_vision.arrays import Array, Picture

Mask: TypeAlias = Array  # uint8 coverage, trimmed to its ink
Colour: TypeAlias = Sequence[float]  # B, G, R

MASK_HEIGHT = 96


def any_colour(rng: Random, low: int = 0, high: int = 255) -> Colour:
    return [rng.randint(low, high) for _ in range(3)]


def near(rng: Random, colour: Colour, spread: float) -> Colour:
    return [min(255.0, max(0.0, channel + rng.uniform(-spread, spread))) for channel in colour]


def from_hex(text: str) -> Colour:
    return [int(text[start : start + 2], 16) for start in (4, 2, 0)]


def filled(width: int, height: int, colour: Colour) -> Picture:
    picture = np.empty((height, width, 3), np.uint8)
    cv2.rectangle(picture, (0, 0), (width, height), colour, -1)
    return picture


def noise_source(rng: Random) -> np.random.Generator:
    return np.random.default_rng(rng.getrandbits(32))


def trimmed(mask: Mask) -> Mask:
    x, y, width, height = cv2.boundingRect((mask > 40).astype(np.uint8))
    return mask[y : y + height, x : x + width] if width else mask


def resized(image: Array, width: float, height: float) -> Array:
    size = (max(1, round(width)), max(1, round(height)))
    shrinks = size[1] < image.shape[0]
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA if shrinks else cv2.INTER_LINEAR)


def at_height(mask: Mask, height: float, widest: float = 1e6) -> Mask:
    return resized(mask, min(widest, height * mask.shape[1] / mask.shape[0]), height)


def turned(image: Array) -> Array:
    return cv2.rotate(image, cv2.ROTATE_180)


def tilted(mask: Mask, degrees: float) -> Mask:
    padded = np.pad(mask, max(mask.shape) // 2)
    height, width = padded.shape
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
    return trimmed(cv2.warpAffine(padded, turn, (width, height)))


def emboldened(mask: Mask, pixels: int) -> Mask:
    """Thicker strokes, or thinner ones for negative `pixels` where the strokes survive it."""
    if pixels == 0:
        return mask
    kernel = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (abs(pixels) + 1,) * 2)
    padded = np.pad(mask, abs(pixels) + 1)
    changed = cv2.dilate(padded, kernel) if pixels > 0 else cv2.erode(padded, kernel)
    return trimmed(changed) if changed.sum() > 0.6 * mask.sum() else mask


def side_by_side(masks: Sequence[Mask], gap: int) -> Mask:
    even = [np.pad(at_height(mask, MASK_HEIGHT), ((0, 0), (0, gap))) for mask in masks]
    return trimmed(np.hstack(even))


def rounded_box(width: int, height: int, radius: float) -> Mask:
    r = max(1, min(round(radius), width // 2, height // 2))
    mask = np.zeros((height, width), np.uint8)
    mask[r:-r] = mask[:, r:-r] = 255
    for x in (r, width - 1 - r):
        for y in (r, height - 1 - r):
            cv2.circle(mask, (x, y), r, 255, -1, cv2.LINE_AA)
    return mask


def stamp(picture: Picture, mask: Mask, x: float, y: float, ink: Colour | Picture) -> None:
    """Prints `mask` centred on (x, y), in one colour or with a picture of the mask's size."""
    height, width = mask.shape
    left, top = round(x - width / 2), round(y - height / 2)
    x0, y0 = max(left, 0), max(top, 0)
    x1, y1 = min(left + width, picture.shape[1]), min(top + height, picture.shape[0])
    if x1 <= x0 or y1 <= y0:
        return
    part = np.s_[y0 - top : y1 - top, x0 - left : x1 - left]
    paint = ink[part] if isinstance(ink, np.ndarray) else filled(x1 - x0, y1 - y0, ink)
    cover = mask[part].astype(np.float32) * np.float32(1 / 255)
    picture[y0:y1, x0:x1] = cv2.blendLinear(paint, picture[y0:y1, x0:x1], cover, 1 - cover)


@lru_cache(maxsize=256)
def _font(path: Path | None) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    size = round(MASK_HEIGHT * 1.3)
    return ImageFont.truetype(path, size) if path else ImageFont.load_default(size)


@lru_cache(maxsize=8192)
def text_mask(text: str, font: Path | None = None) -> Mask:
    page = Image.new("L", (MASK_HEIGHT * 2 * (len(text) + 1), MASK_HEIGHT * 3))
    ImageDraw.Draw(page).text((MASK_HEIGHT // 2,) * 2, text, fill=255, font=_font(font))
    return trimmed(np.array(page)).copy()


def has_letter(font: Path, letter: str) -> bool:
    drawn, missing = text_mask(letter, font), text_mask("\u0984", font)  # no font has that one
    return bool(drawn.any()) and not np.array_equal(drawn, missing)

"""Table tops, and the things on them that are no cards."""

import string
from random import Random

import cv2
import numpy as np

from tableside_models.render import ink
from tableside_models.render.art import Art
from tableside_models.render.ink import Colour, Mask, stamp
from tableside_models.render.sprites import Sprite
from tableside_vision.arrays import Array, Picture

SKIN_TONES = ((165, 190, 235), (130, 165, 215), (90, 130, 185), (60, 95, 145), (40, 60, 95))
TABLE_COLOURS = (
    (50, 100, 30), (35, 55, 25), (45, 40, 130), (120, 65, 30), (25, 25, 25), (55, 55, 55),
    (235, 235, 235), (215, 222, 225), (160, 195, 220), (70, 115, 165), (40, 65, 105),
)  # fmt: skip


def clouds(rng: Random, width: int, height: int, across: int, down: int) -> Array:
    """Smooth noise about zero, with that many bumps across and down."""
    coarse = ink.noise_source(rng).standard_normal((max(down, 2), max(across, 2)), np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def shaded(picture: Picture, light: Array) -> Picture:
    return cv2.multiply(picture, cv2.merge([light] * 3), dtype=cv2.CV_8U)


def photo_part(rng: Random, art: Art, width: int, height: int) -> Picture:
    photo = rng.choice(art.photos)
    scale = min(photo.shape[0] / height, photo.shape[1] / width) * rng.uniform(0.4, 1)
    w, h = int(width * scale), int(height * scale)
    x, y = rng.randint(0, photo.shape[1] - w), rng.randint(0, photo.shape[0] - h)
    return cv2.resize(photo[y : y + h, x : x + w], (width, height))


def felt(rng: Random, width: int, height: int, colour: Colour, grain: float = 0.03) -> Picture:
    fine = rng.choice([2, 3, 5])
    light = 1 + grain * clouds(rng, width, height, width // fine, height // fine)
    return shaded(ink.filled(width, height, colour), light + 0.03 * clouds(rng, width, height, 9, 7))


def wood(rng: Random, width: int, height: int, colour: Colour) -> Picture:
    rings = np.sin(clouds(rng, width, height, 3, rng.randint(5, 14)) * rng.uniform(3, 12))
    fibres = clouds(rng, width, height, 8, height // 3)
    light = 1 + rng.uniform(0.02, 0.14) * rings + rng.uniform(0.02, 0.08) * fibres
    return shaded(ink.filled(width, height, colour), light)


def _cloth(rng: Random, width: int, height: int, colour: Colour) -> Picture:
    pitch = rng.randint(12, 110)
    tile, thread = ink.filled(pitch, pitch, colour), rng.choice([(235, 235, 235), ink.any_colour(rng)])
    if rng.random() < 0.5:
        band = rng.randint(1, pitch // 2)
        tile[:band] = tile[:, :band] = thread
    else:
        for _ in range(rng.randint(1, 6)):
            centre = (rng.randrange(pitch), rng.randrange(pitch))
            cv2.circle(tile, centre, rng.randint(2, pitch // 3), thread, rng.choice([-1, 1, 2]), cv2.LINE_AA)
    turn = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 90), 1)
    return cv2.warpAffine(tile, turn, (width, height), borderMode=cv2.BORDER_WRAP)


def any_table(rng: Random, art: Art, width: int, height: int) -> Picture:
    colour = ink.near(rng, rng.choice(TABLE_COLOURS), 14) if rng.random() < 0.85 else ink.any_colour(rng)
    kind = rng.random()
    if kind < 0.3 and art.photos:
        return photo_part(rng, art, width, height)
    if kind < 0.43:
        return _cloth(rng, width, height, colour)
    if kind < 0.65:
        return wood(rng, width, height, colour)
    return felt(rng, width, height, colour, rng.choice([0.01, 0.03, 0.06, 0.14]))


def blots(rng: Random, width: int, height: int) -> Mask:
    """A bold, shapeless emblem."""
    fade = np.outer(np.hanning(height), np.hanning(width)) ** 0.3
    ridges = np.abs(clouds(rng, width, height, rng.randint(3, 6), rng.randint(3, 7))) * fade
    return np.asarray(((ridges - np.median(ridges)) * 2000).clip(0, 255), np.uint8)


def any_words(rng: Random, art: Art, letters: int) -> Mask:
    font = rng.choice(art.fonts[::4] + art.heavy_fonts) if art.fonts else None
    alphabet = rng.choice([string.digits, string.ascii_uppercase, string.ascii_letters + string.digits])
    return ink.side_by_side([ink.text_mask(rng.choice(alphabet), font) for _ in range(letters)], 12)


def pad(rng: Random, art: Art, unit: float) -> Sprite:
    """A score pad, a packet or a keyboard: rows of characters on a plain ground."""
    width, height = round(unit * rng.uniform(0.6, 1.8)), round(unit * rng.uniform(0.9, 1.8))
    dark = rng.random() < 0.3
    page = ink.filled(width, height, ink.any_colour(rng, 10, 110) if dark else ink.any_colour(rng, 205))
    colour = ink.any_colour(rng, 200) if dark else rng.choice([(30, 30, 30), (140, 50, 30), (40, 30, 190)])
    size, ruled, decoys = unit * rng.uniform(0.05, 0.15), rng.random() < 0.4, []
    letters = rng.choice([1, 2, 2, 6])
    for y in np.arange(size * 1.3, height - size, size * rng.uniform(1.25, 2.2))[:7]:
        if ruled:
            cv2.line(page, (0, round(y + size * 0.65)), (width, round(y + size * 0.65)), (170, 150, 140))
        for x in np.arange(size * 1.5, width - size, size * (letters + 1.5))[:3]:
            stamp(page, ink.at_height(any_words(rng, art, letters), size), x, y, colour)
            decoys.append(np.array([x, y]))
    return Sprite(page, ink.rounded_box(width, height, 2), decoys=decoys)


def round_thing(rng: Random, art: Art, size: int) -> Sprite:
    """A poker chip, a coaster or a mug."""
    top, middle = ink.filled(size, size, ink.any_colour(rng)), (size // 2, size // 2)
    if rng.random() < 0.6:
        for angle in range(0, 360, rng.choice([45, 60])):
            cv2.ellipse(top, middle, middle, angle, 0, 20, (240, 240, 240), size // 5)
    cv2.circle(top, middle, round(size * rng.uniform(0.25, 0.43)), ink.any_colour(rng), -1, cv2.LINE_AA)
    if rng.random() < 0.5:
        stamp(top, ink.at_height(any_words(rng, art, 2), size / 4), *middle, ink.any_colour(rng))
    return Sprite(top, ink.rounded_box(size, size, size), decoys=[np.array(middle, float)])


def any_clutter(rng: Random, art: Art, unit: float) -> Sprite:
    """Something that lies about, for cards `unit` pixels tall."""
    kind = rng.random()
    if kind < 0.45:
        return pad(rng, art, unit)
    if kind < 0.8:
        return round_thing(rng, art, round(unit * rng.uniform(0.3, 1.0)))
    width, height = round(unit * rng.choice([0.08, 0.85, 2.5])), round(unit * rng.uniform(1.6, 3))
    return Sprite(felt(rng, width, height, ink.any_colour(rng)), ink.rounded_box(width, height, unit * 0.1))

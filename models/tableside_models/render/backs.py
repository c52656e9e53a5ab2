"""Card backs: patterns, pictures and lettering, with or without a border."""

from random import Random

import cv2
import numpy as np

from tableside_models.render import ink
from tableside_models.render.art import Art
from tableside_models.render.ink import Colour, stamp
from tableside_models.render.sprites import Sprite, card_sprite
from tableside_models.render.surfaces import any_words, blots, photo_part
from tableside_vision.arrays import Picture


def lattice(width: int, height: int, pitch: float, ground: Colour, line: Colour) -> Picture:
    picture = ink.filled(width, height, ground)
    for x in np.arange(-height, width + height, pitch).astype(int):
        for lean in (-1, 1):
            cv2.line(picture, (int(x), 0), (int(x + lean * height * 0.7), height), line, 1, cv2.LINE_AA)
    return picture


def _filigree(rng: Random, width: int, height: int, ground: Colour, line: Colour) -> Picture:
    """Curls mirrored into four quarters, or repeated as a small tile."""
    tiled = rng.random() < 0.45
    part_width, part_height = (rng.randint(4, 16),) * 2 if tiled else (width // 2 + 1, height // 2 + 1)
    part = ink.filled(part_width, part_height, ground)
    for _ in range(rng.randint(1, 3) if tiled else rng.randint(30, 110)):
        centre = (rng.randrange(part_width), rng.randrange(part_height))
        axes = (rng.randint(2, 2 + width // 14), rng.randint(2, 2 + width // 14))
        cv2.ellipse(part, centre, axes, rng.uniform(0, 360), 0, rng.uniform(150, 360), line, 1, cv2.LINE_AA)
    part = np.hstack([part, part[:, ::-1]])
    part = np.vstack([part, part[::-1]])
    return np.tile(part, (height // len(part) + 1, width // part.shape[1] + 1, 1))[:height, :width].copy()


def bordered(design: Picture, width: int, height: int, paper: Colour) -> Sprite:
    card = ink.filled(width, height, paper)
    panel = ink.rounded_box(design.shape[1], design.shape[0], 0.03 * width)
    stamp(card, panel, width / 2, height / 2, design)
    return card_sprite(card, "back", [], [np.array([width, height]) * share for share in (0.15, 0.5)])


def any_back(rng: Random, art: Art, width: int, height: int, paper: Colour) -> Sprite:
    border = 0 if rng.random() < 0.2 else round(width * rng.uniform(0.03, 0.09))
    w, h = width - 2 * border, height - 2 * border
    ground = ink.near(rng, rng.choice([(40, 30, 180), (130, 55, 25), ink.any_colour(rng, 10, 210)]), 30)
    line = rng.choice([paper, paper, ink.any_colour(rng, 90)])
    kind = rng.random()
    if kind < 0.25 and art.backs:
        design = ink.resized(rng.choice(art.backs), w, h)[..., rng.sample(range(3), 3)].copy()
    elif kind < 0.37 and art.photos:
        design = photo_part(rng, art, w, h)
    elif kind < 0.55:
        design = lattice(w, h, width * rng.uniform(0.035, 0.13), ground, line)
    elif kind < 0.62:
        design = ink.filled(w, h, ground)
    else:
        design = _filigree(rng, w, h, ground, line)
    if rng.random() < 0.35:
        inset = rng.randint(2, 2 + w // 10)
        cv2.rectangle(design, (inset, inset), (w - inset, h - inset), line, rng.randint(1, 3))
    if rng.random() < 0.35:
        for y in rng.choice([[0.5], [0.28, 0.72]]):
            for radius, colour in ((0.22, line), (0.19, ground), (0.07, line)):
                cv2.circle(design, (w // 2, round(h * y)), round(w * radius), colour, -1, cv2.LINE_AA)
    if rng.random() < 0.25:
        stamp(design, blots(rng, round(0.9 * w), round(0.8 * h)), w / 2, h / 2, line)
    if rng.random() < 0.25:
        word = any_words(rng, art, rng.randint(4, 8))
        word = (
            ink.resized(word, w * 0.8, h * 0.14)
            if rng.random() < 0.5
            else np.rot90(ink.resized(word, h * 0.85, w * 0.35))
        )
        stamp(design, word, w / 2, h / 2, line)
    return bordered(design, width, height, paper)

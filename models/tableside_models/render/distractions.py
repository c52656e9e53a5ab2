"""What may pass for a card or an index, and is neither: print, screens, boxes, cloth and fingers."""

from random import Random

import cv2
import numpy as np

from tableside_models.render import ink
from tableside_models.render.art import Art
from tableside_models.render.ink import Colour, Mask, stamp
from tableside_models.render.sprites import Sprite
from tableside_models.render.strokes import star, suit_shapes
from tableside_models.render.surfaces import any_clutter, any_words, blots, clouds, photo_part, shaded
from tableside_vision.arrays import Array, Picture


def _ornament(rng: Random) -> Mask:
    return rng.choice([star(), blots(rng, 96, 96), *suit_shapes(rng).values()])


def printed_cloth(rng: Random, art: Art, size: int) -> Picture:
    """Stars, suits, blots or letters in a repeat."""
    pitch = rng.randint(30, 150)
    ground, dye = rng.sample([ink.any_colour(rng, 190), ink.any_colour(rng, 10, 170)], 2)
    tile = ink.filled(pitch, pitch, ground)
    for _ in range(rng.randint(1, 4)):
        sign = any_words(rng, art, 1) if rng.random() < 0.15 else _ornament(rng)
        sign = ink.at_height(ink.tilted(sign, rng.uniform(0, 360)), pitch * rng.uniform(0.2, 0.5))
        colour = dye if rng.random() < 0.6 else ink.any_colour(rng)
        stamp(tile, sign, rng.uniform(0.25, 0.75) * pitch, rng.uniform(0.25, 0.75) * pitch, colour)
    turn = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), 1)
    return cv2.warpAffine(tile, turn, (size, size), borderMode=cv2.BORDER_WRAP)


def _print_on(rng: Random, art: Art, page: Picture, size: float, colour: Colour) -> list[Array]:
    height, width = page.shape[:2]
    spots = []
    for y in np.arange(size, height - size, size * rng.uniform(1.15, 2.5))[:9]:
        line = ink.at_height(any_words(rng, art, rng.randint(2, 9)), size, 0.9 * width)
        x = rng.choice([0.05 * width + line.shape[1] / 2, width / 2])
        stamp(page, line, x, y, colour)
        spots.append(np.array([x - line.shape[1] / 2 + size / 3, y]))
    return spots


def _screen(rng: Random, art: Art, unit: float) -> Sprite:
    width, height = (round(unit * side) for side in rng.choice([(0.8, 1.7), (0.85, 1.75), (1.8, 2.6)]))
    front = ink.filled(width, height, ink.any_colour(rng, 10, 35))
    lit, spots = front[6:-6, 5:-5], []
    if rng.random() < 0.8:
        pale = rng.random() < 0.4
        lit[:] = photo_part(rng, art, width - 10, height - 12) if art.photos and not pale else 240
        spots = _print_on(rng, art, lit, unit * rng.uniform(0.05, 0.14), (30,) * 3 if pale else (250,) * 3)
        for _ in range(rng.choice([0, 6])):
            icon = ink.rounded_box(round(unit / 7), round(unit / 7), unit / 30)
            stamp(lit, icon, rng.uniform(0, width), rng.uniform(0, height), ink.any_colour(rng))
    return Sprite(front, ink.rounded_box(width, height, unit * 0.1), decoys=spots)


def _packet(rng: Random, art: Art, unit: float) -> Sprite:
    """A box or a label. One of a card's shape could be told from a back by nobody."""
    width, height = (
        round(unit * side * rng.uniform(0.8, 1.2)) for side in rng.choice([(1.4, 1.3), (1, 0.3), (2, 1.6)])
    )
    paper, dye = rng.sample([ink.any_colour(rng, 190), ink.any_colour(rng, 10, 170)], 2)
    lid, size = ink.filled(width, height, paper), unit * rng.uniform(0.06, 0.14)
    spots = _print_on(rng, art, lid[:, width // 5 :], size, dye)
    for row in range(rng.randint(0, 6)):  # a word down the side, as on a joker
        stamp(
            lid, ink.at_height(any_words(rng, art, 1), size * 0.7), width / 10, size * (1 + 0.85 * row), dye
        )
    return Sprite(
        lid, ink.rounded_box(width, height, 2), decoys=[np.array([width / 10, size * 1.5]), *spots[:1]]
    )


def any_distraction(rng: Random, art: Art, unit: float) -> Sprite:
    return rng.choice([any_clutter, any_clutter, _screen, _packet])(rng, art, unit)


def hand(rng: Random, unit: float, skin: Colour, thumb_only: bool = False) -> Sprite:
    """The fingertips are at the top, in the middle."""
    width, height = round(unit * 1.6), round(unit * (1.1 if thumb_only else 3.2))
    cover, picture = np.zeros((height, width), np.uint8), ink.filled(width, height, skin)

    def limb(
        start: tuple[float, float], end: tuple[float, float], thickness: float, nail: bool = False
    ) -> None:
        ends = [(round(x * unit), round(y * unit)) for x, y in (start, end)]
        cv2.line(cover, ends[0], ends[1], 255, round(thickness * unit), cv2.LINE_AA)
        if nail:
            cv2.line(picture, ends[0], ends[1], [c * 0.6 for c in skin], round(thickness * unit) + 3)
            cv2.line(picture, ends[0], ends[1], skin, round(thickness * unit), cv2.LINE_AA)
            colour = rng.choice([[min(255, c * 1.1 + 15) for c in skin]] * 9 + [(50, 30, 190)])
            cv2.circle(picture, ends[0], round(0.3 * thickness * unit), colour, -1, cv2.LINE_AA)

    if thumb_only:
        limb((0.8, 0.5), (0.9, 0.85), 0.36)
        limb((0.8, 0.14), (0.8, 0.5), rng.uniform(0.18, 0.26), nail=True)
    else:
        spread, curled = rng.uniform(0.15, 0.27), rng.choice([0, 0, 0.4])
        for finger, tip in enumerate((0.32, 0.14, 0.12, 0.24)):
            tip += rng.uniform(0, 0.1) + curled * (finger < 2)
            limb((0.7 + (finger - 1.5) * spread, tip), (0.7 + (finger - 1.5) * 0.19, 1), 0.18, nail=True)
        limb((rng.uniform(1.1, 1.45), rng.uniform(0.5, 0.9)), (1, 1.5), 0.22, nail=True)
        limb((0.7, 1.15), (0.7, 1.45), 0.82)
        limb((0.7, 1.5), (0.7, 4), 0.62)
        picture[round(unit * rng.uniform(2.0, 4.0)) :] = ink.any_colour(rng)
    roundness = cv2.blur(cover, (round(unit * 0.14) + 1,) * 2).astype(np.float32) / 255
    picture = shaded(picture, 0.55 + 0.45 * roundness + 0.05 * clouds(rng, width, height, 14, 25))
    side = rng.choice([1, -1])
    tips = [np.array([0.8, 0.2]) * unit]
    return Sprite(
        np.ascontiguousarray(picture[:, ::side]), np.ascontiguousarray(cover[:, ::side]), decoys=tips
    )

"""What lies on a card table and is no part of the game."""

from collections.abc import Iterator, Mapping
from random import Random

import cv2
import numpy as np

from tableside_engine.core.cards import JOKER
from tableside_models.film.lens import Lens
from tableside_models.render import ink
from tableside_models.render.art import Art
from tableside_models.render.sprites import Sprite
from tableside_models.render.standard import StandardDeck
from tableside_models.render.surfaces import pad
from tableside_models.render.table_set import Lying, TableSet
from tableside_vision.arrays import Array, Picture, length

CLEARANCE = 1.0  # card heights from the middle of any card, which may be tossed


def _box(rng: Random, card: Sprite) -> Sprite:
    width, height = (round(side) for side in card.size * (1.12, 1.1))
    box = ink.filled(width, height, rng.choice([(40, 35, 170), (140, 60, 25), (35, 35, 35), (240, 240, 240)]))
    size = card.size * rng.uniform(0.72, 0.95)
    ink.stamp(box, ink.resized(card.cover, *size), width / 2, height / 2, ink.resized(card.picture, *size))
    return Sprite(box, ink.rounded_box(width, height, 2))


def _glass(rng: Random, unit: float) -> Sprite:
    side = round(unit * rng.uniform(0.8, 1))
    top, middle = ink.filled(side, side, (225, 222, 215)), (side // 2, side // 2)
    cv2.circle(top, middle, round(side * 0.38), rng.choice([(20, 30, 60), (40, 160, 220), (50, 25, 110)]), -1)
    cover = cv2.convertScaleAbs(ink.rounded_box(side, side, side), alpha=0.55)
    cv2.circle(cover, middle, round(side * 0.38), 215, -1, cv2.LINE_AA)
    cv2.circle(cover, middle, round(side * 0.47), 240, 3, cv2.LINE_AA)
    return Sprite(top, cover)


def _phone(rng: Random, unit: float) -> Sprite:
    width, height = round(unit * 0.82), round(unit * 1.68)
    front = ink.filled(width, height, (22, 20, 20))
    if rng.random() < 0.6:
        front[8:-8, 6:-6] = ink.any_colour(rng)
        clock = ink.at_height(ink.text_mask(f"{rng.randint(1, 12)}:{rng.randint(10, 59)}"), unit * 0.16)
        ink.stamp(front, clock, width / 2, height / 4, (250, 250, 250))
    return Sprite(front, ink.rounded_box(width, height, unit * 0.1))


def any_things(rng: Random, table: TableSet) -> dict[str, Sprite]:
    unit, is_standard = table.deck.height, isinstance(table.deck, StandardDeck)
    joker = table.sprite(JOKER) if is_standard else StandardDeck.at_random(rng, Art(), unit).face(JOKER)
    return {
        "spare joker": joker,
        "box": _box(rng, table.sprite("AS" if is_standard else "1")),
        "glass": _glass(rng, unit),
        "score pad": pad(rng, Art(), unit * 0.9),
        "phone": _phone(rng, unit),
    }


def placed(
    rng: Random, things: Mapping[str, Sprite], lens: Lens, taken: Array, unit: float
) -> Iterator[Lying]:
    """Each thing that finds room in the picture, clear of the `taken` points and of the others."""
    room = np.full(len(taken), CLEARANCE * unit)
    for name in rng.sample(list(things), rng.randint(3, len(things))):
        radius = length(things[name].size) / 2
        for _ in range(60):
            (point,) = lens.on_table(np.array([rng.uniform(0.06, 0.94), rng.uniform(0.1, 0.9)]) * lens.size)
            if (np.linalg.norm(taken - point, axis=1) > room + radius).all():
                taken, room = np.vstack([taken, point]), np.append(room, radius)
                yield Lying(name, point, rng.uniform(0, 360))
                break


def cloth(rng: Random, unit: float) -> Picture:
    """One repeat of a checked, striped or dotted tablecloth."""
    pitch = round(unit * rng.uniform(0.25, 0.9))
    pale, dye = np.array(ink.near(rng, (228, 232, 235), 12)), np.array(ink.any_colour(rng, 20, 190))
    band = (np.arange(pitch) < pitch * rng.choice([0.5, 0.5, 0.2])).astype(float)
    y, x = np.mgrid[-1 : 1 : complex(pitch), -1 : 1 : complex(pitch)]
    checks, stripes = (band[:, None] + band) / 2, np.tile(band, (pitch, 1))
    flowers = (np.hypot(x, y) < 0.5 + 0.2 * np.cos(rng.choice([0, 4, 6]) * np.arctan2(y, x))).astype(float)
    share = rng.choice([checks, checks, stripes, flowers, 1 - flowers])[..., None]
    return np.asarray(cv2.blur((pale + share * (dye - pale)).astype(np.uint8), (2, 2)))

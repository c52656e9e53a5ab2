"""Clean pictures of a few cards, drawn with the demo's deck."""

from random import Random

import numpy as np

from tableside_models.render.ink import filled
from tableside_models.render.sprites import Canvas, pose
from tableside_models.render.standard import StandardDeck
from tableside_models.render.strokes import suit_shapes

GREEN = (60, 110, 40)


def deck(**style):
    return StandardDeck(220, suit_shapes(Random(3)), Random(0), **style)


def in_rows(codes, across):
    return [
        (code, 130 + 190 * (n % across), 150 + 260 * (n // across), n % 3 - 1) for n, code in enumerate(codes)
    ]


def still(placings, of=None, ground=GREEN, size=(1000, 700)):
    """Each placing is a code, x, y and a turn in degrees."""
    of, canvas = of or deck(), Canvas(filled(*size, ground), shadow=0.4)
    for code, x, y, turn in placings:
        sprite = of.face(code)
        canvas.lay(sprite, pose(sprite, np.array([x, y]), turn))
    return canvas.picture

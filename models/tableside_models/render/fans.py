"""A hand of cards as a player holds it: turned about a point below the thumb."""

from collections.abc import Sequence

import numpy as np

from tableside_models.render.seating import Spot
from tableside_models.render.sprites import Canvas, pose
from tableside_models.render.table_set import TableSet

PIVOT = 0.75  # from a card's middle, in card heights


def hold_fan(canvas: Canvas, table: TableSet, cards: Sequence[str], spot: Spot, size: float) -> None:
    """The middle card lies on `spot`, `size` times as large as on the table."""
    unit = table.deck.height
    pivot = spot.centre + spot.outwards * PIVOT * unit * size
    step = 0.9 * table.index_step / unit / (PIVOT + 0.3)
    for number, code in enumerate(cards):
        angle, sprite = (number - (len(cards) - 1) / 2) * step, table.sprite(code)
        upwards = spot.rightwards * np.sin(angle) - spot.outwards * np.cos(angle)
        matrix = pose(sprite, upwards * PIVOT * unit, spot.turn + np.degrees(angle))
        canvas.lay(sprite, np.array([[size, 0, pivot[0]], [0, size, pivot[1]], [0, 0, 1]]) @ matrix)

"""Takes the pictures. The table is kept from frame to frame, and drawn again only where it changed."""

from collections.abc import Iterable, Sequence
from random import Random

import cv2
import numpy as np

from tableside_models.film.clutter import cloth
from tableside_models.film.layers import Layer
from tableside_models.film.lens import Lens, scaling
from tableside_models.film.players import Posed
from tableside_models.render import ink
from tableside_models.render.sprites import Sprite
from tableside_models.render.surfaces import clouds
from tableside_models.render.table_set import Lying, TableSet
from tableside_vision.arrays import Array, Picture

NOISE_SLACK = 64  # spare rows of noise, so that each frame can start at another


class Camera:
    def __init__(self, table: TableSet, lens: Lens, habits: frozenset[str]) -> None:
        self._table, self._steady_lens, self._habits = table, lens, habits
        self._rng = rng = Random(f"camera {table.seed}")
        self._cloth = cloth(rng, table.deck.height) if "cloth" in habits else None
        self._cloth_turn = rng.choice([0, 45, rng.uniform(0, 90)]) + rng.uniform(-3, 3)
        self._noise = self._any_noise() if "noise" in habits else None
        self._layers: dict[str, Layer] = {}
        self._lying: Sequence[Lying] = ()
        self._bump, self._lamp = (0.0, 0.0), 0
        self._aim()
        self._light_up()
        self._still = np.empty_like(self._ground)
        self._redraw(0, 0, *lens.size)

    def add(self, name: str, sprite: Sprite) -> None:
        self._layers[name] = Layer.of(sprite)

    def layer_of(self, code: str) -> Layer:
        if code not in self._layers:
            self.add(code, self._table.sprite(code))
        return self._layers[code]

    def adjust(self, bump: tuple[float, float], lamp: int) -> None:
        if (bump, lamp) != (self._bump, self._lamp):
            self._bump, self._lamp = bump, lamp
            self._aim()
            self._light_up()
            self._redraw(0, 0, *self._lens.size)

    def shoot(self, frame: int, lying: Sequence[Lying], people: Iterable[Posed]) -> Picture:
        # A face is designed when it is first drawn, so a set's order would give each run other jokers.
        changed, self._lying = sorted(set(lying) ^ set(self._lying), key=lambda card: card.code), lying
        if changed:
            outlines = np.vstack([self.layer_of(card.code).outline(self._pose(card)) for card in changed])
            left, top = np.maximum(outlines.min(axis=0), 0).astype(int)
            right, bottom = np.minimum(outlines.max(axis=0) + 1, self._lens.size).astype(int)
            self._redraw(left, top, right, bottom)
        picture = self._still.copy()
        for layer, point, turn, way, size in people:
            seen = layer.smeared(way, turn) if "blur" in self._habits else layer
            seen.paint(picture, self._lens.matrix @ layer.pose(point, turn, size))
        if "lamps" in self._habits:
            cv2.convertScaleAbs(picture, picture, self._brightness * (1 + 0.07 * np.sin(frame / 4)))
        if self._noise is not None:
            row = frame * 23 % NOISE_SLACK
            cv2.add(picture, self._noise[row : row + len(picture)], picture)
        return picture

    def _any_noise(self) -> Picture:
        """Never below zero, so that adding it is one cheap step. That lifts the blacks a little."""
        (width, height), sigma = self._steady_lens.size, self._rng.uniform(1, 3)
        tile = ink.noise_source(self._rng).normal(2.5 * sigma + 0.5, sigma, (211, width, 3)).clip(0, 255)
        return np.resize(tile.astype(np.uint8), (height + NOISE_SLACK, width, 3))

    def _aim(self) -> None:
        self._lens = lens = self._steady_lens.bumped(np.array(self._bump))
        ground, matrix, border = self._table.ground, lens.matrix, cv2.BORDER_REFLECT
        if self._cloth is not None:
            turn = np.vstack([cv2.getRotationMatrix2D((0, 0), self._cloth_turn, 1), (0, 0, 1)])
            ground, matrix, border = self._cloth, matrix @ turn, cv2.BORDER_WRAP
        self._ground = cv2.warpPerspective(ground, matrix, lens.size, borderMode=border)

    def _light_up(self) -> None:
        rng, switched = Random(f"lamp {self._table.seed} {self._lamp}"), self._lamp > 0
        light = 0.92 + (0.06 if switched else 0.04) * clouds(rng, *self._lens.size, 3, 2)
        tint = (rng.uniform(0.7, 1), rng.uniform(0.88, 1), 1) if switched else (1, 1, 1)
        self._light = cv2.merge([cv2.convertScaleAbs(light, alpha=200 * channel) for channel in tint])
        self._brightness = rng.uniform(0.55, 1.05) if switched else 1

    def _pose(self, card: Lying) -> Array:
        return np.asarray(self._lens.matrix @ self.layer_of(card.code).pose(card.centre, card.turn))

    def _redraw(self, left: int, top: int, right: int, bottom: int) -> None:
        if right <= left or bottom <= top:
            return
        box = np.s_[top:bottom, left:right]
        part = self._ground[box].copy()
        for card in self._lying:
            self._paint(part, card, left, top)
        self._still[box] = cv2.multiply(part, self._light[box], scale=1 / 200)

    def _paint(self, part: Picture, card: Lying, left: int, top: int) -> None:
        self.layer_of(card.code).paint(part, scaling(1, (-left, -top)) @ self._pose(card))

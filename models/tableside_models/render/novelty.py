"""Made-up decks of other games, so that the finder outlines any card that may be taught."""

from random import Random

import cv2
import numpy as np

from tableside_models.render import ink
from tableside_models.render.art import Art
from tableside_models.render.ink import Colour, stamp
from tableside_models.render.sprites import IndexMark, Sprite, card_sprite
from tableside_models.render.surfaces import any_words, blots, photo_part
from tableside_vision.arrays import Picture

UNNAMED = "unnamed"  # an index for the finder, and no lesson for the reader


class NoveltyDeck:
    def __init__(self, rng: Random, art: Art, height: int) -> None:
        self._rng, self._art, self.height = rng, art, height
        self.width = round(height * rng.uniform(rng.choice([0.52, 0.6, 0.6]), 0.75))
        self._plain = rng.choice([None, None, None, "figure", "shapes", "text"])  # such a deck has no index
        self.paper = ink.near(rng, rng.choice([(245, 245, 245)] * 5 + [(25, 25, 25)]), 8)
        self._border = rng.choice([0, *[round(self.width * rng.uniform(0.03, 0.08))] * 4])
        self._ground = rng.choice(["colour", "colour", "colour", "paper", "photo"])
        self._emblem = rng.choice(["ring", "ring", "disc", "band", "blots", "picture", "none"])
        self._lean, self._girth = rng.uniform(-45, 45), rng.uniform(0.28, 0.45)
        self._index_height = height * rng.uniform(0.08, 0.16)

    def any_face(self) -> Sprite:
        rng, width, height = self._rng, self.width, self.height
        colour = ink.near(rng, rng.choice([(30, 30, 220), (190, 90, 20), (40, 160, 60), (30, 210, 240)]), 50)
        letters = colour if self._ground == "paper" else (250, 250, 250)
        card = ink.filled(width, height, self.paper)
        if self._plain:
            return card_sprite(self._without_index(card, colour), "face", [], [])
        panel = self._panel(width - 2 * self._border, height - 2 * self._border, colour, letters)
        stamp(card, ink.rounded_box(panel.shape[1], len(panel), 0.05 * width), width / 2, height / 2, panel)
        sign = (
            any_words(rng, self._art, rng.choice([1, 1, 1, 2])) if rng.random() < 0.8 else blots(rng, 96, 96)
        )
        if self._emblem != "picture":
            large = ink.at_height(sign, height * rng.uniform(0.28, 0.45), 0.6 * width)
            stamp(card, ink.emboldened(large, 2 + height // 50), width / 2 + 1, height / 2 + 1, (25, 25, 25))
            stamp(card, large, width / 2, height / 2, colour if self._emblem == "disc" else letters)
        small = ink.at_height(sign, self._index_height, 1.3 * self._index_height)
        x, y = np.array(small.shape[::-1]) / 2 + self._border + 0.04 * width
        stamp(card, small, x, y, letters)
        stamp(card, ink.turned(small), width - x, height - y, letters)
        keypoints = np.array([(x, y - 0.36 * len(small)), (x, y + 0.36 * len(small))]) - 0.5
        mark = IndexMark(UNNAMED, None, keypoints, np.array([(small.shape[1] / 2, 0.2 * len(small))] * 2))
        return card_sprite(card, "face", [mark, mark.opposite(width, height)], [])

    def _without_index(self, card: Picture, colour: Colour) -> Picture:
        rng, width, height = self._rng, self.width, self.height
        inner = card[height // 16 : -height // 16, width // 12 : -width // 12]
        h, w = inner.shape[:2]
        if self._plain == "figure" and self._art.whole_faces:
            inner[:] = cv2.multiply(
                inner, ink.resized(rng.choice(self._art.whole_faces), w, h), scale=1 / 255
            )
        elif self._plain == "text" and self._art.photos:
            inner[h // 8 : h // 2] = photo_part(rng, self._art, w, h // 2 - h // 8)
            for y in (0.05, 0.6, 0.7, 0.8, 0.9):
                line = ink.at_height(any_words(rng, self._art, rng.randint(4, 12)), 0.05 * h, w)
                stamp(inner, line, w / 2, y * h, colour)
        else:
            rows, columns = rng.randint(1, 4), rng.randint(1, 2)
            shape = blots(rng, round(0.8 * w / columns), round(0.8 * h / max(rows, 2)))
            for row, column in np.ndindex(rows, columns):
                stamp(inner, shape, (column + 0.5) * w / columns, (row + 0.5) * h / rows, colour)
        if self._ground == "paper":
            cv2.rectangle(inner, (0, 0), (w - 1, h - 1), (40, 40, 40), 1 + height // 200)
        return card

    def _panel(self, width: int, height: int, colour: Colour, letters: Colour) -> Picture:
        rng, middle = self._rng, (width // 2, height // 2)
        panel = ink.filled(width, height, self.paper if self._ground == "paper" else colour)
        if self._ground == "photo" and self._art.photos:
            panel = photo_part(rng, self._art, width, height)
        if self._emblem in ("ring", "disc"):
            thickness = -1 if self._emblem == "disc" else 1 + width // 25
            axes = (round(self._girth * width), round(0.42 * height))
            cv2.ellipse(panel, middle, axes, self._lean, 0, 360, letters, thickness, cv2.LINE_AA)
        elif self._emblem == "band":
            rise = round(self._lean * height / 120)
            cv2.line(
                panel, (0, middle[1] + rise), (width, middle[1] - rise), ink.any_colour(rng), height // 4
            )
        elif self._emblem == "blots":
            stamp(panel, blots(rng, round(0.8 * width), round(0.6 * height)), *middle, ink.any_colour(rng))
        elif self._emblem == "picture" and self._art.photos:
            w, h = round(0.85 * width), round(0.55 * height)
            stamp(panel, ink.rounded_box(w, h, 3), *middle, photo_part(rng, self._art, w, h))
        return panel

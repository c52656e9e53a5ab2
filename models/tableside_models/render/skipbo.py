"""Look-alikes of the three Skip-Bo editions and of plain copies, drawn with no copied artwork."""

from dataclasses import replace
from random import Random

import cv2
import numpy as np

from tableside_models.render import ink
from tableside_models.render.art import Art
from tableside_models.render.ink import Colour, Mask, from_hex, stamp
from tableside_models.render.sprites import IndexMark, Sprite, card_sprite
from tableside_models.render.strokes import Pen
from tableside_vision.arrays import Picture
from tableside_vision.crops import SKIPBO_CODES

_RANGE_COLOURS = {
    "swirl": ("1560b0", "0d8336", "bc2b1e"),
    "triangle": ("27388b", "63b846", "d41389"),
    "classic": ("16703c", "d02c44", "702468"),
    "plain": ("1560b0", "0d8336", "bc2b1e"),
}
_INDEX_HEIGHTS = {"swirl": 0.15, "triangle": 0.18, "classic": 0.11, "plain": 0.11}
_INDEX_CORNERS = {
    "swirl": (0.11, 0.07),
    "triangle": (0.07, 0.04),
    "classic": (0.08, 0.03),
    "plain": (0.1, 0.06),
}
_WHITE = (248, 248, 248)


class SkipBoDeck:
    def __init__(self, rng: Random, art: Art, height: int) -> None:
        self.rng, self.height, self.width = rng, height, round(height * rng.uniform(0.62, 0.68))
        self.edition = rng.choice(["swirl", "swirl", "swirl", "triangle", "classic", "plain", "plain"])
        self._on_colour = self.edition in ("swirl", "plain")
        self.paper = ink.near(rng, rng.choice([_WHITE, _WHITE, (215, 232, 238)]), 6)
        self._colours = [ink.near(rng, from_hex(code), 35) for code in _RANGE_COLOURS[self.edition]]
        if rng.random() < 0.3:
            rng.shuffle(self._colours)  # colour alone must never decide the number
        any_font = self.edition in ("classic", "plain") and rng.random() < 0.4
        fonts = art.fonts if any_font else art.heavy_fonts
        self._font = rng.choice(fonts) if fonts else None
        self._pen = replace(
            Pen.at_random(rng), weight=rng.uniform(0.19, 0.3), serif=0, boxiness=1, six="straight"
        )
        self._own_digits = "0123456789" if rng.random() < 0.35 else rng.choice(["", "1", "169"])
        self._boldness, self._kerning = rng.randint(0, 7), rng.randint(0, 8)
        self.index_height = _INDEX_HEIGHTS[self.edition] * rng.uniform(0.85, 1.15) * height
        self._squeeze = rng.uniform(0.75, 1.05)
        self._centre_height = {"classic": 0.47, "plain": rng.uniform(0.2, 0.4)}.get(
            self.edition, 0.37
        ) * height
        self._widest = rng.choice([1.35, 1.35, 1.6, 2.1])  # a number's width, in its heights
        if self.edition == "plain":
            self._widest, self._squeeze, self._kerning = 2.1, rng.uniform(0.85, 1.1), rng.randint(3, 18)
            self._boldness = rng.randint(0, 3)
            self.index_height *= rng.uniform(0.75, 1.1)
            self._own_digits = "" if self._font else self._own_digits

    def any_face(self) -> Sprite:
        return self.face(self.rng.choice([*SKIPBO_CODES, "W"]))

    def face(self, code: str) -> Sprite:
        card = ink.filled(self.width, self.height, self.paper)
        wild = code == "W"
        colour = ink.near(self.rng, from_hex("dd7c08"), 22) if wild else self._colours[(int(code) - 1) // 4]
        if self._on_colour:
            self._swirl(card, colour)
        elif self.edition == "triangle":
            self._triangles(card, self._colours if wild else [colour])
        if wild:
            self._logo(card)
        else:
            self._centre_number(card, code, colour)
        mark = self._index(card, code)
        middle = np.array([self.width, self.height]) / 2
        decoys = [middle, middle - (0.25 * self.width, 0), middle - (0, 0.12 * self.height)]
        decoys += [middle - (side * 0.3 * self._centre_height, 0) for side in (-1, 1)]
        return card_sprite(card, "face", [mark, mark.opposite(self.width, self.height)], decoys)

    def back(self) -> Sprite:
        card = ink.filled(self.width, self.height, self.paper)
        if self.edition == "swirl":
            green = ink.near(self.rng, from_hex("6cae2c"), 35)
            self._polygon(card, [(0.06, 0.04), (0.94, 0.04), (0.94, 0.15), (0.06, 0.29)], green)
            self._polygon(card, [(0.06, 0.76), (0.94, 0.6), (0.94, 0.96), (0.06, 0.96)], green)
        elif self.edition == "plain":
            panel = [(0.06, 0.04), (0.94, 0.04), (0.94, 0.96), (0.06, 0.96)]
            self._polygon(card, panel, ink.any_colour(self.rng, 20, 170))
        else:
            blue, red = (ink.near(self.rng, from_hex(code), 30) for code in ("0858a8", "ec1c24"))
            self._polygon(card, [(0.06, 0.04), (0.94, 0.04), (0.94, 0.96), (0.06, 0.96)], blue)
            band = [(0.06, 0.04), (0.4, 0.04), (0.94, 0.55), (0.94, 0.96), (0.6, 0.96), (0.06, 0.45)]
            self._polygon(card, band, red)
        self._logo(card, on_back=True)
        return card_sprite(card, "back", [], [np.array([self.width, self.height]) / 2])

    def _polygon(self, card: Picture, shares: list[tuple[float, float]], colour: Colour) -> None:
        points = (np.array(shares) * (self.width, self.height)).astype(np.int32)
        cv2.fillPoly(card, [points], colour, cv2.LINE_AA)

    def _swirl(self, card: Picture, colour: Colour) -> None:
        border = round(0.06 * self.width)
        width, height = self.width - 2 * border, self.height - 2 * border
        y, x = np.mgrid[-1 : 1 : complex(height), -0.6 : 0.6 : complex(width)].astype(np.float32)
        rays = np.sin(40 * (np.arctan2(y, x) + 0.7 * np.hypot(x, y))).clip(0, 1)
        light = 1 + 0.08 * y - rays * y * self.rng.uniform(0, 0.45) * (self.edition == "swirl")
        panel = (light[..., None] * np.array(colour, np.float32)).clip(0, 255).astype(np.uint8)
        bevel = [channel * self.rng.uniform(0.8, 1.25) for channel in colour]
        cv2.rectangle(panel, (0, 0), (width, height), bevel, max(1, round(0.04 * self.width)))
        stamp(card, ink.rounded_box(width, height, border), self.width / 2, self.height / 2, panel)

    def _triangles(self, card: Picture, colours: list[Colour]) -> None:
        for stripe, colour in enumerate(colours):
            size = 1 - stripe / len(colours)
            corner = [(0.94, 0.04), (0.94 - 0.32 * size, 0.04), (0.94, 0.04 + 0.35 * size)]
            self._polygon(card, corner, colour)
            self._polygon(card, [(1 - x, 1 - y) for x, y in corner], colour)

    def _number(self, code: str, height: float) -> Mask:
        digits = [
            self._pen.draw(digit)
            if digit in self._own_digits
            else ink.emboldened(ink.text_mask(digit, self._font), self._boldness)
            for digit in code
        ]
        mask = ink.side_by_side(digits, self._kerning)
        if code == "6":
            mask = np.pad(mask, ((0, 14), (0, 0)))
            mask[-8:] = 255
        scale = height / ink.MASK_HEIGHT
        width = min(mask.shape[1] * scale * self._squeeze, self._widest * height, 0.8 * self.width)
        return ink.resized(mask, width, mask.shape[0] * scale)

    def _centre_number(self, card: Picture, code: str, colour: Colour) -> None:
        number = self._number(code, self._centre_height)
        x, y = self.width / 2, self.height / 2
        if self.edition == "swirl":
            outline = ink.emboldened(number, round(0.04 * self.width))
            stamp(card, outline, x + 1, y + 1, [channel * 0.55 for channel in colour])
        stamp(card, number, x, y, _WHITE if self._on_colour else colour)

    def _name(self) -> Mask:
        lines = [ink.emboldened(ink.text_mask(word, self._font), 7) for word in ("SKIP-", "BO")]
        top, bottom = ink.resized(lines[0], 200, 80), ink.resized(lines[1], 130, 86)
        return ink.tilted(np.vstack([top, np.pad(bottom, ((5, 0), (35, 35)))]), self.rng.uniform(5, 18))

    def _logo(self, card: Picture, on_back: bool = False) -> None:
        x, y = self.width / 2, self.height / 2
        indigo = ink.near(self.rng, from_hex("35288a"), 25)
        if self.edition == "triangle" and not on_back:
            line = ink.resized(ink.text_mask("SKIP-BO", self._font), 0.82 * self.width, 0.11 * self.height)
            stamp(card, line, x, y - 0.07 * self.height, indigo)
            stamp(card, ink.turned(line), x, y + 0.07 * self.height, indigo)
            return
        name = ink.resized(self._name(), 0.66 * self.width, 0.38 * self.height)
        stamp(card, ink.emboldened(name, round(0.07 * self.width)), x, y, indigo)
        stamp(card, name, x, y, ink.near(self.rng, (20, 190, 245), 25) if self.edition == "swirl" else _WHITE)

    def _index(self, card: Picture, code: str) -> IndexMark:
        height = self.index_height
        colour: Colour = _WHITE if self._on_colour else (30, 28, 28)
        layers = []
        if code != "W":
            layers.append((self._number(code, height), colour))
        elif self.edition == "triangle":
            for share, disc_colour in ((1.05, (40, 30, 220)), (0.9, (139, 56, 39))):
                size = round(height * share)
                layers.append((ink.rounded_box(size, size, size), disc_colour))
            layers.append((ink.resized(ink.text_mask("SB", self._font), height * 0.7, height / 2), _WHITE))
        else:
            layers.append((ink.resized(self._name(), height * 1.1, height * 1.05), colour))
        side, end = _INDEX_CORNERS[self.edition]
        mask_height, mask_width = layers[0][0].shape
        x, y = side * self.width + mask_width / 2, end * self.height + mask_height / 2
        for mask, layer_colour in layers:
            stamp(card, mask, x, y, layer_colour)
            stamp(card, ink.turned(mask), self.width - x, self.height - y, layer_colour)
        keypoints = np.array([(x, y - 0.36 * height), (x, y + 0.36 * height)]) - 0.5
        return IndexMark(f"skipbo-{code}", None, keypoints, np.array([(mask_width / 2, 0.2 * height)] * 2))

"""Card lettering and suit shapes from curves of our own.

Real decks use narrow, even-stroked, slab-serifed letters that few fonts resemble.
"""

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from tableside_models.render.ink import MASK_HEIGHT, Mask, trimmed
from tableside_vision.arrays import Array

Path = list[tuple[float, float]]


@dataclass(frozen=True)
class Pen:
    weight: float = 0.13  # stroke width, in glyph heights
    width: float = 0.55
    serif: float = 0.18
    boxiness: float = 0.75  # 1 draws ellipses, less squares them off
    flat_three: bool = True
    six: str = "hook"
    queen: str = "slash"
    arch: float = 0  # the height of an A's round top; with none it is pointed

    @classmethod
    def at_random(cls, rng: Random) -> "Pen":
        return cls(
            weight=rng.uniform(0.07, 0.19),
            width=rng.uniform(0.42, 0.7),
            serif=rng.choice([0, rng.uniform(0.12, 0.26), rng.uniform(0.12, 0.26)]),
            boxiness=rng.uniform(0.55, 1.0),
            flat_three=rng.random() < 0.6,
            six=rng.choice(["hook", "sweep", "sweep", "straight"]),
            queen=rng.choice(["slash", "wave", "wave", "foot"]),
        )

    def arc(self, x: float, y: float, rx: float, ry: float, start: int = 0, end: int = 360) -> Path:
        angles = np.radians(np.linspace(start, end, 40))
        cos, sin = (np.sign(v) * abs(v) ** self.boxiness for v in (np.cos(angles), np.sin(angles)))
        return list(zip(x + rx * cos, y + ry * sin, strict=True))

    def slab(self, x: float, y: float) -> Path:
        return [(x - self.serif, y), (x + self.serif, y)]

    def paths(self, glyph: str) -> list[Path]:
        arc, slab, tick = self.arc, self.slab, self.serif * 0.7
        if glyph == "9":
            return [[(1 - x, 1 - y) for x, y in path] for path in self.paths("6")]
        three = (
            [(0.03, tick), (0.03, 0), (0.95, 0), *arc(0.5, 0.7, 0.5, 0.3, -100, 165)]
            if self.flat_three
            else [*arc(0.5, 0.23, 0.45, 0.23, 195, 450), *arc(0.5, 0.73, 0.5, 0.27, -90, 165)]
        )
        six_tails: dict[str, Path] = {
            "hook": [(0, 0.69), *arc(0.5, 0.27, 0.5, 0.27, 180, 335)],
            "sweep": [(0, 0.69), *arc(0.75, 0.58, 0.75, 0.58, 180, 272)],
            "straight": [(0.06, 0.55), (0.62, 0)],
        }
        queen_tails: dict[str, Path] = {
            "slash": [(0.5, 0.68), (1.08, 1.02)],
            "wave": [(-0.08, 0.72), (0.3, 0.66), (0.6, 0.78), (0.85, 1), (1.12, 0.99)],
            "foot": [(0.45, 0.92), (0.65, 1.08), (1.05, 1.08)],
        }
        ace: list[Path] = (
            [[(0, 1), *arc(0.5, self.arch, 0.5, self.arch, 180, 360), (1, 1)], [(0, 0.56), (1, 0.56)]]
            if self.arch
            else [[(0, 1), (0.5, 0), (1, 1)], [(0.17, 0.7), (0.83, 0.7)]]
        )
        shapes: dict[str, list[Path]] = {
            "0": [arc(0.5, 0.5, 0.5, 0.5)],
            "1": [[(0.05, 0.27), (0.5, 0), (0.5, 1)], slab(0.5, 1)],
            "2": [[*arc(0.5, 0.25, 0.48, 0.25, 175, 385), (0.12, 0.76), (0, 1), (1, 1), (1, 1 - tick)]],
            "3": [three],
            "4": [[(0.76, 1), (0.76, 0), (0, 0.7), (1.05, 0.7)], slab(0.76, 1)],
            "5": [[(0.92, 0), (0.08, 0), *arc(0.5, 0.68, 0.5, 0.32, -150, 160)]],
            "6": [arc(0.5, 0.69, 0.5, 0.31), six_tails[self.six]],
            "7": [[(0, tick), (0, 0), (1, 0), (0.56, 0.52), (0.36, 1)]],
            "8": [arc(0.5, 0.22, 0.43, 0.22), arc(0.5, 0.72, 0.5, 0.28)],
            "10": [[(0, 0), (0, 1)], arc(0.92, 0.5, 0.42, 0.5)],
            "A": [*ace, slab(0, 1), slab(1, 1)],
            "J": [[(0.78, 0), *arc(0.39, 0.76, 0.39, 0.24, 0, 190)], slab(0.78, 0)],
            "Q": [arc(0.48, 0.48, 0.48, 0.48), queen_tails[self.queen]],
            "K": [
                [(0.1, 0), (0.1, 1)],
                [(0.9, 0), (0.1, 0.62)],
                [(0.4, 0.4), (0.92, 1)],
                *(slab(x, y) for x in (0.1, 0.9) for y in (0, 1)),
            ],
        }
        return shapes.get(glyph) or self._foreign(glyph)

    def _foreign(self, glyph: str) -> list[Path]:
        arc, slab, tick = self.arc, self.slab, self.serif
        if glyph == "Kn":
            small = [[(1.3, 0.42), (1.3, 1)], [*arc(1.58, 0.62, 0.28, 0.2, 180, 360), (1.86, 1)]]
            return [*self.paths("K"), *small]
        stem: list[Path] = [[(0.1, 0), (0.1, 1)], slab(0.1, 0), slab(0.1, 1)]
        bowl: Path = [(0.1, 0), *arc(0.52, 0.24, 0.38, 0.24, -90, 90), (0.1, 0.48)]
        roofs: dict[bool, Path] = {
            True: [(0.1, 0.84), (0.27, 0.5), (0.32, 0), (0.85, 0), (0.85, 0.84)],
            False: [(0.1, 0.84), (0.55, 0), (0.88, 0.84)],
        }
        shapes: dict[str, list[Path]] = {
            "B": [*stem, bowl, [*arc(0.55, 0.74, 0.42, 0.26, -90, 90), (0.1, 1)]],
            "D": [*stem, [(0.1, 0), *arc(0.42, 0.5, 0.55, 0.5, -90, 90), (0.1, 1)]],
            "R": [*stem, bowl, [(0.5, 0.48), (0.92, 1)], slab(0.92, 1)],
            "H": [*stem, [(0.9, 0), (0.9, 1)], [(0.1, 0.48), (0.9, 0.48)], slab(0.9, 0), slab(0.9, 1)],
            "E": [*stem, [(0.1, 0), (0.9, 0), (0.9, tick)], [(0.1, 0.48), (0.65, 0.48)],
                  [(0.1, 1), (0.92, 1), (0.92, 1 - tick)]],
            "V": [[(0, 0), (0.5, 1), (1, 0)], slab(0, 0), slab(1, 0)],
            "T": [[(0, tick), (0, 0), (1, 0), (1, tick)], [(0.5, 0), (0.5, 1)], slab(0.5, 1)],
            "Д": [roofs[self.six != "straight"], [(-0.05, 1.05), (-0.05, 0.84), (1.05, 0.84), (1.05, 1.05)]],
        }  # fmt: skip
        return shapes[glyph]

    def draw(self, glyph: str) -> Mask:
        mask = np.zeros((MASK_HEIGHT * 2, MASK_HEIGHT * 2), np.uint8)
        scale = np.array([self.width, 1]) * MASK_HEIGHT
        lines = [(np.array(p) * scale + MASK_HEIGHT * 0.4).astype(np.int32) for p in self.paths(glyph)]
        cv2.polylines(mask, lines, False, 255, max(2, round(self.weight * MASK_HEIGHT)), cv2.LINE_AA)
        return trimmed(mask)


def _curve(*points: tuple[float, float]) -> Array:
    t = np.linspace(0, 1, 24)[:, None]
    a, b, c, d = np.array(points)
    return np.asarray((1 - t) ** 3 * a + 3 * t * (1 - t) ** 2 * b + 3 * t**2 * (1 - t) * c + t**3 * d)


def _mirrored(*halves: Array) -> Mask:
    """Fills outlines of a shape's right half, with x from its axis and y from its top."""
    mask = np.zeros((MASK_HEIGHT * 3, MASK_HEIGHT * 3), np.uint8)
    for half in halves:
        outline = (half + np.array([0.75, 0.2])) * MASK_HEIGHT * 2
        cv2.fillPoly(mask, [outline.astype(np.int32)], 255, cv2.LINE_AA)
    return trimmed(np.maximum(mask, mask[:, ::-1]))


def suit_shapes(rng: Random) -> dict[str, Mask]:
    half, cleft, hollow = rng.uniform(0.38, 0.5), rng.uniform(0.15, 0.3), rng.uniform(0, 0.08)
    heart = np.vstack([
        _curve((0, cleft), (0.06, -0.08), (half, -0.08), (half, 0.28)),
        _curve((half, 0.28), (half, 0.52), (0.2 - hollow, 0.68), (0, 1)),
    ])  # fmt: skip
    foot = rng.uniform(0.09, 0.22)
    stem = np.vstack([_curve((0.02, 0.45), (0.02, 0.8), (0.05, 0.93), (foot, 1)), [(0, 1), (0, 0.45)]])
    blade = (np.array([0, 1]) + heart * [1, -1]) * [1, rng.uniform(0.78, 0.88)]
    tip = half * 0.85
    edge = _curve((0, 0), (tip / 3 - hollow / 2, 0.18), (tip * 2 / 3 - hollow / 2, 0.36), (tip, 0.5))
    radius = rng.uniform(0.195, 0.245)
    angles = np.linspace(0, 2 * np.pi, 40)
    leaf = radius * np.column_stack([np.cos(angles), np.sin(angles)])
    side = np.array([rng.uniform(0.23, 0.28), rng.uniform(0.54, 0.6)])
    core = np.array([(0, 0.3), (0.05, 0.42), side, (0, 0.62)])
    return {
        "S": _mirrored(blade, stem),
        "H": _mirrored(heart),
        "D": _mirrored(np.vstack([edge, edge[::-1] * [1, -1] + [0, 1]])),
        "C": _mirrored(leaf + np.array([0, radius]), leaf + side, core, stem),
    }


def star() -> Mask:
    angles = np.linspace(0, np.pi, 6)
    reach = np.array([0.5, 0.2] * 3)
    return _mirrored(np.column_stack([reach * np.sin(angles), 0.5 - reach * np.cos(angles)]))

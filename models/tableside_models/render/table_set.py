"""The table of a filmed game: its deck, its light, and where each card lies."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from random import Random

import numpy as np

from tableside_engine.cards import FACE_DOWN
from tableside_engine.games.base import Shown
from tableside_engine.lines import Place
from tableside_models.render.art import Art
from tableside_models.render.backs import any_back, bordered, lattice
from tableside_models.render.sprites import Canvas, Sprite, pose
from tableside_models.render.standard import StandardDeck
from tableside_models.render.strokes import suit_shapes
from tableside_models.render.surfaces import any_clutter, any_table, felt, round_thing
from tableside_vision.arrays import Array, Picture, Point

CARDS_DRAWN_OF_A_STACK = 5


@dataclass
class TableSet:
    ground: Picture
    deck: StandardDeck
    back: Sprite
    seats: list[float]  # the direction of each from the middle, in degrees clockwise from the right
    stack_offsets: list[Point]  # from the middle, in card heights
    untidiness: float
    seed: int
    _faces: dict[str, Sprite] = field(default_factory=dict)

    @classmethod
    def for_demo(cls, seed: int, size: tuple[int, int]) -> "TableSet":
        rng, (width, height) = Random(seed), size
        deck = StandardDeck(round(height * 0.2), suit_shapes(Random(3)), rng)
        design = lattice(
            round(deck.width * 0.88), round(deck.height * 0.91), deck.width / 9, (45, 35, 165), deck.paper
        )
        canvas = Canvas(felt(rng, width, height, (70, 112, 38), 0.015))
        mug = round_thing(Random(1), Art(), round(deck.height * 0.8))
        canvas.lay(mug, pose(mug, np.array([0.09 * width, 0.5 * height]), 0))
        back = bordered(design, deck.width, deck.height, deck.paper)
        return cls(
            canvas.picture, deck, back, [90, 270], [np.array([-0.6, 0]), np.array([0.6, 0])], 1.0, seed
        )

    @classmethod
    def at_random(cls, seed: int, size: tuple[int, int], art: Art) -> "TableSet":
        rng, (width, height) = Random(seed), size
        deck = StandardDeck.at_random(rng, art, round(height * rng.uniform(0.17, 0.21)))
        canvas = Canvas(any_table(rng, art, width, height))
        for x in (0.05, 0.95):
            thing = any_clutter(rng, art, deck.height * 0.6)
            canvas.lay(
                thing, pose(thing, np.array([x * width, rng.uniform(0.4, 0.6) * height]), rng.uniform(0, 360))
            )
        half = np.array([rng.uniform(0.5, 0.9) * rng.choice([-1, 1]), rng.uniform(-0.15, 0.15)])
        shift = np.array([rng.uniform(-1, 1), rng.uniform(-0.15, 0.15)])
        seats = [90 + rng.uniform(-20, 20), 270 + rng.uniform(-20, 20)]
        back = any_back(rng, art, deck.width, deck.height, deck.paper)
        return cls(
            canvas.picture, deck, back, seats, [shift - half, shift + half], rng.uniform(0.5, 2.5), seed
        )

    @property
    def size(self) -> Array:
        return np.array(self.ground.shape[1::-1], float)

    def centre_of(self, place: Place) -> Point:
        if place.owner is None:
            return np.asarray(self.size / 2 + self.stack_offsets[not place.face_down] * self.deck.height)
        side = np.sign(np.sin(np.radians(self.seats[place.owner])))
        return np.asarray(self.size * (0.5, 0.5 + 0.34 * side))

    def sprite(self, code: str) -> Sprite:
        if code != FACE_DOWN and code not in self._faces:
            self._faces[code] = self.deck.face(code)
        return self._faces.get(code, self.back)

    def picture(self, places: Mapping[str, Place], cards: Mapping[str, Shown]) -> Picture:
        canvas = Canvas(self.ground.copy(), shadow=0.4)
        for name, groups in cards.items():
            for code, centre, turn in (self._spread if places[name].spread else self._stack)(
                places[name], groups
            ):
                canvas.lay(self.sprite(code), pose(self.sprite(code), centre, turn))
        return canvas.picture

    def _slip(self, *key: object) -> tuple[Point, float]:
        """How far a card lies off true. The same card in the same place always lies the same."""
        rng = Random(repr((self.seed, key)))
        return np.array([rng.gauss(0, 0.02), rng.gauss(0, 0.02)]) * self.deck.height, rng.gauss(0, 4)

    def _stack(self, place: Place, groups: Shown) -> Iterator[tuple[str, Point, float]]:
        mess = 0.25 if place.face_down else self.untidiness
        for depth, code in list(enumerate(groups[0] if groups else ()))[-CARDS_DRAWN_OF_A_STACK:]:
            shift, turn = self._slip(place.name, depth, code)
            yield code, self.centre_of(place) + shift * mess, turn * mess

    def _spread(self, place: Place, groups: Shown) -> Iterator[tuple[str, Point, float]]:
        deck, centre = self.deck, self.centre_of(place)
        facing = 1 if centre[1] > self.size[1] / 2 else -1
        step = deck.height * (deck.rank_height * deck.rank_widest + deck.side_margin + 0.08)
        x = -(3 * deck.width + 4 * step) / 2
        for group in groups:
            for code in group:
                shift, turn = self._slip(place.name, code)
                yield code, centre + (facing * x, 0) + shift * 0.3, 90 - 90 * facing + turn * 0.4
                x += step
            x += deck.width - step + 0.22 * deck.height

"""The table of a filmed game: its deck, its light, and where each card lies."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from random import Random

import numpy as np

from tableside_engine.cards import FACE_DOWN
from tableside_engine.games import game_for
from tableside_engine.games.base import Shown
from tableside_engine.lines import Header, Place
from tableside_models.render.art import Art
from tableside_models.render.backs import any_back, bordered, lattice
from tableside_models.render.seating import Seating, Spot
from tableside_models.render.skipbo import SkipBoDeck
from tableside_models.render.sprites import Canvas, Sprite, pose
from tableside_models.render.standard import StandardDeck
from tableside_models.render.strokes import suit_shapes
from tableside_models.render.surfaces import any_clutter, any_table, felt, round_thing
from tableside_vision.arrays import Array, Picture, Point

CARDS_DRAWN_OF_A_STACK = 5
LONGEST_FAN = 4
FULL_TABLE_CARD = 240  # pixels, with six seats at the camera's full size


def _card_height(header: Header, height: int) -> int:
    share = 0.2 if header.game == "gin" else 0.18
    return round(height * share) if len(header.players) == 2 else min(FULL_TABLE_CARD, round(height * 0.13))


@dataclass
class TableSet:
    ground: Picture
    deck: StandardDeck | SkipBoDeck
    back: Sprite
    places: Mapping[str, Place]
    seating: Seating
    untidiness: float
    seed: int
    _faces: dict[str, Sprite] = field(default_factory=dict)

    @classmethod
    def for_demo(
        cls, header: Header, seed: int, size: tuple[int, int], clockwise: bool = True, fanned: bool = False
    ) -> "TableSet":
        rng, (width, height), unit = Random(seed), size, _card_height(header, size[1])
        deck: StandardDeck | SkipBoDeck
        if header.game == "skipbo":
            deck = SkipBoDeck(Random(seed), Art(), unit)
            back = deck.back()
        else:
            deck = StandardDeck(unit, suit_shapes(Random(3)), rng)
            design = lattice(
                round(deck.width * 0.88), round(unit * 0.91), deck.width / 9, (45, 35, 165), deck.paper
            )
            back = bordered(design, deck.width, unit, deck.paper)
        canvas = Canvas(felt(rng, width, height, (70, 112, 38), 0.015))
        mug = round_thing(Random(1), Art(), round(unit * 0.8))
        canvas.lay(
            mug, pose(mug, np.array([0.05 * width, (0.88 if len(header.players) < 6 else 0.5) * height]), 0)
        )
        seating = Seating.round_table(np.array(size, float), unit, len(header.players), clockwise, fanned)
        return cls(canvas.picture, deck, back, game_for(header).places, seating, 1.0, seed)

    @classmethod
    def at_random(cls, header: Header, seed: int, size: tuple[int, int], art: Art) -> "TableSet":
        rng, (width, height) = Random(seed), size
        unit = round(_card_height(header, height) * rng.uniform(0.88, 1.02))
        deck = (
            SkipBoDeck(rng, art, unit) if header.game == "skipbo" else StandardDeck.at_random(rng, art, unit)
        )
        canvas = Canvas(any_table(rng, art, width, height))
        for x in (0.04, 0.96):
            thing = any_clutter(rng, art, unit * 0.6)
            canvas.lay(
                thing,
                pose(thing, np.array([x * width, rng.choice([0.08, 0.92]) * height]), rng.uniform(0, 360)),
            )
        seating = Seating.round_table(np.array(size, float), unit, len(header.players))
        if header.game == "gin":
            half = np.array([rng.uniform(0.5, 0.9) * rng.choice([-1, 1]), rng.uniform(-0.15, 0.15)])
            shift = np.array([rng.uniform(-1, 1), rng.uniform(-0.15, 0.15)])
            seating = replace(seating, shared_pair=(shift - half, shift + half))
        chairs = [
            chair + np.array([rng.uniform(-0.5, 0.5) * unit * (chair[1] % height == 0), 0])
            for chair in seating.chairs
        ]
        back = (
            deck.back() if isinstance(deck, SkipBoDeck) else any_back(rng, art, deck.width, unit, deck.paper)
        )
        untidiness = rng.uniform(0.5, 1.3 if header.game == "skipbo" else 2.5)
        return cls(
            canvas.picture,
            deck,
            back,
            game_for(header).places,
            replace(seating, chairs=chairs),
            untidiness,
            seed,
        )

    def with_open_hands(self) -> "TableSet":
        return replace(self, seating=replace(self.seating, open_hands=True))

    @property
    def size(self) -> Array:
        return self.seating.size

    @property
    def index_step(self) -> float:
        """How far apart cards must lie for their indices to show."""
        deck = self.deck
        width = (
            deck.rank_height * deck.rank_widest + deck.side_margin if isinstance(deck, StandardDeck) else 0.2
        )
        return deck.height * (width + 0.08)

    def centre_of(self, name: str, groups: Shown = ()) -> Point:
        """Of a shared spread, the last of those groups."""
        place = self.places[name]
        if place.spread and place.owner is None and groups:
            return self.seating.meld(len(groups) - 1).centre
        return self.seating.spot(place, self.places).centre

    def sprite(self, code: str) -> Sprite:
        if code != FACE_DOWN and code not in self._faces:
            self._faces[code] = self.deck.face(code)
        return self._faces.get(code, self.back)

    def picture(self, cards: Mapping[str, Shown], hands: Sequence[tuple[str, ...]] = ()) -> Picture:
        canvas = Canvas(self.ground.copy(), shadow=0.4)
        places = [self._laid(self.places[name], groups) for name, groups in cards.items()]
        rows = [self._row(f"hand{n}", self.seating.hand(n), (hand,), False) for n, hand in enumerate(hands)]
        for code, centre, turn in chain(*places, *rows):
            canvas.lay(self.sprite(code), pose(self.sprite(code), centre, turn))
        return canvas.picture

    def _laid(self, place: Place, groups: Shown) -> Iterator[tuple[str, Point, float]]:
        if not place.spread:
            yield from self._stack(place, groups)
        elif place.owner is not None:
            yield from self._row(place.name, self.seating.before(place.owner), groups, len(self.places) < 5)
        else:
            for number, group in enumerate(groups):
                yield from self._row(f"{place.name}{number}", self.seating.meld(number), (group,), False)

    def _slip(self, *key: object) -> tuple[Point, float]:
        """How far a card lies off true. The same card in the same place always lies the same."""
        rng = Random(repr((self.seed, key)))
        return np.array([rng.gauss(0, 0.02), rng.gauss(0, 0.02)]) * self.deck.height, rng.gauss(0, 4)

    def _stack(self, place: Place, groups: Shown) -> Iterator[tuple[str, Point, float]]:
        spot = self.seating.spot(place, self.places)
        fanned = self.seating.fanned and place.owner is not None and not place.dealt
        for depth, code in list(enumerate(groups[0] if groups else ()))[-CARDS_DRAWN_OF_A_STACK:]:
            shift, turn = self._slip(place.name, depth, code)
            mess = 0.25 if place.face_down else 0.6 if fanned else self.untidiness
            along = (
                spot.outwards * fanned * self.seating.fan_step * min(depth, LONGEST_FAN) * self.deck.height
            )
            yield code, spot.centre + along + shift * mess, spot.turn + turn * mess

    def _row(self, name: str, spot: Spot, groups: Shown, growing: bool) -> Iterator[tuple[str, Point, float]]:
        """Fans side by side. A row that is `growing` starts at the left, with room for a whole hand."""
        deck, step = self.deck, self.index_step
        x = -(3 * deck.width + 4 * step) / 2 if growing else -step * (sum(map(len, groups)) - 1) / 2
        for group in groups:
            for code in group:
                shift, turn = self._slip(name, code)
                yield code, spot.centre + spot.rightwards * x + shift * 0.3, spot.turn + turn * 0.4
                x += step
            x += deck.width - step + 0.22 * deck.height

"""The table of a filmed game: its deck, its light, and where each card lies."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from random import Random

import numpy as np

from tableside_engine.core.cards import FACE_DOWN, Shown, cards_in
from tableside_engine.core.house_rules import Header
from tableside_engine.core.places import Place, hand_of
from tableside_engine.games import GAMES, rules_for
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
LONGEST_SPREAD = 9
ROOM_TO_FAN = 1.2  # card heights by which the two piles lie further left
BETWEEN_GROUPS = 0.22
FULL_TABLE_CARD = 240  # pixels, with six seats at the camera's full size


def uses_skipbo_cards(header: Header) -> bool:
    return GAMES[header.game].rules.deck.name == "skipbo"


def is_bare(header: Header) -> bool:
    """Nothing but two stacks lies on the table during play."""
    return all(place.dealt and not place.takes for place in rules_for(header).places.values())


def has_a_fanned_pile(header: Header) -> bool:
    return any(place.fanned for place in rules_for(header).places.values())


def _seating(header: Header, size: tuple[int, int], unit: int, clockwise: bool = True) -> Seating:
    seating = Seating.round_table(np.array(size, float), unit, len(header.players), clockwise)
    room = np.array([ROOM_TO_FAN * has_a_fanned_pile(header), 0])
    return replace(seating, shared_pair=(seating.shared_pair[0] - room, seating.shared_pair[1] - room))


def _card_height(header: Header, height: int) -> int:
    share = 0.2 if is_bare(header) else 0.155 if has_a_fanned_pile(header) else 0.18
    return round(height * share) if len(header.players) == 2 else min(FULL_TABLE_CARD, round(height * 0.13))


@dataclass(frozen=True, eq=False)
class Lying:
    """A card, or any other flat thing, at a point of the table."""

    code: str
    centre: Point
    turn: float
    group: int = 0
    depth: int = 0  # in a stack; in a spread it only tells equal cards apart

    @property
    def identity(self) -> tuple[str, int, int]:
        """Within its place, wherever it is pushed."""
        return self.code, self.group, self.depth

    def moved(self, shift: Point, turn: float = 0) -> "Lying":
        return replace(self, centre=self.centre + shift, turn=self.turn + turn)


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
        if uses_skipbo_cards(header):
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
        seating = replace(_seating(header, size, unit, clockwise), fanned=fanned)
        return cls(canvas.picture, deck, back, rules_for(header).places, seating, 1.0, seed)

    @classmethod
    def at_random(cls, header: Header, seed: int, size: tuple[int, int], art: Art) -> "TableSet":
        rng, (width, height) = Random(seed), size
        unit = round(_card_height(header, height) * rng.uniform(0.88, 1.02))
        deck = (
            SkipBoDeck(rng, art, unit)
            if uses_skipbo_cards(header)
            else StandardDeck.at_random(rng, art, unit)
        )
        canvas = Canvas(any_table(rng, art, width, height))
        for x in (0.04, 0.96):
            thing = any_clutter(rng, art, unit * 0.6)
            canvas.lay(
                thing,
                pose(thing, np.array([x * width, rng.choice([0.08, 0.92]) * height]), rng.uniform(0, 360)),
            )
        seating = _seating(header, size, unit)
        if is_bare(header):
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
        untidiness = rng.uniform(0.5, 1.3 if uses_skipbo_cards(header) else 2.5)
        return cls(
            canvas.picture,
            deck,
            back,
            rules_for(header).places,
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
        open_hands = {hand_of(seat): (hand,) for seat, hand in enumerate(hands)}
        for name, groups in {**cards, **open_hands}.items():
            for card in self.laid(name, groups):
                canvas.lay(self.sprite(card.code), pose(self.sprite(card.code), card.centre, card.turn))
        return canvas.picture

    def laid(self, name: str, groups: Shown) -> list[Lying]:
        """From the lowest card up. The name is a place's, or that of a hand that lies open."""
        if name not in self.places:
            seat = next(seat for seat in range(len(self.seating.chairs)) if hand_of(seat) == name)
            return list(self._row(name, self.seating.hand(seat), dict(enumerate(groups)), len(groups) > 1))
        place = self.places[name]
        if not place.spread:
            return list(self._fanned(place, groups) if place.fanned else self._stack(place, groups))
        if place.owner is not None and place.is_own_melds:
            return list(self._own_melds(name, place.owner, groups))
        if place.owner is not None:
            spot = self.seating.before(place.owner)
            if self.seating.leftovers_beside:
                aside = self.seating.elbow_room(place.owner) - self._width(len(cards_in(groups)))
                spot = Spot(spot.centre + spot.rightwards * aside / 2, spot.outwards)
            return list(self._row(name, spot, dict(enumerate(groups)), len(self.places) < 5))
        rows = (
            self._row(f"{name}{n}", self.seating.meld(n), {n: meld}, False) for n, meld in enumerate(groups)
        )
        return list(chain(*rows))

    def _slip(self, *key: object) -> tuple[Point, float]:
        """How far a card lies off true. The same card in the same place always lies the same."""
        rng = Random(repr((self.seed, key)))
        return np.array([rng.gauss(0, 0.02), rng.gauss(0, 0.02)]) * self.deck.height, rng.gauss(0, 4)

    def _fan_step(self, place: Place, spot: Spot) -> Point:
        """From each card of a stack to the next; nothing where they lie squarely."""
        seating = self.seating
        if seating.fanned and place.owner is not None and not place.dealt:
            return spot.outwards * seating.fan_step * self.deck.height
        if seating.spread_open_pile and place.owner is None and place.dealt and not place.face_down:
            draw, pile = seating.shared_pair
            return spot.rightwards * float(np.sign(pile[0] - draw[0])) * self.index_step
        return np.zeros(2)

    def _stack(self, place: Place, groups: Shown) -> Iterator[Lying]:
        spot = self.seating.spot(place, self.places)
        step, longest = self._fan_step(place, spot), LONGEST_SPREAD if place.owner is None else LONGEST_FAN
        mess = 0.25 if place.face_down else 0.6 if step.any() else self.untidiness
        cards = list(enumerate(groups[0] if groups else ()))
        for depth, code in cards if step.any() else cards[-CARDS_DRAWN_OF_A_STACK:]:
            shift, turn = self._slip(place.name, depth, code)
            centre = spot.centre + step * min(depth, longest) + shift * mess
            yield Lying(code, centre, spot.turn + turn * mess, depth=depth)

    def _fanned(self, place: Place, groups: Shown) -> Iterator[Lying]:
        first = self.seating.spot(place, self.places)
        for depth, code in enumerate(cards_in(groups)):
            spot = self.seating.fanning.spot(first, depth, self.index_step * 1.1, self.deck.height)
            shift, turn = self._slip(place.name, depth, code)
            yield Lying(code, spot.centre + shift * 0.6, spot.turn + turn * 0.6, depth=depth)

    def _width(self, cards: int) -> float:
        return self.deck.width + self.index_step * (cards - 1)

    def _own_melds(self, name: str, seat: int, groups: Shown) -> Iterator[Lying]:
        """From the left, each a little askew. A meld has room for a fourth card, and then pushes the rest."""
        room, row, x = self.seating.elbow_room(seat), 0, 0.0
        for number, group in enumerate(groups):
            if x and x + self._width(len(group)) > room:
                row, x = row + 1, 0.0
            front, (shift, turn) = self.seating.own_melds(seat, row), self._slip(name, number)
            centre = front.centre + front.rightwards * (x + (self._width(len(group)) - room) / 2) + shift
            outwards = front.outwards + front.rightwards * np.radians(turn) * 0.7
            yield from self._row(name, Spot(centre, outwards), {number: group}, False)
            x += self._width(len(group) + (len(group) == 3)) + (BETWEEN_GROUPS + 0.04) * self.deck.height

    def _row(
        self, name: str, spot: Spot, groups: Mapping[int, Sequence[str]], growing: bool
    ) -> Iterator[Lying]:
        """Fans side by side. A row that is `growing` starts at the left, with room for a whole hand."""
        deck, step = self.deck, self.index_step
        x = -(3 * deck.width + 4 * step) / 2 if growing else -step * (sum(map(len, groups.values())) - 1) / 2
        for number, group in groups.items():
            for position, code in enumerate(group):
                shift, turn = self._slip(name, code)
                centre = spot.centre + spot.rightwards * x + shift * 0.3
                yield Lying(code, centre, spot.turn + turn * 0.4, number, group[:position].count(code))
                x += step
            x += deck.width - step + BETWEEN_GROUPS * deck.height

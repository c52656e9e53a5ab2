"""Films a game from above, as frames of pixels and nothing else."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

import cv2
import numpy as np

from tableside_engine.cards import FIFTY_TWO
from tableside_engine.games.base import Shown
from tableside_engine.games.reaches import Reach
from tableside_models.render import ink
from tableside_models.render.fans import hold_fan
from tableside_models.render.seating import Spot
from tableside_models.render.sprites import Canvas, Sprite, pose
from tableside_models.render.standard import StandardDeck
from tableside_models.render.surfaces import SKIN_TONES, arm, clouds, shaded
from tableside_models.render.table_set import TableSet
from tableside_vision.arrays import Array, Picture, Point, length

FRAMES_A_SECOND = 10
REACHING = (0.35, 0.7, 1.0)  # how far in the hand is, frame by frame


def _cards_in(places: Mapping[str, Shown]) -> set[str]:
    return {card for groups in places.values() for group in groups for card in group}


class Film:
    """With `messy` it adds what is no move: bumps, lamps, hunting exposure, hands that hover or rest,
    two hands at once, and cards that are carried or held in view."""

    def __init__(
        self,
        table: TableSet,
        messy: bool = False,
        skin: ink.Colour | None = None,
    ) -> None:
        self._table, self._places, self._messy = table, table.places, messy
        self._rng = rng = Random(table.seed)
        unit, (width, height) = table.deck.height, table.size.astype(int)
        reach = 5 if len(table.seating.chairs) == 2 else 0.6 * width / unit
        self._arms = [
            arm(rng, unit, skin or rng.choice(SKIN_TONES), ink.any_colour(rng, 30, 200), reach)
            for _ in table.seating.chairs
        ]
        self._light = 0.93 + 0.04 * clouds(rng, width, height, 3, 2)
        self._cards: dict[str, Shown] = {}
        self._hands: Sequence[tuple[str, ...]] = ()  # where they lie open
        self._bump, self._lamp, self._frames = np.zeros(2), np.ones(3), 0
        self._still = self._set_table()
        self.hand_is_leaving = False  # true for the first frame of its way back

    def frames(self, reaches: Sequence[Reach], pause: float = 0.9, ending: float = 2.5) -> Iterator[Picture]:
        yield from self._wait(0.6)
        for reach in reaches:
            is_open = self._table.seating.open_hands
            if is_open and not reach.hands and any(reach.places.values()):
                continue  # the hands need no laying out at the end
            if self._messy:
                yield from self._mischief()
            hands = reach.hands if is_open else ()
            yield from self._visit(reach.seat, self._target_of(reach), reach.places, hands=hands)
            yield from self._wait(self._rng.uniform(0.4, 1.2) * pause if self._messy else pause)
        yield from self._wait(ending)

    def _target_of(self, reach: Reach) -> Point:
        """The first place that changes, and in a spread its last group that does."""
        name, groups = next(iter(reach.places.items()))
        while groups[1:] and groups[-1] in self._cards.get(name, ()):
            groups = groups[:-1]
        return self._table.centre_of(name, groups)

    def rest(self, seat: int, place: str, seconds: float) -> Iterator[Picture]:
        """A hand lies on a place for a while, and changes nothing."""
        yield from self._visit(seat, self._table.centre_of(place), {}, seconds)
        yield from self._wait(0.5)

    def _set_table(self) -> Picture:
        return shaded(self._table.picture(self._cards, self._hands), self._light)

    def _wait(self, seconds: float, picture: Picture | None = None) -> Iterator[Picture]:
        for _ in range(round(seconds * FRAMES_A_SECOND)):
            yield self._shot(self._still if picture is None else picture)

    def _visit(
        self,
        seat: int,
        target: Point,
        changes: Mapping[str, Shown],
        rest: float = 0.1,
        hands: Sequence[tuple[str, ...]] = (),
    ) -> Iterator[Picture]:
        carried = self._card_in_hand(changes) if self._messy else None
        second_hand = self._messy and self._rng.random() < 0.15

        def reaching(share: float, card: str | None = None) -> Picture:
            under = (
                self._with_arm(self._still, seat - 1, self._table.size / 2, 0.5 * share)
                if second_hand
                else self._still
            )
            return self._with_arm(under, seat, target, share, card)

        for share in REACHING:
            yield self._shot(reaching(share, carried))
        if changes:
            self._cards.update(changes)
            self._hands = hands
            self._still = self._set_table()
        yield from self._wait(rest, reaching(1))
        for share in REACHING[-2::-1]:
            self.hand_is_leaving = share == REACHING[-2]
            yield self._shot(reaching(share))

    def _card_in_hand(self, changes: Mapping[str, Shown]) -> str | None:
        return min(_cards_in(changes) - _cards_in(self._cards), default=None)

    def hold_up(self, seat: int, cards: Sequence[str], seconds: float) -> Iterator[Picture]:
        """A player's own fan strays into the picture, trembling a little."""
        table, rng = self._table, self._rng
        spot = table.seating.before(seat).centre
        for _ in range(round(seconds * FRAMES_A_SECOND / 4)):
            spot = spot + np.array([rng.gauss(0, 0.012), rng.gauss(0, 0.012)]) * table.deck.height
            canvas = Canvas(self._with_arm(self._still, seat, spot, 0.85), shadow=0.4)
            for number, code in enumerate(cards):
                centre = spot + np.array([(number - len(cards) / 2) * 0.18 * table.deck.height, 0])
                canvas.lay(table.sprite(code), pose(table.sprite(code), centre, 0))
            yield from self._wait(0.4, canvas.picture)
        yield from self._wait(0.5)

    def show(
        self,
        seat: int,
        cards: Sequence[str],
        seconds: float,
        size: float = 1.6,
        over: str | None = None,
        tremor: float = 0.012,
    ) -> Iterator[Picture]:
        """A fan is lifted towards the camera, held at `size` times the table's cards, and taken away."""
        table, rng, unit = self._table, self._rng, self._table.deck.height
        before = table.seating.before(seat)
        spot = table.centre_of(over) if over else before.centre - before.outwards * unit * size * 0.4

        def holding(centre: Point) -> Picture:
            wrist = centre + before.outwards * unit * size * 0.45
            canvas = Canvas(self._with_arm(self._still, seat, wrist, 1), shadow=0.4)
            hold_fan(canvas, table, cards, Spot(centre, before.outwards), size)
            return self._shot(canvas.picture)

        way = [spot + before.outwards * unit * size * away for away in (1.2, 0.5)]
        yield from map(holding, way)
        for _ in range(round(seconds * FRAMES_A_SECOND)):
            yield holding(spot + np.array([rng.gauss(0, tremor), rng.gauss(0, tremor)]) * unit)
        yield from map(holding, way[::-1])

    def _with_arm(
        self, under: Picture, seat: int, target: Point, share: float, carried: str | None = None
    ) -> Picture:
        sprite: Sprite = self._arms[seat]
        seating, unit = self._table.seating, self._table.deck.height
        outwards = seating.chairs[seat] + 2 * unit * seating.before(seat).outwards - target
        outwards, angle = outwards / length(outwards), np.degrees(np.arctan2(outwards[1], outwards[0]))
        fingertips = target + outwards * ((1 - share) * 0.6 * self._table.size[1] - 0.45 * unit)
        canvas = Canvas(under.copy(), softness=2.5)
        if carried:
            canvas.lay(self._table.sprite(carried), pose(self._table.sprite(carried), fingertips, angle - 90))
        canvas.lay(sprite, pose(sprite, fingertips + outwards * sprite.size[1] / 2, angle - 90))
        return canvas.picture

    def _mischief(self) -> Iterator[Picture]:
        rng, unit, chance = self._rng, self._table.deck.height, self._rng.random()
        if chance < 0.08:
            self._bump = np.array([rng.uniform(-0.2, 0.2), rng.uniform(-0.15, 0.15)]) * unit
        elif chance < 0.16:
            self._lamp = np.array([rng.uniform(0.7, 1), rng.uniform(0.88, 1), 1]) * rng.uniform(0.55, 1.05)
            self._light = 0.9 + 0.08 * clouds(rng, self._light.shape[1], len(self._light), 3, 2)
            self._still = self._set_table()
        elif chance < 0.34:
            place = rng.choice(list(self._places))
            spot = self._table.centre_of(place) + np.array([rng.gauss(0, 0.25), rng.gauss(0, 0.25)]) * unit
            yield from self._visit(rng.randrange(len(self._arms)), spot, {}, rest=rng.choice([0.2, 0.6, 3.5]))
        elif chance < 0.38 and isinstance(self._table.deck, StandardDeck):
            lying = _cards_in(self._cards)
            yield from self.hold_up(
                rng.randrange(len(self._arms)), rng.sample(sorted(set(FIFTY_TWO) - lying), 10), 4
            )
        else:
            return
        yield from self._wait(0.5)

    def _shot(self, picture: Picture) -> Picture:
        if not self._messy:
            return picture
        self._frames += 1
        shift: Array = np.column_stack([np.eye(2), self._bump])
        picture = cv2.warpAffine(picture, shift, picture.shape[1::-1], borderMode=cv2.BORDER_REFLECT)
        return cv2.transform(picture, np.diag(self._lamp * (1 + 0.07 * np.sin(self._frames / 4))))

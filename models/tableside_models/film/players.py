"""A player's two hands and head: where they are when idle, and how they look in each frame."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from tableside_engine.core.cards import FACE_DOWN
from tableside_models.film.bodies import Body, Grip
from tableside_models.film.habits import HOLDING
from tableside_models.film.layers import Layer
from tableside_models.film.lens import Lens
from tableside_models.film.tracks import Fan, Timeline, Track
from tableside_models.render.fans import hold_fan
from tableside_models.render.ink import Colour
from tableside_models.render.seating import Spot
from tableside_models.render.sprites import Canvas, Sprite
from tableside_models.render.table_set import TableSet
from tableside_vision.arrays import Point, length

SHUTTER = 0.15  # of the time between frames
LIFTED = 1.06  # a card in the air is nearer the camera
HELD_FAN = 1.08


class Posed(NamedTuple):
    layer: Layer
    point: Point
    turn: float
    way: Point  # how far it moves while the shutter is open
    size: float = 1


class Player:
    def __init__(
        self, table: TableSet, lens: Lens, seat: int, habits: frozenset[str], skin: Colour | None
    ) -> None:
        rng = Random(f"player {table.seed} {seat}")
        self._table, self._lens, self._unit = table, lens, table.deck.height
        self._holds, self._shows = bool(habits & HOLDING), "showing" in habits
        self._body = Body(rng, self._unit, skin, "sleeves" in habits, "shadows" in habits)
        self._phase, self._fan = rng.uniform(0, 100), lru_cache(4)(self._fan_of)
        self.chair = Spot(table.seating.chairs[seat], table.seating.before(seat).outwards)
        self._side = side = 1 if rng.random() < 0.85 else -1  # of the hand that plays
        self.hand, self.other_hand = (Track(self._from_edge(side * x, y)) for x, y in self._homes(rng))
        self._shoulders = [self._from_edge(side * x, -2.8) for x in (1.8, -1.8)]
        self.head = Track(self._from_edge(0, -1.2))
        self.cards: Timeline[tuple[str, ...]] = Timeline(())

    def _homes(self, rng: Random) -> list[tuple[float, float]]:
        """Where the hand that plays and the other one rest: how far aside, and how far into the picture."""
        if not self._holds:
            return [(0.8, -0.9), (-0.8, -0.9)]
        seating, places = self._table.seating, self._table.places.values()
        apart = rng.uniform(0.7, 1) if seating.rim else 3  # with no bare rim, they rest beside their cards
        fan = (-apart, 0.42 if self._shows else rng.uniform(-0.1, 0.35))
        has_elbow_room = len(seating.chairs) == 2 and not any(place.is_melds for place in places)
        if has_elbow_room and rng.random() < 0.4:
            return [(4.1, rng.uniform(1.8, 2.6)), fan]
        return [(apart, rng.uniform(0.4, 0.85)), fan]

    def _from_edge(self, rightwards: float, inwards: float) -> Point:
        start = self.chair.centre + self.chair.rightwards * rightwards * self._unit
        return np.asarray(
            self._lens.edge(start, self.chair.outwards) - self.chair.outwards * inwards * self._unit
        )

    def towards_shoulder(self, track: Track, point: Point) -> Point:
        way = self._shoulders[track is self.other_hand] - point
        return np.asarray(way / length(way))

    def is_holding_cards(self) -> bool:
        return self._holds and bool(self.cards.final)

    def _sway(self, frame: int, track: Track) -> Point:
        """Circles of several speeds, so that it never stands still."""
        time = frame + self._phase + 37 * (track is self.hand)
        sway = 0.03 * np.exp(0.11j * time) + 0.012 * np.exp(-0.37j * time) + 0.005 * np.exp(1.9j * time)
        return np.asarray(np.array([sway.real, sway.imag]) * self._unit)

    def arms(self, frame: int, layer_of: Callable[[str], Layer]) -> Iterator[Posed]:
        for track in (self.other_hand, self.hand):
            point, bearing = track.at(frame)
            if not self._holds and not bearing.fan and np.array_equal(point, track.home):
                continue
            way = track.at(frame + SHUTTER)[0] - point
            point = point + self._sway(frame, track)
            spot = Spot(point, self.towards_shoulder(track, point))
            left = (track is self.hand) == (self._side < 0)
            if fan := bearing.fan or (track is self.other_hand and self._own_fan(frame)):
                yield from self._holding(fan, frame, spot, left, way)
                continue
            for card in bearing.load:
                yield Posed(layer_of(card.code), point + card.centre, card.turn, way, LIFTED**bearing.lifted)
            yield Posed(self._body.arm(bearing.grip, left), point, spot.turn, way)

    def heads(self, frame: int) -> Iterator[Posed]:
        """One, or none when it is out of the picture."""
        point, _ = self.head.at(frame)
        if not np.array_equal(point, self.head.home):
            way = self.head.at(frame + SHUTTER)[0] - point
            yield Posed(self._body.head, point + 2 * self._sway(frame, self.head), self.chair.turn, way)

    def _own_fan(self, frame: int) -> Fan | None:
        cards = self.cards.at(frame) if self._holds else ()
        return Fan(cards if self._shows else (FACE_DOWN,) * len(cards), HELD_FAN) if cards else None

    def _holding(self, fan: Fan, frame: int, spot: Spot, left: bool, way: Point) -> Iterator[Posed]:
        centre = spot.centre + fan.tremor * self._unit * np.array([np.cos(2.3 * frame), np.sin(2.3 * frame)])
        downwards = self.chair.outwards * self._unit * fan.size
        turn = self.chair.turn + 2.5 * np.sin(0.07 * frame + self._phase)
        yield Posed(self._body.arm(Grip.PINCH, left), centre + 0.05 * downwards, spot.turn, way)
        yield Posed(self._fan(fan.cards, fan.size), centre, turn, way)
        yield Posed(self._body.thumb, centre + 0.33 * downwards, spot.turn, way)

    def _fan_of(self, cards: tuple[str, ...], size: float) -> Layer:
        side = round(3 * self._unit * size)
        canvas, middle = Canvas(np.zeros((side, side, 3), np.uint8)), np.array([side / 2, side / 4])
        hold_fan(canvas, self._table, cards, Spot(middle, np.array([0.0, 1])), size)
        cover = np.max(
            [cv2.warpPerspective(card.cover, at, (side, side)) for card, at in canvas.laid], axis=0
        )
        x, y, width, height = cv2.boundingRect(cover)
        part = np.s_[y : y + height, x : x + width]
        return Layer.of(Sprite(canvas.picture[part], cover[part]), middle - (x, y), softness=4)

"""Which player sits where, learnt from where their hands come in."""

from collections import deque
from collections.abc import Sequence
from itertools import permutations

import numpy as np

from tableside_vision.arrays import Array, Point
from tableside_vision.naming.layout import Spot
from tableside_vision.shapes import Outline
from tableside_vision.tuning import TUNING

DOWN = np.pi / 2  # angles run clockwise in the picture, from its right
SEATS_APART = np.radians(50)
ROOMY = 6  # seats; with more, the angles that tell them apart shrink in proportion
AT_THE_EDGE = 0.88  # how far out a seat is shown
FACING = np.cos(np.radians(65))  # an edge is a seat's when it lies no further round than this
_OUTWARDS = np.array([(-1, 0), (0, -1), (1, 0), (0, 1)])
LEAST_REACHES = 2  # from each seat, before the guess is given up


def _between(first: Array | float, second: Array | float) -> Array:
    return np.asarray(np.abs((first - second + np.pi) % (2 * np.pi) - np.pi))


def _mean(angles: Array) -> float:
    return float(np.angle(np.exp(1j * angles).sum()))


def directions(points: Array, origin: Point) -> Array:
    offsets = np.atleast_2d(points) - origin
    return np.asarray(np.arctan2(offsets[:, 1], offsets[:, 0]))


def round_from(first: float, angles: Array, clockwise: bool) -> Array:
    return np.argsort((angles - first if clockwise else first - angles) % (2 * np.pi))


def in_turn_order(angles: Array, clockwise: bool, first_near: float = DOWN) -> Array:
    """From the one nearest the bottom. Between two about as near, `first_near` decides."""
    first = angles[(_between(angles, DOWN) + 0.1 * _between(angles, first_near)).argmin()]
    return round_from(first, angles, clockwise)


class Seats:
    def __init__(self, players: int, clockwise: bool, size: Point, given: Sequence[Spot] = ()) -> None:
        self._middle, self._clockwise = size / 2, clockwise
        self._room = min(1.0, ROOMY / max(players, 1))
        self.given: list[Point] = []
        self._reaches: deque[float] = deque(maxlen=60)
        self._own_reaches: list[deque[float]] = []
        self._angles = DOWN + (1 if clockwise else -1) * 2 * np.pi * np.arange(players) / players
        if given:
            self.place([spot * size for spot in map(np.array, given)])

    @property
    def points(self) -> list[Point]:
        """As given, or else near the picture's edge."""
        rays = np.column_stack([np.cos(self._angles), np.sin(self._angles)])
        reach = AT_THE_EDGE / np.abs(rays / self._middle).max(axis=1, keepdims=True)
        return self.given or list(self._middle + rays * reach)

    def place(self, points: Sequence[Point]) -> None:
        self.given, self._own_reaches = list(points), []
        self._angles = directions(np.array(points), self._middle)

    def share_out(self, points: Sequence[Point], height: float) -> list[int]:
        """Which point is each seat's: the nearest to given seats, and else in turn order from the lowest."""
        angles = directions(np.array(points), self._middle)
        if self.given:
            orders = np.array(list(permutations(range(len(points)))))
            order = orders[np.square(_between(angles[orders], self._angles)).sum(axis=1).argmin()]
        else:
            first = angles[(np.array(points)[:, 1] / height + 0.5 * np.sin(angles)).argmax()]
            order = round_from(first, angles, self._clockwise)
        return list(map(int, order))

    def sit_at(self, points: Sequence[Point]) -> None:
        """Takes the seats from the stacks that were dealt to them. Reaches for own piles refine them."""
        if not self.given and len(points) == len(self._angles):
            self._angles = directions(np.array(points), self._middle)
            self._own_reaches = [deque(maxlen=15) for _ in points]

    def face(self, cards: Sequence[Outline]) -> None:
        """Cards point at their players, which shows when two sit left and right."""
        if cards and len(self._angles) == 2 and not self.given:
            doubled = 2 * directions(np.array([card.axis for card in cards]), np.zeros(2))
            angles = _mean(doubled) / 2 + np.array([0, np.pi])
            if _between(angles, self._angles[0]).min() > SEATS_APART / 2:
                self._angles = angles[in_turn_order(angles, self._clockwise, self._angles[0])]

    def has_at_an_edge(self, card: Outline, size: Point) -> bool:
        near = np.hstack([card.centre, size - card.centre]) < TUNING.edge_band * card.height
        if not (near.any() and self.given):
            return bool(near.any())
        towards = self.points[self.nearest(card.centre, self._middle)[0]] - self._middle
        return bool((_OUTWARDS[near] @ towards > FACING * np.linalg.norm(towards)).any())

    def reaching_from(self, entry_points: Sequence[Point], owner: int | None = None) -> int | None:
        """The seat of a hand that crossed the picture's edge there; None for several hands."""
        if not entry_points:
            return None
        angles = directions(np.array(entry_points), self._middle)
        angle = _mean(angles)
        if _between(angles, angle).max() > SEATS_APART * self._room:
            return None
        self._reaches.append(angle)
        if self._own_reaches and owner is not None:
            self._learn_from_own_pile(owner, angle)
        elif not (self.given or self._own_reaches):
            self._learn()
        apart = _between(self._angles, angle)
        if self._own_reaches and not self._own_reaches[apart.argmin()] and len(apart) > 2:
            return None  # a stock may lie well to one side of its player
        return int(apart.argmin()) if np.sort(apart)[1] - apart.min() > 0.3 * self._room else None

    def nearest(self, point: Point, origin: Point) -> tuple[int, bool]:
        """The seat on that side of `origin` and the picture's middle, and whether it is clearly so."""
        apart = _between(self._angles, directions(point, (origin + self._middle) / 2)[0])
        return int(apart.argmin()), bool(np.sort(apart)[1] - apart.min() > 0.7 * self._room)

    def against(self, point: Point, axis: Point, origin: Point) -> Array:
        """For each seat, how ill a card there suits it, in radians. Cards point at their players."""
        axis = _OUTWARDS[(_OUTWARDS @ axis).argmax()]  # a slanting camera turns those that lie far out
        outwards = directions(axis * np.sign(axis @ (point - origin)), np.zeros(2))[0]
        askew = np.maximum(0, _between(self._angles, outwards) - np.arccos(FACING))
        return np.asarray(_between(self._angles, directions(point, self._middle)[0]) + 2 * askew)

    def _learn_from_own_pile(self, owner: int, angle: float) -> None:
        if _between(self._angles[owner], angle) < np.pi / 2:
            self._own_reaches[owner].append(angle)
            self._angles[owner] = _mean(np.array(self._own_reaches[owner]))

    def _learn(self) -> None:
        """Cuts the circle of reaches at its widest gaps, one for each seat."""
        players, reaches = len(self._angles), np.sort(np.array(self._reaches))
        if len(reaches) < players * LEAST_REACHES:
            return
        gaps = np.diff(reaches, append=reaches[0] + 2 * np.pi)
        cuts = np.sort(np.argsort(-gaps)[:players]) + 1
        groups = np.split(np.roll(reaches, -cuts[0]), cuts[1:] - cuts[0])
        fewest = max(LEAST_REACHES, len(reaches) / players / 3)
        if gaps[cuts - 1].min() < SEATS_APART * self._room or min(map(len, groups)) < fewest:
            return
        angles = np.array([_mean(group) for group in groups])
        self._angles = angles[in_turn_order(angles, self._clockwise, self._angles[0])]

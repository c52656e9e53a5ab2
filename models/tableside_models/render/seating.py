"""Where the players sit round a filmed table, and where each place of a game lies."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tableside_engine.core.places import Place
from tableside_vision.arrays import Array, Point

# On the picture's edge, as shares of its size: clockwise from the bottom
_CHAIRS: dict[int, list[tuple[float, float]]] = {
    2: [(0.5, 1), (0.5, 0)],
    3: [(0.5, 1), (0.27, 0), (0.73, 0)],
    4: [(0.5, 1), (0, 0.5), (0.5, 0), (1, 0.5)],
    5: [(0.5, 1), (0, 0.5), (0.32, 0), (0.68, 0), (1, 0.5)],
    6: [(0.5, 1), (0.18, 1), (0.18, 0), (0.5, 0), (0.82, 0), (0.82, 1)],
}
# In card heights from the middle
_MELDS = [(-3, 0), (3, 0), (-3, 1.15), (3, -1.15), (3, 1.15), (-3, -1.15), (0, 1.15), (0, -1.15)]
_MORE_MELDS = [(x, y) for y in (2.3, -2.3) for x in (-3, 0, 3)]
LEVEL_CARD = 4
NEXT_ROW, LONGEST_ROW = 1.16, 8.0  # card heights


def depth_of_rows(fanned: bool, open_hands: bool) -> float:
    """How far in a player's own cards lie, in card heights."""
    return 0.68 + 1.12 * fanned + NEXT_ROW * open_hands


class Spot(NamedTuple):
    centre: Point
    outwards: Point  # towards the player whom the cards face

    @property
    def rightwards(self) -> Point:
        return np.array([self.outwards[1], -self.outwards[0]])

    @property
    def turn(self) -> float:
        return float(np.degrees(np.arctan2(self.outwards[1], self.outwards[0]))) - 90


@dataclass(frozen=True)
class Fanning:
    """How a stack lies that shows every card."""

    bend: float = 0  # degrees from each card to the next
    in_a_row: int = 18  # cards
    row_step: float = 0.5  # card heights

    def spot(self, first: Spot, depth: int, step: float, unit: float) -> Spot:
        """Of one card. A bent row is level in its middle."""
        row, number = divmod(depth, self.in_a_row)
        turns = np.radians(self.bend * (np.arange(number + 1) - LEVEL_CARD))
        ways = np.outer(np.cos(turns), first.rightwards) + np.outer(np.sin(turns), first.outwards)
        centre = first.centre + step * ways[1:].sum(axis=0) + first.outwards * row * self.row_step * unit
        return Spot(centre, np.array([-ways[-1][1], ways[-1][0]]))


@dataclass(frozen=True)
class Seating:
    size: Array
    unit: float  # a card's height
    chairs: list[Point]
    shared_pair: tuple[Point, Point]  # the draw pile and the open pile, in card heights from the middle
    fanned: bool = False  # the players' own stacks, but for the stock
    fan_step: float = 0.27
    open_hands: bool = False  # they lie at the picture's edge, and all else further in
    rim: float = 0  # card heights that are left bare in front of each player, for their arms
    row_step: float = 0.88
    spread_open_pile: bool = False
    fanning: Fanning = Fanning()
    leftovers_beside: bool = False  # a player's own melds; otherwise they lie between the two

    @classmethod
    def round_table(
        cls, size: Array, unit: float, players: int, clockwise: bool = True, fanned: bool = False
    ) -> "Seating":
        chairs = [np.array([x if clockwise else 1 - x, y]) * size for x, y in _CHAIRS[players]]
        return cls(size, unit, chairs, (np.array([-0.6, 0]), np.array([0.6, 0])), fanned)

    def _middle(self, offset: Point | tuple[float, float]) -> Spot:
        return Spot(
            self.size / 2 + np.asarray(offset) * self.unit, np.array([0.0, -1 if offset[1] < -1 else 1])
        )

    def meld(self, number: int) -> Spot:
        return self._middle((_MELDS + _MORE_MELDS)[number])

    def before(self, seat: int) -> Spot:
        return self._inwards(seat, self.rim + depth_of_rows(self.fanned, self.open_hands))

    def own_melds(self, seat: int, row: int = 0) -> Spot:
        front, behind = self.before(seat), not (self.leftovers_beside or self.open_hands)
        return Spot(front.centre - front.outwards * (row + behind) * NEXT_ROW * self.unit, front.outwards)

    def elbow_room(self, seat: int) -> float:
        """The length of a player's row, in pixels."""
        chair = self.chairs[seat]
        along = int(0 < chair[1] < self.size[1])
        edges = 2 * min(chair[along], self.size[along] - chair[along])
        beside = (abs(other - chair)[along] for other in self.chairs if other[1 - along] == chair[1 - along])
        return float(
            min(LONGEST_ROW * self.unit, min(edges, *filter(None, beside), np.inf) - 0.8 * self.unit)
        )

    def hand(self, seat: int) -> Spot:
        return self._inwards(seat, self.rim + 0.6)

    def _inwards(self, seat: int, heights: float) -> Spot:
        chair = self.chairs[seat]
        at_the_side = 0 < chair[1] < self.size[1]
        outwards = np.sign(chair - self.size / 2) * ((1, 0) if at_the_side else (0, 1))
        return Spot(chair - outwards * self.unit * heights, outwards)

    def spot(self, place: Place, places: Mapping[str, Place]) -> Spot:
        row = [other for other in places.values() if other.owner == place.owner and not other.spread]
        if place.owner is not None and place.is_own_melds:
            return self.own_melds(place.owner)
        if place.spread:
            return self.meld(0) if place.owner is None else self.before(place.owner)
        if place.owner is None and all(other.dealt for other in row):
            return self._middle(self.shared_pair[not place.face_down])
        if place.owner is None:
            row.sort(key=lambda other: (not other.judged, not other.dealt))
        step = (
            (row.index(place) - (len(row) - 1) / 2) * self.row_step
            - 0.15 * place.dealt
            + 0.5 * (not place.judged)
        )
        if place.owner is None:
            return self._middle((step, 0))
        front = self.before(place.owner)
        return Spot(front.centre - front.rightwards * step * self.unit, front.outwards)

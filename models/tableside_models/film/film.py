"""Films a game from above."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from random import Random
from typing import TypeAlias

import numpy as np

from tableside_engine.core.cards import Shown
from tableside_engine.core.self_play import Reach
from tableside_models.film.camera import Camera
from tableside_models.film.choreography import Choreography
from tableside_models.film.clutter import any_things, placed
from tableside_models.film.habits import MESSY, checked
from tableside_models.film.layouts import card_centres, suited
from tableside_models.film.lens import Lens, any_slant, corners
from tableside_models.film.moves import changes_of
from tableside_models.film.players import Player
from tableside_models.film.tracks import Fan
from tableside_models.render.ink import Colour
from tableside_models.render.table_set import TableSet
from tableside_vision.arrays import Picture

FRAMES_A_SECOND = 10
Script: TypeAlias = list[tuple[float, int, Mapping[str, Shown]]]  # when, who, and what then lies where


def _frames(seconds: float) -> int:
    return round(seconds * FRAMES_A_SECOND)


class Film:
    """Tidy, unless it is given habits. `messy` is short for those that add what is no move.

    Each call goes on from where the last one stopped. `rests` and `script` grow as the frames are taken:
    a move is in them from the first frame in which its card lies at rest, or has left its pile.
    """

    def __init__(
        self,
        table: TableSet,
        messy: bool = False,
        skin: Colour | None = None,
        habits: Collection[str] = (),
        size: tuple[int, int] | None = None,
        lens: Lens | None = None,
    ) -> None:
        self.habits = habits = checked(habits) | (MESSY if messy else frozenset())
        self._table = table = suited(table, habits)
        self._rng = Random(f"film {table.seed}")
        slant = any_slant(self._rng, table.size) if "slant" in habits else None
        size = size or (int(table.size[0]), int(table.size[1]))
        self._lens = lens = lens or Lens.framing(corners(table.size), size, slant)
        self._players = [Player(table, lens, seat, habits, skin) for seat in range(len(table.seating.chairs))]
        self._plan, self._camera = Choreography(table, self._players, habits), Camera(table, lens, habits)
        self._frame, self._lacks_clutter = 0, "clutter" in habits
        self._missed: Sequence[Reach] = ()
        self.rests: list[float] = []
        self.script: Script = []

    def join(self, reaches: Sequence[Reach]) -> None:
        """These were played before the camera ran. They are in the script, and have no rests."""
        self._missed = reaches
        for reach in reaches:
            self._plan.moves.skip(reach, self._frame)
            self.script.append((self._frame / FRAMES_A_SECOND, reach.seat, changes_of(reach, self._table)))

    def frames(self, reaches: Sequence[Reach], pause: float = 0.9, ending: float = 2.5) -> Iterator[Picture]:
        yield from self._until(self._plan_play(reaches, pause, 0.6) + _frames(ending))

    def whole(self, reaches: Sequence[Reach], pause: float, after_last_card: float) -> Iterator[Picture]:
        """As `frames`, but it ends a set time after the last card comes to rest."""
        self._plan_play(reaches, pause, 1.5)
        yield from self._until(self._plan.rests[-1][0] + _frames(after_last_card))

    def rest(self, seat: int, place: str, seconds: float) -> Iterator[Picture]:
        """A hand lies on a place for a while, and changes nothing."""
        home = self._plan.hover(seat, self._table.centre_of(place), self._frame, _frames(seconds))
        yield from self._until(home + _frames(0.5))

    def hold_up(self, seat: int, cards: Sequence[str], seconds: float) -> Iterator[Picture]:
        """A player's own fan strays into the picture."""
        yield from self._until(self._plan.hold_up(seat, cards, self._frame, _frames(seconds)) + _frames(0.5))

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
        table, before = self._table, self._table.seating.before(seat)
        point = (
            table.centre_of(over)
            if over
            else before.centre - before.outwards * table.deck.height * size * 0.4
        )
        fan = Fan(tuple(cards), size, tremor)
        yield from self._until(self._plan.raise_fan(seat, fan, point, self._frame, _frames(seconds)))

    def _plan_play(self, reaches: Sequence[Reach], pause: float, lead_in: float) -> int:
        if reaches and self._lacks_clutter:
            self._strew_clutter([*self._missed, *reaches])
        return self._plan.play(reaches, self._frame + _frames(lead_in), _frames(pause))

    def _strew_clutter(self, reaches: Sequence[Reach]) -> None:
        table, things, self._lacks_clutter = self._table, any_things(self._rng, self._table), False
        for name, sprite in things.items():
            self._camera.add(name, sprite)
        hands = [hand.home for player in self._players for hand in (player.hand, player.other_hand)]
        heaps = [table.seating.before(seat).centre for seat in range(len(self._players))]
        taken = np.vstack([card_centres(table, reaches), *hands, *heaps])
        self._plan.clutter(list(placed(self._rng, things, self._lens, taken, table.deck.height)), self._frame)

    def _until(self, end: int) -> Iterator[Picture]:
        plan, camera = self._plan, self._camera
        while (frame := self._frame) < end:
            for rest, reach in plan.rests[len(self.rests) :]:
                if rest > frame:
                    break
                self.rests.append(rest / FRAMES_A_SECOND)
                self.script.append((self.rests[-1], reach.seat, changes_of(reach, self._table)))
            people = [posed for player in self._players for posed in player.arms(frame, camera.layer_of)]
            people += [posed for player in self._players for posed in player.heads(frame)]
            camera.adjust(plan.bump.at(frame), plan.lamp.at(frame))
            self._frame += 1
            yield camera.shoot(frame, list(plan.piles.at(frame)), people)

"""The stacks of a game: which cards belong to each, and what is on top."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import reduce

import numpy as np

from tableside_engine.core.cards import FACE_DOWN
from tableside_engine.core.places import Place
from tableside_engine.formats.lines import Groups, surely
from tableside_vision.arrays import Point, length
from tableside_vision.naming.fanned import begins_a_row, from_the_bottom, in_one_row
from tableside_vision.naming.heaps import SIDEWAYS, top_of
from tableside_vision.observing.observation import Shows
from tableside_vision.reading import SURE
from tableside_vision.shapes import Box, Outline
from tableside_vision.tracking.things import State, Thing
from tableside_vision.tracking.tracker import Table
from tableside_vision.tuning import TUNING

BACK: Groups = ((surely(FACE_DOWN),),)
BEHIND = 0.5  # how much a step from a player's row towards the player counts


@dataclass(eq=False)
class Stack:
    place: Place
    spot: Outline  # of its top card, or of the lowest one if it is fanned
    cards: list[Thing] = field(default_factory=list)
    fan: list[Thing] = field(default_factory=list)  # those of a fanned stack that show, from the bottom
    top: Thing | None = None
    shows: Groups | None = None  # nothing while that is not known
    told: Groups | None = None
    told_at: float = -np.inf
    covered_at: float = -np.inf
    moved_at: float = -np.inf
    touched_at: float = -np.inf
    told_top: Thing | None = None

    @property
    def box(self) -> Box:
        return reduce(Box.joined, (outline.box(0.72) for outline in self.outlines))

    @property
    def outlines(self) -> list[Outline]:
        return [self.spot, *(card.outline for card in self.fan)]

    @property
    def reached_for(self) -> Outline:
        return self.outlines[-1]

    @property
    def hides_twins(self) -> bool:
        """Its top card may have changed, though it reads the same."""
        return not (self.place.face_down or self.place.fanned)

    @property
    def is_empty(self) -> bool:
        return self.shows == ()

    def is_covered(self, table: Table) -> bool:
        return table.surface.share(Shows.COVER, self.spot) > TUNING.covered

    def was_touched(self, t: float) -> bool:
        """A moment ago, and nothing has come of it."""
        is_recent = TUNING.second_thought / 2 <= t - self.touched_at < TUNING.one_visit
        is_new = self.touched_at - self.moved_at > TUNING.second_thought
        return is_recent and is_new and self.hides_twins

    def is_read(self, table: Table) -> bool:
        """It is in view, and looks as it did when it was last read."""
        is_seen = self.top is not None and self.top.state is State.SEEN
        return is_seen and table.surface.share(Shows.COVER | Shows.CHANGE, self.spot) < TUNING.covered / 3

    def claim_on(self, thing: Thing, others: Sequence[Thing]) -> float:
        """How plainly a card that has come lies on this stack."""
        if self.place.face_down:
            return self.spot.overlap(thing.outline) * thing.card.is_back
        is_next = (in_one_row(card, thing, TUNING.next_card) for card in self.cards)
        if self.place.fanned and not thing.card.is_back and any(is_next):
            return TUNING.right_on
        is_long = self.place.fanned and len(self.cards) >= TUNING.full_row
        if is_long and begins_a_row(
            thing, self.spot, (t for t in others if self.told and not t.card.is_back)
        ):
            return TUNING.right_on
        return max(
            outline.overlap(thing.outline) for outline in (self.spot, *(c.outline for c in self.cards))
        )

    def read(self, table: Table, draw_pile: Point) -> None:
        was = self.top
        self.fan = from_the_bottom(self.cards, draw_pile) if self.place.fanned else []
        if not (self.fan if self.place.fanned else self.cards):
            least = TUNING.bare if self.place.face_down or self.is_covered(table) else TUNING.bare_cloth
            is_bare = table.surface.share(Shows.BARE, self.spot) >= least
            self.top, self.shows = None, () if is_bare or self.is_empty else None
            if self.place.face_down and self.shows is None and self.told:
                self.shows = BACK  # it need not be recognised again to be there
            return
        top = self.fan[-1] if self.fan else top_of(self.cards)
        has_come_to_light = was is not None and top.layer < was.layer
        in_full = top.card.uncovered or len(top.card.corners) > 1
        is_a_glimpse = not in_full and (has_come_to_light or top.card.p < SURE)
        if top.state is not State.SEEN or not top.code or is_a_glimpse:
            self.shows = self.shows if was and top.number == was.number else None
            return
        self.top = top
        self.shows = BACK if top.card.is_back else (tuple(thing.card.reading for thing in self.fan or [top]),)
        if in_full and len(self.fan) < 2:
            self.spot = top.outline


def sort_onto(stacks: Sequence[Stack], table: Table, known_loose: set[int]) -> list[Thing]:
    """Gives each new card to the stack that it has landed on, and returns the cards that are on none."""
    things = {thing.number: thing for thing in table.things}
    for stack in stacks:
        stack.cards = [things.pop(card.number) for card in stack.cards if card.number in things]
    loose = [thing for thing in things.values() if thing.number in known_loose and thing.moved_at < table.t]
    loose = [t for t in loose if all(stack.spot.overlap(t.outline) < TUNING.right_on for stack in stacks)]
    others = [thing for thing in things.values() if thing not in loose]
    while others and stacks:  # a pile that is spread is taken in from one card to the next
        claims = [
            (stack.claim_on(thing, loose + others), stack, thing) for stack in stacks for thing in others
        ]
        claim, stack, thing = max(claims, key=lambda each: each[0])
        if claim < TUNING.on_a_stack * (0.5 if stack.is_empty else 1):
            break
        others.remove(thing)
        rival = max((other.outline.overlap(thing.outline) for other in loose if other.shows), default=0.0)
        (stack.cards if claim >= min(rival, TUNING.right_on) or stack.place.face_down else loose).append(
            thing
        )
    return loose + others


def distances_to_rows(point: Point, stacks: Iterable[Stack]) -> dict[int | None, float]:
    """In card lengths, to each seat's piles and to the middle's. Piles lie in rows, side by side."""
    stacks = list(stacks)
    owned = [stack.spot.centre for stack in stacks if stack.place.dealt and stack.place.owner is not None]
    apart: dict[int | None, float] = {}
    for stack in stacks:
        sideways, along = stack.spot.local(point)
        if stack.place.owner is not None and owned:
            outwards = (stack.spot.centre - np.mean(owned, axis=0)) @ stack.spot.axis * along > 0
            along *= BEHIND if outwards else 1
        distance = length(np.array([along, SIDEWAYS * sideways]))
        apart[stack.place.owner] = min(distance, apart.get(stack.place.owner, np.inf))
    return apart

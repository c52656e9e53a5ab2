"""Each thing on the table with its role and reading, for people to check."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from tableside_engine.core.places import hand_of
from tableside_vision.arrays import Array, Point
from tableside_vision.naming.namer import Namer
from tableside_vision.reading import SURE
from tableside_vision.tracking.things import State, Thing


class Mark(NamedTuple):
    corners: Array
    at: Point  # a spot of it that shows
    code: str | None
    is_sure: bool
    role: str  # a place's name, a seat's open hand such as p1.hand, or "clutter"; nothing while it has none
    kind: Literal["stack", "card"] = "card"


def marks_of(namer: Namer) -> Iterator[Mark]:
    round_ = namer.round
    stacks = round_.stacks if round_ else []
    for stack in stacks:
        top = (stack.fan[0] if stack.fan else stack.top) if stack.shows else None
        is_sure = stack.is_empty or (top is not None and _is_sure(top))
        code = top.code if top else None
        yield Mark(stack.spot.corners(), stack.spot.centre, code, is_sure, stack.place.name, "stack")
    roles = {}
    if round_:
        roles = {thing.number: hand_of(seat) for seat, hand in round_.spreads.hands.items() for thing in hand}
        roles |= {
            thing.number: name for name, heaps in round_.spreads.heaps.items() for h in heaps for thing in h
        }
    fanned = {thing.number: stack.place.name for stack in stacks for thing in stack.fan[1:]}
    stacked = {thing.number for stack in stacks for thing in stack.cards} - fanned.keys()
    roles |= fanned
    for thing in namer.table.things:
        if thing.shows and thing.number not in stacked:
            role = roles.get(thing.number, "clutter" * namer.clutter.has(thing.card))
            at = thing.centre if thing.card.uncovered else thing.card.corners[0]
            yield Mark(thing.outline.corners(), at, thing.code, _is_sure(thing), role)


def _is_sure(thing: Thing) -> bool:
    return thing.card.p > SURE and thing.state is not State.MISSED

"""A card on the table, and the one function that takes it from state to state."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from tableside_engine.formats.lines import Reading
from tableside_vision.arrays import Point, length
from tableside_vision.observing.observation import Seen, Shows, Surface
from tableside_vision.shapes import Outline
from tableside_vision.tuning import TUNING


class State(Enum):
    SEEN = auto()
    COVERED = auto()  # by a person; it stays where it was until its place is seen again
    MISSED = auto()  # its place shows, and it was not found there
    BURIED = auto()  # under another card
    GONE = auto()


@dataclass(frozen=True, eq=False)
class Thing:
    number: int  # in the order of arrival
    card: Seen  # as it was last seen
    came_at: float
    layer: float  # later cards lie higher
    on_top_at: float  # when it was last known to have no card on it
    moved_at: float
    state: State = State.SEEN
    misses: int = 0
    was_whole: bool = False
    was_clear: bool = False  # of people

    @property
    def outline(self) -> Outline:
        return self.card.outline

    @property
    def centre(self) -> Point:
        return self.card.outline.centre

    @cached_property
    def code(self) -> str | None:
        return self.card.code

    @property
    def shows(self) -> bool:
        return self.state is not State.BURIED


class Evidence(NamedTuple):
    """What one look at a thing's place gave."""

    t: float
    match: Seen | None
    others: Sequence[Thing]  # the other things that were found in it
    surface: Surface
    careful: bool
    held: Sequence[Seen] = ()  # cards in the air, which hide what is under them


def after(thing: Thing, evidence: Evidence) -> Thing:
    if evidence.match:
        return _seen_again(thing, evidence.match, evidence.t)
    state = _when_not_found(thing, evidence)
    misses = thing.misses + (state is State.MISSED and (evidence.careful or thing.state is not state))
    return replace(thing, state=State.GONE if misses >= TUNING.misses else state, misses=misses)


def shows_again(thing: Thing, surface: Surface) -> bool:
    """The person has left, and its place looks as it did."""
    return thing.state is State.COVERED and not surface.share(Shows.COVER | Shows.CHANGE, thing.outline)


def _seen_again(thing: Thing, card: Seen, t: float) -> Thing:
    before, moved = thing.card, apart(thing.card, card) > TUNING.same_spot
    if not moved:
        keep = before.uncovered and not card.uncovered  # one corner says little of where the rest lies
        outline = before.outline if keep else card.outline
        card = replace(card, reading=_together(before.reading, card.reading), outline=outline)
    lies_elsewhere = length(card.outline.centre - thing.centre) > TUNING.on_a_stack * card.outline.height
    return replace(
        thing,
        card=card,
        on_top_at=t if card.whole else thing.on_top_at,
        moved_at=t if moved or lies_elsewhere else thing.moved_at,
        state=State.SEEN,
        misses=0,
        was_whole=thing.was_whole or card.whole,
        was_clear=thing.was_clear or not card.at_a_person,
    )


def _when_not_found(thing: Thing, evidence: Evidence) -> State:
    surface, outline = evidence.surface, thing.outline
    near = [other for other in evidence.others if outline.overlap(other.outline) > 0.15]
    if not thing.shows and near and all(other.layer > thing.layer for other in near):
        return State.BURIED
    hidden = (
        surface.has(Shows.COVER, thing.card.corners) or surface.share(Shows.COVER, outline) > TUNING.covered
    )
    hidden = hidden or any(card.whole and card.outline.overlaps(outline, 0.7) for card in evidence.held)
    if not (hidden or evidence.careful or surface.share(Shows.CHANGE, outline)):
        return thing.state  # the look was for something else
    if surface.share(Shows.BARE, outline) >= TUNING.bare:
        return State.GONE
    if any(
        other.layer < thing.layer and other.on_top_at == evidence.t for other in near if _is_on(other, thing)
    ):
        return State.GONE  # the card under it shows whole
    if thing.shows and any(
        other.code == thing.code and _is_on(other, thing) and other.card.whole for other in near
    ):
        return State.GONE  # it was a corner of that card
    if thing.state is State.BURIED and (near or hidden):
        return State.BURIED
    if any(other.layer > thing.layer and _hides(other, thing) for other in near):
        return State.BURIED
    if not (thing.was_clear or surface.bounds.holds_all(outline.corners(0.9))):
        return State.GONE  # it was in a hand after all
    return State.COVERED if hidden else State.MISSED


def _is_on(one: Thing, other: Thing) -> bool:
    return one.outline.overlap(other.outline) > TUNING.on_a_stack and other.shows


def _hides(upper: Thing, lower: Thing) -> bool:
    return any(upper.outline.holds(corner, 1.05) for corner in lower.card.corners)


def apart(one: Seen, other: Seen) -> float:
    """How far a card has moved, if these are one card."""
    nearest = min(length(mine - theirs) for mine in one.corners for theirs in other.corners)
    between = length(one.outline.centre - other.outline.centre)
    if not (one.is_indexed and other.is_indexed):
        return max(0.0, between / one.outline.height - TUNING.same_spot)  # an outline is less exact
    nearest, between = nearest / one.outline.height, between / one.outline.height
    if nearest > 3 * TUNING.same_spot:  # then they may be opposite corners
        nearest = between if one.uncovered and other.uncovered else max(nearest, between - TUNING.nudge / 2)
    return min(nearest, between + 2 * TUNING.same_spot)


def _together(old: Reading, new: Reading) -> Reading:
    """Two readings of a still card. Where they agree the surer holds, and else both count."""
    if not (old and new) or old[0][0] == new[0][0]:
        return max(new, old, key=lambda reading: reading[0][1] if reading else 0)
    chances = {code: 0.45 * p for code, p in old}
    for code, p in new:
        chances[code] = chances.get(code, 0) + 0.55 * p
    return tuple(sorted(((code, round(p, 4)) for code, p in chances.items()), key=lambda pair: -pair[1])[:3])

"""Why the table cannot be followed, and when to say so."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tableside_engine.lines import Expectation, Reason, Waiting
from tableside_vision.naming.round import Round
from tableside_vision.shapes import Box, Outline
from tableside_vision.tracking.tracker import Table
from tableside_vision.tuning import TUNING

PILED_UP = 3  # cards laid on one spot, one after another


class Trouble(NamedTuple):
    reason: Reason
    pile: str | None = None
    boxes: tuple[Box, ...] = ()


def before_the_deal(table: Table, bounds: Box, is_crowded: bool, has_seen_cards: bool) -> Trouble:
    things = [thing.outline for thing in table.things if thing.shows]
    if is_crowded:
        return Trouble(Reason.TOO_MANY_PILES, None, tuple(outline.box(0.6) for outline in things))
    if cut := [outline.box(0.6) for outline in things if _is_cut(outline, bounds)]:
        return Trouble(Reason.AT_EDGE, None, tuple(cut))
    return Trouble(Reason.NO_DEAL if has_seen_cards else Reason.NO_CARDS)


def in_a_round(round_: Round, table: Table, bounds: Box, expected: Expectation) -> Iterator[Trouble]:
    if stray := stray_pile(round_):
        yield Trouble(Reason.TOO_MANY_PILES, None, (stray.box(0.6),))
    for stack in round_.stacks:
        name, is_covered = (
            stack.place.name,
            stack.is_covered(table) and not stack.place.face_down and table.t - stack.told_at > 1,
        )
        if (is_covered or stack.shows is None) and not expected.awaited:
            reason = Reason.COVERED if is_covered else Reason.UNREADABLE
            yield Trouble(Reason.AT_EDGE if _is_cut(stack.spot, bounds) else reason, name, (stack.box,))
    for name in sorted(expected.awaited)[:1] if table.t - round_.changed_at > 1 else ():
        yield Trouble(Reason.CARDS_MISSING, name, tuple(round_.boxes_of(name)))


def stray_pile(round_: Round) -> Outline | None:
    """One that people play on, and that the game has no place for."""
    if round_.new_stacks.stray:
        return round_.new_stacks.stray.outline
    buried = [
        thing for thing in round_.loose if not thing.shows and thing.was_whole and not thing.card.is_back
    ]
    for thing in buried:
        if sum(thing.outline.overlap(other.outline) > 0.7 for other in buried) >= PILED_UP:
            return thing.outline
    return None


def _is_cut(outline: Outline, bounds: Box) -> bool:
    return not bounds.holds_all(outline.corners(0.9))


class Patience:
    """Says each trouble once for each spell, when it has lasted."""

    def __init__(self) -> None:
        self._lasted: dict[str | None, float] = {}  # by pile
        self._said: set[tuple[Reason, str | None]] = set()
        self._troubles: list[Trouble] = []
        self.checked_at = -np.inf
        self.trouble: Trouble | None = None

    def update(self, troubles: list[Trouble], t: float, is_play: bool) -> Waiting | None:
        passed = min(t - self.checked_at, TUNING.patience / 2) if is_play and self._lasted else 0.0
        self._troubles, self.checked_at = troubles, t
        self._lasted = {each.pile: self._lasted.get(each.pile, -passed) + passed for each in troubles}
        self.trouble = next((each for each in troubles if self._lasted[each.pile] >= TUNING.patience), None)
        self._said = {said for said in self._said if said[1] in self._lasted}
        return self._say(self.trouble)

    def last_word(self) -> Waiting | None:
        """At the end of a file there is no more to wait for."""
        return self._say(next((each for each in self._troubles if each.reason is not Reason.COVERED), None))

    def _say(self, trouble: Trouble | None) -> Waiting | None:
        if trouble is None or trouble[:2] in self._said:
            return None
        self._said.add((trouble.reason, trouble.pile))
        return Waiting(trouble.reason, trouble.pile, round(self.checked_at, 2))

"""Finds cards that somebody holds up, and veils them, so that nothing reads them as lying on the table."""

from collections.abc import Callable, Sequence

import numpy as np

from tableside_vision.arrays import Picture, length
from tableside_vision.fans import read_fan
from tableside_vision.finder import BEST_SPAN
from tableside_vision.indices import Index
from tableside_vision.reading import SURE, Card, grouped
from tableside_vision.shapes import Box
from tableside_vision.table.background import Background
from tableside_vision.table.motion import QUIET_SECONDS, Motion
from tableside_vision.table.stacks import Stack
from tableside_vision.table.survey import Survey

TREMOR = 0.08  # of an index's span: about half a millimetre
SAME_SPOT = 0.15
RAISED, PLAINLY_RAISED = 1.18, 1.4  # sizes, against the cards on the table
USUAL_SIZE = 1.4  # one pass at this size finds cards from the table's size to twice that
LOOK_SECONDS = 1.0
LOST_SECONDS = 2.0  # a blurred or tilted hand is still a hand
LAID_SECONDS = 60.0  # nobody holds cards so long without a tremor


def _lies_among(index: Index, others: Sequence[Index], leeway: float = SAME_SPOT) -> bool:
    leeway = max(leeway, 1.5 * index.is_joker)  # it is found anywhere along its word
    return any(
        length(index.centre - other.centre) < leeway * other.span and 0.85 < index.span / other.span < 1.18
        for other in others
    )


def _box_round(cards: Sequence[Card], scale: float) -> Box:
    return Box.round(np.vstack([card.outline.corners(scale) for card in cards]))


def _best_scale(cards: Sequence[Card]) -> float:
    return BEST_SPAN / float(np.median([card.indices[0].span for card in cards]))


class HeldCards:
    def __init__(
        self, motion: Motion, background: Background, survey: Survey, stacks: Callable[[], Sequence[Stack]]
    ) -> None:
        self._motion, self._background, self._survey, self._stacks = motion, background, survey, stacks
        self._held: list[Card] = []
        self._unknown: list[Card] = []  # all that the last look found, but for the table's own cards
        self._looked_at = self._came_at = self._found_at = -np.inf

    def follow(self, picture: Picture) -> None:
        """Call for each frame. It costs nothing while no hand is known to be in view."""
        if self._held and (self._is_stale() or self._motion.t - self._looked_at >= LOOK_SECONDS):
            self._look(picture, asked=False)

    def hides(self, picture: Picture, box: Box) -> bool:
        """An arm at a spot that is about to be read is first searched for cards."""
        if self._survey.scale and self._is_stale() and self._background.has_arm(box):
            self._look(picture, asked=False)
        return self._motion.is_veiled(box)

    def notices(self, picture: Picture, box: Box, found: Sequence[Index]) -> bool:
        """Indices that are too large for the table give a hand away, even where its arm was missed."""
        spans = [index.span for index in found if index.p > SURE and not index.is_joker]
        usual = [index.span for index in self._lying()] if self._stacks() else []
        if spans and usual and max(spans) > PLAINLY_RAISED * np.median(usual):
            self._look(picture, asked=True)
        return self._motion.is_veiled(box)

    def read(self, picture: Picture, zoom: float) -> list[Card]:
        """The hand that is being shown on purpose, from its left."""
        if not (fans := self._look(picture, asked=True)):
            return []
        fan = max(fans, key=len)
        height = float(np.median([card.outline.height for card in fan]))
        box, reader, lying = _box_round(fan, 1.8), self._survey.reader, self._lying()
        indices, wholes = reader.look_twice(picture, zoom * _best_scale(fan), box)
        its_own = [w for w in wholes if any(w.outline.overlaps(card.outline, 0.6) for card in fan)]
        cards = read_fan(reader, [i for i in indices if not _lies_among(i, lying)], its_own, height)
        return [c for c in cards if c.outline.height > 0.7 * height and not _lies_among(c.indices[0], lying)]

    def _is_stale(self) -> bool:
        motion = self._motion
        return self._looked_at < min(motion.t, motion.last_movement + QUIET_SECONDS)

    def _look(self, picture: Picture, asked: bool) -> list[list[Card]]:
        motion, box = self._motion, self._where(asked)
        if self._held:
            scale: float | None = _best_scale(self._held)
        elif self._survey.scale:
            scale = self._survey.scale / USUAL_SIZE
        else:
            scale = self._survey.reader.find_scale(picture, box)
        cards = self._new_cards(picture, box, scale) if scale else []
        groups = grouped(cards)
        fans = [group for group in groups if self._is_held(group, asked)]
        self._unknown, self._looked_at = cards, motion.t
        if fans:
            self._came_at = self._came_at if self._held else motion.t
            self._held, self._found_at = [card for fan in fans for card in fan], motion.t
        elif motion.t - self._found_at >= LOST_SECONDS:
            self._held = []
        self._veil(fans or [group for group in groups if len(group) > 2 and self._was_held(group)])
        return fans

    def _where(self, asked: bool) -> Box:
        motion = self._motion
        if asked and not (self._held and self._found_at == self._looked_at):
            return motion.bounds
        cells = self._background.arms() | (0 if motion.veil is None else motion.veil)
        return motion.box_round(cells).grown(0.3 * (self._survey.card_height or 0)).within(motion.bounds)

    def _veil(self, fans: Sequence[Sequence[Card]]) -> None:
        """Over the cards and the arm that holds them. Where the cards are lost, the arm is enough."""
        motion = self._motion
        if fans:
            cells = motion.cells_under([np.vstack([c.outline.corners(1.3) for c in fan]) for fan in fans])
            motion.veil = cells | self._background.arms(touching=cells)
            self._survey.forget(self._held)
            motion.mark_unread(_box_round(self._held, 0.5))
        elif self._held and motion.veil is not None:
            motion.veil = self._background.arms(touching=motion.veil)
        else:
            motion.veil = None
        for stack in self._stacks():
            if motion.is_veiled(stack.box(0.55)):
                stack.disturb(motion.t)  # a reading that waits to be reported may have caught the hand
            if motion.is_veiled(stack.box(0.3)):
                stack.most_covered = 0.0  # it was not drawn from

    def _lying(self) -> list[Index]:
        return [*self._survey.indices, *(index for stack in self._stacks() for index in stack.showing)]

    def _new_cards(self, picture: Picture, box: Box, scale: float) -> list[Card]:
        lying, reader = self._lying(), self._survey.reader
        indices, wholes = reader.look(picture, scale, box)
        sight = reader.sight([i for i in indices if not _lies_among(i, lying)], wholes)
        new = [card for card in sight.cards if not _lies_among(card.indices[0], lying)]
        return [card for card in new if not self._survey.is_in_a_hand(card.outline)]

    def _is_held(self, group: Sequence[Card], asked: bool) -> bool:
        motion, size = self._motion, self._size(group)
        at_an_arm = any(self._background.has_arm(Box.round(card.at[None], motion.cell)) for card in group)
        moved_at = motion.last_moved(_box_round(group, 1.3))
        known = self._was_held(group) and motion.t - max(moved_at, self._came_at) < LAID_SECONDS
        if at_an_arm:
            over_a_stack = any(stack.holds(card) for stack in self._stacks() for card in group)
            if known or size >= RAISED or (len(group) > 3 and over_a_stack):
                return True
        if known and (size >= RAISED or self._is_undisturbed()):
            return True
        if asked and size >= PLAINLY_RAISED:
            return True
        return (asked or known or (at_an_arm and len(group) > 2)) and self._trembles(group)

    def _is_undisturbed(self) -> bool:
        """Neither the cards nor their arm have moved since they were last found, at the last look."""
        motion = self._motion
        moved_at = -np.inf if motion.veil is None else motion.moved_at[motion.veil > 0].max(initial=-np.inf)
        return bool(moved_at <= self._found_at == self._looked_at)

    def _was_held(self, group: Sequence[Card]) -> bool:
        return not {card.code for card in group}.isdisjoint(card.code for card in self._held)

    def _trembles(self, group: Sequence[Card]) -> bool:
        moved = 0
        for card in group:
            before = [i for other in self._unknown if other.code == card.code for i in other.indices]
            near = _lies_among(card.indices[0], before, 5)
            moved += near and not any(_lies_among(index, before, TREMOR) for index in card.indices)
        stirred = self._motion.last_moved(_box_round(group, 1.0)) > self._looked_at - LOOK_SECONDS
        return stirred and 2 * moved > len(group)

    def _size(self, group: Sequence[Card]) -> float:
        """Against the nearest cards on the table, since a slanting camera sees the far ones smaller."""
        centre = group[0].outline.centre
        stack = min(self._stacks(), key=lambda stack: length(stack.centre - centre), default=None)
        height = stack.height if stack else self._survey.card_height
        measured = [card.outline.height for card in group if card.uncovered]
        if measured and height:
            return float(np.median(measured)) / height
        nearest = sorted(self._lying(), key=lambda index: length(index.centre - centre))[:5]
        if not nearest:
            return RAISED
        spans = [card.indices[0].span for card in group]
        return float(np.median(spans) / np.median([index.span for index in nearest]))

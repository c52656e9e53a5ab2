"""Reads the table outside the stacks, and gives each group of cards to a seat."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from tableside_engine.lines import Groups, Place, likeliest
from tableside_vision.arrays import Array, Picture, Point, length
from tableside_vision.indices import Index
from tableside_vision.reading import Card, grouped
from tableside_vision.shapes import Box
from tableside_vision.table.scene import REACH_SECONDS, RETRY_SECONDS, SECOND_LOOK_SECONDS, News, Scene
from tableside_vision.table.stacks import Stack

TREMOR = 0.08  # of an index's span: about half a millimetre
STILL_SECONDS = 2.0
MOST_REREADS = 8


class SpreadFollower:
    def __init__(self, scene: Scene, places: Iterable[Place]) -> None:
        self._scene = scene
        self._names = {place.owner: place.name for place in places}
        self._reported: dict[str, Groups] = dict.fromkeys(self._names.values(), ())
        self._owners: dict[str, int | None] = {}
        self._shared: list[tuple[str, Point]] = []  # where the cards of the spread of the middle lie
        self.just_read: list[Box] = []
        self._rereads: list[tuple[float, Box]] = []
        self._last_hand: int | None = None
        self._still_since: dict[str, tuple[Point, float]] = {}

    def clear(self) -> list[str]:
        """Forgets the spreads, and returns those that held cards."""
        held = [name for name, groups in self._reported.items() if groups]
        self._reported, self._owners, self._shared = dict.fromkeys(self._reported, ()), {}, []
        return held

    def loose_cards(self, stacks: Sequence[Stack]) -> list[Card]:
        return [
            card for card in self._scene.survey.sight.cards if not any(stack.holds(card) for stack in stacks)
        ]

    def survey(self, picture: Picture, changed: Array, stacks: Sequence[Stack]) -> bool:
        """Reads what has changed and is still again. True if anything was read."""
        motion, survey, self.just_read = self._scene.motion, self._scene.survey, []
        height = survey.card_height or min(picture.shape[:2]) / 5
        for stack in stacks:
            motion.cells(stack.box(0.62)).cut(changed)[:] = 0
        regions = [box for box in motion.regions(changed, 0.7 * height) if motion.is_quiet(box)]
        for box in regions:
            if not stacks and survey.seek_scale(picture, box.grown(0.3 * height)):
                box = motion.bounds
            self._read(picture, box, careful=False)
            if any(box.holds(card.at) for card in self.loose_cards(stacks)):
                # One missed corner would leave a hand a card short, so every spread is read twice.
                self._rereads.append((motion.t + SECOND_LOOK_SECONDS, box))
                self._last_hand = (
                    self._scene.hand(box, motion.last_moved(box) - REACH_SECONDS) if stacks else None
                )
        due = [(t, box) for t, box in self._rereads if t <= motion.t and motion.is_quiet(box)]
        waiting = [reread for reread in self._rereads if reread not in due]
        self._rereads = waiting[-MOST_REREADS:]  # a spot that never comes to rest must not pile them up
        for box in {box for _, box in due}:
            self._read(picture, box, careful=True)
        return bool(self.just_read)

    def _read(self, picture: Picture, box: Box, careful: bool) -> None:
        motion, survey = self._scene.motion, self._scene.survey

        laid = {index for card in survey.sight.cards if card.code in self._owners for index in card.indices}

        def hidden(index: Index) -> bool:
            return index in laid and self._scene.background.has_arm(
                Box.round(index.centre[None], motion.cell)
            )

        if survey.update(picture, box, careful, hidden):
            self._rereads.append((motion.t + RETRY_SECONDS, box))
        motion.accept(box)
        self.just_read.append(box)

    def report(self, picture: Picture, stacks: Sequence[Stack], surveyed: bool, news: News) -> None:
        asked = [name for name in self._reported if self._scene.is_asked(name)]
        if asked and not self._look_again(picture, stacks):
            asked = []
        if not (self._names and (surveyed or asked)):
            return
        for name, groups in self._by_owner(stacks).items():
            differs = sorted(map(sorted, likeliest(groups))) != sorted(
                map(sorted, likeliest(self._reported[name]))
            )
            if differs or name in asked:
                news.piles[name] = self._reported[name] = groups
                self._scene.asked.pop(name, None)
            if differs and name not in asked:
                news.moved.add(name)
                news.hands.add(self._last_hand)

    def _look_again(self, picture: Picture, stacks: Sequence[Stack]) -> bool:
        motion, cards = self._scene.motion, self.loose_cards(stacks)
        if not cards:
            return True
        box = Box.round(np.vstack([card.outline.corners(1.3) for card in cards])).within(motion.bounds)
        if not motion.is_quiet(box):
            return False
        self._read(picture, box, careful=True)
        return True

    def _laid_down(self, cards: Sequence[Card]) -> list[Card]:
        """Leaves out cards that somebody holds in view. Those are at an arm's end, and never quite still."""
        t, before, laid = self._scene.motion.t, self._still_since, []
        self._still_since = {}
        cards = [card for card in cards if not self._is_in_the_cloth(card)]
        for card in cards:
            spot, since = before.get(card.code, (card.at, t))
            moved = all(length(index.centre - spot) > TREMOR * index.span for index in card.indices)
            self._still_since[card.code] = (card.indices[0].centre, t) if moved else (spot, since)
            is_still = not moved and t - since >= STILL_SECONDS
            if (
                card.code in self._owners
                or is_still
                or not self._scene.background.has_arm(card.outline.box(0.1))
            ):
                laid.append(card)
        if waiting := [card.outline.corners(1.3) for card in cards if card not in laid]:
            box = Box.round(np.vstack(waiting)).within(self._scene.motion.bounds)
            if not any(due > t for due, _ in self._rereads):
                self._rereads.append((t + RETRY_SECONDS, box))
        return laid

    def _is_in_the_cloth(self, card: Card) -> bool:
        """A table's own print can pass for an index, and was there before the deal."""
        corner = Box.round(card.indices[0].keypoints, card.indices[0].span)
        return len(card.indices) == 1 and self._scene.background.was_always_there(corner)

    def _by_owner(self, stacks: Sequence[Stack]) -> dict[str, Groups]:
        """A group that is not shared is the nearest seat's. Between two, it stays with whoever laid it."""
        middle = np.mean([stack.centre for stack in stacks], axis=0)
        spreads: dict[str, Groups] = dict.fromkeys(self._reported, ())
        owners: dict[str, int | None] = {}
        shared = []
        for group in grouped(self._laid_down(self.loose_cards(stacks))):
            seat = None if self._is_shared(group) else self._seat_of(group, middle)
            owners.update({card.code: seat for card in group})
            spreads[self._names[seat]] += (tuple(card.reading for card in group),)
            shared += [(card.code, card.outline.centre) for card in group if seat is None]
        self._owners, self._shared = owners, shared
        return spreads

    def _is_shared(self, group: Sequence[Card]) -> bool:
        if None not in self._names:
            return False
        if not self._scene.expectation.closed.isdisjoint(self._names.values()):
            return True
        return any(
            card.code == code and length(card.outline.centre - centre) < card.outline.height
            for card in group
            for code, centre in self._shared
        )

    def _seat_of(self, group: Sequence[Card], middle: Point) -> int | None:
        seat, clear = self._scene.seats.nearest(
            np.mean([card.outline.centre for card in group], axis=0), middle
        )
        earlier = Counter(self._owners.get(card.code) for card in group)
        earlier.pop(None, None)
        if not clear and earlier:
            return earlier.most_common(1)[0][0]
        return seat if clear or self._last_hand is None else self._last_hand

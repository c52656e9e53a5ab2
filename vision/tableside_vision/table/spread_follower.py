"""Reads the table outside the stacks, and gives each group of cards to a seat."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from tableside_engine.lines import Groups, Place, likeliest
from tableside_vision.arrays import Array, Picture, Point, length
from tableside_vision.indices import Index
from tableside_vision.reading import Card, grouped
from tableside_vision.shapes import Box
from tableside_vision.table.held import TREMOR
from tableside_vision.table.scene import REACH_SECONDS, RETRY_SECONDS, SECOND_LOOK_SECONDS, News, Scene
from tableside_vision.table.stacks import Stack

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
        self._counted: set[str] = set()  # the places whose open hands are in the views
        self.unwatched = False  # what they show next may have come about in any way
        self._still_since: dict[str, tuple[Point, float]] = {}

    def clear(self) -> list[str]:
        """Forgets the spreads, and returns those that held cards."""
        held = [name for name, groups in self._reported.items() if groups]
        self._reported, self._owners, self._shared = dict.fromkeys(self._reported, ()), {}, []
        self._counted = set()
        return held

    @property
    def awaits_second_look(self) -> bool:
        return any(due > self._scene.motion.t for due, _ in self._rereads)

    def loose_cards(self, stacks: Sequence[Stack]) -> list[Card]:
        return [
            card for card in self._scene.survey.sight.cards if not any(stack.holds(card) for stack in stacks)
        ]

    def survey(self, picture: Picture, changed: Array, stacks: Sequence[Stack]) -> bool:
        """Reads what has changed and is still again. True if anything was read."""
        motion, survey, self.just_read = self._scene.motion, self._scene.survey, []
        readable = self._scene.is_readable
        height = survey.card_height or min(picture.shape[:2]) / 5
        for stack in stacks:
            motion.cells(stack.box(0.62)).cut(changed)[:] = 0
        regions = [box for box in motion.regions(changed, 0.7 * height) if readable(picture, box)]
        for box in regions:
            if not stacks and survey.seek_scale(picture, box.grown(0.3 * height)):
                box = motion.bounds
            self._read(picture, box, careful=False)
            if any(box.holds(card.at) for card in (*self.loose_cards(stacks), *survey.hand_cards)):
                # One missed corner would leave a hand a card short, so every spread is read twice.
                self._rereads.append((motion.t + SECOND_LOOK_SECONDS, box))
                self._last_hand = (
                    self._scene.hand(box, motion.last_moved(box) - REACH_SECONDS) if stacks else None
                )
        due = [(t, box) for t, box in self._rereads if t <= motion.t and readable(picture, box)]
        waiting = [reread for reread in self._rereads if reread not in due]
        self._rereads = waiting[-MOST_REREADS:]  # a spot that never comes to rest must not pile them up
        for box in {box for _, box in due}:
            self._read(picture, box, careful=True)
        return bool(self.just_read)

    def _read(self, picture: Picture, box: Box, careful: bool) -> None:
        motion, survey = self._scene.motion, self._scene.survey

        laid = {index for card in survey.sight.cards if card.code in self._owners for index in card.indices}
        in_hands = {index for card in survey.hand_cards for index in card.indices}

        def hidden(index: Index) -> bool:
            spot = Box.round(index.centre[None], motion.cell)
            # At the picture's edge a row that has shifted passes for an arm, but it never stirs.
            stirs = index in in_hands and motion.t - motion.last_moved(box) < RETRY_SECONDS
            return (stirs or index in laid) and self._scene.background.has_arm(spot)

        indices, wholes = survey.look(picture, box.grown(0.5 * (survey.card_height or 0)), careful)
        if self._scene.held.notices(picture, box, indices):
            return
        if survey.update(box, indices, wholes, hidden):
            self._rereads.append((motion.t + RETRY_SECONDS, box))
        motion.accept(box)
        self.just_read.append(box)

    def report(
        self, picture: Picture, stacks: Sequence[Stack], surveyed: bool, news: News, with_hands: bool
    ) -> None:
        """Not `with_hands` in the view of a deal, which the referee's closed places do not know of yet."""
        asked = [name for name in self._reported if self._scene.is_asked(name)]
        if asked and not self._look_again(picture, stacks):
            asked = []
        hands = self._hands_to_count() if with_hands else {}
        opened, self._counted = hands.keys() != self._counted, set(hands)
        if not (self._names and (surveyed or asked or opened)):
            return
        for name, cards in self._by_owner(stacks).items():
            cards += filter(None, [hands.get(name)])
            groups = tuple(tuple(card.reading for card in group) for group in cards)
            differs = sorted(map(sorted, likeliest(groups))) != sorted(
                map(sorted, likeliest(self._reported[name]))
            )
            if differs or name in asked:
                self._keep_crop(name, picture, cards)
                news.piles[name] = self._reported[name] = groups
                news.after_gap |= differs and self.unwatched
                self._scene.asked.pop(name, None)
            if differs and name not in asked:
                news.moved.add(name)
                news.hands.add(self._last_hand)

    def _hands_to_count(self) -> dict[str, list[Card]]:
        """Open hands count once the referee opens their places, and nothing of them is unread."""
        scene, closed = self._scene, self._scene.expectation.closed
        hands = {self._names.get(seat, ""): hand for seat, hand in scene.survey.hands.items()}
        hands = {name: hand for name, hand in hands.items() if name and name not in closed}
        if not hands or self._counted:
            return hands
        changed = scene.motion.changed_cells()
        boxes = [card.outline.box(0.5) for card in scene.survey.hand_cards]
        unread = any(
            scene.motion.cells(box).cut(changed).sum() >= 4 or not scene.motion.is_quiet(box) for box in boxes
        )
        return {} if unread or self.awaits_second_look else hands

    def _keep_crop(self, name: str, picture: Picture, groups: Sequence[Sequence[Card]]) -> None:
        """Of the groups that are new, since all of a table's melds would be too small to make out."""
        known = list(map(sorted, likeliest(self._reported[name])))
        new = [group for group in groups if sorted(card.code for card in group) not in known]
        if not groups:
            self._scene.crops.pop(name, None)
        elif new or name not in self._scene.crops or len(groups) != len(known):
            corners = [card.outline.corners(1.3) for group in new or groups for card in group]
            self._scene.keep_crop(name, picture, Box.round(np.vstack(corners)))

    def _look_again(self, picture: Picture, stacks: Sequence[Stack]) -> bool:
        motion, cards = self._scene.motion, self.loose_cards(stacks)
        cards += self._scene.survey.hand_cards if self._counted else []
        if not cards:
            return True
        box = Box.round(np.vstack([card.outline.corners(1.3) for card in cards])).within(motion.bounds)
        if not self._scene.is_readable(picture, box):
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
            if not self.awaits_second_look:
                self._rereads.append((t + RETRY_SECONDS, box))
        return laid

    def _is_in_the_cloth(self, card: Card) -> bool:
        """A table's own print can pass for an index, and was there before the deal."""
        corner = Box.round(card.indices[0].keypoints, card.indices[0].span)
        return len(card.indices) == 1 and self._scene.background.was_always_there(corner)

    def _by_owner(self, stacks: Sequence[Stack]) -> dict[str, list[list[Card]]]:
        """A group that is not shared is the nearest seat's. Between two, it stays with whoever laid it."""
        middle = np.mean([stack.centre for stack in stacks], axis=0)
        spreads: dict[str, list[list[Card]]] = {name: [] for name in self._reported}
        owners: dict[str, int | None] = {}
        shared = []
        for group in grouped(self._laid_down(self.loose_cards(stacks))):
            seat = None if self._is_shared(group) else self._seat_of(group, middle)
            owners.update({card.code: seat for card in group})
            spreads[self._names[seat]].append(group)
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

"""Finds the stacks that are begun during play, and says whose each one is."""

from collections.abc import Sequence
from itertools import combinations

from tableside_engine.lines import Place
from tableside_vision.arrays import Point, length
from tableside_vision.reading import SURE, Card
from tableside_vision.table.motion import QUIET_SECONDS
from tableside_vision.table.roles import distances_to_zones
from tableside_vision.table.scene import News, Scene
from tableside_vision.table.stacks import REACH, Stack

# What speaks against a zone, in card heights of distance
WRONG_FIRST_CARD = 0.9
NOT_ON_TURN = 0.6
FURTHEST = 3.0
ON_ONE_SPOT = 0.3
JUST_NOW_SECONDS = 2.0
LAID_DOWN_SECONDS = 1.5


class NewStacks:
    def __init__(self, scene: Scene, places: Sequence[Place]) -> None:
        self._scene, self.places = scene, places
        self._last_spots: dict[str, Point] = {}
        self._put_aside: list[Point] = []
        self._finished_at = -JUST_NOW_SECONDS
        self._compared_at = 0.0

    def clear(self) -> None:
        self._last_spots, self._put_aside = {}, []

    def shift(self, by: Point) -> None:
        self._put_aside = [spot + by for spot in self._put_aside]

    def without_the_empty(self, stacks: Sequence[Stack], news: News) -> list[Stack]:
        """An emptied stack gives up its place, since the next may be begun anywhere."""
        # Stacks shift only when they are read, so an idle frame compares none.
        pairs = (
            combinations(stacks, 2) if any(stack.settled_at >= self._compared_at for stack in stacks) else ()
        )
        self._compared_at = self._scene.motion.t
        for first, second in pairs:
            if not second.place.dealt and length(first.centre - second.centre) < ON_ONE_SPOT * first.height:
                second.settle((), None)  # two have come to follow the same cards
                news.piles[second.place.name] = ()
        kept = [stack for stack in stacks if stack.place.dealt or stack.top != ()]
        for stack in (stack for stack in stacks if not stack.place.dealt and stack.top == ()):
            self._last_spots[stack.place.name] = stack.centre
            self._scene.motion.mark_unread(stack.box(0.5))  # the survey may still hold its cards
            if stack.place.finished_by:
                self._finished_at = self._scene.motion.t
        for place in self._free(kept) if self._scene.asked else ():
            if self._scene.is_asked(place.name):
                news.piles[place.name] = ()
                del self._scene.asked[place.name]
        return kept

    def begun_by(self, card: Card, stacks: Sequence[Stack]) -> Stack | None:
        scene, centre = self._scene, card.outline.centre
        height = scene.survey.card_height or card.outline.height
        whole = (card.p > SURE) + card.uncovered + (
            len(card.indices) > 1
        ) > 1 and 0.8 < card.outline.height / height < 1.25
        if not whole or any(length(centre - stack.centre) < REACH * height for stack in stacks):
            return None
        if not card.shows_whole and any(card.outline.overlaps(stack.outline, 0.85) for stack in stacks):
            return None  # it lies in a fan
        rested = scene.motion.t - scene.motion.last_moved(card.outline.box(0.5))
        at_an_arm = scene.background.has_arm(card.outline.box(0.1))  # or on the picture's very edge
        if rested < (LAID_DOWN_SECONDS if at_an_arm else QUIET_SECONDS) or (
            at_an_arm and not card.shows_whole
        ):
            scene.motion.mark_unread(card.outline.box(0.3))  # still in a hand, so it is looked at again
            return None
        if self._is_put_aside(card, stacks):
            return None
        zone = self._zone(card, stacks)
        free = [place for place in self._free(stacks) if zone and place.owner == zone[0]]
        if not free:
            return None
        far_off = centre + height
        place = min(free, key=lambda p: min(height, length(self._last_spots.get(p.name, far_off) - centre)))
        return Stack(place, centre, card.outline.height)

    def _free(self, stacks: Sequence[Stack]) -> list[Place]:
        return [place for place in self.places if all(stack.place is not place for stack in stacks)]

    def _is_put_aside(self, card: Card, stacks: Sequence[Stack]) -> bool:
        centre, height = card.outline.centre, card.outline.height
        places = [place for place in self.places if card.code in place.finished_by]
        if not places:
            return False
        if any(length(centre - spot) < height / 2 for spot in self._put_aside):
            return True
        in_its_place = any(
            length(centre - self._last_spots.get(p.name, -centre)) < height / 2 for p in places
        )
        zone = self._zone(card, stacks)
        in_the_middle = (zone is None or zone[0] is None) and card.code not in places[0].begun_by
        stirred = [stack for stack in stacks if stack.disturbed_since is not None and stack.code == card.code]
        leaving = any(stack.place.name in self._scene.expectation.finished for stack in stirred)
        has_left = self._scene.motion.t - self._finished_at < JUST_NOW_SECONDS and not in_its_place
        if in_the_middle or leaving or has_left:
            self._put_aside.append(centre)
            self._finished_at = -JUST_NOW_SECONDS
            return True
        return False

    def _zone(self, card: Card, stacks: Sequence[Stack]) -> tuple[int | None] | None:
        """The seat, or None for the middle. Nothing for a card that is far from all."""
        apart, turn = distances_to_zones(card.outline.centre, stacks), self._scene.expectation.turn
        against = dict(apart)
        for place in {place.owner: place for place in self.places if place.owner in apart}.values():
            against[place.owner] += WRONG_FIRST_CARD * (
                bool(place.begun_by) and card.code not in place.begun_by
            )
            against[place.owner] += NOT_ON_TURN * (turn is not None and place.owner not in (None, turn))
        owner = min(against, key=lambda zone: against[zone])
        return (owner,) if apart[owner] < FURTHEST else None

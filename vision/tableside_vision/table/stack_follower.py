"""Reads the stacks when hands have left them, and says which ones moved."""

from tableside_engine.lines import Groups, likeliest
from tableside_vision.arrays import Array, Picture, length
from tableside_vision.reading import Card
from tableside_vision.shapes import Outline
from tableside_vision.table.motion import Look
from tableside_vision.table.roles import NEIGHBOURS, distances_to_zones, find_moved
from tableside_vision.table.scene import REACH_SECONDS, RETRY_SECONDS, News, Scene
from tableside_vision.table.stacks import BACK, Stack

PATIENCE_SECONDS = 2.0
UNCHANGED, NUDGED = 0.001, 0.01  # shares of a stack's picture
PUSHED, BESIDE = 2.0, 1.0  # card heights
TOUCHED = 0.4  # the share of a stack that a hand hides when it takes a card


class StackFollower:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.stacks: list[Stack] = []
        self._back: Look | None = None

    def follow(self, picture: Picture, changed: Array, news: News) -> None:
        for stack in self.stacks:
            if self._is_due(stack, changed) and self._scene.is_readable(picture, stack.box(0.55)):
                self._read(stack, picture)
        ready = [stack for stack in self.stacks if self._is_ready(stack)]
        drawn_from = [stack for stack in ready if self._was_drawn_from(stack)]
        for stack in ready:
            self._report(stack, picture, stack in drawn_from, news)

    def find_moved_stacks(self, picture: Picture, news: News, among_melds: bool) -> None:
        for stack in self.stacks:
            others = self._others(stack)
            shared = stack.place.dealt and stack.place.owner is None
            if shared and stack.top == () and any(other.top for other in others):
                # Where melds are laid all round, a lone card is more likely the start of one.
                furthest = BESIDE if among_melds and not stack.place.face_down else NEIGHBOURS
                centre = find_moved(stack, others, self._scene.survey.sight, furthest)
                if centre is not None:
                    stack.centre = centre
                    self._read(stack, picture)
                    self._report(stack, picture, False, news)

    def begin(self, stack: Stack, card: Card, picture: Picture, news: News) -> None:
        """Takes on a stack that has just been begun with that card."""
        stack.read_at, stack.pending = self._scene.motion.t, (((card.reading,),), card.outline)
        stack.disturbed_since = self._scene.motion.last_moved(stack.box(0.3)) - REACH_SECONDS
        stack.showing = card.indices
        self.stacks.append(stack)
        self._report(stack, picture, False, news)

    def _others(self, stack: Stack) -> list[Stack]:
        return [other for other in self.stacks if other is not stack]

    def _is_due(self, stack: Stack, changed: Array) -> bool:
        motion, footprint = self._scene.motion, stack.box(0.5)
        stirred = motion.last_moved(footprint) > stack.read_at
        if stirred:
            stack.disturb(motion.t)
            if not motion.is_veiled(footprint):
                stack.most_covered = max(stack.most_covered, motion.covered_share(stack.box(0.3)))
        if stack.pending:
            return False
        unsettled = (
            stack.top is None
            or stack.disturbed_since is not None
            or motion.cells(footprint).cut(changed).sum() >= 4
        )
        retry = unsettled and motion.t - stack.read_at >= RETRY_SECONDS
        return stirred or retry or self._scene.is_asked(stack.place.name)

    def _read(self, stack: Stack, picture: Picture) -> None:
        scene, name = self._scene, stack.place.name
        stack.read_at = scene.motion.t
        change = stack.changed_share(picture)
        stack.nudged = change is not None and change > NUDGED
        stack.unchanged = change is not None and change < UNCHANGED * 3
        if change is not None and change < UNCHANGED and stack.top and not scene.is_asked(name):
            stack.pending = (stack.top, stack.outline)  # a hand only passed over it
        else:
            stack.pending = self._top(stack, picture, careful=scene.is_asked(name))
        if stack.pending is None:  # covered, which is no news
            stack.disturb(scene.motion.t)
            if scene.is_asked(name):
                scene.asked[name] = scene.motion.t + RETRY_SECONDS

    def _top(self, stack: Stack, picture: Picture, careful: bool) -> tuple[Groups, Outline | None] | None:
        sight = self._scene.survey.glance(picture, stack.box(0.9 if careful else 0.74), careful)
        if self._scene.held.notices(picture, stack.box(0.55), [card.indices[0] for card in sight.cards]):
            return None
        background, found = self._scene.background, stack.read(sight)
        certain = any(stack.holds(card) and card.shows_whole for card in sight.cards)
        if found and (certain or not self._looks_like_the_back(stack)):
            stack.showing = tuple(i for card in sight.cards if stack.holds(card) for i in card.indices)
            return found
        if elsewhere := self._pushed_aside(stack, picture):
            return elsewhere
        if not stack.shows_in(sight) and background.is_bare(stack.centre, stack.height):
            return (), None
        if background.has_arm(stack.box(0.2)):
            return None
        # Backs are endlessly varied, so one that the finder does not know is known by its place or look.
        if self._looks_like_the_back(stack) or (stack.place.face_down and stack.top is None):
            return BACK, stack.outline
        return None if careful else self._top(stack, picture, careful=True)

    def _pushed_aside(self, stack: Stack, picture: Picture) -> tuple[Groups, Outline] | None:
        """Its top card close by: the stack was pushed, or its fan was squared up or spread."""
        scene, place = self._scene, stack.place
        done = place.name in scene.expectation.finished or stack.code in place.finished_by[:1]
        if place.dealt or not stack.top or done or scene.background.has_arm(stack.box(0.5)):
            return None
        for card in scene.survey.glance(picture, stack.box(PUSHED + 0.6), careful=False).cards:
            near = length(card.outline.centre - stack.centre) < PUSHED * stack.height
            free = not any(other.holds(card) for other in self._others(stack))
            if (
                card.code == stack.code
                and not scene.held.hides(picture, card.outline.box(0.3))
                and card.shows_whole
                and near
                and free
                and self._is_in_its_zone(stack, card)
            ):
                return ((card.reading,),), card.outline
        return None

    def _is_in_its_zone(self, stack: Stack, card: Card) -> bool:
        """Its last card may instead have been played, to begin a pile in the middle."""
        apart = distances_to_zones(card.outline.centre, self._others(stack))
        return (
            min(apart, key=lambda zone: apart[zone] - 0.3 * (zone == stack.place.owner)) == stack.place.owner
        )

    def _looks_like_the_back(self, stack: Stack) -> bool:
        look = self._scene.motion.look_of(stack.centre, 0.25 * stack.height)
        return bool(look and self._back and look.is_like(self._back) and self._back.is_like(look))

    @staticmethod
    def _has_new_top(stack: Stack) -> bool:
        return stack.pending is not None and (
            stack.top is None or likeliest(stack.top) != likeliest(stack.pending[0])
        )

    def _is_ready(self, stack: Stack) -> bool:
        """A new top card is news at once. The same one waits while a hand is at the next stack,
        since that hand's fingers and shadow would pass for a nudge."""
        if stack.pending is None:
            return False
        busy = any(other.disturbed_since is not None and not other.pending for other in self._others(stack))
        waited = self._scene.motion.t - stack.read_at >= PATIENCE_SECONDS
        return not busy or waited or self._has_new_top(stack) or self._scene.is_asked(stack.place.name)

    def _was_drawn_from(self, stack: Stack) -> bool:
        """A neat face-down stack looks the same a card later. The hand's visit is all that shows."""
        since = stack.disturbed_since
        if not stack.place.face_down or since is None or stack.most_covered < TOUCHED or not stack.top:
            return False
        return self._scene.was_reached(stack.box(0.5), since) and all(
            other.changed_at < since
            and not self._has_new_top(other)
            and other.most_covered <= stack.most_covered
            for other in self._others(stack)
        )

    def _report(self, stack: Stack, picture: Picture, drawn_from: bool, news: News) -> None:
        if stack.pending is None:
            return
        scene, name, since = self._scene, stack.place.name, stack.disturbed_since
        top, differs, asked = stack.pending[0], self._has_new_top(stack), scene.is_asked(name)
        fingered = scene.background.has_arm(stack.box(0.5))
        stack.settle(*stack.pending)
        stack.settled_at = scene.motion.t
        if not (fingered or (stack.unchanged and not differs)):
            stack.take_portrait(picture)
        elif differs:
            stack.forget_portrait()
        nudged = stack.nudged and since is not None and bool(top) and not fingered
        if stack.place.face_down and top == BACK and not fingered:
            self._back = scene.motion.look_of(stack.centre, 0.25 * stack.height)
        scene.motion.accept(stack.box(0.7))
        scene.asked.pop(name, None)
        owner = stack.place.owner if differs else None
        if nudged or drawn_from or (differs and not stack.unchanged and (since is not None or not asked)):
            news.moved.add(name)
            news.hands.add(None if since is None else scene.hand(stack.box(0.5), since, owner))
        if differs:
            stack.changed_at = scene.motion.t
        if differs or asked or name in news.moved:
            news.piles[name] = top
            news.after_gap |= differs and stack.unwatched
            scene.keep_crop(name, picture, stack.box(0.75))
        stack.unwatched = False

"""Frames in, views out. A part of the table is read once it has changed and is still again."""

from collections.abc import Sequence

import numpy as np

from tableside_engine.lines import Expectation, Place, View
from tableside_vision.arrays import Array, Picture, Point
from tableside_vision.reading import Card, CardReader
from tableside_vision.shapes import Outline
from tableside_vision.table.background import Background
from tableside_vision.table.held import HeldCards
from tableside_vision.table.layout import Layout, Spot
from tableside_vision.table.motion import QUIET_SECONDS, Motion
from tableside_vision.table.new_stacks import NewStacks
from tableside_vision.table.open_hands import OpenHands
from tableside_vision.table.placing import Placing
from tableside_vision.table.roles import Deal
from tableside_vision.table.scene import News, Scene
from tableside_vision.table.seats import Seats
from tableside_vision.table.spread_follower import SpreadFollower
from tableside_vision.table.stack_follower import StackFollower
from tableside_vision.table.stacks import Stack
from tableside_vision.table.survey import Survey


class Watcher:
    """Follows pictures of the size of the `first`."""

    def __init__(
        self,
        reader: CardReader,
        places: Sequence[Place],
        clockwise: bool,
        layout: Layout,
        first: Picture,
        open_hands: bool = False,
    ) -> None:
        self.shape = first.shape
        self._size = np.array(first.shape[1::-1], float)
        players = len({place.owner for place in places} - {None})
        motion = Motion(first)
        seats = Seats(players, clockwise, self._size, layout.seats)
        background = Background(motion)
        survey = Survey(reader, OpenHands(seats, self._size) if open_hands else None)
        held = HeldCards(motion, background, survey, lambda: self._stacks.stacks)
        self._scene = Scene(motion, background, survey, seats, held)
        stacks = [place for place in places if place.judged and not place.spread]
        self._deal = Deal([place for place in stacks if place.dealt], self._size / 2, seats)
        self._new_stacks = NewStacks(self._scene, [place for place in stacks if not place.dealt])
        self._has_melds = self._may_join = any(place.spread and place.owner is None for place in places)
        self._stacks = StackFollower(self._scene)
        self._spreads = SpreadFollower(self._scene, [place for place in places if place.spread])
        given = {name: self._size * spot for name, spot in layout.piles.items()}
        self._placing = Placing(self._scene, stacks, self._size, given)
        self._dragged = False
        self._vacated: set[str] = set()

    def _share(self, point: Point, digits: int = 2) -> Spot:
        x, y = (point / self._size).clip(0, 1).round(digits).tolist()
        return x, y

    @property
    def layout(self) -> Layout:
        """It holds all of the dealt stacks or none."""
        piles = self.piles if self._stacks.stacks or self._placing.is_complete else {}
        return Layout(tuple(self._share(point, 6) for point in self._scene.seats.given), piles)

    @property
    def piles(self) -> dict[str, Spot]:
        return {name: self._share(point) for name, point in self._placing.known(self._stacks.stacks).items()}

    @property
    def unfound(self) -> dict[str, Spot]:
        return {
            name: self._share(point) for name, point in self._placing.unfound(self._stacks.stacks).items()
        }

    @property
    def seats(self) -> list[Spot]:
        return list(map(self._share, self._scene.seats.points))

    @property
    def stack_outlines(self) -> list[Outline]:
        return [stack.outline for stack in self._stacks.stacks]

    @property
    def outlines(self) -> list[Array]:
        """Of the stacks and the laid-out cards, as shares of the picture."""
        stacks = self._stacks.stacks
        boxes = [np.array(stack.box(0.55))[[0, 1, 2, 1, 2, 3, 0, 3]].reshape(4, 2) for stack in stacks]
        cards = [card.outline.corners() for card in self._spreads.loose_cards(stacks)]
        return [corners / self._size for corners in boxes + cards]

    def expect(self, expectation: Expectation) -> None:
        self._scene.expectation = expectation
        self._scene.ask(expectation.look_again)

    @property
    def busy(self) -> bool:
        """Something is moving, or waiting to be read."""
        scene, t = self._scene, self._scene.motion.t
        return (
            t - scene.motion.last_movement < 2 * QUIET_SECONDS
            or self._spreads.awaits_second_look
            or any(due > t for due in scene.asked.values())
            or any(stack.pending for stack in self._stacks.stacks)
        )

    @property
    def hands(self) -> dict[int, tuple[str, ...]]:
        return {seat: tuple(card.code for card in hand) for seat, hand in self._scene.survey.hands.items()}

    def crop(self, pile: str) -> Picture | None:
        return self._scene.crops.get(pile)

    def move(self, what: str | int, to: Spot) -> None:
        """A stack, by its place's name, or a seat was dragged there."""
        before, point = self._stacks.stacks, self._size * to
        if isinstance(what, int):
            after = self._placing.move_seat(before, what, point)
        else:
            after = self._placing.move_stack(before, what, point)
        self._stacks.stacks = self._seated(sorted(after, key=lambda stack: not stack.place.dealt))
        self._vacated |= {s.place.name for s in before} - {s.place.name for s in after}
        self._dragged = True
        self._scene.motion.mark_unread(self._scene.motion.bounds)

    def held_cards(self, picture: Picture, t: float, zoom: float) -> list[Card]:
        """Instead of `see`. The table is not read meanwhile, but what moves on it is noted."""
        self._keep_up(picture, t)
        self._spreads.unwatched = True
        for stack in self._stacks.stacks:
            stack.unwatched |= self._scene.motion.last_moved(stack.box(0.5)) > stack.read_at
        return self._scene.held.read(picture, zoom)

    def _keep_up(self, picture: Picture, t: float) -> None:
        self._scene.motion.update(picture, t)
        if (shift := self._scene.background.keep_up()) is not None:
            self._after_bump(shift)

    def see(self, picture: Picture, t: float) -> View | None:
        motion, stacks, news = self._scene.motion, self._stacks, News()
        self._keep_up(picture, t)
        self._scene.held.follow(picture)
        if self._dragged:
            self._after_drag(news)
        changed = motion.changed_cells()
        stacks.follow(picture, changed, news)
        surveyed = self._spreads.survey(picture, changed, stacks.stacks)
        was_dealt = bool(stacks.stacks)
        if surveyed and not was_dealt:
            stacks.stacks = self._first_stacks(picture)
            stacks.follow(picture, changed, news)
        if surveyed or news.piles:
            stacks.find_moved_stacks(picture, news, self._has_melds)
        if stacks.stacks and all(stack.top == () for stack in stacks.stacks if stack.place.dealt):
            self._sweep(news)
        elif stacks.stacks:
            self._follow_new_stacks(picture, surveyed, news)
            self._spreads.report(picture, stacks.stacks, surveyed, news, with_hands=was_dealt)
        self._spreads.unwatched = False
        if not news.piles:
            return None
        by = news.hands.pop() if len(news.hands) == 1 else None
        return View(news.piles, frozenset(news.moved), by, round(t, 2), news.after_gap)

    def _after_drag(self, news: News) -> None:
        news.piles.update(dict.fromkeys(self._vacated, ()))
        news.moved.update(self._vacated)
        news.after_gap, self._dragged, self._vacated = True, False, set()
        self._spreads.unwatched = True
        for stack in self._stacks.stacks:
            stack.unwatched |= stack.top is None

    def _follow_new_stacks(self, picture: Picture, surveyed: bool, news: News) -> None:
        if not self._new_stacks.places:
            return
        stacks = self._stacks
        stacks.stacks = self._new_stacks.without_the_empty(stacks.stacks, news)
        for card in self._spreads.loose_cards(stacks.stacks) if surveyed else ():
            is_current = any(box.holds(card.outline.centre) for box in self._spreads.just_read)
            if is_current and (stack := self._new_stacks.begun_by(card, stacks.stacks)):
                stacks.begin(stack, card, picture, news)

    def _after_bump(self, shift: Point) -> None:
        for stack in self._stacks.stacks:
            stack.shift(shift)
        self._scene.survey.shift(shift)
        self._new_stacks.shift(shift)
        self._scene.motion.mark_unread(self._scene.motion.bounds)

    def _first_stacks(self, picture: Picture) -> list[Stack]:
        survey, placing = self._scene.survey, self._placing
        if placing.is_complete and survey.card_height:
            return self._seated(placing.take_waiting())
        if not (survey.all_cards or survey.sight.wholes):
            self._scene.background.remember_as_empty()
            self._may_join = False
            return []
        found = self._deal.find(survey.sight, under_way=self._may_join)
        if not found and (where := self._deal.where_it_may_be(survey.sight)):
            shapes = self._scene.background.card_shapes(survey.card_height or 1)
            found = self._deal.find(survey.glance(picture, where, careful=True), shapes)
        if found:  # a drag that was made before the deal was found still counts
            dragged, placing.waiting = placing.waiting, {}
            for name, point in dragged.items():
                found = placing.move_stack(found, name, point)
        return self._seated(found)

    def _seated(self, stacks: list[Stack]) -> list[Stack]:
        owned = {s.place.owner: s.centre for s in stacks if s.place.dealt and s.place.owner is not None}
        self._scene.seats.sit_at([owned[seat] for seat in sorted(owned)])
        return stacks

    def _sweep(self, news: News) -> None:
        """The next deal may lie anywhere, so the stacks are looked for afresh."""
        gone = [stack.place.name for stack in self._stacks.stacks] + self._spreads.clear()
        self._new_stacks.clear()
        self._may_join = False
        news.piles.update(dict.fromkeys(gone, ()))
        news.moved.update(gone)
        self._stacks.stacks = []
        self._scene.asked.clear()
        self._scene.crops.clear()
        self._scene.motion.mark_unread(self._scene.motion.bounds)

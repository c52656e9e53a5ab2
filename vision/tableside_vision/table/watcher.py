"""Frames in, views out. A part of the table is read once it has changed and is still again."""

from collections.abc import Sequence

import numpy as np

from tableside_engine.lines import Expectation, Place, View
from tableside_vision.arrays import Array, Picture, Point
from tableside_vision.reading import CardReader
from tableside_vision.table.background import Background
from tableside_vision.table.layout import Layout
from tableside_vision.table.motion import Motion
from tableside_vision.table.new_stacks import NewStacks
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
        self, reader: CardReader, places: Sequence[Place], clockwise: bool, layout: Layout, first: Picture
    ) -> None:
        self.shape = first.shape
        self._size = np.array(first.shape[1::-1], float)
        players = len({place.owner for place in places} - {None})
        motion = Motion(first)
        self._scene = Scene(
            motion, Background(motion), Survey(reader), Seats(players, clockwise, self._size, layout.seats)
        )
        stacks = [place for place in places if place.judged and not place.spread]
        self._deal = Deal([place for place in stacks if place.dealt], self._size / 2, clockwise)
        self._new_stacks = NewStacks(self._scene, [place for place in stacks if not place.dealt])
        self._has_melds = self._may_join = any(place.spread and place.owner is None for place in places)
        self._stacks = StackFollower(self._scene)
        self._spreads = SpreadFollower(self._scene, [place for place in places if place.spread])
        self._seats = layout.seats
        self._unplaced = dict(layout.piles)  # they wait until the size of the cards is known

    @property
    def layout(self) -> Layout:
        spots = {s.place.name: (s.centre / self._size).clip(0, 1).round(2) for s in self._stacks.stacks}
        return Layout(
            self._seats, {name: (float(x), float(y)) for name, (x, y) in spots.items()} or self._unplaced
        )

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

    def see(self, picture: Picture, t: float) -> View | None:
        motion, stacks, news = self._scene.motion, self._stacks, News()
        motion.update(picture, t)
        if (shift := self._scene.background.keep_up()) is not None:
            self._after_bump(shift)
        changed = motion.changed_cells()
        stacks.follow(picture, changed, news)
        surveyed = self._spreads.survey(picture, changed, stacks.stacks)
        if surveyed and not stacks.stacks:
            stacks.stacks = self._first_stacks(picture)
            stacks.follow(picture, changed, news)
        if surveyed or news.piles:
            stacks.find_moved_stacks(picture, news, self._has_melds)
        if stacks.stacks and all(stack.top == () for stack in stacks.stacks if stack.place.dealt):
            self._sweep(news)
        elif stacks.stacks:
            self._follow_new_stacks(picture, surveyed, news)
            self._spreads.report(picture, stacks.stacks, surveyed, news)
        if not news.piles:
            return None
        by = news.hands.pop() if len(news.hands) == 1 else None
        return View(news.piles, frozenset(news.moved), by, round(t, 2))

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
        survey, given = self._scene.survey, self._unplaced
        if given and survey.card_height:
            self._unplaced = {}
            places = [
                place for place in (*self._deal.places, *self._new_stacks.places) if place.name in given
            ]
            return self._seated([Stack(p, self._size * given[p.name], survey.card_height) for p in places])
        if not (survey.sight.cards or survey.sight.wholes):
            self._scene.background.remember_as_empty()
            self._may_join = False
            return []
        found = self._deal.find(survey.sight, under_way=self._may_join)
        if not found and (where := self._deal.where_it_may_be(survey.sight)):
            shapes = self._scene.background.card_shapes(survey.card_height or 1)
            found = self._deal.find(survey.glance(picture, where, careful=True), shapes)
        return self._seated(found)

    def _seated(self, stacks: list[Stack]) -> list[Stack]:
        self._scene.seats.sit_at([s.centre for s in stacks if s.place.dealt and s.place.owner is not None])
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
        self._scene.motion.mark_unread(self._scene.motion.bounds)

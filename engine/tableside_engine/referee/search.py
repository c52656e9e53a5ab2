"""Extends each story by the moves that best explain one view. It names no game."""

import heapq
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from tableside_engine.cards import FACE_DOWN, UNSEEN, spoken
from tableside_engine.games.base import Game, Move, Shown
from tableside_engine.lines import Groups, Reading, View
from tableside_engine.referee import costs
from tableside_engine.referee.position import Sighting
from tableside_engine.referee.stories import Deed, Story


class _Path(NamedTuple):
    """A story, and the moves tried on top of it for this view."""

    cost: float
    story: Story
    moves: tuple[Move[Any], ...]
    state: Any
    touched: frozenset[str]
    movers: frozenset[int]


class _Ending(NamedTuple):
    cost: float
    state: Any
    notes: tuple[Deed, ...] = ()


class Search:
    def __init__(self, game: Game[Any], view: View, seen: Mapping[str, Sighting], line: int) -> None:
        self._game, self._view, self._line = game, view, line
        self._in_view = view.moved | view.piles.keys()
        self._times = {pile: 1 if pile in view.moved else seen[pile].times for pile in view.piles}

    def extend(self, stories: Sequence[Story]) -> list[Story]:
        """The cheapest stories that end with this view, cheapest first."""
        order = count()
        paths = [_Path(story.cost, story, (), story.state, frozenset(), frozenset()) for story in stories]
        queue = [(path.cost, next(order), path) for path in paths]
        heapq.heapify(queue)
        visited: set[object] = set()
        endings: dict[Any, tuple[_Ending, _Path]] = {}
        bound = math.inf
        while queue and len(visited) < costs.MOST_STEPS:
            cost, _, path = heapq.heappop(queue)
            if cost > bound:
                break
            key = (path.state, path.touched, path.movers)
            if key in visited:
                continue
            visited.add(key)
            for ending in self._endings(path):
                if ending.state not in endings or ending.cost < endings[ending.state][0].cost:
                    endings[ending.state] = (ending, path)
                    bound = min(bound, ending.cost + costs.RIVAL_MARGIN)
            for move in self._game.moves(path.state, self._view):
                if cost + move.cost > bound:
                    continue
                longer = self._step(path, move)
                if longer.cost <= bound:
                    heapq.heappush(queue, (longer.cost, next(order), longer))
        ranked = sorted(endings.values(), key=lambda pair: pair[0].cost)[: costs.MOST_RIVALS]
        return [self._told(ending, path) for ending, path in ranked if ending.cost <= bound]

    def _step(self, path: _Path, move: Move[Any]) -> _Path:
        cost = path.cost + move.cost
        for pile in move.touches:
            if pile not in self._in_view:
                cost += costs.UNSEEN
            elif pile not in self._view.moved and not self._game.places[pile].spread:
                cost += costs.UNFLAGGED + costs.MERGED * (pile in path.touched)
            elif pile in path.touched:
                cost += costs.MERGED
        fault = self._game.fault(move.after)
        if fault and fault != self._game.fault(path.state):
            cost += costs.FOUL
        movers = path.movers
        if move.player is not None and not self._view.moved.isdisjoint(move.touches):
            cost += costs.SECOND_MOVER * bool(movers - {move.player})
            movers = movers | {move.player}
        return _Path(
            cost, path.story, (*path.moves, move), move.after, path.touched.union(move.touches), movers
        )

    def _endings(self, path: _Path) -> list[_Ending]:
        """The ways in which this path's last state squares with the view."""
        last = path.moves[-1] if path.moves else None
        if last and last.touches and self._in_view.isdisjoint(last.touches):
            return []  # an unseen move can be assumed later, when something calls for it
        cost = path.cost + costs.NUDGE * len(self._view.moved - path.touched)
        if self._view.by is not None and path.movers and self._view.by not in path.movers:
            cost += costs.OTHER_SIDE
        endings = [_Ending(cost, path.state)]
        for pile in self._view.piles:
            endings = [option for ending in endings for option in self._squared(ending, pile)]
        return endings

    def _squared(self, ending: _Ending, pile: str) -> Iterator[_Ending]:
        shown = self._game.shows(ending.state, pile)
        if shown is None:
            yield ending
            return
        misread = {1: costs.MISREAD, 2: costs.MISREAD_AGAIN}.get(self._times[pile], costs.STILL_MISREAD)
        if self._game.places[pile].spread:
            yield ending._replace(cost=ending.cost + _spread_cost(shown, self._view.piles[pile], misread))
            return
        reading = self._view.top(pile)
        believed = shown[-1][-1] if shown else None
        fits = not reading if believed is None else any(code == believed for code, _ in reading)
        cost = _card_cost(believed, reading, misread) if reading else misread * (not fits)
        yield ending._replace(cost=ending.cost + cost)
        if reading and reading[0][0] != believed:
            yield from self._corrections(ending, pile, believed, reading)

    def _corrections(
        self, ending: _Ending, pile: str, believed: str | None, reading: Reading
    ) -> Iterator[_Ending]:
        card = reading[0][0]
        state = self._game.corrected(ending.state, pile, card)
        if state is None:
            return
        label = self._game.places[pile].label.lower()
        instead = "" if believed in (None, UNSEEN) else f", not {spoken(believed or '')}"
        note = Deed(
            self._line, "note", f"The top card of the {label} is {spoken(card)}{instead}.", None, pile
        )
        cost = costs.NAMING if believed == UNSEEN else costs.WAS_MISREAD
        yield _Ending(ending.cost + cost, state, (*ending.notes, note))

    def _told(self, ending: _Ending, path: _Path) -> Story:
        story = path.story
        for move in path.moves:
            seen = not move.touches or not self._in_view.isdisjoint(move.touches)
            story = story.after(self._game, move, self._line, seen)
        return replace(story, state=ending.state, cost=ending.cost, deeds=story.deeds + ending.notes)


def _card_cost(card: str | None, reading: Reading, misread: float) -> float:
    chance = next((p for code, p in reading if code == card), 0.0)
    return min(misread, math.log(reading[0][1] / chance)) if chance else misread


def _spread_cost(shown: Shown, groups: Groups, misread: float) -> float:
    cards = [card for group in shown for card in group]
    readings = [reading for group in groups for reading in group if reading[0][0] != FACE_DOWN]
    if len(cards) != len(readings):
        return misread * min(2, abs(len(cards) - len(readings)))
    return min(2 * misread, sum(_card_cost(*pair, misread) for pair in zip(cards, readings, strict=True)))

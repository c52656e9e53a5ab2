"""Extends each story by the moves that best explain one view. It names no game."""

import heapq
import math
from bisect import insort
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from operator import attrgetter
from typing import Any, NamedTuple

from tableside_engine.cards import UNSEEN, spoken
from tableside_engine.games.base import Fault, Game, Move, Shown
from tableside_engine.lines import Reading, View
from tableside_engine.referee import costs
from tableside_engine.referee.fit import card_cost, spread_cost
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
    fault: Fault | None
    foreseen: float = 0.0  # what the view is certain to add


class _Ending(NamedTuple):
    cost: float
    state: Any
    path: _Path
    notes: tuple[Deed, ...] = ()


_COST = attrgetter("cost")


class Search:
    def __init__(self, game: Game[Any], view: View, seen: Mapping[str, Sighting], line: int) -> None:
        self._game, self._view, self._line = game, view, line
        self._in_view = view.moved | view.piles.keys()
        self._misread = {
            pile: costs.misread(1 if pile in view.moved else seen[pile].times, view.vouched)
            for pile in view.piles
        }
        self._spread_costs: dict[tuple[str, Shown], float] = {}
        self._bound = math.inf

    def extend(self, stories: Sequence[Story]) -> list[Story]:
        """The cheapest stories that end with this view, cheapest first."""
        game, order = self._game, count()
        paths = [
            _Path(s.cost, s, (), s.state, frozenset(), frozenset(), game.fault(s.state)) for s in stories
        ]
        queue = [(path.cost, next(order), path) for path in paths]
        heapq.heapify(queue)
        visited: set[object] = set()
        alike: dict[Hashable, list[_Ending]] = {}
        while queue and len(visited) < costs.MOST_STEPS:
            cost, _, path = heapq.heappop(queue)
            if cost > self._bound:
                break
            key = (game.essence(path.state), game.tally(path.state), path.touched, path.movers)
            if key in visited:
                continue
            visited.add(key)
            for ending in self._endings(path):
                endings = alike.setdefault(game.essence(ending.state), [])
                insort(endings, ending, key=_COST)
                if endings[0] is ending:
                    self._tighten(ending, alike.values())
            for move in game.moves(path.state, self._view):
                if longer := self._step(path, move):
                    heapq.heappush(queue, (longer.cost + longer.foreseen, next(order), longer))
        ranked = sorted(alike.values(), key=lambda endings: endings[0].cost)[: costs.MOST_RIVALS]
        return [self._told(*endings) for endings in ranked if endings[0].cost <= self._bound]

    def _tighten(self, ending: _Ending, alike: Collection[list[_Ending]]) -> None:
        """No path is worth following that costs too much more than the best, or than the last rival kept."""
        self._bound = min(self._bound, ending.cost + costs.RIVAL_MARGIN)
        if len(alike) >= costs.MOST_RIVALS:
            last = sorted([endings[0].cost for endings in alike])[costs.MOST_RIVALS - 1]
            slack = costs.MOST_REGAINED if self._game.tally(ending.state) is None else costs.CLOSE_RIVAL
            self._bound = min(self._bound, last + slack)

    def _step(self, path: _Path, move: Move[Any]) -> _Path | None:
        cost, moved = path.cost + move.cost, self._view.moved
        for pile in move.touches:
            if pile not in self._in_view:
                cost += costs.UNSEEN
            elif pile not in moved and not self._game.places[pile].spread:
                cost += costs.UNFLAGGED + costs.MERGED * (pile in path.touched)
            elif pile in path.touched:
                cost += costs.MERGED
        movers = path.movers
        if move.player is not None and move.player not in movers and not moved.isdisjoint(move.touches):
            cost += costs.SECOND_MOVER * bool(movers)
            movers = movers | {move.player}
        foreseen = path.foreseen + costs.MISREAD * move.misread
        if cost + foreseen > self._bound:
            return None
        fault = self._game.fault(move.after)
        if fault and fault != path.fault:
            if self._view.after_gap:
                return None
            cost += costs.FOUL - fault.already_paid
        touched = path.touched.union(move.touches)
        return _Path(cost, path.story, (*path.moves, move), move.after, touched, movers, fault, foreseen)

    def _endings(self, path: _Path) -> list[_Ending]:
        """The ways in which this path's last state squares with the view."""
        last = path.moves[-1] if path.moves else None
        if last and self._in_view.isdisjoint(last.touches):
            return []  # an unseen move can be assumed later, when something calls for it
        cost = path.cost + costs.NUDGE * len(self._view.moved - path.touched)
        if self._view.by is not None and path.movers and self._view.by not in path.movers:
            cost += costs.OTHER_SIDE * self._game.trust_in_sides(path.state)
        if cost > self._bound:
            return []
        state, extra = self._game.noticed(path.state, self._view)
        endings = [_Ending(cost + extra, state, path)]
        for pile in self._view.piles:
            options = [o for ending in endings for o in self._squared(ending, pile) if o.cost <= self._bound]
            endings = sorted(options, key=_COST)[: costs.MOST_ENDINGS]
        return endings

    def _squared(self, ending: _Ending, pile: str) -> Iterator[_Ending]:
        shown, misread = self._game.shows(ending.state, pile), self._misread[pile]
        if shown is None:
            yield ending
            return
        if self._game.places[pile].spread:
            if (pile, shown) not in self._spread_costs:
                self._spread_costs[pile, shown] = spread_cost(shown, self._view.piles[pile], misread)
            yield _Ending(ending.cost + self._spread_costs[pile, shown], *ending[1:])
            return
        reading = self._view.top(pile)
        believed = shown[-1][-1] if shown else None
        cost = card_cost(believed, reading, misread) if reading else misread * (believed is not None)
        yield _Ending(ending.cost + cost, *ending[1:])
        if reading and reading[0][0] != believed:
            yield from self._corrections(ending, pile, believed, reading)

    def _corrections(
        self, ending: _Ending, pile: str, believed: str | None, reading: Reading
    ) -> Iterator[_Ending]:
        # A story that took this very reading for a misread does not get it cheaply now.
        blind = any(move.blind for move in [m for m in ending.path.moves if pile in m.touches][-1:])
        named = believed == UNSEEN and self._misread[pile] >= costs.MISREAD and not blind
        card, cost = reading[0][0], ending.cost + (costs.NAMING if named else costs.WAS_MISREAD)
        state = self._game.corrected(ending.state, pile, card) if cost <= self._bound else None
        if state is None:
            return
        instead = "" if believed in (None, UNSEEN) else f", not {spoken(believed or '')}"
        text = f"{self._game.title_of(pile)} has {spoken(card)} on top{instead}."
        yield _Ending(cost, state, ending.path, (*ending.notes, Deed(self._line, "note", text, None, pile)))

    def _told(self, ending: _Ending, *dropped: _Ending) -> Story:
        game, story = self._game, ending.path.story
        for move in ending.path.moves:
            seen = not move.touches or not self._in_view.isdisjoint(move.touches)
            story = story.after(game, move, self._line, seen)
        close = (other for other in dropped if other.cost < ending.cost + costs.CLOSE_RIVAL)
        doubted = story.doubted or any(game.tally(o.state) != game.tally(ending.state) for o in close)
        deeds = story.deeds + ending.notes
        return replace(story, state=ending.state, cost=ending.cost, deeds=deeds, doubted=doubted)

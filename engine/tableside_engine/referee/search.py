"""Extends each story by the moves that best explain one view. It names no game."""

import heapq
import math
from bisect import insort
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from itertools import count
from operator import attrgetter
from typing import Any

from tableside_engine.core.cards import UNSEEN, Shown
from tableside_engine.core.messages import say
from tableside_engine.core.records import Record
from tableside_engine.formats.lines import Reading, View
from tableside_engine.referee import costs
from tableside_engine.referee.beliefs import Fault, Guess
from tableside_engine.referee.evidence import Evidence
from tableside_engine.referee.fit import card_cost, spread_cost
from tableside_engine.referee.position import Sighting
from tableside_engine.referee.stories import Deed, Story


class _Path(Record):
    """A story, and the moves tried on top of it for this view."""

    cost: float
    story: Story
    guesses: tuple[Guess[Any], ...]
    belief: Any
    touched: frozenset[str]
    movers: frozenset[int]
    fault: Fault | None
    foreseen: float = 0.0  # what the view is certain to add


class _Ending(Record):
    cost: float
    belief: Any
    path: _Path
    notes: tuple[Deed, ...] = ()


_COST = attrgetter("cost")


class Search:
    def __init__(
        self, evidence: Evidence[Any, Any], view: View, seen: Mapping[str, Sighting], line: int
    ) -> None:
        self._evidence, self._view, self._line = evidence, view, line
        self._in_view = view.moved | view.piles.keys()
        self._misread = {
            pile: costs.misread(1 if pile in view.moved else seen[pile].times, view.vouched)
            for pile in view.piles
        }
        self._spread_costs: dict[tuple[str, Shown], float] = {}
        self._bound, self._most = math.inf, costs.MOST_RIVALS

    def extend(self, stories: Sequence[Story], is_calm: bool) -> list[Story]:
        """The cheapest stories that end with this view, cheapest first."""
        evidence, order = self._evidence, count()
        paths = [
            _Path(s.cost, s, (), s.belief, frozenset(), frozenset(), evidence.fault(s.belief))
            for s in stories
        ]
        queue = [(path.cost, next(order), path) for path in paths]
        heapq.heapify(queue)
        visited: set[object] = set()
        alike: dict[Hashable, list[_Ending]] = {}
        while queue and len(visited) < costs.MOST_STEPS:
            cost, _, path = heapq.heappop(queue)
            if cost > self._bound:
                break
            key = (evidence.essence(path.belief), evidence.tally(path.belief), path.touched, path.movers)
            if key in visited:
                continue
            visited.add(key)
            for ending in self._endings(path):
                endings = alike.setdefault(evidence.essence(ending.belief), [])
                insort(endings, ending, key=_COST)
                if endings[0] is ending:
                    self._tighten(ending, alike.values(), is_calm)
            for guess in evidence.guesses(path.belief, self._view, self._bound - path.cost):
                if longer := self._step(path, guess):
                    heapq.heappush(queue, (longer.cost + longer.foreseen, next(order), longer))
        ranked = sorted(alike.values(), key=lambda endings: endings[0].cost)[: self._most]
        return [self._told(*endings) for endings in ranked if endings[0].cost <= self._bound]

    def _tighten(self, ending: _Ending, alike: Collection[list[_Ending]], is_calm: bool) -> None:
        """No path is worth following that costs too much more than the best, or than the last rival kept."""
        self._bound = min(self._bound, ending.cost + costs.RIVAL_MARGIN)
        if is_calm and ending.cost < costs.CALM:
            self._bound, self._most = min(self._bound, costs.CALM_MARGIN), costs.CALM_RIVALS
        if len(alike) >= self._most:
            last = sorted([endings[0].cost for endings in alike])[self._most - 1]
            slack = costs.MOST_REGAINED if self._evidence.tally(ending.belief) is None else costs.CLOSE_RIVAL
            self._bound = min(self._bound, last + slack)

    def _step(self, path: _Path, guess: Guess[Any]) -> _Path | None:
        cost, moved, foreseen = path.cost + guess.cost, self._view.moved, path.foreseen
        for pile in guess.touches:
            if pile not in self._in_view:
                cost, foreseen = cost + costs.UNSEEN, max(foreseen, costs.UNSEEN_LATER)
            elif pile not in moved and not self._evidence.rules.places[pile].spread:
                cost += costs.UNFLAGGED + costs.MERGED * (pile in path.touched)
            elif pile in path.touched:
                cost += costs.MERGED
        movers = path.movers
        if guess.player is not None and guess.player not in movers and not moved.isdisjoint(guess.touches):
            cost += costs.SECOND_MOVER * bool(movers)
            movers = movers | {guess.player}
        foreseen += costs.MISREAD * guess.misread
        if cost + foreseen > self._bound:
            return None
        fault = self._evidence.fault(guess.after)
        if fault and fault != path.fault:
            if self._view.after_gap:
                return None
            cost += costs.FOUL - fault.already_paid
        touched = path.touched.union(guess.touches)
        return _Path(cost, path.story, (*path.guesses, guess), guess.after, touched, movers, fault, foreseen)

    def _endings(self, path: _Path) -> list[_Ending]:
        """The ways in which this path's last state squares with the view."""
        last = path.guesses[-1] if path.guesses else None
        if last and self._in_view.isdisjoint(last.touches):
            return []  # an unseen move can be assumed later, when something calls for it
        cost = path.cost + costs.NUDGE * len(self._view.moved - path.touched)
        if self._view.by is not None and path.movers and self._view.by not in path.movers:
            cost += costs.OTHER_SIDE * self._evidence.trust_in_sides(path.belief)
        if cost > self._bound:
            return []
        belief, extra = self._evidence.noticed(path.belief, self._view)
        endings = [_Ending(cost + extra, belief, path)]
        for pile in self._view.piles:
            options = [o for ending in endings for o in self._squared(ending, pile) if o.cost <= self._bound]
            endings = sorted(options, key=_COST)[: costs.MOST_ENDINGS] if options[1:] else options
        return endings

    def _squared(self, ending: _Ending, pile: str) -> Iterator[_Ending]:
        shown, misread = self._evidence.shows(ending.belief, pile), self._misread[pile]
        if shown is None:
            yield ending
            return
        if self._evidence.rules.places[pile].spread:
            if (pile, shown) not in self._spread_costs:
                self._spread_costs[pile, shown] = spread_cost(shown, self._view.piles[pile], misread)
            yield ending.but(cost=ending.cost + self._spread_costs[pile, shown])
            return
        reading = self._view.top(pile)
        believed = shown[-1][-1] if shown else None
        cost = card_cost(believed, reading, misread) if reading else misread * (believed is not None)
        yield ending.but(cost=ending.cost + cost) if cost else ending
        if reading and reading[0][0] != believed:
            yield from self._corrections(ending, pile, believed, reading)

    def _corrections(
        self, ending: _Ending, pile: str, believed: str | None, reading: Reading
    ) -> Iterator[_Ending]:
        # A story that took this very reading for a misread does not get it cheaply now.
        blind = any(guess.blind for guess in [m for m in ending.path.guesses if pile in m.touches][-1:])
        named = believed == UNSEEN and self._misread[pile] >= costs.MISREAD and not blind
        card, cost = reading[0][0], ending.cost + (costs.NAMING if named else costs.WAS_MISREAD)
        belief = self._evidence.corrected(ending.belief, pile, card) if cost <= self._bound else None
        if belief is None:
            return
        text = say("{} has {:card} on top.", title := self._evidence.rules.title_of(pile), card)
        if believed not in (None, UNSEEN):
            text = say("{} has {:card} on top, not {:card}.", title, card, believed)
        yield _Ending(cost, belief, ending.path, (*ending.notes, Deed(self._line, "note", text, None, pile)))

    def _told(self, ending: _Ending, *dropped: _Ending) -> Story:
        evidence, story = self._evidence, ending.path.story
        for guess in ending.path.guesses:
            seen = not guess.touches or not self._in_view.isdisjoint(guess.touches)
            story = story.after(evidence, guess, self._line, seen)
        close = (other for other in dropped if other.cost < ending.cost + costs.CLOSE_RIVAL)
        doubted = story.doubted or any(
            evidence.tally(o.belief) != evidence.tally(ending.belief) for o in close
        )
        deeds = story.deeds + ending.notes
        return story.but(belief=ending.belief, cost=ending.cost, deeds=deeds, doubted=doubted)

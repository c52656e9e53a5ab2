"""Searches the plays of one turn, up to the next unknown card. Cards are numbers here, and a wild is 0."""

import heapq
from collections.abc import Container, Iterator
from itertools import count
from typing import NamedTuple

from tableside_engine.cards import WILD
from tableside_engine.coach.advice import Step
from tableside_engine.coach.skipbo.position import SkipBoPosition
from tableside_engine.games.common import put, without
from tableside_engine.games.skipbo.rules import FULL
from tableside_engine.games.skipbo.state import BUILDS

MOST_TRIES_FOR_THE_STOCK = 6000  # these bound the time; ordinary turns need a few dozen
MOST_LINES = 500
FROM_HAND = -1


def number_of(card: str) -> int:
    return 0 if card == WILD else int(card)


def code_of(number: int) -> str:
    return str(number) if number else WILD


def gap(height: int, card: int) -> int:
    """How many cards must come before that one fits."""
    return (card - 1 - height) % FULL if card else 0


def lacking(height: int, card: int, at_hand: Container[int]) -> int:
    """How many of the numbers that must come before that card are not at hand."""
    return sum((height + n) % FULL + 1 not in at_hand for n in range(gap(height, card)))


class Line(NamedTuple):
    hand: tuple[int, ...]
    builds: tuple[int, ...]
    depths: tuple[int, ...]  # of the discard piles
    wilds: int = 0
    plays: tuple[tuple[int, int, int], ...] = ()  # card, source and building pile

    @property
    def key(self) -> tuple[tuple[int, ...], ...]:
        return self.hand, tuple(sorted(self.builds)), self.depths


class Turn:
    def __init__(self, position: SkipBoPosition) -> None:
        named = position.discard_piles()
        self._sources = [*named, "hand"]
        self.piles = [tuple(map(number_of, pile)) for pile in named.values()]
        self.stocks = {name: number_of(card) for name, card in position.stocks().items()}
        self.start = Line(
            tuple(sorted(map(number_of, position.hand))), position.builds, tuple(map(len, self.piles))
        )

    def steps(self, line: Line) -> list[Step]:
        return [
            Step("play", (code_of(card),), self._sources[source], BUILDS[to])
            for card, source, to in line.plays
        ]

    def _longer(self, line: Line) -> Iterator[Line]:
        hand, builds, depths, wilds, plays = line
        cards = [(self.piles[pile][depth - 1], pile) for pile, depth in enumerate(depths) if depth]
        cards += [(card, FROM_HAND) for card in dict.fromkeys(hand)]
        for height in dict.fromkeys(builds):
            to = builds.index(height)
            for card, source in cards:
                if not card or card == height + 1:
                    yield Line(
                        without(hand, card) if source == FROM_HAND else hand,
                        put(builds, to, (height + 1) % FULL),
                        depths if source == FROM_HAND else put(depths, source, depths[source] - 1),
                        wilds + (not card),
                        (*plays, (card, source, to)),
                    )

    def _outlook(self, line: Line) -> tuple[int, int] | None:
        """The fewest wilds and cards with which this line could reach a stock card, if it could at all."""
        cards = [*line.hand]
        for pile, depth in zip(self.piles, line.depths, strict=True):
            cards += pile[:depth]
        there, options = set(cards), []
        for target in self.stocks.values():
            for height in set(line.builds):
                options.append((lacking(height, target, there), gap(height, target)))
        wilds, steps = min(options)
        return (line.wilds + wilds, steps) if wilds <= cards.count(0) else None

    def to_the_stock(self) -> tuple[Line, Step] | None:
        """The line with the fewest wilds that makes a stock card fit, and that card's play."""
        order, seen = count(), {self.start.key}
        queue = [((0, 0), next(order), self.start)]
        while queue and len(seen) < MOST_TRIES_FOR_THE_STOCK:
            line = heapq.heappop(queue)[2]
            for name, card in self.stocks.items():
                if fitting := [to for to, height in enumerate(line.builds) if not gap(height, card)]:
                    return line, Step("play", (code_of(card),), name, BUILDS[fitting[0]])
            for longer in self._longer(line):
                if longer.key not in seen:
                    seen.add(longer.key)
                    if outlook := self._outlook(longer):
                        heapq.heappush(queue, (outlook, next(order), longer))
        return None

    def every_line(self) -> list[Line]:
        """Those with few wilds first. A line ends when the hand is empty, since five new cards come then."""
        order, lines = count(), {self.start.key: self.start}
        queue = [(0, 0, next(order), self.start)]
        while queue and len(lines) < MOST_LINES:
            for line in self._longer(heapq.heappop(queue)[3]):
                if line.key not in lines:
                    lines[line.key] = line
                    if line.hand:
                        heapq.heappush(queue, (line.wilds, len(line.hand), next(order), line))
        return list(lines.values())

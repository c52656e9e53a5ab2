"""Searches the plays of one turn, up to the next unknown card. Cards are numbers here, and a wild is 0."""

import heapq
from collections.abc import Container, Iterator
from itertools import count, takewhile
from typing import NamedTuple

from tableside_engine.core.cards import UNKNOWN, WILD, Cards, put, without
from tableside_engine.core.moves import Do, Move
from tableside_engine.games.skipbo.rules import SkipBo
from tableside_engine.games.skipbo.state import BUILDS, FULL, PILES, SkipBoRound, is_stock

MOST_TRIES_FOR_THE_STOCK = 6000  # these bound the time; ordinary turns need a few dozen
MOST_LINES = 500
FROM_HAND = -1


def number_of(card: str) -> int:
    return 0 if card == WILD else int(card)


def numbers_on_top(pile: Cards) -> tuple[int, ...]:
    """Down to the first card that is not known."""
    return tuple(map(number_of, takewhile(lambda card: card not in UNKNOWN, reversed(pile))))[::-1]


def code_of(number: int) -> str:
    return str(number) if number else WILD


def gap(height: int, card: int) -> int:
    """How many cards must come before that one fits."""
    return (card - 1 - height) % FULL if card else 0


def lacking(height: int, card: int, at_hand: Container[int]) -> int:
    """How many of the numbers that must come before that card are not at hand."""
    return sum((height + n) % FULL + 1 not in at_hand for n in range(gap(height, card)))


class TurnLine(NamedTuple):
    hand: tuple[int, ...]
    builds: tuple[int, ...]
    depths: tuple[int, ...]  # of the discard piles
    wilds: int = 0
    plays: tuple[tuple[int, int, int], ...] = ()  # card, source and building pile

    @property
    def key(self) -> tuple[tuple[int, ...], ...]:
        return self.hand, tuple(sorted(self.builds)), self.depths


class Turn:
    """A faster form of the rule book."""

    def __init__(self, rules: SkipBo, state: SkipBoRound) -> None:
        sources = rules.sources(state, state.turn)
        discards = [pile for pile in sources if not is_stock(pile)]
        self._sources = [*(PILES[pile] for pile in discards), None]
        self.piles = [numbers_on_top(state.piles[pile]) for pile in discards]
        self.stocks = {
            PILES[p]: top for p in sources if is_stock(p) for top in numbers_on_top(state.piles[p][-1:])
        }
        hand, heights = (
            tuple(sorted(map(number_of, state.hand.cards))),
            tuple(h % FULL for h in state.heights),
        )
        self.start = TurnLine(hand, heights, tuple(map(len, self.piles)))

    def moves(self, line: TurnLine) -> tuple[Move, ...]:
        return tuple(
            Move(Do.PLAY, (code_of(card),), self._sources[source], BUILDS[to])
            for card, source, to in line.plays
        )

    def _longer(self, line: TurnLine) -> Iterator[TurnLine]:
        hand, builds, depths, wilds, plays = line
        cards = [(self.piles[pile][depth - 1], pile) for pile, depth in enumerate(depths) if depth]
        cards += [(card, FROM_HAND) for card in dict.fromkeys(hand)]
        for height in dict.fromkeys(builds):
            to = builds.index(height)
            for card, source in cards:
                if not card or card == height + 1:
                    yield TurnLine(
                        without(hand, card) if source == FROM_HAND else hand,
                        put(builds, to, (height + 1) % FULL),
                        depths if source == FROM_HAND else put(depths, source, depths[source] - 1),
                        wilds + (not card),
                        (*plays, (card, source, to)),
                    )

    def _outlook(self, line: TurnLine) -> tuple[int, int] | None:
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

    def to_the_stock(self) -> tuple[TurnLine, Move] | None:
        """The line with the fewest wilds that makes a stock card fit, and that card's play."""
        order, seen = count(), {self.start.key}
        queue = [((0, 0), next(order), self.start)]
        while queue and len(seen) < MOST_TRIES_FOR_THE_STOCK:
            line = heapq.heappop(queue)[2]
            for name, card in self.stocks.items():
                if fitting := [to for to, height in enumerate(line.builds) if not gap(height, card)]:
                    return line, Move(Do.PLAY, (code_of(card),), name, BUILDS[fitting[0]])
            for longer in self._longer(line):
                if longer.key not in seen:
                    seen.add(longer.key)
                    if outlook := self._outlook(longer):
                        heapq.heappush(queue, (outlook, next(order), longer))
        return None

    def every_line(self) -> list[TurnLine]:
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

"""Plain players play a round: the stock card whenever it fits, and whatever else does."""

from random import Random

from tableside_engine.cards import FACE_DOWN, WILD
from tableside_engine.games.base import Shown
from tableside_engine.games.reaches import PlayedRound, Reach, stacked
from tableside_engine.games.skipbo.rules import (
    ALL_CARDS,
    FOR_EACH_CARD_LEFT,
    FOR_WINNING,
    FULL,
    HAND_SIZE,
    Table,
    fits,
)
from tableside_engine.games.skipbo.state import ASIDE, BUILDS, DRAW, PILES, discards_of, stock_of
from tableside_engine.lines import Header

HAND = "hand"


class _Round:
    def __init__(self, table: Table, rng: Random) -> None:
        self._rng, draw = rng, rng.sample(ALL_CARDS, len(ALL_CARDS))
        self.hands: list[list[str]] = [[] for _ in table.names]
        self.piles: dict[str, list[str]] = {name: [] for name in (ASIDE, *BUILDS, *PILES)} | {DRAW: draw}
        self.stocks = [PILES[stock_of(seat)] for seat in range(len(table.names))]
        for stock, size in zip(self.stocks, table.stock_sizes, strict=True):
            self.piles[stock] = [draw.pop() for _ in range(size)]
        self.reaches: list[Reach] = []
        self._reach(0, DRAW, *self.stocks)

    def _shown(self, name: str) -> Shown:
        cards = self.piles[name]
        hidden = len(cards) if name == DRAW else len(cards) - 1 if name in self.stocks else 0
        return stacked([FACE_DOWN] * hidden + cards[max(0, hidden) :])

    def _reach(self, seat: int, *names: str) -> None:
        places = {name: self._shown(name) for name in names if name != HAND}
        self.reaches.append(Reach(seat, places, tuple(map(tuple, self.hands))))

    def _draw(self, seat: int) -> bool:
        hand, draw, aside = self.hands[seat], self.piles[DRAW], self.piles[ASIDE]
        changed = [DRAW]
        if len(draw) <= HAND_SIZE and aside:
            draw[:0] = self._rng.sample(aside, len(aside))
            aside.clear()
            changed.append(ASIDE)
        if len(draw) <= HAND_SIZE:
            return False
        hand += [draw.pop() for _ in range(HAND_SIZE - len(hand))]
        self._reach(seat, *changed)
        return True

    def _next_play(self, seat: int) -> tuple[str, str, str] | None:
        piles = (self.stocks[seat], *(PILES[pile] for pile in discards_of(seat)))
        tops = [(name, self.piles[name][-1]) for name in piles if self.piles[name]]
        held = [(HAND, card) for card in sorted(self.hands[seat], key=lambda card: card == WILD)]
        for source, card in (*tops, *held):
            for build in BUILDS:
                if fits(card, len(self.piles[build])):
                    return source, card, build
        return None

    def take_turn(self, seat: int) -> bool:
        """False when the cards run out."""
        hand = self.hands[seat]
        if not self._draw(seat):
            return False
        while play := self._next_play(seat):
            source, card, build = play
            self.piles[build].append(
                hand.pop(hand.index(card)) if source == HAND else self.piles[source].pop()
            )
            self._reach(seat, build, source)
            if not self.piles[self.stocks[seat]]:
                return True
            if len(self.piles[build]) == FULL:
                self.piles[ASIDE] += self.piles[build]
                self.piles[build] = []
                self._reach(seat, build, ASIDE)
            if not hand and not self._draw(seat):
                return False
        card = hand.pop(hand.index(max(hand, key=int)))
        own = [PILES[pile] for pile in discards_of(seat)]
        target = min(own, key=lambda name: (self.piles[name][-1:] != [card], len(self.piles[name])))
        self.piles[target].append(card)
        self._reach(seat, target)
        return True


def play_round(header: Header, rng: Random, seat: int) -> PlayedRound | None:
    """None for a round that ran out of cards."""
    played = _Round(Table.of(header), rng)
    while played.take_turn(seat):
        left = [len(played.piles[stock]) for stock in played.stocks]
        if not left[seat]:
            won = FOR_WINNING + FOR_EACH_CARD_LEFT * sum(left)
            return PlayedRound(tuple(played.reaches), tuple(won * (s == seat) for s in range(len(left))))
        seat = (seat + 1) % len(left)
    return None

"""Two-player Skip-Bo with stocks of 20, against a greedy player."""

from collections.abc import Callable, Sequence
from random import Random

from tableside_engine.cards import WILD
from tableside_engine.coach.advice import Advice, Step
from tableside_engine.coach.skipbo.lines import gap, number_of
from tableside_engine.coach.skipbo.position import Player, SkipBoPosition
from tableside_engine.games.skipbo.rules import ALL_CARDS, FULL, HAND_SIZE

STOCK_SIZE = 20
MOST_TURNS = 600


def greedy(position: SkipBoPosition) -> Sequence[Step]:
    """The stock if it fits, else any number, and a wild only when wilds reach the stock."""
    me, legal = position.players[0], position.legal()
    plays = [step for step in legal if step.do == "play"]
    if numbers := [step for step in plays if step.source == "stock" or step.cards != (WILD,)]:
        return numbers[:1]
    wilds = position.hand.count(WILD) + sum(pile[-1:] == (WILD,) for pile in me.discards)
    gaps = [gap(height, number_of(me.stock_top or WILD)) for height in position.builds]
    if min(gaps) <= wilds:
        return [step for step in plays if step.to == f"build{gaps.index(min(gaps)) + 1}"][:1]

    def untidiness(step: Step) -> tuple[bool, int, int]:
        card, pile = number_of(step.cards[0]), me.discards[int(str(step.to)[-1]) - 1]
        under = number_of(pile[-1]) - card if pile else 2
        return not card, under if under >= 0 else FULL - under, -card

    return sorted((step for step in legal if step.do == "discard"), key=untidiness)[:1]


class _Game:
    def __init__(self, seed: int) -> None:
        self._rng = Random(seed)
        self._draw, self._aside = self._rng.sample(ALL_CARDS, len(ALL_CARDS)), list[str]()
        self._builds: list[list[str]] = [[], [], [], []]
        self.piles: list[dict[str, list[str]]] = [
            {"stock": [self._draw.pop() for _ in range(STOCK_SIZE)], "hand": []}
            | {f"discard{number}": [] for number in range(1, 5)}
            for _ in range(2)
        ]

    def _refill(self, hand: list[str]) -> None:
        while len(hand) < HAND_SIZE and (self._draw or self._aside):
            if not self._draw:
                self._draw, self._aside = self._rng.sample(self._aside, len(self._aside)), []
            hand.append(self._draw.pop())

    def _position(self, seat: int) -> SkipBoPosition:
        players = [
            Player(own["stock"][-1], len(own["stock"]), tuple(map(tuple, list(own.values())[2:])))
            for own in (self.piles[seat], self.piles[1 - seat])
        ]
        return SkipBoPosition(tuple(self.piles[seat]["hand"]), tuple(map(len, self._builds)), tuple(players))

    def take_turn(self, seat: int, choose: Callable[[SkipBoPosition], Sequence[Step]]) -> None:
        own = self.piles[seat]
        self._refill(own["hand"])
        while own["stock"] and (steps := [step for step in choose(self._position(seat)) if step.cards]):
            for step in steps:
                source = own[step.source or ""]
                card = source.pop(source.index(step.cards[0]) if step.source == "hand" else -1)
                if step.do == "discard":
                    own[str(step.to)].append(card)
                    return
                build = self._builds[int(str(step.to)[-1]) - 1]
                build.append(card)
                if len(build) == FULL:
                    self._aside += build
                    build.clear()
            if not own["hand"]:
                self._refill(own["hand"])


def play(seed: int, seat: int, advise: Callable[[SkipBoPosition], Advice]) -> float:
    """1 when the coach wins. A game that nobody wins counts as lost."""
    game = _Game(seed)
    for turn in range(MOST_TURNS):
        mover = turn % 2
        game.take_turn(mover, (lambda position: advise(position).steps) if mover == seat else greedy)
        if not game.piles[mover]["stock"]:
            return mover == seat
    return 0

"""What a game gives touch-only play: a dialog for the next move, and one for a round's last cards."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic

from tableside_engine.errors import BadInput
from tableside_engine.games.base import Game, State
from tableside_engine.games.common import listed
from tableside_engine.house_rules import ANY_POINTS
from tableside_engine.lines import Act, Do, EnterPoints, Tapped
from tableside_engine.touch.prompts import Dialog, choice, number

NOBODY = "Nobody"
ENTER_CARDS, ENTER_POINTS = "Enter cards", "Enter points"


class Dialogs(ABC, Generic[State]):
    """A dialog that returns None was called off. The rules are the game's: dialogs only try lines on it."""

    def __init__(self, game: Game[State], state: State) -> None:
        self.game, self.state, self.names = game, state, game.players
        self.deal = game.outlook(state).deal  # None while a round is under way
        self.seats = [seat for seat in range(len(self.names)) if seat not in game.away(state)]

    @abstractmethod
    def move(self) -> Dialog[Tapped | None]:
        """Its first prompt leaves room for one more key."""

    @abstractmethod
    def cards(self) -> Dialog[Tapped | None]: ...

    @property
    def sides(self) -> Sequence[Sequence[int]]:
        """Those who win together."""
        return [[seat] for seat in self.seats]

    def check(self, line: Tapped) -> None:
        self.game.tapped(self.state, line)

    def allows(self, line: Tapped) -> bool:
        try:
            self.check(line)
        except BadInput:
            return False
        return True

    def playable(self, do: Do, meld: int | None = None) -> frozenset[str]:
        return frozenset(card for card in self.game.deck.codes if self.allows(Act(do, (card,), meld=meld)))

    def after_the_deal(self, question: str) -> str:
        return f"{self.deal.text} {question}" if self.deal else question

    def side(self, question: str) -> Dialog[int | None]:
        labels = [" & ".join(self.names[seat] for seat in side) for side in self.sides]
        index = yield from choice(self.after_the_deal(question), [*labels, NOBODY])
        return self.sides[index][0] if index < len(labels) else None

    def points(self) -> Dialog[Tapped | None]:
        seat = yield from self.side("Who scored?")
        if seat is None:
            return EnterPoints()
        names = listed([self.names[mate] for side in self.sides if seat in side for mate in side])
        return EnterPoints(seat, (yield from number(f"How many points for {names}?", 0, ANY_POINTS[-1])))

    def ending(self) -> Dialog[Tapped | None]:
        way = yield from choice(
            "How is the round to be scored?", (ENTER_CARDS, ENTER_POINTS, "Nobody scores")
        )
        return (yield from (self.cards, self.points)[way]()) if way < 2 else EnterPoints()

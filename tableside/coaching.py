"""The hands that players have tapped in. They stay in memory, and each is shown only on its owner's turn."""

from collections.abc import Sequence

from tableside_engine.coach.at_the_table import position_at
from tableside_engine.coach.positions import advise
from tableside_engine.errors import BadInput
from tableside_engine.referee.referee import Referee
from tableside_ui.state import Level

ADVICE_SECONDS = 12.0


class Coaching:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._hands: dict[int | None, tuple[str, ...]] = {}
        self._round = 0
        self._advice, self._until, self._line = "", 0.0, 0

    @property
    def seat(self) -> int | None:
        return self._referee.game.outlook(self._referee.position.story.state).turn

    @property
    def hand(self) -> tuple[str, ...]:
        if self._round != len(self._referee.position.story.rounds):
            self._round, self._hands = len(self._referee.position.story.rounds), {}
        return self._hands.get(self.seat, ())

    def hold(self, cards: Sequence[str]) -> None:
        if tuple(cards) != self.hand:
            self._hands[self.seat], self._until = tuple(cards), 0.0

    def ask(self, level: Level, now: float) -> None:
        try:
            advice = advise(position_at(self._referee.game, self._referee.position.story.state, self.hand))
        except BadInput as error:
            text = str(error)
        else:
            steps = "  ".join(f"{number}. {step.sentence}" for number, step in enumerate(advice.steps, 1))
            text = advice.nudge if level == "nudge" else advice.why + f"\n{steps}" * (len(advice.steps) > 1)
        self._advice, self._until, self._line = text, now + ADVICE_SECONDS, self._referee.line

    def advice(self, now: float) -> str:
        return self._advice if now < self._until and self._line == self._referee.line else ""

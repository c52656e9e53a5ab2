"""What the referee holds of a round: a state of the rule book, wrapped in its doubts."""

from typing import Any, Generic, Self, TypeVar

from tableside_engine.core.messages import Message, say
from tableside_engine.core.records import Record
from tableside_engine.core.rounds import TURN_PHASES, Phase
from tableside_engine.core.rules import State, Violation
from tableside_engine.core.scores import Outcome
from tableside_engine.formats.lines import SetCard


class Fault(Record):
    """A violation that the table shows."""

    violation: Violation
    player: int
    pile: str
    to_hand: bool = False  # it is put right by taking the card back into the hand
    already_paid: float = 0.0  # by the moves that led up to it, out of the cost of a foul
    misreads: tuple[SetCard, ...] = ()  # the likeliest mends, should the camera be to blame

    @property
    def rule(self) -> str:
        return self.violation.rule or ""

    @property
    def piles(self) -> tuple[str, ...]:
        return self.pile, *self.violation.piles

    @property
    def text(self) -> Message:
        return say("{}; {}.", self.violation.deed, self.violation.remedy)


class Belief(Record, Generic[State]):
    """It holds nothing that the players could not all know."""

    state: State
    swept: bool = False
    lifted: tuple[str, ...] = ()  # the piles that were gathered up in mid-round, and may come back
    unfinished: bool = False  # gathered up when somebody may have won unseen
    entered: Outcome | None = None  # the players' own word on how it ended, which no view changes
    slip: Fault | None = None  # a foul that the last move made
    before: Any = None  # the belief before the last move, for taking that back
    joined: bool = False  # the deal was not seen

    @property
    def in_play(self) -> bool:
        """Dealt, and not yet gathered up."""
        return not self.swept and self.state.phase is not Phase.BEFORE_DEAL

    @property
    def is_in_a_turn(self) -> bool:
        return not self.swept and self.state.phase in TURN_PHASES

    def having(self, **changes: object) -> Self:
        """With those fields of the state changed."""
        return self.but(state=self.state.but(**changes))

    def remembering(self, before: Self) -> Self:
        return self.but(before=before.but(before=None))


Held = TypeVar("Held", bound=Belief[Any])


class Guess(Record, Generic[Held]):
    """Something that may have happened at the table: a move, a foul, a deal or a mere change of place."""

    after: Held
    text: Message | None = None  # nothing is said of one without it
    player: int | None = None
    touches: tuple[str, ...] = ()
    cost: float = 0.0  # how unusual it is, on the scale of costs.py
    assumed: bool = False  # said as a note even when the piles were seen
    opens_round: bool = False
    plays_on: bool = False  # leaves a foul behind, without putting it right
    blind: bool = False  # lays a card that it does not name
    misread: bool = False  # the view shows another card and no later move can mend that, so it is tried last
    note: Message | None = None  # said after the text

    def playing_on(self) -> Self:
        return self.but(cost=self.cost + 1, plays_on=True)

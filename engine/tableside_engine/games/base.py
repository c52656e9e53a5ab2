"""What a game gives the referee: its places, states, moves, rules and scoring."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeAlias, TypeVar

from tableside_engine.cards import Deck
from tableside_engine.house_rules import Option
from tableside_engine.lines import Header, Place, Press, View

State = TypeVar("State", bound=Hashable)
Shown: TypeAlias = tuple[tuple[str, ...], ...]  # groups of codes; for a stack, its top card alone


@dataclass(frozen=True, slots=True)
class Move(Generic[State]):
    after: State
    text: str = ""  # nothing is said of a move without one
    player: int | None = None
    touches: tuple[str, ...] = ()
    cost: float = 0.0  # how unusual the move is, on the scale of referee/costs.py
    assumed: bool = False  # said as a note even when the piles were seen
    opens_round: bool = False
    plays_on: bool = False  # leaves a foul behind, without putting it right


@dataclass(frozen=True)
class Fault:
    rule: str
    player: int
    pile: str
    text: str  # what happened, and how to put it right


@dataclass(frozen=True)
class Outcome:
    points: tuple[int, ...]
    text: str
    result: str
    winner: int | None = None
    question: str | None = None  # asked when the points may be wrong and play cannot settle it


@dataclass(frozen=True)
class Standing:
    totals: tuple[int, ...]
    rounds: int  # those that count: none after the one that won the game
    winner: int | None


@dataclass(frozen=True)
class Outlook:
    """A state as the players are told it."""

    turn: int | None
    prompt: str
    legal: tuple[str, ...] = ()
    counts: tuple[tuple[str, int], ...] = ()
    reminder: str = ""  # public facts that help the player on turn


class Game(ABC, Generic[State]):
    """States are immutable and public: they hold nothing that the players could not all know."""

    name: ClassVar[str]
    title: ClassVar[str]
    deck: ClassVar[Deck]
    player_counts: ClassVar[range]
    options: ClassVar[Mapping[str, Option]]
    places: Mapping[str, Place]

    def __init__(self, header: Header) -> None:
        self.header = header
        self.players = header.players

    @property
    def stacks(self) -> list[str]:
        return [name for name, place in self.places.items() if not place.spread]

    @abstractmethod
    def start(self) -> State: ...

    @abstractmethod
    def moves(self, state: State, view: View) -> Iterator[Move[State]]:
        """What may happen next, fouls included. The view suggests the cards that leave a hand."""

    @abstractmethod
    def pressed(self, state: State, press: Press) -> Move[State] | None:
        """The move that a press such as Knock stands for."""

    @abstractmethod
    def shows(self, state: State, pile: str) -> Shown | None:
        """What the camera should see there, or None when it does not matter."""

    @abstractmethod
    def corrected(self, state: State, pile: str, card: str) -> State | None:
        """The state in which a stack's top card has been `card` all along, if there is one."""

    @abstractmethod
    def fault(self, state: State) -> Fault | None: ...

    @abstractmethod
    def overruled(self, state: State) -> State: ...

    @abstractmethod
    def doubts(self, state: State) -> frozenset[str]:
        """Piles worth a second look before the round is scored."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None: ...

    @abstractmethod
    def standing(self, outcomes: Sequence[Outcome]) -> Standing: ...

    @abstractmethod
    def outlook(self, state: State) -> Outlook: ...

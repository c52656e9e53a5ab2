"""What a game gives the referee: its places, states, moves, rules and scoring."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Generic, TypeAlias, TypeVar

from tableside_engine.cards import Deck
from tableside_engine.errors import BadInput
from tableside_engine.house_rules import Option, Setting
from tableside_engine.lines import Expectation, Header, Place, Press, SetCard, StateCorrection, Tapped, View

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
    blind: bool = False  # lays a card that it does not name
    misread: bool = False  # the view shows another card and no later move can mend that, so it is tried last
    note: str = ""  # said after the text

    def playing_on(self) -> "Move[State]":
        return replace(self, cost=self.cost + 1, plays_on=True)


@dataclass(frozen=True)
class Fault:
    rule: str
    player: int
    pile: str
    text: str  # what happened, and how to put it right
    also: tuple[str, ...] = ()  # other piles whose reading the charge rests on
    already_paid: float = 0.0  # by the moves that led up to it, out of the cost of a foul
    misreads: tuple[SetCard, ...] = ()  # the likeliest mends, should the camera be to blame


@dataclass(frozen=True)
class ShownHand:
    """Cards that decided a round, as they were read and counted."""

    seat: int | None  # None for leftovers that may be anybody's
    pile: str  # where they lie
    melds: Shown
    laid_off: tuple[str, ...]
    loose: tuple[str, ...]
    total: int  # of the loose cards
    elsewhere: tuple[tuple[str, str], ...] = ()  # cards that lie in another place, each with that place

    @property
    def cards(self) -> tuple[str, ...]:
        return (*(card for meld in self.melds for card in meld), *self.laid_off, *self.loose)

    def pile_of(self, card: str) -> str:
        return dict(self.elsewhere).get(card, self.pile)


@dataclass(frozen=True)
class Outcome:
    points: tuple[int, ...]
    text: str
    result: str
    winner: int | None = None
    question: str | None = None  # asked when the points may be wrong and play cannot settle it
    basis: str = ""  # the facts to check, should another story have counted differently
    hands: tuple[ShownHand, ...] = ()
    working: str = ""  # the sum, in one short line


@dataclass(frozen=True)
class Standing:
    totals: tuple[int, ...]
    rounds: int  # those that count: none after the one that won the game
    winner: int | None


@dataclass(frozen=True)
class Dealing:
    """The deal that is due."""

    dealer: int
    decks: int
    jokers: int
    cards: tuple[int, ...]  # by seat; in Skip-Bo, the stocks
    text: str  # all of that in one sentence


@dataclass(frozen=True)
class Outlook:
    """A state as the players are told it."""

    turn: int | None
    prompt: str
    legal: tuple[str, ...] = ()
    counts: tuple[tuple[str, int], ...] = ()
    reminder: str = ""  # public facts that help the player on turn
    captions: tuple[tuple[str, str], ...] = ()  # for piles, such as what one needs or a joker stands for
    buried: tuple[tuple[str, tuple[str, ...]], ...] = ()  # stacks' cards under the top, bottom first
    deal: Dealing | None = None  # between rounds


class Game(ABC, Generic[State]):
    """States are immutable and public: they hold nothing that the players could not all know."""

    name: ClassVar[str]
    title: ClassVar[str]
    deck: ClassVar[Deck]
    player_counts: ClassVar[range]
    options: ClassVar[Mapping[str, Option]]
    suggested_direction: ClassVar[str] = "clockwise"  # ALL-1
    deck_in_words: ClassVar[str] = "ordinary playing cards"
    deal_in_words: ClassVar[str] = "a face-down draw pile, with one card face up beside it"
    places: Mapping[str, Place]

    def __init__(self, header: Header) -> None:
        self.header = header
        self._last_standing: tuple[tuple[Outcome, ...], Standing] | None = None
        self.players = header.players

    @classmethod
    def settled(cls, house_rules: dict[str, Setting], players: int) -> dict[str, Setting]:
        """Fills in and checks the house rules that depend on the number of players."""
        return house_rules

    @property
    def stacks(self) -> list[str]:
        """Those that a deal lays out."""
        return [name for name, place in self.places.items() if place.dealt and not place.spread]

    def title_of(self, pile: str) -> str:
        """A place or a hand as a sentence begins with it."""
        if pile not in self.places:
            return f"{self.players[int(pile[1]) - 1]}'s hand"
        place = self.places[pile]
        if place.spread and place.owner is not None:
            return f"{self.players[place.owner]}'s cards"
        owner = "The" if place.owner is None else f"{self.players[place.owner]}'s"
        numbered = place.owner is None and place.label[-1].isdigit()
        return place.label if numbered else f"{owner} {place.label.lower()}"

    def expects(self, state: State) -> Expectation:
        return Expectation()

    def away(self, state: State) -> frozenset[int]:
        return frozenset()

    def essence(self, state: State) -> Hashable:
        """What the next few views depend on. Of the stories that agree in it, only the likeliest is kept."""
        return state

    def tally(self, state: State) -> Hashable:
        """What the score depends on and the essence leaves out."""
        return None

    def noticed(self, state: State, view: View) -> tuple[State, float]:
        """Takes in what a view says beyond its moves, with the cost of that."""
        return state, 0.0

    def trust_in_sides(self, state: State) -> float:
        """From 0 to 1: how well the side that a hand comes from tells whose move it is."""
        return 1.0

    def at_the_end(self, state: State) -> tuple[State, float]:
        """What the state amounts to when no more lines come, with the cost of stopping there."""
        return state, 0.0

    def may_be_over(self, state: State) -> bool:
        """What lies there looks like the end of a round, though no move that was seen leads there."""
        return False

    def tapped(self, state: State, line: Tapped) -> Move[State]:
        """The move that the line stands for. An illegal one raises BadInput, which names the rule."""
        raise BadInput(f"{self.title} cannot be tapped in.")

    def with_tapped_card(self, state: State, mend: SetCard) -> State | None:
        """With a card put right that was tapped in wrongly, or None if it cannot be that card."""
        if mend.card is None or self.shows(state, mend.pile) is None:
            return None
        return self.corrected(state, mend.pile, mend.card)

    def with_shown_card(self, state: State, mend: SetCard) -> State | None:
        """With a card of the outcome's hands put right, or None when the mend is about no such card."""
        return None

    def standing(self, outcomes: Sequence[Outcome]) -> Standing:
        """Every line asks, so adding up each time would slow a long game down."""
        rounds, known = tuple(outcomes), self._last_standing
        if known is None or known[0] != rounds:
            known = self._last_standing = rounds, self.add_up(rounds)
        return known[1]

    def rescored(self, state: State, outcome: Outcome) -> State:
        """For a game whose next deal depends on who won, after the players have changed that."""
        return state

    @abstractmethod
    def start(self) -> State: ...

    @abstractmethod
    def moves(self, state: State, view: View) -> Iterator[Move[State]]:
        """What may happen next, fouls included. The view suggests the cards that leave a hand."""

    @abstractmethod
    def pressed(self, state: State, press: Press) -> Move[State] | None:
        """The move that a press such as Knock stands for."""

    @abstractmethod
    def mended(self, state: State, correction: StateCorrection) -> State:
        """Raises BadInput when the correction does not fit this game or this moment."""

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
    def add_up(self, outcomes: Sequence[Outcome]) -> Standing: ...

    @abstractmethod
    def outlook(self, state: State) -> Outlook: ...

"""The lines that make up a game: a header, then views, presses, corrections and tapped moves."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeAlias

from tableside_engine.house_rules import Setting

Reading: TypeAlias = tuple[tuple[str, float], ...]  # codes with probabilities, likeliest first
Groups: TypeAlias = tuple[tuple[Reading, ...], ...]  # a stack is one group, an empty place none


def surely(code: str) -> Reading:
    return ((code, 1.0),)


def likeliest(groups: Groups) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(reading[0][0] for reading in group) for group in groups)


@dataclass(frozen=True)
class Place:
    """Where a game keeps cards. The camera and the screen know a game only by its places."""

    name: str
    label: str
    owner: int | None = None  # a seat, or None for the middle of the table
    spread: bool = False
    face_down: bool = False  # how a stack lies after the deal
    dealt: bool = True  # False for a stack that is begun during play, wherever there is room
    begun_by: tuple[str, ...] = ()  # the cards that may begin such a stack, if not all may
    finished_by: tuple[str, ...] = ()  # and those that may be on top when it is put aside
    judged: bool = True  # False for a place that views may name, and that nobody follows
    # For a spread that holds only certain groups: whether these codes could be such a group.
    takes: Callable[[Sequence[str]], bool] | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Header:
    game: str
    players: tuple[str, ...]
    rules: Mapping[str, Setting]


@dataclass(frozen=True)
class View:
    piles: Mapping[str, Groups] = field(default_factory=dict)
    moved: frozenset[str] = frozenset()
    by: int | None = None
    t: float | None = None
    after_gap: bool = False  # the camera saw nothing for a while, so anything may have been played
    vouched: bool = False  # the players say so, and it is no camera's reading

    def top(self, pile: str) -> Reading:
        """The top card of a stack; nothing when it is empty or was not seen."""
        groups = self.piles.get(pile)
        return groups[-1][-1] if groups else ()


@dataclass(frozen=True)
class Expectation:
    """What the referee tells the camera."""

    look_again: frozenset[str] = frozenset()
    closed: frozenset[str] = frozenset()  # places to which no new card belongs just now
    finished: frozenset[str] = frozenset()  # stacks that are about to be put aside
    turn: int | None = None
    awaited: frozenset[str] = frozenset()  # spreads whose cards the score is still waiting for


class Reason(StrEnum):
    NO_CARDS = "no_cards"  # no card can be read: light, focus, distance or deck
    NO_DEAL = "no_deal"
    TOO_MANY_PILES = "too_many_piles"
    COVERED = "covered"
    AT_EDGE = "at_edge"
    UNREADABLE = "unreadable"
    CARDS_MISSING = "cards_missing"  # cards that decide the score have not all been seen


@dataclass(frozen=True)
class Waiting:
    """The camera cannot follow the table."""

    reason: Reason
    pile: str | None = None
    t: float | None = None


class Press(StrEnum):
    OK = "ok"
    NO = "no"
    UNDO = "undo"
    KNOCK = "knock"
    PASS = "pass"
    HINT = "hint"


@dataclass(frozen=True)
class SetScore:
    round: int  # from 1
    points: tuple[int, ...]  # by seat


@dataclass(frozen=True)
class SetCard:
    """A stack's top card, or in a spread the card that was read as `was`. None is no card."""

    pile: str
    card: str | None
    was: str | None = None
    group: int | None = None  # from 0


@dataclass(frozen=True)
class SetTurn:
    seat: int


@dataclass(frozen=True)
class SetCount:
    pile: str  # a stack, or a hand such as p1.hand
    count: int


@dataclass(frozen=True)
class SetAway:
    seat: int
    away: bool = True


@dataclass(frozen=True)
class SetBeginner:
    seat: int
    beginner: bool = True


class EndRound(StrEnum):
    MISDEAL = "misdeal"
    STALEMATE = "stalemate"


class Do(StrEnum):
    DEAL = "deal"
    DRAW = "draw"
    TAKE = "take"
    PASS = "pass"
    DISCARD = "discard"
    PLAY = "play"
    MELD = "meld"
    LAY_OFF = "lay_off"
    SWAP_JOKER = "swap_joker"
    TAKE_BACK = "take_back"


@dataclass(frozen=True)
class Act:
    """A move that was tapped in. It is the move of the player on turn."""

    do: Do
    cards: tuple[str, ...] = ()
    source: str | None = None  # a stack, or None for the hand
    target: str | None = None
    meld: int | None = None  # from 0
    low: bool = False  # the end of a run, for a joker that fits both
    turned: str | None = None  # the card that comes to light on the source
    player: int | None = None  # needed only while nobody is on turn


class Ending(StrEnum):
    OUT = "out"
    RUMMY = "rummy"
    KNOCK = "knock"


@dataclass(frozen=True)
class ShowHands:
    """Ends the round under way, or is a whole round, by the cards that decide it."""

    player: int  # who knocked or went out
    how: Ending = Ending.OUT
    hands: tuple[tuple[tuple[str, ...], ...], ...] = ()  # by seat, each in groups as laid
    laid_off: tuple[str, ...] = ()
    upcard: str | None = None  # the first open card, where the score depends on it
    stocks: tuple[int, ...] = ()  # by seat


@dataclass(frozen=True)
class EnterPoints:
    """The same by its points alone. With no player it is a stalemate."""

    player: int | None = None
    points: int = 0


Tapped: TypeAlias = Act | ShowHands | EnterPoints
StateCorrection: TypeAlias = SetTurn | SetCount | SetAway | EndRound
Correction: TypeAlias = SetScore | SetCard | SetBeginner | StateCorrection
Line: TypeAlias = View | Press | Correction | Tapped | Waiting


def hand_of(seat: int) -> str:
    return f"p{seat + 1}.hand"

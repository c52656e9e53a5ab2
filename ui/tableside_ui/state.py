"""What the screen shows, and what it can ask for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

import numpy.typing as npt

from tableside_engine.lines import Correction, Press, SetCard

Page: TypeAlias = Literal["table", "sheet", "points", "pile", "players", "hand"]
Level: TypeAlias = Literal["nudge", "line"]


@dataclass(frozen=True)
class CardState:
    code: str
    sure: bool = True


@dataclass(frozen=True)
class PileState:
    label: str
    owner: int | None
    groups: tuple[tuple[CardState, ...], ...]
    count: int | None = None
    name: str = ""
    title: str = ""
    spread: bool = False
    caption: str = ""
    buried: tuple[str, ...] = ()  # bottom card first


@dataclass(frozen=True)
class SeatState:
    hand: int | None = None  # how many cards
    away: bool = False
    beginner: bool = False


@dataclass(frozen=True)
class Focus:
    """What a page is about, from 0: a round, or a pile and perhaps a card of it."""

    number: int = 0
    group: int | None = None
    card: int | None = None


@dataclass(frozen=True)
class Alert:
    kind: Literal["foul", "reminder", "question"]
    title: str
    text: str
    mends: tuple[tuple[str, SetCard], ...] = ()  # each with the text of its key


@dataclass(frozen=True)
class RoundState:
    points: tuple[int, ...]
    text: str


@dataclass(frozen=True)
class TableState:
    title: str
    players: tuple[str, ...]
    totals: tuple[int, ...]
    turn: int | None = None
    prompt: str = ""
    legal: tuple[str, ...] = ()
    piles: tuple[PileState, ...] = ()
    last_event: str = ""
    alert: Alert | None = None
    hint: str = ""
    notice: str = ""  # about the device, such as a lost camera
    rounds: tuple[RoundState, ...] = ()
    winner: int | None = None
    seats: tuple[SeatState, ...] = ()
    codes: tuple[str, ...] = ()  # the game's cards
    coached: bool = False  # whether this table gives advice
    hand: tuple[str, ...] = ()  # of the player on turn, and only on the hand page
    advice: str = ""
    page: Page = "table"
    focus: Focus = Focus()


@dataclass(frozen=True)
class GameChoice:
    name: str
    title: str
    players: range
    clockwise: bool
    options: tuple[tuple[str, tuple[tuple[str, str], ...]], ...]  # rules, with their values and key texts


@dataclass(frozen=True)
class SetUp:
    game: str
    names: tuple[str, ...]
    clockwise: bool = True
    club: bool = False
    rules: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class StartState:
    games: tuple[GameChoice, ...]
    last: SetUp
    resumable: str = ""
    problem: str = ""


class Label(NamedTuple):
    """Something at a spot of the camera's picture, in shares of it from the top left."""

    name: str
    x: float
    y: float
    sure: bool = True


@dataclass(frozen=True, eq=False)
class Preview:
    picture: npt.NDArray[Any]  # small and read-only, in B, G, R order
    outlines: Sequence[npt.NDArray[Any]]  # corners, as shares of the picture
    cards: tuple[Label, ...] = ()  # what is read, by code
    piles: tuple[Label, ...] = ()  # the stacks, by their places' names
    seats: tuple[Label, ...] = ()  # p1, p2 and so on
    advice: tuple[str, ...] = ()  # what is wrong with the picture, worst first


class Commands(Protocol):
    """Called on the screen's thread. The screen asks for `state` and `preview` many times a second."""

    @property
    def state(self) -> StartState | TableState: ...

    @property
    def preview(self) -> Preview | None: ...

    def start_demo(self, game: str) -> None: ...

    def start_game(self, set_up: SetUp) -> None: ...

    def resume(self) -> None: ...

    def leave(self) -> None: ...

    def press(self, press: Press) -> None: ...

    def turn_to(self, page: Page, focus: Focus | None = None) -> None: ...

    def hold(self, cards: Sequence[str]) -> None: ...

    def ask_coach(self, level: Level) -> None: ...

    def correct(self, correction: Correction) -> None: ...

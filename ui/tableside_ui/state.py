"""What the screen shows, and what it can ask for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

import numpy.typing as npt

from tableside_engine.lines import Press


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


@dataclass(frozen=True)
class Alert:
    kind: Literal["foul", "reminder", "question"]
    title: str
    text: str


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
    page: Literal["table", "sheet", "points"] = "table"
    editing: int = 0  # the round, from 0, whose points are being entered


@dataclass(frozen=True)
class StartState:
    names: tuple[str, ...]
    resumable: str = ""
    problem: str = ""


@dataclass(frozen=True, eq=False)
class Preview:
    picture: npt.NDArray[Any]  # small and read-only, in B, G, R order
    outlines: Sequence[npt.NDArray[Any]]  # corners, as shares of the picture


class Commands(Protocol):
    """Called on the screen's thread. The screen asks for `state` and `preview` many times a second."""

    @property
    def state(self) -> StartState | TableState: ...

    @property
    def preview(self) -> Preview | None: ...

    def start_demo(self) -> None: ...

    def start_game(self, names: Sequence[str]) -> None: ...

    def resume(self) -> None: ...

    def leave(self) -> None: ...

    def press(self, press: Press) -> None: ...

    def turn_to(self, page: Literal["table", "sheet", "points"], editing: int = 0) -> None: ...

    def enter_points(self, round_number: int, points: Sequence[int]) -> None: ...

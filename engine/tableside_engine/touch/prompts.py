"""What the screen is told to ask, and the small dialogs from which the games' own are made."""

from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from tableside_engine.cards import spoken
from tableside_engine.errors import BadInput

MOST_KEYS = 6
MORE, OK, DELETE = "More", "OK", "Delete"


@dataclass(frozen=True)
class Prompt:
    text: str
    keys: tuple[str, ...] = ()  # the most usual first: up to six, or three beside a keypad
    cards: frozenset[str] = frozenset()  # when there are any, a card keypad with these enabled
    chosen: tuple[tuple[str, ...], ...] = ()  # shown above it; the last group is the one being entered
    piles: frozenset[str] = frozenset()  # places and hands for which a tap is a legal step
    picked: str | None = None
    digits: bool = False
    typed: str = ""


class Tap(NamedTuple):
    kind: Literal["key", "card", "unchoose", "digit", "pile"]
    value: str
    at: int | None = None  # a key's place, or the group in a spread

    def is_key(self, label: str) -> bool:
        return self.kind == "key" and self.value == label


Answer = TypeVar("Answer")
Dialog: TypeAlias = Generator[Prompt, Tap, Answer]  # may raise BadInput to refuse a tap


def choice(text: str, labels: Sequence[str], room: int = MOST_KEYS) -> Dialog[int]:
    """The label's index, since a player may have any name."""
    step, start = len(labels) if len(labels) <= room else room - 1, 0
    while True:
        page = tuple(labels[start : start + step])
        tap = yield Prompt(text, page if step == len(labels) else (*page, MORE))
        if tap.at is not None and tap.at < len(page):
            return start + tap.at
        start = start + step if start + step < len(labels) else 0


def number(text: str, least: int, most: int) -> Dialog[int]:
    typed = ""
    while True:
        tap = yield Prompt(text, (OK, DELETE), digits=True, typed=typed)
        if tap.is_key(DELETE):
            typed = typed[:-1]
            continue
        if tap.kind == "digit":
            typed = (typed + tap.value).lstrip("0") or "0"
        in_range = typed and len(typed) <= len(str(most)) and int(typed) <= most
        if not in_range or (tap.is_key(OK) and int(typed) < least):
            raise BadInput(f"Enter a number from {least} to {most}.")
        if tap.is_key(OK):
            return int(typed)


def one_card(text: str, enabled: Iterable[str]) -> Dialog[str]:
    """Any card comes back, so that the rules can say why it was not enabled."""
    return (yield Prompt(text, cards=frozenset(enabled))).value


class Hands:
    """Cards that are entered for one seat after another. A card that is taken off reopens its seat."""

    def __init__(self, seats: Sequence[int]) -> None:
        self.held: dict[int, list[str]] = {seat: [] for seat in seats}
        self.done: set[int] = set()

    @property
    def due(self) -> list[int]:
        return [seat for seat in self.held if seat not in self.done]

    def count(self, card: str) -> int:
        return sum(cards.count(card) for cards in self.held.values())

    def ask(self, text: str, enabled: Iterable[str], keys: tuple[str, ...] = ()) -> Dialog[Tap]:
        seat, order = self.due[0], list(self.held)
        shown = order[: order.index(seat) + 1][-2:]
        prompt = Prompt(text, keys, frozenset(enabled), tuple(tuple(self.held[other]) for other in shown))
        tap = yield prompt
        if tap.kind == "unchoose":
            holder = next(other for other in reversed(shown) if tap.value in self.held[other])
            self.held[holder].remove(tap.value)
            self.done.discard(holder)
        elif tap.kind == "card":
            if tap.value not in prompt.cards:
                raise BadInput(f"That would be {spoken(tap.value)} more often than the game has it (ALL-2).")
            self.held[seat].append(tap.value)
        return tap

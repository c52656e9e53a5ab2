"""Reads the fields of a typed position."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from tableside_engine.cards import FACE_DOWN, Deck
from tableside_engine.errors import BadInput, quoted, unknown
from tableside_engine.fields import MOST_CARDS, field_name, whole_number


class Fields:
    def __init__(self, data: object, deck: Deck, what: str = "A position") -> None:
        if not isinstance(data, Mapping):
            raise BadInput(f"{what} must be a JSON object, in curly brackets.")
        self._data = {field_name(key): value for key, value in data.items() if value is not None}
        self._deck, self._what = deck, what

    def has(self, name: str) -> bool:
        """Unknown fields are passed over, but one that is nearly this name would be a silent loss."""
        if name not in self._data and (near := get_close_matches(name, list(self._data), 1, 0.85)):
            raise unknown("field", near[0], [name])
        return name in self._data

    def get(self, name: str, default: Any = None) -> Any:
        if not self.has(name) and default is None:
            raise BadInput(f'{self._what} needs "{name}".')
        return self._data.get(name, default)

    def listed(self, name: str, default: Any = None) -> list[Any]:
        typed = self.get(name, default)
        typed = typed.replace(",", " ").split() if isinstance(typed, str) else typed
        if not isinstance(typed, list) or len(typed) > MOST_CARDS:
            raise BadInput(f'"{name}" must be a list of at most {MOST_CARDS}, not {quoted(typed)}.')
        return typed

    def card(self, name: str) -> str | None:
        return self._cards([self._data[name]], name)[0] if self.get(name, "") != "" else None

    def cards(self, name: str, default: Any = None) -> tuple[str, ...]:
        return self._cards(self.get(name, default), name)

    def groups(self, name: str) -> tuple[tuple[str, ...], ...]:
        typed = self.get(name, [])
        if isinstance(typed, str):
            return tuple(self._cards(group, name) for group in typed.split("|") if typed.strip())
        return tuple(self._cards(group, name) for group in self.listed(name, []))

    def _cards(self, typed: object, name: str) -> tuple[str, ...]:
        if isinstance(typed, list) and len(typed) > MOST_CARDS:
            raise BadInput(f'"{name}" holds more than {MOST_CARDS} cards.')
        cards = map(self._deck.parse, typed) if isinstance(typed, list) else self._deck.parse_all(str(typed))
        if FACE_DOWN in (parsed := tuple(cards)):
            raise BadInput(f'"{name}" holds a face-down card, and the coach needs to know each one.')
        return parsed

    def count(self, name: str, most: int, default: int | None = None) -> int:
        return whole_number(self.get(name, default), f'"{name}"', most)

    def word(self, name: str, words: tuple[str, ...], default: str) -> str:
        typed = str(self.get(name, default)).strip().lower()
        if typed not in words:
            raise unknown(name, typed, words)
        return typed

    def rules(self) -> Mapping[str, object]:
        if not isinstance(rules := self.get("rules", {}), Mapping):
            raise BadInput('"rules" must map rule names to values.')
        return rules


def check_copies(cards: Iterable[str], copies: Callable[[str], int]) -> None:
    """ALL-2."""
    for card, times in Counter(cards).items():
        if times > copies(card):
            there = "once" if times == 1 else f"{times} times"
            raise BadInput(f"{card} is there {there}, and the deck holds {copies(card) or 'none'}.")


def check_taken(taken: str | None, hand: tuple[str, ...], phase: str) -> None:
    if taken and phase != "discard":
        raise BadInput('"taken" belongs to the phase "discard".')
    if taken and taken not in hand:
        raise BadInput(f'{taken} was "taken", so it must be in the hand.')

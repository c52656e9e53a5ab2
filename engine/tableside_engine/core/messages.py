"""What is said to people. It is put into words only where it is printed, painted or spoken.

A message's id is its English pattern, as with gettext. Each pair of brackets takes one argument:

    {:card}       7♥, a joker            {:and}       Ann, Ben and Cy
    {:cards}      7♥ 8♥ joker            {:/, }       Ann, Ben, Cy
    {:cards/ + }  7♥ + 8♥                {:#card}     1 card, 2 cards
    {:cap}        with a capital letter  {:is|are}    the first word for 1, and else the second
"""

from collections.abc import Sequence
from string import Formatter
from typing import Any, TypeAlias

from tableside_engine.core.cards import SKIPBO_NUMBERS, spoken
from tableside_engine.core.records import Record

MINUS, TIMES = "\N{MINUS SIGN}", "\N{MULTIPLICATION SIGN}"


class Message(Record):
    id: str
    arguments: tuple[object, ...] = ()

    def __str__(self) -> str:
        return _English().format(self.id, *self.arguments) if self.arguments else self.id


Text: TypeAlias = Message | str  # a plain string is a name or a number, the same in every language


def say(pattern: str, *arguments: object) -> Message:
    return Message(pattern, arguments)


def sentences(*parts: Text | None) -> Message:
    return say("{:/ }", tuple(filter(None, parts)))


def listed(names: Sequence[object]) -> str:
    return " and ".join(filter(None, [", ".join(map(str, names[:-1])), *map(str, names[-1:])]))


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


class _English(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        style, slash, joint = format_spec.partition("/")
        if style == "cards":
            names = (card if card in SKIPBO_NUMBERS else spoken(card).removeprefix("a ") for card in value)
            return (joint or " ").join(names)
        if slash:
            return joint.join(map(str, value))
        if "|" in style:
            return style.split("|")[0 if value == 1 else 1]
        if style.startswith("#"):
            return counted(value, style[1:])
        if style == "cap":
            return str(value)[:1].upper() + str(value)[1:]
        return spoken(value) if style == "card" else listed(value) if style == "and" else str(value)

"""House rules: what each may be, and how typed values are read."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from tableside_engine.errors import BadInput, quoted, unknown

Setting: TypeAlias = int | str

BY_PLAYERS = "auto"  # a default that depends on how many play

_SAME_AS = {"true": "yes", "on": "yes", "false": "no", "off": "no"}


@dataclass(frozen=True)
class Option:
    default: Setting
    words: tuple[str, ...] = ()
    numbers: range = range(0)
    for_each_player: bool = False  # may list a number for each, which is kept as "10,10,5"

    def parse(self, name: str, typed: object) -> Setting:
        parts = typed if isinstance(typed, list) else str(typed).replace(",", " ").split()
        if self.for_each_player and (len(parts) > 1 or (parts and parts is typed)):
            return ",".join(str(Option(0, (), self.numbers).parse(name, part)) for part in parts)
        text = _plain(typed)
        if re.fullmatch(r"[0-9]{1,9}(\.0*)?", text) and int(float(text)) in self.numbers:
            return int(float(text))
        for word in self.words:
            if _SAME_AS.get(word, word) == _SAME_AS.get(text, text):
                return word
        numbers = [f"a number from {self.numbers[0]} to {self.numbers[-1]}"] if self.numbers else []
        raise BadInput(f"The rule {name} takes {' or '.join([*numbers, *self.words])}, not {quoted(typed)}.")


ANY_POINTS = range(100_001)
EVERY_GAME = {"assist": Option("yes", ("yes", "no")), "fouls": Option("call", ("call", "gentle", "strict"))}


def _plain(typed: object) -> str:
    return re.sub(r"(?<=[a-z])[ -](?=[a-z])", "_", str(typed).strip().lower())


def settle_rules(options: Mapping[str, Option], typed: Mapping[str, object]) -> dict[str, Setting]:
    """Every rule's value: the typed one, or else its default."""
    rules = {name: option.default for name, option in options.items()}
    for typed_name, typed_value in typed.items():
        name = _plain(typed_name)
        if name not in options:
            raise unknown("house rule", typed_name, options)
        rules[name] = options[name].parse(name, typed_value)
    return rules

"""The error that every part raises for something that the user can put right."""

from collections.abc import Iterable
from difflib import get_close_matches

_LONGEST_QUOTE = 40


class BadInput(ValueError):
    """Its message is one sentence that names the cause."""


def quoted(value: object) -> str:
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


def shown(name: object) -> str:
    """A file's name or the like, fit for a sentence of one line."""
    return "".join(sign if sign.isprintable() else ascii(sign)[1:-1] for sign in str(name))


def unknown(kind: str, name: object, known: Iterable[str]) -> BadInput:
    choices = list(known)
    close = get_close_matches(str(name)[:_LONGEST_QUOTE].lower(), choices, 1)
    advice = f"did you mean {close[0]}?" if close else f"choose from {', '.join(choices)}."
    return BadInput(f"There is no {kind} {quoted(name)}; {advice}")

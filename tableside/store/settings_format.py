"""The text of the settings file (docs/settings.md)."""

import re
from collections.abc import Callable, Mapping, MutableMapping
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

import tomlkit
from tomlkit.exceptions import ParseError, TOMLKitError

from tableside_engine.errors import BadInput, quoted, shown, unknown
from tableside_hardware.pins import DEFAULT_PINS, GPIO_NUMBERS, Pins

VERSION = 1
LONGEST_FILE = 10_000
FIRST_TEXT = """\
# Tableside's settings. They take effect when it next starts.
version = 1

source = "auto"  # the camera: "auto", "picamera" or a webcam's number
full_resolution = false  # true for a table of four or more players
mains = 50  # Hz, 50 or 60, against the flicker of lamps
rotation = 0  # of the screen: 0, 90, 180 or 270
mute = false  # true silences the buzzer
speech = false  # true says turns and scores through a speaker

[pins]  # BCM numbers, or "off"
ok = 17
no = 27
undo = 22
hint = 23
light = 24
buzzer = 25
"""

_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")
# TOML wants quotes round a word, and people leave them out.
_BARE_WORD = re.compile(r"^([\w. \t-]+=[ \t]*)(?!(?:true|false)\b)([A-Za-z/][\w/.-]*)(?=[ \t]*(#|$))", re.M)
_SPACE_BY_EQUALS = re.compile("\xa0(?==)|(?<==)\xa0")  # unbreakable, when copied from a web page


@dataclass(frozen=True)
class Settings:
    source: str | None = None  # None is whichever camera is there
    pins: Pins = DEFAULT_PINS
    mute: bool = False
    speech: bool = False
    rotation: int = 0
    mains: int = 50
    full_resolution: bool = False


def _source(name: str, typed: object) -> str | None:
    if type(typed) not in (str, int) or not str(typed).isprintable():
        raise BadInput(f'{name} is "auto", "picamera", a webcam\'s number or a path, not {quoted(typed)}.')
    return None if _word(typed) in ("", "auto") else str(typed).strip()


def _switch(name: str, typed: object) -> bool:
    if _word(typed) not in _YES + _NO:
        raise BadInput(f"{name} is true or false, not {quoted(typed)}.")
    return _word(typed) in _YES


def _one_of(numbers: tuple[int, ...], name: str, typed: object) -> int:
    number = re.fullmatch(r"([0-9]{1,3})(\.0+)? ?(hz|°)?", _word(typed))
    if not number or int(number[1]) not in numbers:
        raise BadInput(f"{name} is {' or '.join(map(str, numbers))}, not {quoted(typed)}.")
    return int(number[1])


def _pin(name: str, typed: object) -> int | None:
    if _word(typed) in ("off", "false", "no", "none"):
        return None
    number = re.fullmatch(r"(?:gpio|bcm)? ?([0-9]{1,2})(\.0+)?", _word(typed))
    if not number or int(number[1]) not in GPIO_NUMBERS:
        span = f"{GPIO_NUMBERS[0]} to {GPIO_NUMBERS[-1]}"
        raise BadInput(f'pins.{name} is a BCM number from {span} or "off", not {quoted(typed)}.')
    return int(number[1])


def _pins(name: str, typed: object) -> Pins:
    parts = asdict(DEFAULT_PINS)
    if _word(typed) in _NO:
        return Pins(**dict.fromkeys(parts))
    if not isinstance(typed, Mapping):
        raise BadInput(f'{name} is a section that begins with [pins], or "off", not {quoted(typed)}.')
    if astray := next((key for key in typed if _key(key) in _READERS), None):
        raise BadInput(f"{_key(astray)} is no pin, so move it above the line [pins].")
    pins = replace(DEFAULT_PINS, **_read(typed, dict.fromkeys(parts, _pin), "pin"))
    users: dict[int, str] = {}
    for part, pin in asdict(pins).items():
        if pin is not None and users.setdefault(pin, part) != part:
            raise BadInput(
                f'pins.{users[pin]} and pins.{part} are both {pin}; give one another pin or "off".'
            )
    return pins


_READERS: dict[str, Callable[[str, object], object]] = {
    "source": _source,
    "pins": _pins,
    "mute": _switch,
    "speech": _switch,
    "rotation": partial(_one_of, (0, 90, 180, 270)),
    "mains": partial(_one_of, (50, 60)),
    "full_resolution": _switch,
}


def _word(typed: object) -> str:
    return str(typed).strip().lower()


def _key(typed: str) -> str:
    return re.sub("[ -]", "_", _word(typed))


def _read(
    typed: Mapping[str, object], readers: Mapping[str, Callable[[str, object], object]], kind: str
) -> dict[str, Any]:
    values = {}
    for key, value in typed.items():
        if (name := _key(key)) not in readers:
            raise unknown(kind, key, readers)
        if name in values:
            raise BadInput(f"The {kind} {name} is there twice.")
        values[name] = readers[name](name, value)
    return values


def _document(text: str) -> tomlkit.TOMLDocument:
    return tomlkit.parse(_BARE_WORD.sub(r'\1"\2"', _SPACE_BY_EQUALS.sub(" ", text)))


def parse_settings(text: str) -> Settings:
    if len(text) > LONGEST_FILE:
        raise BadInput(f"The file is longer than {LONGEST_FILE:,} characters.")
    try:
        return _settings(_document(text).unwrap())
    except ParseError as error:
        cause = shown(str(error).rpartition(" at line ")[0].rstrip(".")[:80])
        raise BadInput(f'Line {error.line} is not like name = "value" ({cause}).') from None
    except TOMLKitError as error:
        raise BadInput(f"{shown(str(error).rstrip('.')[:80])}.") from None
    except BadInput:
        raise
    except (RecursionError, ValueError):
        raise BadInput("A value is nested too deeply, or is too long a number.") from None


def _settings(data: dict[str, Any]) -> Settings:
    for version in [data.pop(key) for key in list(data) if _key(key) == "version"]:
        if _word(version) != str(VERSION):
            raise BadInput(f"The version is {quoted(version)}, and this Tableside reads version {VERSION}.")
    return Settings(**_read(data, _READERS, "setting"))


def changed_text(text: str, changes: Mapping[str, object]) -> str:
    """Takes text that parses. Keeps the comments, the order and the spelling of everything else."""
    document = _document(text)
    _put(document, {"version": VERSION, **changes})
    return document.as_string()


def _put(table: MutableMapping[str, Any], changes: Mapping[str, object]) -> None:
    for name, value in changes.items():
        key = next((key for key in table if _key(key) == name), name)
        if isinstance(value, Pins):
            if not isinstance(table.get(key), Mapping):
                table[key] = {}
            _put(table[key], {part: "off" if pin is None else pin for part, pin in asdict(value).items()})
        else:
            table[key] = "auto" if value is None else value

"""The text of the settings file (docs/settings.md)."""

import re
from collections.abc import Iterable, Mapping, MutableMapping
from dataclasses import asdict, dataclass
from typing import Annotated, Any, Literal

import msgspec
import tomlkit
from tomlkit.exceptions import ParseError, TOMLKitError

from tableside_engine.core.errors import BadInput, quoted, shown, unknown
from tableside_engine.core.letterings import AUTO, LETTERINGS
from tableside_hardware.pins import DEFAULT_PINS, GPIO_NUMBERS, Pins

VERSION = 1
LONGEST_FILE = 10_000
FIRST_TEXT = """\
# Tableside's settings. They take effect when it next starts.
version = 1

source = "auto"  # the camera: "auto", "picamera" or a webcam's number
full_resolution = false  # true for a table of four or more players
mains = 50  # Hz, 50 or 60, against the flicker of lamps
lettering = "auto"  # of the court cards: english, german, french, dutch, russian or swedish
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
    lettering: str = AUTO


_PIN = Annotated[int, msgspec.Meta(ge=GPIO_NUMBERS[0], le=GPIO_NUMBERS[-1])] | Literal["false", "none"]
_SWITCH = (bool, "true or false")
_KINDS: dict[str, tuple[Any, str]] = {  # each with its description for people
    "source": (
        Annotated[str, msgspec.Meta(pattern=r"^[^\x00-\x1f\x7f-\x9f]*\Z")] | int,
        '"auto", "picamera", a webcam\'s number or a path',
    ),
    "pins": (dict | Literal["false", 0], 'a section that begins with [pins], or "off"'),
    "mute": _SWITCH,
    "speech": _SWITCH,
    "rotation": (Literal[0, 90, 180, 270], "0 or 90 or 180 or 270"),
    "mains": (Literal[50, 60], "50 or 60"),
    "full_resolution": _SWITCH,
    "lettering": (Literal[AUTO, *LETTERINGS], " or ".join((AUTO, *LETTERINGS))),
}
_WORDS = {"yes": "true", "on": "true", "no": "false", "off": "false"}
_UNITS = {"pins": "^(gpio|bcm) ?", "mains": " ?hz$", "rotation": " ?°$"}


def _key(typed: str) -> str:
    return re.sub("[ -]", "_", typed.strip().lower())


def _named(typed: Mapping[str, object], known: Iterable[str], kind: str) -> dict[str, object]:
    values = {}
    for key, value in typed.items():
        if (name := _key(key)) not in known:
            raise unknown(kind, key, known)
        if name in values:
            raise BadInput(f"The {kind} {name} is there twice.")
        values[name] = value
    return values


def _value(name: str, typed: object, kind: Any, description: str) -> Any:
    """Spellings such as Yes, GPIO5 and "60 Hz" are made plain first."""
    word = re.sub(_UNITS.get(name.partition(".")[0], ""), "", str(typed).strip().lower())
    plain = int(float(word)) if re.fullmatch(r"[0-9]{1,3}(\.0+)?", word) else _WORDS.get(word, word)
    try:
        if name == "source" or isinstance(typed, dict):
            return msgspec.convert(typed, kind)
        return msgspec.convert(plain, kind, strict=False)
    except msgspec.ValidationError:
        raise BadInput(f"{name} is {description}, not {quoted(typed)}.") from None


def _pins(section: Mapping[str, object]) -> Pins:
    if astray := next((key for key in section if _key(key) in _KINDS), None):
        raise BadInput(f"{_key(astray)} is no pin, so move it above the line [pins].")
    pins, users = asdict(DEFAULT_PINS), dict[int, str]()
    description = f'a BCM number from {GPIO_NUMBERS[0]} to {GPIO_NUMBERS[-1]} or "off"'
    for part, typed in (pins | _named(section, pins, "pin")).items():
        pin = _value(f"pins.{part}", typed, _PIN, description)
        pins[part] = None if isinstance(pin, str) else pin
        if pins[part] and users.setdefault(pin, part) != part:
            raise BadInput(
                f'pins.{users[pin]} and pins.{part} are both {pin}; give one another pin or "off".'
            )
    return Pins(**pins)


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
        if str(version).strip() != str(VERSION):
            raise BadInput(f"The version is {quoted(version)}, and this Tableside reads version {VERSION}.")
    typed = _named(data, _KINDS, "setting")
    values = {name: _value(name, value, *_KINDS[name]) for name, value in typed.items()}
    source, pins = str(values.get("source", "")).strip(), values.get("pins", {})
    values["source"] = None if source.lower() in ("", "auto") else source
    values["pins"] = _pins(pins if isinstance(pins, dict) else dict.fromkeys(asdict(DEFAULT_PINS), "off"))
    return Settings(**values)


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

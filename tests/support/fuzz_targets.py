"""What the fuzzer does with a file. BadInput is the only error allowed, and what is taken must store.
Each target returns its refusals."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from tableside.store.settings_format import changed_text, parse_settings
from tableside.store.text_input import numbered_lines, small_text
from tableside_engine.core.errors import BadInput
from tableside_engine.formats.fields import json_fields
from tableside_engine.formats.positions import advice_json, read_position
from tableside_engine.formats.views import format_header, format_line, make_header, parse_header, parse_line
from tableside_engine.referee.referee import Referee
from tableside_hardware.pins import Pins
from tableside_vision.naming.layout import parse_layout

GAMES = [Referee(make_header(name, "Ann,Ben", {})).rules for name in ("gin", "skipbo")]


@contextmanager
def refusals_allowed(refusals: list[str]) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        assert len(str(error).splitlines()) == 1 and len(str(error).encode()) < 1000, repr(error)
        refusals.append(str(error))


@contextmanager
def no_refusal() -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise AssertionError(f"Tableside refuses what it wrote: {error}") from error


def views(name: str) -> list[str]:
    """Goes on after a refused line, as the screen does after a refused correction."""
    refusals: list[str] = []
    with refusals_allowed(refusals):
        lines = numbered_lines(name)
        header = parse_header(next(lines, (0, ""))[1])
        with no_refusal():
            assert parse_header(format_header(header)) == header
        referee, events = Referee(header), []
        for number, text in lines:
            with refusals_allowed(refusals):
                line = parse_line(text, referee.rules)
                with no_refusal():
                    parse_line(format_line(line, referee.rules), referee.rules)
                events += referee.feed(line, number)
        for event in (*events, *referee.finish()):
            json.dumps(event.as_json(), allow_nan=False)
    return refusals


def positions(name: str) -> list[str]:
    refusals: list[str] = []
    with refusals_allowed(refusals):
        for _, text in numbered_lines(name):
            with refusals_allowed(refusals):
                coach, state = read_position(json_fields(text))
                advice = coach.advise(state)
                assert advice.why and bool(advice.moves) == bool(advice.legal)
                json.dumps(advice_json(advice), allow_nan=False)
    return refusals


def layout(name: str) -> list[str]:
    refusals: list[str] = []
    for game in GAMES:
        with refusals_allowed(refusals):
            parsed = parse_layout(small_text(name), 2, game.places.values())
            with no_refusal():
                assert parse_layout(parsed.as_json(), 2, game.places.values()) == parsed
    return refusals if len(refusals) == len(GAMES) else []  # a layout is for one game


def settings(name: str) -> list[str]:
    refusals: list[str] = []
    with refusals_allowed(refusals):
        text = small_text(name)
        parsed = parse_settings(text)
        changes = {"mute": not parsed.mute, "source": "1", "pins": Pins(ok=5, buzzer=None)}
        with no_refusal():
            assert parse_settings(changed_text(text, changes)) == replace(parsed, **changes)
    return refusals


TARGETS = {target.__name__: target for target in (views, positions, layout, settings)}

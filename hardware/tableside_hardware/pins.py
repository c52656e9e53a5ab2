"""Which GPIO pin each part is wired to."""

from dataclasses import dataclass

GPIO_NUMBERS = range(2, 28)  # on the header; 0 and 1 belong to the memory of add-on boards


@dataclass(frozen=True)
class Pins:
    """BCM numbers. None is a part that is not there."""

    ok: int | None = 17
    no: int | None = 27
    undo: int | None = 22
    hint: int | None = 23
    light: int | None = 24
    buzzer: int | None = 25


DEFAULT_PINS = Pins()

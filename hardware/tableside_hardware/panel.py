"""The buttons, the light and the buzzer, through gpiozero."""

import warnings
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Literal, TypeAlias

from gpiozero import LED, BadPinFactory, Button, Buzzer

from tableside_engine.lines import Press

Light: TypeAlias = Literal["off", "ready", "question", "foul"]
Sound: TypeAlias = Literal["round", "question", "foul"]

BUTTON_PINS = {Press.OK: 17, Press.NO: 27, Press.UNDO: 22, Press.HINT: 23}  # BCM numbers
LIGHT_PIN, BUZZER_PIN = 24, 25
BOUNCE_SECONDS = 0.02  # a longer time would swallow quick taps
_BLINK_SECONDS = {"question": 0.6, "foul": 0.15}
_BEEPS = {"round": (0.05, 1), "question": (0.06, 2), "foul": (0.35, 1)}


class Panel:
    """Does nothing on a machine without GPIO. `on_press` runs on gpiozero's thread: it must only queue."""

    def __init__(self, on_press: Callable[[Press], None]) -> None:
        self._devices = ExitStack()
        self._showing: Light = "off"
        self._led = self._buzzer = None
        self.problem: str | None = None
        try:
            with warnings.catch_warnings(action="ignore"):  # one for each pin library that is absent
                for press, pin in BUTTON_PINS.items():
                    button = self._devices.enter_context(Button(pin, bounce_time=BOUNCE_SECONDS))
                    button.when_pressed = partial(on_press, press)
                self._led = self._devices.enter_context(LED(LIGHT_PIN))
                self._buzzer = self._devices.enter_context(Buzzer(BUZZER_PIN))
        except BadPinFactory:
            self.close()
        except Exception as error:  # lgpio raises a class of its own for a busy pin
            self.close()
            self.problem = f"The buttons are off, because their pins cannot be opened ({error})."

    def show(self, light: Light) -> None:
        if self._led is None or light == self._showing:
            return
        self._showing = light
        if light in _BLINK_SECONDS:
            self._led.blink(_BLINK_SECONDS[light], _BLINK_SECONDS[light])
        elif light == "ready":
            self._led.on()
        else:
            self._led.off()

    def sound(self, sound: Sound) -> None:
        if self._buzzer is not None:
            seconds, times = _BEEPS[sound]
            self._buzzer.beep(seconds, seconds, times)

    def close(self) -> None:
        self._led = self._buzzer = None
        self._devices.close()

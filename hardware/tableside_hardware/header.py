"""Finds the GPIO chip of the Pi's header. gpiozero tries only 0 and 4, and kernels number it as they like."""

import os
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from gpiozero import Device

DEVICES = Path("/dev")
LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")  # Pi 5, Pi 4, and those before


def use_header_chip() -> None:
    """Call it before making a device. With no such chip, or another factory chosen, gpiozero decides."""
    if Device.pin_factory or os.environ.get("GPIOZERO_PIN_FACTORY", "lgpio").lower() != "lgpio":
        return
    if (chip := _header_chip()) is not None:
        from gpiozero.pins.lgpio import LGPIOFactory

        Device.pin_factory = LGPIOFactory(chip)


def _header_chip() -> int | None:
    numbers = sorted(int(path.name.removeprefix("gpiochip")) for path in DEVICES.glob("gpiochip*[0-9]"))
    try:
        lgpio = import_module("lgpio")
    except ImportError:
        return None
    for number in numbers:
        with suppress(lgpio.error):  # a chip that this user may not open
            handle = lgpio.gpiochip_open(number)
            try:
                *_, label = lgpio.gpio_get_chip_info(handle)
            finally:
                lgpio.gpiochip_close(handle)
            if label in LABELS:
                return number
    return None

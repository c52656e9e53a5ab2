"""gpiozero's own lgpio factory on a Pi, with a stand-in for lgpio."""

import sys
from unittest.mock import MagicMock

import pytest
from gpiozero import Device

from tableside_hardware import header
from tableside_hardware.panel import Panel
from tableside_hardware.pins import Pins

PI_4, PI_5 = 0xC03114, 0xD04170
SOC = "gpio-brcmstb@107d508500"


class LgpioError(Exception):
    pass


@pytest.fixture
def pi(monkeypatch, tmp_path):
    """Takes the labels of the chips by number; None is one that may not be opened."""
    lgpio = MagicMock(error=LgpioError, open=[])
    lgpio.gpio_get_mode.return_value = lgpio.gpio_read.return_value = 0
    lgpio.gpiochip_close.side_effect = lgpio.open.remove

    def boot(revision, labels):
        def gpiochip_open(number):
            if labels.get(number) is None:
                raise LgpioError("can not open gpiochip")
            lgpio.open.append(number << 16)
            return number << 16

        lgpio.gpiochip_open.side_effect = gpiochip_open
        lgpio.gpio_get_chip_info.side_effect = lambda handle: [0, 54, "gpiochip", labels[handle >> 16]]
        for number in labels:
            (tmp_path / f"gpiochip{number}").touch()
        monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: revision)
        return lgpio

    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    monkeypatch.setattr(header, "DEVICES", tmp_path)
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "lgpio")
    yield boot
    if Device.pin_factory:
        Device.pin_factory.close()
    sys.modules.pop("gpiozero.pins.lgpio", None)  # it holds this stand-in


@pytest.mark.parametrize(
    ("revision", "labels", "chip"),
    [
        (PI_4, {0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
        (PI_5, {0: SOC, 4: "pinctrl-rp1"}, 4),
        (PI_5, {11: None, 12: SOC, 15: "pinctrl-rp1"}, 15),
        (PI_5, {0: "ftdi-cbus", 4: SOC, 11: "pinctrl-rp1"}, 11),
    ],
)
def test_the_buttons_are_on_the_chip_with_the_headers_label(pi, revision, labels, chip):
    lgpio = pi(revision, labels)
    panel = Panel(print, Pins(light=None, buzzer=None))
    claimed = {call.args[:2] for call in lgpio.gpio_claim_input.call_args_list}
    panel.close()
    assert panel.problem is None
    assert claimed == {(chip << 16, pin) for pin in (17, 27, 22, 23)}
    assert lgpio.open == [chip << 16]


def test_another_pin_factory_that_the_user_names_is_kept(pi, monkeypatch):
    lgpio = pi(PI_5, {0: "pinctrl-rp1"})
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    Panel(print).close()
    lgpio.gpiochip_open.assert_not_called()

from queue import SimpleQueue

import pytest
from gpiozero import LED, Device

from tableside_engine.lines import Press
from tableside_hardware.panel import BUTTON_PINS, BUZZER_PIN, LIGHT_PIN, Panel
from waiting import until


@pytest.mark.parametrize("press", [Press.OK, Press.NO, Press.UNDO, Press.HINT])
def test_each_button_gives_its_press_once(pins, press):
    presses = SimpleQueue()
    panel = Panel(presses.put)
    pins.pin(BUTTON_PINS[press]).drive_low()
    pins.pin(BUTTON_PINS[press]).drive_high()
    panel.close()
    assert (presses.get_nowait(), presses.empty()) == (press, True)


def test_the_light_is_steady_when_ready_and_blinks_for_a_foul(pins):
    panel, light = Panel(print), pins.pin(LIGHT_PIN)
    panel.show("ready")
    assert light.state
    light.clear_states()
    panel.show("foul")
    until(lambda: len(light.states) > 3)
    panel.close()


def test_a_question_is_two_beeps(pins):
    panel, buzzer = Panel(print), pins.pin(BUZZER_PIN)
    panel.sound("question")
    until(lambda: [state.state for state in buzzer.states] == [False, True, False, True, False])
    panel.close()


def test_without_gpio_it_does_nothing(monkeypatch, pins):
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "absent")
    panel = Panel(print)
    panel.show("foul")
    panel.sound("foul")
    assert panel.problem is None
    assert not pins.pin(LIGHT_PIN).state


def test_a_busy_pin_is_reported_and_the_others_are_let_go():
    with LED(LIGHT_PIN):
        assert "GPIO24" in Panel(print).problem
    panel = Panel(print)
    assert panel.problem is None
    panel.close()

"""The real Kivy app in an offscreen window, driven by touches, keys and mock pins."""

import cv2
import pytest

from tableside.controller import Controller
from tableside.store import Store
from tableside_engine.lines import Press
from tableside_engine.views_format import make_header
from tableside_hardware.panel import BUTTON_PINS, BUZZER_PIN, LIGHT_PIN
from tableside_models.render.table_set import TableSet
from waiting import until


class Screen:
    def __init__(self, controller):
        from tableside_ui.app import TablesideApp  # first, since it sets Kivy up

        from kivy.base import EventLoop, runTouchApp  # isort: skip

        self.app, self.loop, self.commands = TablesideApp(controller), EventLoop, controller
        self.app._run_prepare()
        runTouchApp(embedded=True)

    def widget(self, text):
        return next((w for w in self.app.root.walk() if text in getattr(w, "text", "")), None)

    def sees(self, text):
        until(lambda: self.widget(text), self.loop.idle)
        for _ in range(4):  # lets the layout settle
            self.loop.idle()
        return self.widget(text)

    def tap(self, text):
        widget = self.sees(text)
        self.touch(*widget.to_window(*widget.center))

    def tap_pile(self, name):
        table = next(widget for widget in self.app.root.walk() if hasattr(widget, "targets"))
        piles = [pile.name for pile in self.commands.state.piles]
        self.touch(*next(area.middle for area, focus in table.targets if piles[focus.number] == name))

    def touch(self, x, y):
        from kivy.tests.common import UnitTestTouch

        touch = UnitTestTouch(x, y)
        touch.touch_down()
        self.loop.idle()
        touch.touch_up()

    def key(self, letter):
        self.loop.window.dispatch("on_key_down", ord(letter), 0, letter, [])


@pytest.fixture
def open_screen():
    opened = []

    def open_with(source):
        close()
        controller = Controller(lambda events: None, str(source))
        opened.append((controller, Screen(controller)))
        return opened[-1][1]

    def close():
        while opened:
            controller, screen = opened.pop()
            controller.leave()
            screen.app.stop()

    yield open_with
    close()


def push(pins, press):
    pins.pin(BUTTON_PINS[press]).drive_low()
    pins.pin(BUTTON_PINS[press]).drive_high()


def test_from_a_video_to_the_score_sheet_and_on_after_a_restart(open_screen, short_film, pins):
    video, points = short_film
    screen = open_screen(video)
    screen.sees("South").text = "[b]Zoë"
    screen.tap("Play Gin Rummy")
    screen.sees("may take the open card")
    assert pins.pin(LIGHT_PIN).state

    screen.sees("Gin Rummy score sheet")
    assert screen.sees(f"scores {max(points)}.") and screen.sees("[b]Zoë").markup is False
    until(lambda: any(state.state for state in pins.pin(BUZZER_PIN).states))

    push(pins, Press.OK)
    screen.sees("deals next")
    push(pins, Press.HINT)
    screen.sees("deals next.")
    screen.key("s")
    screen.tap(f"scores {max(points)}.")
    screen.sees("Points for round 1")
    for text in ("North:", "Clear", "Zoë:", "7", "7", "Save"):
        screen.tap(text) if len(text) > 1 else screen.key(text)
    screen.sees("[b]Zoë scores 77")
    push(pins, Press.UNDO)
    screen.sees(f"scores {max(points)}.")

    screen = open_screen(video)
    assert Store().games()[-1].sheet.totals == points
    screen.tap("Resume: [b]Zoë {}, North {}".format(*points))
    screen.sees(f"North   {points[1]}")


def test_skipbo_is_set_up_and_corrected_and_coached_by_touch(open_screen, tmp_path):
    table = TableSet.for_demo(make_header("skipbo", ["a", "b", "c"], {}), 0, (2880, 1620))
    stocks = {f"p{seat}.stock": ((top,),) for seat, top in enumerate("579", 1)}
    cv2.imwrite(str(tmp_path / "1.jpg"), table.picture({"draw": (("XX",),), **stocks}))
    screen = open_screen(tmp_path)
    for text in ("Skip-Bo", "Add a player", "Full stocks", "Play Skip-Bo"):
        screen.tap(text)
    screen.sees("The stocks are dealt")
    assert Store().games()[-1].header.rules["stock_size"] == 15

    screen.tap("Players")
    screen.sees("Tap a name")
    screen.tap("Player 3")
    screen.sees("Player 3 to draw")
    screen.tap_pile("p3.stock")
    screen.sees("Player 3's stock. Which card")
    screen.tap("+")
    screen.sees("16 in the pile")
    screen.tap("Wild")
    screen.sees("Stock: a wild on any pile")

    for text in ("Hint", "Advice on my hand", "12", "A nudge"):
        screen.tap(text)
    screen.sees("Your stock card can be reached")
    screen.tap("Best move")
    screen.sees("Your stock card fits on pile 1")


def test_the_start_screen_offers_the_demo_when_there_is_no_camera(open_screen):
    screen = open_screen(97)
    screen.tap("Play Gin Rummy")
    screen.sees("no camera number 97")
    screen.tap("Watch the demo")
    screen.sees("is turned up")
    screen.tap("Menu")
    screen.sees("Watch the demo")
    assert Store().games() == []

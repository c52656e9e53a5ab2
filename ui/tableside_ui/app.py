"""The Kivy app: it keeps the page for the current state painted, and passes keys and buttons on."""

from collections.abc import Callable
from typing import Any

from tableside_engine.core.messages import speaking
from tableside_engine.formats.lines import Press
from tableside_ui.window import configure

configure()

from kivy.app import App
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.graphics.opengl import glFinish

from tableside_ui.buttons import Buttons
from tableside_ui.display import is_unseen
from tableside_ui.pages import page_for, page_key
from tableside_ui.state import Commands, Preview, TableState
from tableside_ui.surface import Surface
from tableside_ui.touch import forward_fingers

FIRST_FRAMES = 10
TAB, ENTER, KEYPAD_ENTER, ESCAPE, BACKSPACE = 9, 13, 271, 27, 8
UP, DOWN, RIGHT, LEFT = 273, 274, 275, 276
_BUTTONS = {ENTER: Press.OK, KEYPAD_ENTER: Press.OK, ord("o"): Press.OK, ord("n"): Press.NO}
_BUTTONS |= {ord("u"): Press.UNDO, BACKSPACE: Press.UNDO, ord("h"): Press.HINT}
_PRESSES = {ord("k"): Press.KNOCK, ord("p"): Press.PASS}


def rotate(degrees: int) -> None:
    Window.rotation = degrees
    Window.update_viewport()  # a half turn keeps the size, so Kivy would turn the touches and not the picture


def _finish_if_unseen(_: object) -> None:
    """An unseen window swaps nothing, so Mesa would heap up its frames, 90 MB of them."""
    if is_unseen():
        glFinish()


class TablesideApp(App):
    title = "Tableside"

    def __init__(self, commands: Commands, until: Callable[[], bool] = lambda: False) -> None:
        """`until` is asked on every frame."""
        super().__init__()
        self._commands, self._until = commands, until
        self.surface = Surface(self._repaint_soon)
        self._buttons = Buttons(commands, self.surface)
        self._painted: object = None
        self._preview: Preview | None = None
        self._page_key: object = ()
        self.page: Any = None
        self.language: str | None = None  # in the place of the device's

    def build(self) -> Surface:
        forward_fingers()
        Window.bind(on_key_down=self._on_key, on_textinput=self._on_text, on_flip=_finish_if_unseen)
        Clock.schedule_interval(self.refresh, 0)
        return self.surface

    def on_stop(self) -> None:
        Window.unbind(on_key_down=self._on_key, on_textinput=self._on_text, on_flip=_finish_if_unseen)
        Clock.unschedule(self.refresh)

    def open_settings(self, *_: object) -> None:
        """F1 would open Kivy's own settings."""

    def _repaint_soon(self) -> None:
        self._painted = None

    def refresh(self, _: float = 0) -> None:
        commands, surface = self._commands, self.surface
        if Clock.frames < FIRST_FRAMES:
            surface.canvas.ask_update()  # KMSDRM shows the first frame black
        if self._until():
            self.stop()
        for push in commands.pushes():
            self._buttons.push(push)
            self._repaint_soon()
        state, preview, device = commands.state, commands.preview, commands.device
        if Window.rotation != device.rotation:
            rotate(device.rotation)
        if page_key(state) != self._page_key:
            self._page_key, self.page = page_key(state), page_for(commands, state)
            surface.cursor.hide()
            surface.motions.clear()
        shown = (
            self.page.tick(),
            state,
            device,
            self.language,
            tuple(surface.size),
            preview if self.page.is_live else preview is None,
        )
        if shown != self._painted and min(surface.size) > 100:
            self._painted = shown
            with speaking(self.language or device.language):
                surface.paint(lambda painter: self.page.paint(painter, state), device.text_size)
        elif preview and preview is not self._preview and "camera" in surface.painter.uses:
            surface.pictures.texture("camera", preview.picture)
            surface.canvas.ask_update()
        if surface.motions:
            with speaking(self.language or device.language):
                surface.mark()
        self._preview = preview

    def _on_text(self, _: object, text: str) -> None:
        if self.page and self.page.takes_text(self._commands.state):
            self.page.type(text)
            self._repaint_soon()

    def _on_key(self, _: object, key: int, *__: object) -> bool:
        state, cursor = self._commands.state, self.surface.cursor
        typing = self.page is not None and self.page.takes_text(state)
        if key in (TAB, RIGHT, LEFT):
            cursor.step(-1 if key == LEFT else 1)
        elif key in (UP, DOWN):
            cursor.jump(self.surface.painter.targets, -1 if key == UP else 1)
        elif key == ESCAPE:
            cursor.hide()
            if not isinstance(state, TableState) or state.page != "table":
                self._buttons.tap(Press.NO)
        elif typing and key not in (ENTER, KEYPAD_ENTER):
            if key == BACKSPACE:
                self.page.type("")
        elif key in _BUTTONS:
            self._buttons.tap(_BUTTONS[key])
        elif key in _PRESSES:
            self._commands.press(_PRESSES[key])
        elif key == ord("s") and isinstance(state, TableState):
            self._commands.turn_to("sheet" if state.page == "table" else "table")
        self._repaint_soon()
        return True

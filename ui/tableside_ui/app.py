"""The Kivy app: it picks the page for the current state, and turns keys into presses."""

import gc
from collections.abc import Callable
from typing import Any

from tableside_ui.window import configure

configure()

from kivy.app import App
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.uix.boxlayout import BoxLayout

from tableside_engine.lines import Press
from tableside_ui.hand_page import HandPage
from tableside_ui.mend_pages import PilePage, PlayersPage
from tableside_ui.sheet_page import PointsPage, SheetPage
from tableside_ui.start_page import StartPage
from tableside_ui.state import Commands, StartState, TableState
from tableside_ui.table_page import TablePage
from tableside_ui.widgets import NIGHT

REFRESH_SECONDS = 0.05
ENTER, KEYPAD_ENTER, ESCAPE, BACKSPACE = 13, 271, 27, 8
KEYS = {
    ENTER: Press.OK,
    KEYPAD_ENTER: Press.OK,
    ord("o"): Press.OK,
    ord("n"): Press.NO,
    ord("u"): Press.UNDO,
    BACKSPACE: Press.UNDO,
    ord("h"): Press.HINT,
    ord("k"): Press.KNOCK,
    ord("p"): Press.PASS,
}
_PAGES = {
    "table": TablePage,
    "sheet": SheetPage,
    "points": PointsPage,
    "pile": PilePage,
    "players": PlayersPage,
    "hand": HandPage,
}


class TablesideApp(App):
    title = "Tableside"

    def __init__(self, commands: Commands, until: Callable[[], bool] = lambda: False) -> None:
        super().__init__()
        self._commands, self._until = commands, until
        self._state: StartState | TableState | None = None
        self._page_key: object = None
        self.page: Any = None

    def build(self) -> BoxLayout:
        Window.clearcolor = NIGHT
        Window.bind(on_key_down=self._on_key)
        Clock.schedule_interval(self._refresh, REFRESH_SECONDS)
        return BoxLayout()

    def open_settings(self, *_: object) -> None:
        """F1 would open Kivy's own settings."""

    def _refresh(self, _: float) -> None:
        if self._until():
            self.stop()
        state: Any = self._commands.state
        is_start = isinstance(state, StartState)
        page_key = (tuple(Window.size), None if is_start else (state.page, state.focus, state.players))
        if page_key != self._page_key:
            Window.release_all_keyboards()
            self._page_key, self._state = page_key, None
            self.page = (StartPage if is_start else _PAGES[state.page])(self._commands, state)
            self.root.clear_widgets()
            self.root.add_widget(self.page)
            gc.collect()  # the last page's widgets refer to each other, and hold textures
        if state != self._state:
            self._state = state
            self.page.show(state)
        if isinstance(self.page, TablePage):
            self.page.camera.show(self._commands.preview)

    def _on_key(self, _: object, key: int, *__: object) -> bool:
        if not isinstance(self._state, TableState):
            return False
        if isinstance(self.page, PointsPage):
            if ord("0") <= key <= ord("9") or key == BACKSPACE:
                self.page.type("" if key == BACKSPACE else chr(key))
            elif key in (ENTER, KEYPAD_ENTER):
                self.page.save()
            elif key == ESCAPE:
                self._commands.turn_to("sheet")
        elif key in KEYS:
            self._commands.press(KEYS[key])
        elif key in (ord("s"), ESCAPE):
            self._commands.turn_to("sheet" if key != ESCAPE and self._state.page == "table" else "table")
        return True

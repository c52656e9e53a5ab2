"""The page that is up during play."""

from functools import partial

from tableside_engine.lines import Press
from tableside_ui.camera_view import CameraView
from tableside_ui.state import Alert, Commands, TableState
from tableside_ui.table_map import TableMap
from tableside_ui.widgets import (
    BLUE,
    CLEAR,
    GOLD,
    INK,
    KEY_HEIGHT,
    MUTED,
    PANEL,
    RED,
    WHITE,
    Box,
    Key,
    Text,
    is_portrait,
    tall,
)

_ALERT_GROUNDS = {"foul": RED, "reminder": BLUE, "question": BLUE}
_ANSWERS = {
    "foul": ("Putting it back", "That was fine"),
    "reminder": ("OK", "That was fine"),
    "question": ("Yes", "Enter points"),
}


class TablePage(Box):
    def __init__(self, commands: Commands, state: TableState) -> None:
        super().__init__(down=True, pad=6)
        self._commands, self._alert = commands, state.alert
        self._seats = [Text(points=24, bold=True) for _ in state.players]
        self._map = TableMap(
            partial(commands.turn_to, "pile"), size_hint=(1, 2) if is_portrait() else (2.1, 1)
        )
        self._heading = Text(points=23, bold=True, size_hint_y=0.6)
        self._body = Text(points=21, valign="top", size_hint_y=1.2)
        self.camera = CameraView(size_hint_y=1.2)
        self._side = Box(down=True, ground=PANEL, pad=6)
        self._last = Text(points=18, colour=MUTED, **tall(46 if is_portrait() else 30))
        self._ok = Key("OK", partial(commands.press, Press.OK), size_hint_x=1.25)
        self._no = Key("No", partial(commands.press, Press.NO), size_hint_x=1.25)
        keys = [
            self._ok,
            self._no,
            Key("Undo", partial(commands.press, Press.UNDO)),
            Key("Hint", partial(commands.press, Press.HINT)),
            Key("Players", partial(commands.turn_to, "players")),
            Key("Scores", partial(commands.turn_to, "sheet")),
            Key("Menu", commands.leave),
        ]
        rows = [keys[:3], keys[3:]] if is_portrait() else [keys]
        seats = [self._seats[:3], self._seats[3:]] if is_portrait() and self._seats[3:] else [self._seats]
        self.fill(
            *(Box(*row, **tall(44)) for row in seats),
            Box(self._map, self._side, down=is_portrait()),
            self._last,
            *(Box(*row, **tall(KEY_HEIGHT)) for row in rows),
        )

    def show(self, state: TableState) -> None:
        for seat, label in enumerate(self._seats):
            on_turn = seat == state.turn
            label.text = f"{'▶ ' if on_turn else ''}{state.players[seat]}   {state.totals[seat]}"
            label.color = INK if on_turn else WHITE
            label.paint(GOLD if on_turn else PANEL)
        self._map.show(state)
        self._show_side(state, state.alert)
        self._last.text = state.notice or state.last_event
        self._last.color = WHITE if state.notice else MUTED
        self._last.paint(BLUE if state.notice else CLEAR)
        self._ok.text, self._no.text = _ANSWERS[state.alert.kind] if state.alert else ("OK", "No")

    def _show_side(self, state: TableState, alert: Alert | None) -> None:
        legal = "\n".join(f"• {move}" if len(state.legal) > 1 else move for move in state.legal)
        self._heading.text = alert.title if alert else state.prompt
        self._body.text = alert.text if alert else state.hint or legal
        self._body.halign = "center" if alert or state.hint else "left"
        self._side.paint(_ALERT_GROUNDS[alert.kind] if alert else PANEL)
        wordy = bool(alert or state.hint)
        self._body.size_hint_y = 2.7 if wordy else 1.8
        if alert == self._alert and self._side.children and wordy != bool(self.camera.parent):
            return
        self._alert, offered = alert, alert.mends if alert else ()
        mends = [Key(text, partial(self._commands.correct, mend), points=17) for text, mend in offered]
        if state.hint and state.coached and not alert:
            mends = [Key("Advice on my hand", partial(self._commands.turn_to, "hand"), strong=True)]
        below = [Box(*mends, **tall(KEY_HEIGHT))] if mends else [] if wordy else [self.camera]
        self._side.fill(self._heading, self._body, *below)

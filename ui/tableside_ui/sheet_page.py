"""The score sheet, and the keypad that mends a round's points."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from kivy.uix.behaviors import ButtonBehavior
from kivy.uix.scrollview import ScrollView

from tableside_engine.lines import SetScore
from tableside_ui.state import Commands, Focus, TableState
from tableside_ui.widgets import GOLD, INK, KEY, KEY_HEIGHT, MUTED, PANEL, WHITE, Box, Key, Text, tall

MOST_DIGITS = 4
_STORY_WIDTH = 2.6


def _cells(story: Text, numbers: Sequence[object], **style: Any) -> list[Text]:
    story.size_hint_x = _STORY_WIDTH
    return [story, *(Text(str(number), **style) for number in numbers)]


class _Row(ButtonBehavior, Box):
    pass


class SheetPage(Box):
    def __init__(self, commands: Commands, state: TableState) -> None:
        super().__init__(down=True, pad=8)
        self._commands = commands
        self._shown: object = None

    def show(self, state: TableState) -> None:
        if self._shown == (shown := (state.rounds, state.totals, state.winner)):
            return
        self._shown = shown
        rows = Box(down=True, size_hint_y=None)
        rows.bind(minimum_height=rows.setter("height"))
        for number, played in enumerate(state.rounds):
            row = _Row(ground=PANEL, **tall(KEY_HEIGHT))
            story = Text(f"{number + 1}.  {played.text}", 17, halign="left")
            row.fill(*_cells(story, [won or "·" for won in played.points], points=26))
            row.bind(on_release=lambda _, number=number: self._commands.turn_to("points", Focus(number)))
            rows.add_widget(row)
        won = state.winner is not None
        title = (
            f"{state.players[state.winner]} wins!"
            if state.winner is not None
            else f"{state.title} score sheet"
        )
        total = Text("Total, with bonuses" if won else "Total", 22, INK, halign="left", bold=True)
        scroll = ScrollView(do_scroll_x=False)

        def show_last_round(*_: object) -> None:
            scroll.scroll_y = 0 if rows.height > scroll.height else 1

        scroll.bind(height=show_last_round)
        rows.bind(height=show_last_round)
        scroll.add_widget(rows)
        advice = "Tap a round to change its points." if state.rounds else "No round has been scored yet."
        self.fill(
            Box(
                *_cells(Text(title, 24, GOLD, halign="left", bold=True), state.players, points=22, bold=True),
                **tall(48),
            ),
            scroll,
            Box(*_cells(total, state.totals, points=32, colour=INK, bold=True), ground=GOLD, **tall(56)),
            Box(
                Text(advice, 16, MUTED, halign="left"),
                Key("Back to the table", partial(self._commands.turn_to, "table"), size_hint_x=0.7),
                **tall(KEY_HEIGHT),
            ),
        )


class PointsPage(Box):
    def __init__(self, commands: Commands, state: TableState) -> None:
        super().__init__(down=True, pad=8)
        self._commands, self._players, self._round = commands, state.players, state.focus.number + 1
        self._points = list(state.rounds[state.focus.number].points)
        self._seat, self._fresh = self._points.index(max(self._points)), True
        self._seats = [Key("", partial(self._choose, seat), points=24) for seat in range(len(state.players))]
        digits = [Key(digit, partial(self.type, digit), points=26) for digit in "1234567890"]
        self.fill(
            Text(f"Points for round {self._round}", 24, GOLD, bold=True, **tall(44)),
            Box(*self._seats),
            Box(*digits[:5]),
            Box(*digits[5:]),
            Box(
                Key("Cancel", partial(commands.turn_to, "sheet")),
                Key("Clear", partial(self.type, "")),
                Key("Save", self.save, strong=True),
            ),
        )

    def save(self) -> None:
        self._commands.correct(SetScore(self._round, tuple(self._points)))

    def _choose(self, seat: int) -> None:
        self._seat, self._fresh = seat, True
        self.show()

    def type(self, digit: str) -> None:
        before = "" if self._fresh or not digit else str(self._points[self._seat])
        self._points[self._seat], self._fresh = int((before + digit)[:MOST_DIGITS] or 0), False
        self.show()

    def show(self, _: TableState | None = None) -> None:
        for seat, key in enumerate(self._seats):
            chosen = seat == self._seat
            key.text = f"{'▶ ' if chosen else ''}{self._players[seat]}: {self._points[seat]}"
            key.color = INK if chosen else WHITE
            key.paint(GOLD if chosen else KEY)

"""A map of the piles: the shared ones in the middle, and the seats round them. A tap mends a pile."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from kivy.graphics import Color, Line, RoundedRectangle
from kivy.uix.widget import Widget

from tableside_ui.drawing import ASPECT, FAN_STEP, draw_card, write
from tableside_ui.state import Focus, PileState, TableState
from tableside_ui.widgets import FELT, GOLD, MUTED, WHITE, unit

GROUP_GAP = 0.25  # in card widths


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def columns(self, count: int) -> list["Area"]:
        return [
            self._replace(x=self.x + n * self.width / count, width=self.width / count) for n in range(count)
        ]

    def rows(self, *shares: float) -> list["Area"]:
        """From the top."""
        tops = [self.y + self.height * (1 - sum(shares[:n]) / sum(shares)) for n in range(len(shares) + 1)]
        return [self._replace(y=low, height=high - low) for high, low in pairwise(tops)]

    def inset(self, by: float) -> "Area":
        return Area(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x - self.x <= self.width and 0 <= y - self.y <= self.height

    @property
    def middle(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2


def _widths(groups: Sequence[Sequence[object]]) -> float:
    return sum(1 + GROUP_GAP + FAN_STEP * (len(group) - 1) for group in groups) - GROUP_GAP


class TableMap(Widget):
    def __init__(self, on_tap: Callable[[Focus], None], **more: Any) -> None:
        super().__init__(**more)
        self._on_tap, self._shown = on_tap, TableState("", (), ())
        self.targets: list[tuple[Area, Focus]] = []
        self.bind(pos=self._draw, size=self._draw)

    def show(self, state: TableState) -> None:
        before, self._shown = self._shown, state
        if (state.piles, state.seats, state.turn) != (before.piles, before.seats, before.turn):
            self._draw()

    def on_touch_down(self, touch: Any) -> bool:
        focus = next((focus for area, focus in reversed(self.targets) if area.holds(*touch.pos)), None)
        if focus:
            self._on_tap(focus)
        return focus is not None

    def _draw(self, *_: object) -> None:
        self.canvas.clear()
        self.targets = []
        state, whole = self._shown, Area(*self.pos, *self.size)
        if not state.players or min(self.size) < 110:
            return
        idle = not any(pile.groups or not pile.spread for pile in state.piles if pile.owner is not None)
        has_melds = any(pile.spread for pile in state.piles if pile.owner is None)
        edge = 0.2 if idle and has_melds else 0.55 if has_melds else 0.85
        top, middle, bottom = whole.inset(3 * unit()).rows(edge, 1, edge)
        below = len(state.players) // 2
        # Seen from above, clockwise from the bottom
        areas = [*reversed(bottom.columns(below)), *top.columns(len(state.players) - below)]
        with self.canvas:
            Color(*FELT)
            RoundedRectangle(pos=self.pos, size=self.size, radius=[8 * unit()])
            self._piles(None, middle)
            for seat, area in enumerate(areas):
                self._seat(seat, area.inset(2 * unit()))

    def _seat(self, seat: int, area: Area) -> None:
        state = self._shown
        held, away = state.seats[seat].hand, state.seats[seat].away
        facts = " (away)" if away else "" if held is None else f" · {held} in hand"
        name, cards = area.rows(20 * unit(), max(1, area.height - 20 * unit()))
        on_turn = seat == state.turn
        write(
            state.players[seat] + facts,
            *name.middle,
            14 * unit(),
            GOLD if on_turn else MUTED,
            name.width * 0.96,
        )
        if on_turn:
            Color(*GOLD)
            Line(rounded_rectangle=(*area, 6 * unit()), width=1.1)
        self._piles(seat, cards)

    def _piles(self, owner: int | None, area: Area) -> None:
        piles = [(number, pile) for number, pile in enumerate(self._shown.piles) if pile.owner == owner]
        stacks = [(number, pile) for number, pile in piles if not pile.spread]
        for number, spread in (pair for pair in piles if pair[1].spread):
            room = area._replace(x=area.x + area.width * 0.3, width=area.width * 0.7) if stacks else area
            self._spread(number, spread, room.inset(2 * unit()))
            area = area._replace(width=area.width * 0.3)
        for (number, stack), column in zip(stacks, area.columns(len(stacks)), strict=True):
            self._stack(number, stack, column)

    def _stack(self, number: int, pile: PileState, area: Area) -> None:
        self.targets.append((area, Focus(number)))
        line = (17 if pile.owner is None else 15) * unit()
        count = "" if not pile.count else str(pile.count)
        lines = [pile.label, pile.caption or count] if pile.owner is None else [pile.caption or count]
        height = min(area.height - line * (len(lines) + 0.3), area.width * 0.88 / ASPECT)
        x, y = area.middle[0], area.middle[1] + line * len(lines) / 2
        draw_card(pile.groups[-1][-1] if pile.groups else None, x - height * ASPECT / 2, y, height)
        for row, text in enumerate(lines):
            colour = GOLD if text == pile.caption else WHITE
            write(text, x, y - height / 2 - line * (row + 0.55), line * 0.85, colour, area.width * 0.96)

    def _spread(self, number: int, pile: PileState, area: Area) -> None:
        if pile.groups or pile.owner is None:
            self.targets.append((area, Focus(number)))
        if pile.caption:
            area, caption = area.rows(area.height - 16 * unit(), 16 * unit())
            write(pile.caption, *caption.middle, 13 * unit(), GOLD, area.width)
        if not pile.groups:
            return
        groups = list(enumerate(pile.groups))
        layouts = [
            [groups[row::count] for row in range(count)] for count in range(1, min(4, len(groups)) + 1)
        ]

        def height_in(rows: Sequence[Sequence[tuple[int, Sequence[object]]]]) -> float:
            widest = max(_widths([group for _, group in row]) for row in rows)
            return min(0.92 * area.height / len(rows), area.width / widest / ASPECT, 80 * unit())

        rows = max(layouts, key=height_in)
        height = height_in(rows)
        width = height * ASPECT
        for row, band in zip(rows, area.rows(*[1] * len(rows)), strict=True):
            x, y = band.middle[0] - _widths([group for _, group in row]) * width / 2, band.middle[1]
            for index, group in row:
                for place, card in enumerate(group):
                    draw_card(card, x, y, height, fanned=True)
                    self.targets.append((Area(x, y - height / 2, width, height), Focus(number, index, place)))
                    x += FAN_STEP * width
                x += (1 + GROUP_GAP - FAN_STEP) * width

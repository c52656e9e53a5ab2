"""Past games, a replay move by move, and each player's record."""

from functools import partial

from tableside_ui.actions import Do, Recall, Resume
from tableside_ui.area import Area, rows_in
from tableside_ui.colours import GOLD, KEY, MUTED
from tableside_ui.pages.base import Pager, remark
from tableside_ui.pages.sheet import paint_sheet
from tableside_ui.pages.table import score_bar
from tableside_ui.pages.visit import LobbyPage, Visit
from tableside_ui.painter import Painter
from tableside_ui.state import PastGame, StartState
from tableside_ui.table_map import TableMap

_HEADINGS = ("Player", "Game", "Won", "Lost", "Stale-\nmates", "Points\na round", "Points\na game")


class HistoryPage(LobbyPage):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._show(False)
        self.commands.send(Do.LIST_GAMES)

    def _show(self, records: bool) -> None:
        self._records, self._pager = records, Pager()

    def paint(self, p: Painter, state: StartState) -> None:
        tabs, area = p.page.cut_top()
        keys, area = area.cut_bottom()
        for cell, title, records in zip(tabs.columns(1, 1), ("Games", "Players"), (False, True), strict=True):
            chosen = records == self._records
            p.key(cell, "✓ " * chosen + title, partial(self._show, records), points=22, chosen=chosen)
        if state.problem:
            line, area = area.cut_top(44)
            remark(p, line, state.problem)
        if not state.history:
            p.text(area, "No game has been played yet.", 22, MUTED)
        else:
            (self._players if self._records else self._games)(p, area, state)
        p.keys(keys, self.back, *self._pager.keys)

    def _games(self, p: Painter, area: Area, state: StartState) -> None:
        height = 110 if p.portrait else 64
        shown = self._pager.shown(len(state.history), rows_in(area.height, height))
        for index, row in zip(shown, area.grid(len(shown), 1, height), strict=True):
            game = state.history[index]
            p.panel(row, KEY)
            p.target(row, f"game {game.id}", self.opening(PastGamePage, game.id))
            head, scores = row.inset(8, 2).cut_top(40 if p.portrait else 26, 0)
            what, result = head.columns(1, 1)
            p.text(what, f"{game.title}, {game.when}", 18, align="left")
            p.text(result, game.result, 18, GOLD, "right")
            p.text(scores, game.scores, 18, MUTED, "left")

    def _players(self, p: Painter, area: Area, state: StartState) -> None:
        shares = (2.1, 1.4, 0.8, 0.8, 1, 1.1, 1.1)
        head, area = area.cut_top(40, 2)
        for cell, heading in zip(head.columns(*shares, gap=2), _HEADINGS, strict=True):
            p.text(cell, heading, 16, MUTED)
        shown = self._pager.shown(len(state.records), rows_in(area.height, 44, 3))
        for index, row in zip(shown, area.grid(len(shown), 1, 44, 3) if shown else (), strict=True):
            p.panel(row)
            for cell, value in zip(row.columns(*shares, gap=2), state.records[index], strict=True):
                text = (
                    "\u2013" if value is None else f"{value:.1f}" if isinstance(value, float) else str(value)
                )
                p.text(cell.inset(2, 1), text, 19)


class PastGamePage(LobbyPage):
    def __init__(self, visit: Visit, game: int) -> None:
        super().__init__(visit)
        self._game, self._step, self._replaying = game, 0, False
        self._pager = Pager(from_the_end=True)
        self.commands.send(Recall(game))

    def paint(self, p: Painter, state: StartState) -> None:
        past = state.past
        if past is None or past.id != self._game:
            keys, area = p.page.cut_bottom()
            p.text(area, state.problem or "Opening the game…", 24, MUTED)
            p.keys(keys, self.back)
        elif self._replaying:
            self._replay(p, past)
        else:
            keys = paint_sheet(p, past.sheet, self._pager, lambda number, seat: None)
            resume = ("Resume" if past.sheet.winner is None else "Mend", self.ask(Resume(past.id)))
            replay = partial(setattr, self, "_replaying", True) if past.steps else None
            p.keys(keys, self.back, *self._pager.keys, resume, ("Replay", replay, "main"))

    def _replay(self, p: Painter, past: PastGame) -> None:
        keys, area = score_bar(p, p.page, past.table).cut_bottom()
        line, area = area.cut_bottom(70 if p.portrait else 44)
        count, words = line.cut_left(90)
        p.text(count, f"{past.step + 1} of {past.steps}", 16, MUTED)
        p.text(words, past.table.last_event, 21)
        TableMap(p, past.table).draw(area)
        steps = {"◀◀": -10, "◀": -1, "▶": 1, "▶▶": 10}
        p.keys(
            keys,
            ("Back", partial(setattr, self, "_replaying", False), "back"),
            *(
                (sign, partial(self._go, by, past.steps), "main" if by == 1 else "plain")
                for sign, by in steps.items()
            ),
        )

    def _go(self, by: int, steps: int) -> None:
        self._step = min(max(0, self._step + by), steps - 1)
        self.commands.send(Recall(self._game, self._step))

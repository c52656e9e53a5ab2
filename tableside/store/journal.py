"""Keeps one game in the store, and catches up after a time in which nothing could be saved."""

from collections.abc import Sequence
from dataclasses import replace

from tableside.store.records import Sheet, StoredGame, StoredLine
from tableside.store.store import Store
from tableside.store.trouble import Overtaken


class Journal:
    def __init__(self, store: Store, game: StoredGame, lines: Sequence[StoredLine] | None = None) -> None:
        """With `lines`, the store has them and the game already."""
        self._store, self._game = store, game
        self._lines, self._saved_lines = list(lines or ()), len(lines or ())
        self._saved = None if lines is None else game
        self._wanted = (game, self._saved_lines)  # replaced whole, as any thread may pay what is owed
        self._spared: Sheet | None = None if lines is None else game.sheet

    def save(self, lines: Sequence[StoredLine], sheet: Sheet, layout: str, cut_off: bool = True) -> None:
        """Takes the new lines. After StoreTrouble they are saved with the store's next write."""
        self._lines += lines
        self._wanted = (replace(self._game, sheet=sheet, layout=layout, cut_off=cut_off), len(self._lines))
        self._store.write_in_turn(self._write)

    def _write(self) -> None:
        try:
            self._catch_up(*self._wanted)
        except Overtaken:  # two tables went on with one game, so from here on there are two games
            self._saved, self._saved_lines, self._spared = None, 0, None
            self._catch_up(*self._wanted)

    def _catch_up(self, wanted: StoredGame, lines: int) -> None:
        store = self._store
        if self._saved is None:
            number = store.new_game(wanted.header, wanted.clockwise, wanted.deck, wanted.mode, wanted.started)
            self._saved = replace(wanted, id=number, layout=None, sheet=Sheet((), ()), cut_off=True)
        game = self._saved.id
        if lines > self._saved_lines or wanted.sheet != self._saved.sheet:
            after = self._lines[self._saved_lines - 1].number if self._saved_lines else 1
            store.append(game, self._lines[self._saved_lines : lines], wanted.sheet, after)
            self._saved, self._saved_lines = replace(self._saved, sheet=wanted.sheet), lines
        if wanted.layout and wanted.layout != self._saved.layout:
            store.keep_layout(game, wanted.layout)
            self._saved = replace(self._saved, layout=wanted.layout)
        if not wanted.cut_off:
            store.put_away(game)
        if not wanted.cut_off or wanted.sheet != self._spared:
            store.keep_spare(game)
            self._spared = wanted.sheet

"""Keeps one game in the store, and catches up after a time in which nothing could be saved."""

from collections.abc import Sequence
from dataclasses import replace

from tableside.store.records import StoredGame, StoredLine
from tableside.store.store import Store


class Journal:
    def __init__(self, store: Store, game: StoredGame, lines: Sequence[StoredLine] = ()) -> None:
        """A game that has a number is in the store already, with these lines."""
        self._store, self.lines = store, list(lines)
        # Each pair is replaced whole, as any thread may pay what is owed.
        self._saved = self._wanted = (game, len(lines))

    def save(self, game: StoredGame, lines: Sequence[StoredLine]) -> None:
        """Takes the new lines. After StoreTrouble they are saved with the store's next write."""
        self.lines += lines
        self._wanted = (game, len(self.lines))
        self._store.write_in_turn(self._catch_up)

    def _catch_up(self) -> None:
        (saved, known), (game, count) = self._saved, self._wanted
        game = replace(game, id=saved.id, earlier=saved.earlier)
        news = not saved.id or game.sheet != saved.sheet
        if news or count > known:
            game = replace(game, id=self._store.save(game, self.lines[:count], known))
        elif game != saved:
            self._store.amend(game.id, layout=game.layout, cut_off=game.cut_off)
        self._saved = (game, count)
        if news or not game.cut_off:
            self._store.spare.refresh(can_wait=game.cut_off)

"""Vision as the game loop needs it: views, the layout when it changes, and a preview."""

from collections.abc import Collection

import cv2

from tableside.decks import open_reader
from tableside.match import Match
from tableside_engine.lines import View
from tableside_hardware.frames import Frame
from tableside_ui.state import Preview
from tableside_vision.table.watcher import Watcher

PREVIEW_WIDTH = 320


class Eyes:
    def __init__(self, match: Match) -> None:
        game = match.referee.game
        self._reader = open_reader(match.deck, game.deck)
        self._places, self._clockwise = list(game.places.values()), match.clockwise
        self._watcher: Watcher | None = None
        self.layout = match.layout

    def see(self, frame: Frame) -> View | None:
        if self._watcher is None or self._watcher.shape != frame.picture.shape:
            self._watcher = Watcher(self._reader, self._places, self._clockwise, self.layout, frame.picture)
        view = self._watcher.see(frame.picture, frame.t)
        if view:
            self.layout = self._watcher.layout
        return view

    def look_again(self, piles: Collection[str]) -> None:
        if self._watcher:
            self._watcher.look_again(piles)

    def preview(self, frame: Frame) -> Preview:
        height = max(2, round(PREVIEW_WIDTH * len(frame.picture) / frame.picture.shape[1]))
        coarse = cv2.resize(frame.picture, (2 * PREVIEW_WIDTH, 2 * height))
        small = cv2.resize(coarse, (PREVIEW_WIDTH, height), interpolation=cv2.INTER_AREA)
        small.flags.writeable = False
        return Preview(small, self._watcher.outlines if self._watcher else [])

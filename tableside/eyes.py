"""Vision as the game loop needs it: views, the layout when it changes, and a preview."""

from dataclasses import replace

import cv2

from tableside.decks import open_reader
from tableside.match import Match
from tableside_engine.lines import Expectation, View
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
        self.layout, self._expectation = match.layout, match.referee.expectation
        self._after_gap = match.referee.line > 1

    def see(self, frame: Frame) -> View | None:
        if self._watcher is None or self._watcher.shape != frame.picture.shape:
            self._watcher = Watcher(self._reader, self._places, self._clockwise, self.layout, frame.picture)
            self._watcher.expect(self._expectation)
        view = self._watcher.see(frame.picture, frame.t)
        if view is None:
            return None
        view, self._after_gap = replace(view, after_gap=self._after_gap), False
        self.layout = self._watcher.layout
        return view

    def expect(self, expectation: Expectation) -> None:
        self._expectation = expectation
        if self._watcher:
            self._watcher.expect(expectation)

    def lose_sight(self) -> None:
        """Play may have gone on unseen, so the next picture is read afresh."""
        self._watcher, self._after_gap = None, True

    def preview(self, frame: Frame) -> Preview:
        height = max(2, round(PREVIEW_WIDTH * len(frame.picture) / frame.picture.shape[1]))
        coarse = cv2.resize(frame.picture, (2 * PREVIEW_WIDTH, 2 * height))
        small = cv2.resize(coarse, (PREVIEW_WIDTH, height), interpolation=cv2.INTER_AREA)
        small.flags.writeable = False
        return Preview(small, self._watcher.outlines if self._watcher else [])

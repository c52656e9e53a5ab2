"""The vision thread of a game: frames in, and views, shown hands and previews out."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from queue import SimpleQueue
from typing import Protocol

from tableside.eyes import Eyes
from tableside.match import Match
from tableside.memory import give_back
from tableside_engine.lines import Expectation, View
from tableside_hardware.frames import FRAMES_A_SECOND, Frame, Recording
from tableside_hardware.live import LiveFeed
from tableside_ui.state import Page, Preview

WAIT_SECONDS = 0.2


def frames_of(source: Recording | LiveFeed, stop: threading.Event, paced: bool) -> Iterator[Frame | None]:
    """None now and then while a camera gives no picture. A `paced` recording plays at its own speed."""
    started = time.monotonic()
    if isinstance(source, LiveFeed):
        while not stop.wait(max(0.0, started + 0.9 / FRAMES_A_SECOND - time.monotonic())):
            frame, started = source.newest(WAIT_SECONDS), time.monotonic()
            yield frame
        return
    for frame in source.frames():
        if stop.wait(max(0.0, started + frame.t - time.monotonic()) if paced else 0):
            return
        yield frame


class Listener(Protocol):
    @property
    def page(self) -> Page: ...

    def seen(self, view: View) -> Expectation:
        """Waiting for the referee's answer to each view is what makes a file replay exactly."""

    def shown(self, cards: tuple[str, ...]) -> None: ...

    def laid_open(self, hands: Mapping[int, tuple[str, ...]]) -> None: ...


class Lookout:
    def __init__(self, match: Match, source: Recording | LiveFeed, listener: Listener) -> None:
        self._open_hands = match.mode == "open_hands"
        self.eyes = Eyes(match, self._open_hands)
        self._source, self._listener = source, listener
        self.errands: SimpleQueue[Callable[[], object]] = SimpleQueue()  # done before the next frame
        self.preview: Preview | None = None
        self.busy = False
        self._shown: tuple[str, ...] | None = None
        self._hands: Mapping[int, tuple[str, ...]] = {}

    @property
    def is_live(self) -> bool:
        return isinstance(self._source, LiveFeed)

    @property
    def trouble(self) -> str:
        return self._source.trouble if isinstance(self._source, LiveFeed) else ""

    def watch(self, stop: threading.Event, paced: bool, with_preview: bool) -> None:
        for frame in frames_of(self._source, stop, paced):
            while not self.errands.empty():
                self.errands.get()()
            if frame:
                self._look(frame)
                self.preview = (
                    self.eyes.preview(frame, self._listener.page == "camera") if with_preview else None
                )
            elif self.trouble:
                self.eyes.lose_sight()
                self.preview = None
            self.busy = frame is not None and self.eyes.busy
        self.busy = False

    def _look(self, frame: Frame) -> None:
        if self._listener.page == "hand" and self.is_live:  # a recording would play on unwatched
            if (cards := self.eyes.read_hand(frame)) and cards != self._shown:
                self._shown = cards
                self._listener.shown(cards)
            return
        self._shown = None
        if view := self.eyes.see(frame):
            self.eyes.expect(self._listener.seen(view))
            give_back()
        if self._open_hands and (view or self.eyes.hands != self._hands):
            self._hands = dict(self.eyes.hands)
            self._listener.laid_open(self._hands)

"""The vision thread of a game: frames in, and views, shown hands and previews out."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from queue import SimpleQueue
from typing import Protocol

from tableside.camera.pipeline import Pipeline
from tableside.camera.previews import Previews
from tableside.device.memory import give_back
from tableside.session.match import Match
from tableside_engine.lines import Expectation, View, Waiting
from tableside_hardware.frames import FRAMES_A_SECOND, Frame, Recording
from tableside_hardware.live import LiveFeed
from tableside_hardware.video import VideoFile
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

    def seen(self, line: View | Waiting) -> Expectation:
        """Waiting for the referee's answer to each view is what makes a file replay exactly."""

    def shown(self, cards: tuple[str, ...]) -> None: ...

    def laid_open(self, hands: Mapping[int, tuple[str, ...]]) -> None: ...


class VisionThread:
    def __init__(
        self, match: Match, source: Recording | LiveFeed, listener: Listener, annotated: VideoFile | None
    ) -> None:
        self._open_hands = match.mode == "open_hands"
        self.pipeline = Pipeline(match, self._open_hands)
        self._source, self._listener, self._annotated = source, listener, annotated
        self._previews = Previews(self.pipeline)
        self.errands: SimpleQueue[Callable[[], object]] = SimpleQueue()  # done before the next frame
        self.preview: Preview | None = None
        self.busy, self.waiting = False, ""
        self._shown: tuple[str, ...] | None = None
        self._hands: Mapping[int, tuple[str, ...]] = {}
        self._has_focused = False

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
                self.preview = self._preview(frame) if with_preview else None
            elif self.trouble:
                self.pipeline.lose_sight()
                self.preview, self._has_focused = None, False
            self.busy, self.waiting = frame is not None and self.pipeline.busy, self._previews.waiting
        self.busy = False
        if not stop.is_set() and (reason := self.pipeline.last_word()):
            self._listener.seen(reason)

    def _preview(self, frame: Frame) -> Preview:
        page = self._listener.page
        if page == "camera":
            return self._previews.detailed(frame)
        return self._previews.small(frame, with_people=page == "hand" and self.is_live)

    def _look(self, frame: Frame) -> None:
        has_news = False
        for line in self.pipeline.see(frame):
            self.pipeline.expect(self._listener.seen(line))
            has_news = True
        if has_news:
            give_back()
        if self._annotated:
            self._annotated.add(self._previews.annotated(frame))
        if self._open_hands and (has_news or self.pipeline.hands != self._hands):
            self._hands = self.pipeline.hands
            self._listener.laid_open(self._hands)
        if isinstance(self._source, LiveFeed):
            self._read_shown_hand()
            if not self._has_focused and self.pipeline.has_something_to_focus_on:
                self._has_focused = True
                self._source.refocus()

    def _read_shown_hand(self) -> None:
        if self._listener.page != "hand":
            self._shown = None
            self.pipeline.forget_hand()
        elif (cards := self.pipeline.read_hand()) and cards != self._shown:
            self._shown = cards
            self._listener.shown(cards)

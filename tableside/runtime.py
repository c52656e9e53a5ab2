"""The threads of a running game: capture, vision, and the loop that owns the referee."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from queue import Empty, SimpleQueue

from tableside.eyes import Eyes
from tableside.match import Match
from tableside.memory import give_back
from tableside.presenter import Presenter
from tableside_engine.errors import BadInput
from tableside_engine.events import Event
from tableside_engine.lines import Correction, Expectation, Line, Press, View
from tableside_hardware.frames import FRAMES_A_SECOND, Frame, Recording
from tableside_hardware.live import LiveFeed
from tableside_hardware.panel import Panel
from tableside_ui.state import Focus, Level, Page, Preview
from tableside_vision.table.layout import Layout

TICK_SECONDS = 0.2
LOST_SECONDS = 3.0
CAMERA_LOST = "The camera is lost. Check its cable; the game is kept."


class Runtime:
    """Other threads read `state` and `preview`, which are replaced whole and never changed."""

    def __init__(
        self,
        match: Match,
        source: Recording | LiveFeed,
        tell: Callable[[Sequence[Event]], None],
        on_screen: bool,
        paced: bool = True,
    ) -> None:
        self._match, self._source, self._tell, self._on_screen = match, source, tell, on_screen
        self._eyes = Eyes(match)
        self._presenter = Presenter(match.referee)
        self._tasks: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._told: SimpleQueue[Expectation] = SimpleQueue()  # for vision, after a press or a correction
        self._panel = Panel(self.press)
        self._stop = threading.Event()
        self._paced = on_screen and paced  # people watch a recording at its own speed
        self.started = time.monotonic()
        self._camera_notice = ""
        self.ended = threading.Event()  # the source has no more frames, or a thread has failed
        self.failure: Exception | None = None
        self.state = self._presenter.state(0, "")
        self.preview: Preview | None = None
        work = [
            self._loop,
            self._watch,
            *([partial(source.capture, self._stop)] if isinstance(source, LiveFeed) else []),
        ]
        self._threads = [threading.Thread(target=self._guarded, args=[job], daemon=True) for job in work]
        for thread in self._threads:
            thread.start()

    def press(self, press: Press) -> None:
        self._tasks.put(partial(self._on_press, press))

    def correct(self, correction: Correction) -> None:
        self._tasks.put(partial(self._on_correction, correction))

    def hold(self, cards: Sequence[str]) -> None:
        self._tasks.put(partial(self._presenter.coaching.hold, cards))

    def ask_coach(self, level: Level) -> None:
        self._tasks.put(lambda: self._presenter.coaching.ask(level, time.monotonic()))

    def turn_to(self, page: Page, focus: Focus | None) -> None:
        self._tasks.put(partial(self._presenter.turn_to, page, focus))

    def stop(self) -> None:
        """Ends the threads and says the summary."""
        self._stop.set()
        self._tasks.put(lambda: None)
        self._threads[0].join()
        for thread in self._threads[1:]:
            thread.join(LOST_SECONDS)  # a stalled camera may never return
        self._panel.close()
        self._tell(self._match.finish())

    def _guarded(self, job: Callable[[], None]) -> None:
        try:
            job()
        except Exception as error:
            self.failure = self.failure or error
            self._publish()
            self.ended.set()

    # The loop's thread

    def _loop(self) -> None:
        while not (self._stop.is_set() and self._tasks.empty()):
            self._publish()
            self._panel.show(self._presenter.light)
            try:
                task = self._tasks.get(timeout=TICK_SECONDS)
            except Empty:
                continue
            task()

    def _publish(self) -> None:
        failure = self.failure and f"Tableside has stopped following the table: {self.failure}"
        notice = failure or self._camera_notice or self._match.trouble or self._panel.problem
        self.state = self._presenter.state(time.monotonic(), notice or "")

    def _step(self, line: Line) -> None:
        events = self._match.step(line)
        if sound := self._presenter.hear(events):
            self._panel.sound(sound)
        self._tell(events)
        if not isinstance(line, View):
            self._told.put(self._match.referee.expectation)

    def _on_press(self, press: Press) -> None:
        if not self._presenter.takes(press, time.monotonic()):
            self._step(press)

    def _on_correction(self, correction: Correction) -> None:
        try:
            self._step(correction)
        except BadInput as refusal:
            self._presenter.refuse(str(refusal), time.monotonic())
        else:
            self._presenter.corrected(correction)

    def _on_view(self, view: View, layout: Layout, answer: SimpleQueue[Expectation]) -> None:
        self._step(view)
        if layout != self._match.layout:
            self._match.move_piles(layout)
        answer.put(self._match.referee.expectation)

    # The vision thread

    def _watch(self) -> None:
        source = self._source
        answers: SimpleQueue[Expectation] = SimpleQueue()
        for frame in (
            self._live_frames(source) if isinstance(source, LiveFeed) else self._recorded_frames(source)
        ):
            while not self._told.empty():
                self._eyes.expect(self._told.get())
            if view := self._eyes.see(frame):
                self._tasks.put(partial(self._on_view, view, self._eyes.layout, answers))
                self._eyes.expect(self._answer(answers))
                give_back()
            if self._on_screen:
                self.preview = self._eyes.preview(frame)
        self.ended.set()

    def _answer(self, answers: SimpleQueue[Expectation]) -> Expectation:
        """Waiting for the referee after each view is what makes a file replay exactly."""
        while self._threads[0].is_alive():
            try:
                return answers.get(timeout=TICK_SECONDS)
            except Empty:
                continue
        return Expectation()

    def _recorded_frames(self, recording: Recording) -> Iterator[Frame]:
        for frame in recording.frames():
            if self._stop.wait(max(0.0, self.started + frame.t - time.monotonic()) if self._paced else 0):
                return
            yield frame

    def _live_frames(self, feed: LiveFeed) -> Iterator[Frame]:
        last_frame_at = time.monotonic()
        while not self._stop.wait(max(0.0, last_frame_at + 0.9 / FRAMES_A_SECOND - time.monotonic())):
            if frame := feed.newest(TICK_SECONDS):
                last_frame_at, self._camera_notice = time.monotonic(), ""
                yield frame
            elif time.monotonic() - last_frame_at > LOST_SECONDS:
                self._camera_notice = CAMERA_LOST
                self._eyes.lose_sight()

"""The threads of a running game: capture, vision, and the loop that owns the referee."""

import threading
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from queue import Empty, SimpleQueue

from tableside.camera.vision_thread import VisionThread
from tableside.demo.filmed import Filmed
from tableside.demo.guided import Guided
from tableside.device.signals import Signals
from tableside.session.adviser import Adviser
from tableside.session.coaching import Coaching
from tableside.session.game_loop import GameLoop
from tableside.session.match import Match
from tableside.store.settings import load_settings
from tableside_engine.events import Event
from tableside_engine.lines import Correction, Expectation, Press, View, Waiting
from tableside_hardware.frames import Recording
from tableside_hardware.live import UNPLUGGED, LiveFeed
from tableside_hardware.video import VideoFile
from tableside_ui.actions import GameAction, Level
from tableside_ui.state import Focus, Page, Preview, Push

TICK_SECONDS = 0.2
LOST_SECONDS = 3.0
STUCK_SECONDS = 20.0
CAMERA_LOST = UNPLUGGED


class Runtime:
    """Other threads read `state` and `preview`, which are replaced whole and never changed."""

    def __init__(
        self,
        match: Match,
        source: Recording | LiveFeed | None,
        tell: Callable[[Sequence[Event]], None],
        on_screen: bool,
        paced: bool = True,
        signals: Signals | None = None,
        adviser: Adviser | None = None,
        levels: Mapping[int, Level] | None = None,
        annotated: VideoFile | None = None,
    ) -> None:
        """With no `source` the game is tapped in. With no `signals` it opens its own."""
        self._match, self._tell = match, tell
        self._tasks: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._vision = None if source is None else VisionThread(match, source, self, annotated)
        self._owns_signals = signals is None
        self._signals = signals or Signals(load_settings(), self._on_push)
        coaching = Coaching(match.referee, adviser, partial(self._tasks.put, lambda: None))
        coaching.levels.update(levels or {})
        guide = source if isinstance(source, Guided) else None
        self._game_loop = GameLoop(match, coaching, self._vision, self._signals, tell, guide)
        self._game_loop.is_demo = isinstance(source, Guided | Filmed)
        self._stop = threading.Event()
        self.started = self._ticked = time.monotonic()
        self.ended = threading.Event()  # the source has no more frames, or a thread has failed
        self.failure: Exception | None = None
        self.state = self._game_loop.state()
        work: list[Callable[[], None]] = [self._loop]
        if self._vision:
            work.append(partial(self._watch, self._vision, on_screen and paced, on_screen))
        if isinstance(source, LiveFeed):
            work.append(partial(source.capture, self._stop))
        self._threads = [threading.Thread(target=self._guarded, args=[job], daemon=True) for job in work]
        for thread in self._threads:
            thread.start()

    @property
    def preview(self) -> Preview | None:
        return self._vision.preview if self._vision else None

    @property
    def is_healthy(self) -> bool:
        return time.monotonic() - self._ticked < STUCK_SECONDS

    def press(self, press: Press) -> None:
        self._tasks.put(partial(self._game_loop.press, press))

    def correct(self, correction: Correction) -> None:
        self._tasks.put(partial(self._game_loop.correct, correction))

    def act(self, action: GameAction) -> None:
        self._tasks.put(partial(self._game_loop.act, action))

    def hold(self, cards: Sequence[str]) -> None:
        self._tasks.put(partial(self._game_loop.presenter.hold, cards))

    def ask_coach(self, level: Level) -> None:
        self._tasks.put(lambda: self._game_loop.presenter.ask_coach(level, time.monotonic()))

    def turn_to(self, page: Page, focus: Focus | None) -> None:
        self._tasks.put(partial(self._game_loop.presenter.turn_to, page, focus))

    def warn(self, sentence: str) -> None:
        self._tasks.put(lambda: self._game_loop.presenter.refuse(sentence, time.monotonic()))

    def stop(self) -> None:
        """Ends the threads and says the summary."""
        self._stop.set()
        self._tasks.put(lambda: None)
        self._threads[0].join()
        for thread in self._threads[1:]:
            thread.join(LOST_SECONDS)  # a stalled camera may never return
        if self._owns_signals:
            self._signals.close()
        self._tell(self._match.finish())

    def _on_push(self, push: Push) -> None:
        if push.how == "down":
            self.press(push.press)

    def _guarded(self, job: Callable[[], object]) -> None:
        try:
            job()
        except Exception as error:
            self.failure = self.failure or error
            self._game_loop.failure = f"Tableside has stopped following the table: {error}"
            self.ended.set()

    def _loop(self) -> None:
        """A task that fails is reported, and the game goes on by touch."""
        while not (self._stop.is_set() and self._tasks.empty()):
            self._ticked = time.monotonic()
            self.state = self._game_loop.state()
            try:
                self._guarded(self._tasks.get(timeout=TICK_SECONDS))
            except Empty:
                self._guarded(self._game_loop.keep_up)

    # The vision thread

    def _watch(self, vision: VisionThread, paced: bool, with_preview: bool) -> None:
        vision.watch(self._stop, paced, with_preview)
        self.ended.set()

    @property
    def page(self) -> Page:
        return self.state.page

    def seen(self, line: View | Waiting) -> Expectation:
        answer: SimpleQueue[Expectation] = SimpleQueue()

        def referee() -> None:
            try:
                self._game_loop.see(line)
            finally:
                answer.put(self._match.referee.expectation)

        self._tasks.put(referee)
        while self._threads[0].is_alive():
            try:
                return answer.get(timeout=TICK_SECONDS)
            except Empty:
                continue
        return Expectation()

    def shown(self, cards: tuple[str, ...]) -> None:
        self._tasks.put(lambda: self._game_loop.presenter.show_hand(cards, time.monotonic()))

    def laid_open(self, hands: Mapping[int, tuple[str, ...]]) -> None:
        for seat, cards in hands.items():
            self._tasks.put(partial(self._game_loop.presenter.coaching.hold, cards, seat))

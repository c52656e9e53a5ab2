"""The vision thread of a game: it takes each frame through the pipeline, and sends the game the news."""

import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from queue import SimpleQueue

from tableside.camera.news import CameraStatus, News
from tableside.camera.pipeline import Pipeline
from tableside.camera.previews import Previews
from tableside.device.memory import give_back
from tableside.session.match import Match
from tableside_engine.core.messages import say
from tableside_engine.formats.lines import Press, SetCard
from tableside_hardware.frames import Frame
from tableside_hardware.live import WAIT_SECONDS, LiveFeed, Source, frames_of
from tableside_hardware.video import VideoFile
from tableside_ui.actions import Drag, InGame
from tableside_ui.state import Page, Preview

WHICH_LETTERING = say("V may be a French jack or a Dutch queen. Another court card will tell.")


class Watcher:
    """Other threads touch only `page` and `asked`, which come from the screen."""

    def __init__(
        self,
        match: Match,
        source: Source,
        send: Callable[[News], None],
        stop: threading.Event,
        annotated: VideoFile | None = None,
    ) -> None:
        self._source, self._send, self._stop, self._annotated = source, send, stop, annotated
        self._feed = source if isinstance(source, LiveFeed) else None
        self._reads_open_hands = match.mode == "open_hands"
        self._pipeline = Pipeline(match, self._reads_open_hands)
        self._previews = Previews(self._pipeline)
        self.page: Page | None = None  # None with no screen
        self.asked: SimpleQueue[Drag | SetCard | Press | InGame] = SimpleQueue()
        self._status = CameraStatus()
        self._shown: tuple[str, ...] = ()
        self._hands: Mapping[int, tuple[str, ...]] = {}
        self._has_focused = False

    def watch(self, paced: bool) -> None:
        pipeline = self._pipeline
        for frame in frames_of(self._source, self._stop, paced):
            while not self.asked.empty():
                self._do(self.asked.get())
            if frame:
                self._look(frame)
            else:
                self._go_without_a_picture()
        last_word = None if self._stop.is_set() else pipeline.last_word()
        self._tell(News(self._status._replace(busy=False), pipeline.layout, last_word))

    def _do(self, asked: Drag | SetCard | Press | InGame) -> None:
        match asked:
            case Drag(name, x, y):
                self._pipeline.move(name, x, y)
            case SetCard():
                self._pipeline.learn_from(asked)
            case Press.UNDO:
                self._pipeline.corrections.undo()
            case InGame.FORGET_CORRECTIONS:
                self._pipeline.corrections.forget()

    def _look(self, frame: Frame) -> None:
        pipeline, has_lines = self._pipeline, False
        for line in pipeline.see(frame):
            self._tell(News(self._status, pipeline.layout, line, pipeline.snapshot()))
            has_lines = True
        if has_lines:
            give_back()
        if self._annotated:
            self._annotated.add(self._previews.annotated(frame))
        if self._feed and not self._has_focused and pipeline.has_something_to_focus_on:
            self._has_focused = True
            self._feed.refocus()
        shown, hands = self._newly_shown_hand(), self._new_open_hands(has_lines)
        doubt = WHICH_LETTERING if pipeline.reader.indices.lettering.is_in_doubt else ""
        status = CameraStatus(
            self._preview(frame), pipeline.busy, self._previews.waiting, "", doubt, pipeline.corrections.count
        )
        self._tell(News(status, pipeline.layout, shown_hand=shown, open_hands=hands))

    def _go_without_a_picture(self) -> None:
        status = self._status._replace(busy=False, trouble="")
        if self._feed and (trouble := self._feed.trouble):
            self._pipeline.lose_sight()
            status, self._has_focused = CameraStatus(trouble=trouble), False
        self._tell(News(status, self._pipeline.layout))

    def _tell(self, news: News) -> None:
        """Waiting for each reply is what makes a file replay exactly."""
        self._status = news.status
        self._send(news)
        while not (news.reply.done() or self._stop.is_set()):
            with suppress(TimeoutError):
                news.reply.result(WAIT_SECONDS)
        # Being told again would ask for another second look.
        if news.reply.done() and (news.line or news.reply.result() != self._pipeline.expectation):
            self._pipeline.expect(news.reply.result())

    def _preview(self, frame: Frame) -> Preview | None:
        if self.page is None:
            return None
        if self.page == "camera":
            return self._previews.detailed(frame)
        return self._previews.small(frame, with_people=self.page == "hand" and self._feed is not None)

    def _newly_shown_hand(self) -> tuple[str, ...]:
        if self._feed is None or self.page != "hand":
            self._shown = ()
            self._pipeline.forget_hand()
        elif (cards := self._pipeline.read_hand()) and cards != self._shown:
            self._shown = cards
            return cards
        return ()

    def _new_open_hands(self, has_lines: bool) -> Mapping[int, tuple[str, ...]]:
        """After a line they are told again, since the coach has moved cards in and out of them."""
        if not self._reads_open_hands:
            return {}
        before, self._hands = self._hands, self._pipeline.hands
        return self._hands if has_lines or self._hands != before else {}

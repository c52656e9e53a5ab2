"""What a game does about each view, press and tap. It all runs on the game loop's thread."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from tableside.camera.vision_thread import VisionThread
from tableside.demo.guided import Guided
from tableside.device.signals import Signals
from tableside.presenting.presenter import Presenter
from tableside.session.coaching import Coaching
from tableside.session.match import Match
from tableside.store import StoreTrouble
from tableside.store.report import save_report
from tableside_engine.errors import BadInput
from tableside_engine.events import Event
from tableside_engine.lines import Correction, Line, Press, View, Waiting
from tableside_engine.touch.tapping import Tapping
from tableside_hardware.frames import Picture
from tableside_ui.actions import Drag, GameAction, InGame, SetLevel, Tap
from tableside_ui.state import Photo, TableState

CROPS_KEPT = 4  # for a problem report


class GameLoop:
    def __init__(
        self,
        match: Match,
        coaching: Coaching,
        vision: VisionThread | None,
        signals: Signals,
        tell: Callable[[Sequence[Event]], None],
        guide: Guided | None = None,
    ) -> None:
        self._match, self._vision, self._signals, self._tell, self._guide = (
            match,
            vision,
            signals,
            tell,
            guide,
        )
        self.presenter = Presenter(match.referee, coaching)
        coaching.always_on = match.mode == "open_hands"
        self._tapping = Tapping(match.referee, match.mode if match.mode in ("cards", "points") else "moves")
        self._crops: dict[str, Picture] = {}
        self.failure, self.is_demo = "", False

    @property
    def _by_touch(self) -> bool:
        return self._vision is None or bool(self._vision.trouble or self.failure)

    def state(self) -> TableState:
        vision, panel, guide = self._vision, self._signals.panel, self._guide
        if guide and (hand := guide.hand_to_hold()):
            self.presenter.coaching.hold(hand)
        notice = self.failure or (vision and vision.trouble) or self._match.trouble or panel.problem
        state, light = self.presenter.state(time.monotonic(), notice or ""), self.presenter.light
        panel.show("reading" if light == "ready" and vision and vision.busy else light)
        return replace(
            state,
            clockwise=self._match.clockwise,
            waiting=vision.waiting if vision and state.winner is None else "",
            has_camera=vision is not None,
            reads_hands=bool(vision and vision.is_live and not vision.trouble),
            entry=self._tapping.prompt if self._by_touch and state.winner is None else None,
            follows_moves=self._match.mode not in ("cards", "points"),
            open_hands=self.presenter.coaching.always_on,
            is_demo=self.is_demo,
            cue=guide.cue if guide else None,
        )

    def see(self, view: View | Waiting) -> None:
        """The vision thread waits meanwhile, so its pipeline may be asked."""
        assert self._vision
        pipeline, was_called = self._vision.pipeline, self.presenter.light != "ready"
        self._step(view)
        if isinstance(view, Waiting):
            return
        suspicion = self._match.referee.position.suspicion
        for pile in (*view.piles, *([suspicion.fault.pile] if suspicion else ())):
            self._crops.pop(pile, None)
            if (crop := pipeline.crop(pile)) is not None:
                self._crops[pile] = crop
        self._crops = dict(list(self._crops.items())[-CROPS_KEPT:])
        if not (was_called and suspicion and self.presenter.photo):
            crop = self._crops.get(suspicion.fault.pile) if suspicion else None
            self.presenter.photo = None if crop is None else Photo(crop)
        self.keep_up()

    def keep_up(self) -> None:
        """Also when nothing happens, since a drag may give no view and a full disk may have room again."""
        if self._vision and (layout := self._vision.pipeline.layout) != self._match.layout:
            self._match.move_piles(layout)
        self._match.retry_saving()

    def press(self, press: Press) -> None:
        if press is Press.UNDO and self._by_touch and self._tapping.back():
            return
        if not self.presenter.takes(press, time.monotonic()):
            self._step(press)

    def correct(self, correction: Correction) -> None:
        if self._try(lambda: [correction]):
            self.presenter.corrected(correction)

    def act(self, action: GameAction) -> None:
        match action:
            case InGame.HOLD_HINT:
                self.presenter.takes(Press.HINT, time.monotonic(), held=True)
            case InGame.LET_GO_OF_HINT:
                self.presenter.coaching.let_go(time.monotonic())
            case InGame.HIDE_HINT:
                self.presenter.coaching.hide()
            case InGame.GO_ON if self._guide:
                self._guide.go_on()
            case InGame.REPORT:
                self._report()
            case SetLevel(seat, level):
                self.presenter.coaching.levels[seat] = level
            case Drag(name, x, y) if self._vision:
                self._vision.errands.put(partial(self._vision.pipeline.move, name, x, y))
            case Tap() if self._by_touch:
                self.presenter.refuse("", 0)
                self._try(partial(self._tapped, action))

    def _tapped(self, tap: Tap) -> Iterable[Line]:
        tapping, keys = self._tapping, self._tapping.prompt.keys
        if tap.on == "key":  # the prompt may have changed since it was painted
            places = [place for place, key in enumerate(keys) if key == tap.what and tap.at in (None, place)]
            return tapping.key(places[0]) if places else ()
        if tap.on == "pile":
            return tapping.pile(tap.what, tap.at)
        if tap.on == "back":
            tapping.back()
            return ()
        return {"card": tapping.card, "chosen": tapping.unchoose, "digit": tapping.digit}[tap.on](tap.what)

    def _try(self, lines: Callable[[], Iterable[Line]]) -> bool:
        try:
            for line in lines():
                self._step(line)
        except BadInput as refusal:
            self.presenter.refuse(str(refusal), time.monotonic())
            return False
        return True

    def _step(self, line: Line) -> None:
        events = self._match.step(line)
        sound = self.presenter.hear(events)
        if events:
            self._signals.announce(events, sound, self.presenter.state(time.monotonic(), ""))
        self._tell(events)
        if self._vision and not isinstance(line, View | Waiting):
            self._vision.errands.put(partial(self._vision.pipeline.expect, self._match.referee.expectation))

    def _report(self) -> None:
        try:
            outcome = f"Saved as {save_report(self._match, self._crops)}. It stays on this device."
        except StoreTrouble as trouble:
            outcome = str(trouble)
        self.presenter.refuse(outcome, time.monotonic())

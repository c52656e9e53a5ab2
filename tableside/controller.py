"""Carries out what the screen asks for: starts, resumes and leaves games."""

from collections.abc import Callable, Sequence

from tableside.demo import make_demo
from tableside.match import Match
from tableside.runtime import Runtime
from tableside.set_up import CHOICES, FIRST_SET_UP, header_of, set_up_of
from tableside.store import Store, StoredGame, StoreTrouble
from tableside_engine.errors import BadInput
from tableside_engine.events import Event
from tableside_engine.lines import Correction, Press
from tableside_hardware.frames import Recording
from tableside_hardware.live import LiveFeed
from tableside_hardware.sources import open_source
from tableside_ui.state import Focus, Level, Page, Preview, SetUp, StartState, TableState


class Controller:
    def __init__(self, tell: Callable[[Sequence[Event]], None], source: str | None = None) -> None:
        self._tell, self._source_name = tell, source
        self._runtime: Runtime | None = None
        self._store: Store | None = None
        self.failure: Exception | None = None  # what stopped the last game, if anything did
        self._start = StartState(CHOICES, FIRST_SET_UP)
        self._show_start()

    @property
    def state(self) -> StartState | TableState:
        return self._runtime.state if self._runtime else self._start

    @property
    def preview(self) -> Preview | None:
        return self._runtime.preview if self._runtime else None

    def run(self, match: Match, source: Recording | LiveFeed, paced: bool = True) -> None:
        self._runtime = Runtime(match, source, self._tell, on_screen=True, paced=paced)

    def start_demo(self, game: str) -> None:
        demo = make_demo(game)
        self.run(Match(demo.header), demo)

    def start_game(self, set_up: SetUp) -> None:
        try:
            match, store = Match(header_of(set_up), set_up.clockwise), self._opened_store()
            source = open_source(self._source_name)
            match.journal_in(store)
            self.run(match, source)
        except (BadInput, StoreTrouble) as problem:
            self._show_start(str(problem))

    def resume(self) -> None:
        try:
            if last := self._last_game():
                self.run(Match.resumed(self._opened_store(), last), open_source(self._source_name))
        except (BadInput, StoreTrouble) as problem:
            self._show_start(str(problem))

    def leave(self) -> None:
        runtime, self._runtime = self._runtime, None
        if runtime:
            runtime.stop()
            self.failure = runtime.failure
        self._show_start()

    def press(self, press: Press) -> None:
        if self._runtime:
            self._runtime.press(press)

    def turn_to(self, page: Page, focus: Focus | None = None) -> None:
        if self._runtime:
            self._runtime.turn_to(page, focus)

    def hold(self, cards: Sequence[str]) -> None:
        if self._runtime:
            self._runtime.hold(cards)

    def ask_coach(self, level: Level) -> None:
        if self._runtime:
            self._runtime.ask_coach(level)

    def correct(self, correction: Correction) -> None:
        if self._runtime:
            self._runtime.correct(correction)

    def _opened_store(self) -> Store:
        self._store = self._store or Store()
        return self._store

    def _last_game(self) -> StoredGame | None:
        return next(reversed(self._opened_store().games()), None)

    def _show_start(self, problem: str = "") -> None:
        try:
            last = self._last_game()
        except StoreTrouble as trouble:
            last, problem = None, str(trouble)
        if last is None:
            self._start = StartState(CHOICES, FIRST_SET_UP, problem=problem)
            return
        scores = ", ".join(
            f"{name} {total}" for name, total in zip(last.header.players, last.sheet.totals, strict=True)
        )
        set_up = set_up_of(last.header, last.clockwise)
        self._start = StartState(CHOICES, set_up, scores if last.sheet.winner is None else "", problem)

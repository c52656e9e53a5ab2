"""Hints for the player on turn. Private hands stay in memory, and each serves only its owner's hints."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, NamedTuple

from tableside.session.adviser import Adviser
from tableside_engine.coach.advice import Advice
from tableside_engine.coach.arrows import Arrow, arrows_of, public_arrows
from tableside_engine.coach.at_the_table import position_at
from tableside_engine.coach.positions import advise
from tableside_engine.coach.review import Moment, review
from tableside_engine.coach.tracking import Hands, hand_size, with_shown
from tableside_engine.errors import BadInput
from tableside_engine.referee.referee import Referee
from tableside_ui.actions import Level
from tableside_ui.state import Remarks

ADVICE_SECONDS = 12.0
A_TAP_SECONDS = 0.7  # a longer press is a hold, and the advice goes when it ends
MOST_MOMENTS, UNDONE_WITHIN = 3000, 30
MOST_LEGAL_MOVES = 4


class Hint(NamedTuple):
    text: str = ""
    arrows: tuple[Arrow, ...] = ()


class Coaching:
    def __init__(
        self, referee: Referee, adviser: Adviser | None = None, wake: Callable[[], object] = lambda: None
    ) -> None:
        """With no `adviser` it thinks on the caller's thread. `wake` is called when an answer is ready."""
        self._referee, self._adviser, self._wake = referee, adviser, wake
        self._hands, self.levels = Hands(), dict[int, Level]()
        self.always_on = False  # in open-hand practice
        self._state, self._round = referee.position.story.state, len(referee.position.story.rounds)
        self._moments: list[tuple[Any, dict[int, tuple[str, ...]]]] = []
        self._answers: dict[Callable[..., Any], tuple[object, Future[Any]]] = {}
        self._reviews: dict[int, Future[Any]] = {}
        self.seat = referee.game.outlook(self._state).turn
        self._asked_at, self._until, self._asker = 0.0, 0.0, self.seat
        self._before_showing: tuple[str, ...] = ()

    @property
    def hand(self) -> tuple[str, ...]:
        return () if self.seat is None else self._hands.of(self.seat)

    @property
    def size(self) -> int:
        return 0 if self.seat is None else hand_size(self._state, self.seat)

    @property
    def level(self) -> Level:
        return "line" if self.seat is None else self.levels.get(self.seat, "line")

    @property
    def lacks_new_cards(self) -> bool:
        return self.seat in self._hands.entered and len(self.hand) < self.size

    def follow(self) -> None:
        """After each line."""
        story = self._referee.position.story
        if story.state is not self._state:
            self._hands.follow(self._state, story.state)
        if len(story.rounds) != self._round or not any(hand_size(self._state, s) for s in self._seats):
            self._hands.forget()
            self._moments = []
        self._state, self._round = story.state, len(story.rounds)
        self.seat = self._referee.game.outlook(self._state).turn
        self._note_the_moment()
        if self.seat != self._asker:
            self._until = 0.0

    @property
    def _seats(self) -> range:
        return range(len(self._referee.game.players))

    def _note_the_moment(self) -> None:
        recent = [state for state, _ in self._moments[-UNDONE_WITHIN:]]
        if self._state in recent:  # nobody is blamed for a move that was undone
            del self._moments[recent.index(self._state) - len(recent) :]
        self._moments.append((self._state, {seat: self._hands.of(seat) for seat in self._seats}))
        del self._moments[:-MOST_MOMENTS]

    def hold(self, cards: Sequence[str], seat: int | None = None) -> None:
        seat = self.seat if seat is None else seat
        if seat is not None:
            self._hands.hold(seat, cards)
            self._before_showing, self._until = self.hand, 0.0
            self._note_the_moment()

    def begin_showing(self) -> None:
        self._before_showing, self._until = self.hand, 0.0

    def show(self, cards: Sequence[str]) -> bool:
        """Takes what the camera reads of a held fan. True when the hand is whole."""
        before, twins = self._before_showing, self._referee.game.name != "gin"
        self.hold(with_shown(before, cards, self.size, twins))
        self._before_showing = before
        return len(self.hand) == self.size

    def ask(self, level: Level, now: float, held: bool = False) -> None:
        self._asked_at, self._asker = now, self.seat
        self._until = float("inf") if held else now + ADVICE_SECONDS
        if self._asker is not None:
            self.levels[self._asker] = level

    def let_go(self, now: float) -> None:
        tapped = now - self._asked_at < A_TAP_SECONDS
        self._until = min(self._until, now + ADVICE_SECONDS * tapped)

    def hide(self) -> None:
        self._until = 0.0

    def is_asked(self, now: float) -> bool:
        return now < self._until

    def trouble(self) -> str:
        """Why the hand cannot be advised on, if it cannot."""
        try:
            position_at(self._referee.game, self._state, self.hand)
        except BadInput as error:
            return str(error)
        return ""

    def advice(self, now: float) -> str:
        return self.hint(now).text

    def hint(self, now: float) -> Hint:
        """Nothing while the hand is unknown, or the answer is still being worked out."""
        whole = self.always_on and 0 < len(self.hand) == self.size
        if self.seat is None or self.seat not in self._hands.entered or not (whole or self.is_asked(now)):
            return Hint()
        if trouble := self.trouble():
            return Hint(trouble * self.is_asked(now))
        advice: Advice | None = self._answer(advise, position_at(self._referee.game, self._state, self.hand))
        return self._worded(advice, self.seat) if advice else Hint("…")

    def _worded(self, advice: Advice, seat: int) -> Hint:
        game = self._referee.game
        if self.level == "nudge":
            return Hint(advice.nudge)
        if self.level == "line":
            return Hint(advice.why, arrows_of(advice.steps, game, self._state, seat))
        kinds = {
            (step.do, step.cards, step.source): step for step in advice.legal[::-1] if step.do != "discard"
        }
        moves = list(kinds.values())[::-1][:MOST_LEGAL_MOVES]
        lines = [step.sentence for step in moves] + ["There are more."] * (len(kinds) > len(moves))
        lines += ["Discard a card."] * any(step.do == "discard" for step in advice.legal)
        arrows = tuple(arrow._replace(number=None) for arrow in arrows_of(moves, game, self._state, seat))
        return Hint("\n".join(lines), arrows)

    def pointers(self) -> tuple[Arrow, ...]:
        """For a beginner on turn."""
        if self.seat not in self._referee.position.beginners:
            return ()
        return self._answer(public_arrows, self._referee.game, self._state) or ()

    def look_back(self) -> None:
        """At the end of a round."""
        header, moments = self._referee.game.header, self._moments
        self._reviews = {
            seat: self._submit(review, header, seat, [Moment(state, hands[seat]) for state, hands in moments])
            for seat in sorted(self._referee.position.beginners)
        }

    @property
    def reviews(self) -> tuple[Remarks, ...]:
        found: Mapping[int, Any] = {seat: _result(future) for seat, future in self._reviews.items()}
        return tuple(Remarks(seat, *remarks) for seat, remarks in found.items() if remarks and any(remarks))

    def _answer(self, function: Callable[..., Any], *arguments: object) -> Any:
        asked, future = self._answers.get(function, (None, Future()))
        if asked != arguments:
            future.cancel()
            future = self._submit(function, *arguments)
            self._answers[function] = arguments, future
        return _result(future)

    def _submit(self, function: Callable[..., Any], *arguments: object) -> Future[Any]:
        future = self._adviser.submit(function, *arguments) if self._adviser else Future()
        future.add_done_callback(lambda _: self._wake())
        if not self._adviser:
            with suppress(BadInput):
                future.set_result(function(*arguments))
        return future


def _result(future: Future[Any]) -> Any:
    """A coach that fails gives no hint, and the game goes on."""
    return future.result() if future.done() and not future.cancelled() and not future.exception() else None

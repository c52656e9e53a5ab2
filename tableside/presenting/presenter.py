"""Turns the referee's position into what the screen, the light and the buzzer show."""

from collections.abc import Sequence
from dataclasses import replace

from tableside.presenting.alerts import alert_of, remedy_arrows
from tableside.presenting.sheet_facts import rounds_of
from tableside.presenting.table_facts import table_of
from tableside.session.coaching import Coaching, Hint
from tableside_engine.coach.rules_cards import rules_card
from tableside_engine.events import Event
from tableside_engine.lines import Correction, Press, SetAway, SetBeginner, SetCard, SetCount, SetScore
from tableside_engine.referee.referee import Referee
from tableside_hardware.panel import Light, Sound
from tableside_ui.actions import Level
from tableside_ui.state import Alert, Focus, Page, Photo, RoundState, TableState

REFUSAL_SECONDS = 5.0
HAND_PAGE_SECONDS = 40.0  # untouched; a private hand must not stay on the screen, nor the table unwatched
_AFTER_A_ROUND = ("round", "review", "sheet")


class Presenter:
    def __init__(self, referee: Referee, coaching: Coaching | None = None) -> None:
        self._referee = referee
        self.coaching = coaching or Coaching(referee)
        self.photo: Photo | None = None  # of the pile of the present foul
        self._coached_seat: int | None = None
        self._last_event = ""
        self._page: Page = "table"
        self._focus = Focus()
        self._refusal, self._refused_until = "", 0.0
        self._hand_page_until: float | None = None
        self._acknowledged: object = None
        self._table: tuple[object, TableState] | None = None
        self._rounds: tuple[object, tuple[RoundState, ...]] = (None, ())
        if referee.position.standing(referee.game).winner is not None:
            self._page = "sheet"

    @property
    def _assists(self) -> bool:
        return self._referee.game.header.rules["assist"] == "yes"

    def turn_to(self, page: Page, focus: Focus | None = None) -> None:
        self._page, self._focus, self._hand_page_until = page, focus or Focus(), None
        self._coached_seat = self.coaching.seat
        if page == "hand":
            self.coaching.begin_showing()

    def refuse(self, reason: str, now: float) -> None:
        self._refusal, self._refused_until = reason, now + REFUSAL_SECONDS

    def corrected(self, correction: Correction) -> None:
        """Counts and marks are changed a tap at a time, so their page stays."""
        self._refused_until = 0.0
        stays = isinstance(correction, SetCard) and self._page == "round"
        if not (stays or isinstance(correction, SetCount | SetAway | SetBeginner)):
            self.turn_to("sheet" if isinstance(correction, SetScore) else "table")

    def hold(self, cards: Sequence[str]) -> None:
        if self._page == "hand":  # a late tap must not become the next player's hand
            self.coaching.hold(cards)
            self._hand_page_until = None

    def show_hand(self, cards: Sequence[str], now: float) -> None:
        if self._page == "hand" and self.coaching.show(cards):
            self.ask_coach(self.coaching.level, now)

    def ask_coach(self, level: Level, now: float) -> None:
        self.coaching.ask(level, now)
        if not self.coaching.trouble():
            self.turn_to("table")

    def takes(self, press: Press, now: float, held: bool = False) -> bool:
        """True for a press that concerns the screen alone, and is no line of the game."""
        position, alert = self._referee.position, self._alert()
        if press is Press.HINT:
            self._hint(now, held)
        elif alert and alert.kind == "question" and press is Press.NO and position.asking is not None:
            self.turn_to("points", Focus(position.asking))
        elif alert and alert.kind != "question" and press is Press.OK:
            self._acknowledged = position.suspicion
        elif self._page != "table" and press in (Press.OK, Press.NO) and not alert:
            self._page = "table"
        else:
            if press in (Press.KNOCK, Press.PASS) and self._page == "menu":
                self.turn_to("table")
            return False
        return True

    def _hint(self, now: float, held: bool) -> None:
        """A second press, with no advice to show, asks for the hand."""
        coaching = self.coaching
        again = coaching.is_asked(now) and not coaching.hint(now).text
        wants_cards = again or (coaching.lacks_new_cards and coaching.level != "legal")
        self.turn_to("hand" if wants_cards and self._assists and coaching.size else "table")
        if self._page == "table":
            coaching.ask(coaching.level, now, held)

    def hear(self, events: Sequence[Event]) -> Sound | None:
        """After each line."""
        kinds, position = {event.kind for event in events}, self._referee.position
        self.coaching.follow()
        if events:
            self._last_event = events[-1].text
        if self._page == "hand" and self.coaching.seat != self._coached_seat:
            self._page = "table"  # or the next player's cards would show
        fouled = any(event.kind == "foul" and not event.more.get("gentle") for event in events)
        ended = any(event.kind == "round" and not event.more["corrected"] for event in events)
        if ended and self._assists:
            self.coaching.look_back()
        if (ended or "question" in kinds) and self._page != "points":
            self.turn_to(
                "round", Focus(len(position.announced) - 1 if position.asking is None else position.asking)
            )
        elif (fouled and self._page != "points") or (
            "move" in kinds and self._page in _AFTER_A_ROUND and "round" not in kinds
        ):
            self.turn_to("table")
        if fouled or "question" in kinds:
            return "foul" if fouled else "question"
        return (
            None
            if "round" not in kinds
            else "round"
            if position.standing(self._referee.game).winner is None
            else "win"
        )

    @property
    def light(self) -> Light:
        alert = self._alert()
        if alert is None or alert.noticed:
            return "ready"
        return "foul" if alert.kind == "foul" else "question"

    def _alert(self) -> Alert | None:
        position = self._referee.position
        alert = alert_of(self._referee.game, position)
        if alert is None or alert.kind == "question":
            return alert
        return replace(alert, photo=self.photo, noticed=self._acknowledged is position.suspicion)

    def _facts(self) -> TableState:
        """What changes only with a line."""
        referee, position = self._referee, self._referee.position
        if self._table is None or self._table[0] is not position:
            sheet = (
                position.announced,
                tuple(referee.marks),
                len(position.story.rounds) < len(position.announced),
            )
            if sheet != self._rounds[0]:
                self._rounds = sheet, rounds_of(*sheet)
            presses = (Press.KNOCK, Press.PASS)
            facts = replace(
                table_of(referee.game, position),
                rounds=self._rounds[1],
                rules=rules_card(referee.game.header),
                presses=tuple(
                    press for press in presses if referee.game.pressed(position.story.state, press)
                ),
            )
            self._table = position, facts
        return self._table[1]

    def _public_hint(self) -> str:
        outlook = self._referee.game.outlook(self._referee.position.story.state)
        return (outlook.reminder or outlook.prompt + ".") if self._assists else "Hints are off at this table."

    def state(self, now: float, notice: str) -> TableState:
        facts, coaching, alert = self._facts(), self.coaching, self._alert()
        if self._page == "hand":
            self._hand_page_until = self._hand_page_until or now + HAND_PAGE_SECONDS
            self._page = "hand" if now < self._hand_page_until and self._assists else "table"
        if self._page in ("points", "round") and self._focus.number >= len(facts.rounds):
            self.turn_to("table")
        hint, pointers = (coaching.hint(now), coaching.pointers()) if self._assists else (Hint(), ())
        return replace(
            facts,
            last_event=self._last_event,
            alert=alert,
            hint=hint.text or (self._public_hint() if coaching.is_asked(now) else ""),
            arrows=remedy_arrows(self._referee.position) if alert else hint.arrows or pointers,
            notice=self._refusal if now < self._refused_until else notice,
            seats=tuple(replace(s, level=coaching.levels.get(n, "line")) for n, s in enumerate(facts.seats)),
            hand=coaching.hand if self._page == "hand" else (),
            hand_size=coaching.size,
            advice=hint.text if self._page == "hand" else "",
            reviews=coaching.reviews,
            page=self._page,
            focus=self._focus,
        )

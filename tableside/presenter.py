"""Turns the referee's position into what the screen, the light and the buzzer show."""

from collections.abc import Sequence

from tableside.coaching import Coaching
from tableside.table_facts import in_deck_order, piles_of, seats_of
from tableside_engine.cards import spoken
from tableside_engine.events import Event
from tableside_engine.games.base import Fault
from tableside_engine.lines import Correction, Press, SetAway, SetBeginner, SetCard, SetCount, SetScore
from tableside_engine.referee.referee import Referee
from tableside_hardware.panel import Light, Sound
from tableside_ui.state import Alert, Focus, Page, RoundState, TableState

HINT_SECONDS = 8.0
REFUSAL_SECONDS = 5.0
MOST_MENDS = 2


class Presenter:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self.coaching = Coaching(referee)
        self._coached_seat: int | None = None
        self._last_event = ""
        self._page: Page = "table"
        self._focus = Focus()
        self._refusal, self._refused_until = "", 0.0
        self._hint_until = 0.0
        self._acknowledged: object = None

    def turn_to(self, page: Page, focus: Focus | None = None) -> None:
        self._page, self._focus = page, focus or Focus()
        self._coached_seat = self.coaching.seat

    def refuse(self, reason: str, now: float) -> None:
        self._refusal, self._refused_until = reason, now + REFUSAL_SECONDS

    def corrected(self, correction: Correction) -> None:
        """Counts and marks are changed a tap at a time, so their page stays."""
        self._refused_until = 0.0
        if not isinstance(correction, SetCount | SetAway | SetBeginner):
            self.turn_to("sheet" if isinstance(correction, SetScore) else "table")

    def takes(self, press: Press, now: float) -> bool:
        """True for a press that concerns the screen alone, and is no line of the game."""
        position, alert = self._referee.position, self._alert()
        if press is Press.HINT:
            self._page, self._hint_until = "table", now + HINT_SECONDS
        elif self._page != "table" and press in (Press.OK, Press.NO):
            self._page = "table"
        elif alert and alert.kind == "question" and press is Press.NO and position.asking is not None:
            self.turn_to("points", Focus(position.asking))
        elif alert and alert.kind != "question" and press is Press.OK:
            self._acknowledged = position.suspicion
        else:
            return False
        return True

    def hear(self, events: Sequence[Event]) -> Sound | None:
        kinds = {event.kind for event in events}
        if events:
            self._last_event, self._hint_until = events[-1].text, 0.0
        if self._page == "hand" and self.coaching.seat != self._coached_seat:
            self._page = "table"  # or the next player's cards would show
        if self._page in ("table", "sheet") and kinds:
            self._page = "sheet" if "round" in kinds and "question" not in kinds else "table"
        if any(event.kind == "foul" and not event.more.get("gentle") for event in events):
            return "foul"
        return "question" if "question" in kinds else "round" if "round" in kinds else None

    @property
    def light(self) -> Light:
        alert = self._alert()
        if alert is None or (
            alert.kind != "question" and self._acknowledged == self._referee.position.suspicion
        ):
            return "ready"
        return "foul" if alert.kind == "foul" else "question"

    def _alert(self) -> Alert | None:
        position, game = self._referee.position, self._referee.game
        if position.suspicion and position.suspicion.called:
            fault = position.suspicion.fault
            if position.is_gentle(game, fault):
                return Alert("reminder", "A reminder", fault.text, self._mends(fault))
            return Alert("foul", f"Foul: rule {fault.rule}", fault.text, self._mends(fault))
        if position.asking is not None:
            asked = position.announced[position.asking]
            return Alert("question", f"Round {position.asking + 1}", f"{asked.text}\n{asked.question}")
        return None

    def _mends(self, fault: Fault) -> tuple[tuple[str, SetCard], ...]:
        """One tap for each likely misread: what the rules suggest, or else the camera's second thoughts."""
        position, game = self._referee.position, self._referee.game
        doubted = [
            SetCard(pile, reading[1][0], reading[0][0] if game.places[pile].spread else None)
            for pile in (fault.pile, *fault.also)
            if pile in position.seen
            for group in position.seen[pile].groups
            for reading in group
            if reading[1:]
        ]
        mends = sorted(fault.misreads or doubted, key=lambda mend: mend not in doubted)[:MOST_MENDS]
        return tuple((f"{spoken(m.was) if m.was else 'It'} is {spoken(m.card or '')}", m) for m in mends)

    def state(self, now: float, notice: str) -> TableState:
        game, position = self._referee.game, self._referee.position
        outlook, standing = game.outlook(position.story.state), position.standing(game)
        assist, over = game.header.rules["assist"] == "yes", standing.winner is not None
        foul = position.suspicion
        turn = foul.fault.player if foul and foul.called and not foul.left_behind else outlook.turn
        hint = (outlook.reminder or outlook.prompt + ".") if assist else "Hints are off at this table."
        gone = self._page == "points" and self._focus.number >= len(position.announced)
        return TableState(
            title=game.title,
            players=game.players,
            totals=standing.totals,
            turn=None if over else turn,
            prompt=outlook.prompt if standing.winner is None else f"{game.players[standing.winner]} wins!",
            legal=outlook.legal if assist and not over else (),
            piles=piles_of(game, position, outlook),
            last_event=self._last_event,
            alert=self._alert(),
            hint=hint if now < self._hint_until else "",
            notice=self._refusal if now < self._refused_until else notice,
            rounds=tuple(RoundState(outcome.points, outcome.text) for outcome in position.announced),
            winner=standing.winner,
            seats=seats_of(game, position, outlook),
            codes=in_deck_order(game.deck),
            coached=assist,
            hand=self.coaching.hand if self._page == "hand" else (),
            advice=self.coaching.advice(now) if self._page == "hand" else "",
            page="sheet" if gone else self._page,
            focus=self._focus,
        )

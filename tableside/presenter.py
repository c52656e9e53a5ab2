"""Turns the referee's position into what the screen, the light and the buzzer show."""

from collections.abc import Sequence
from typing import Literal

from tableside_engine.events import Event
from tableside_engine.lines import Place, Press
from tableside_engine.referee.referee import Referee
from tableside_hardware.panel import Light, Sound
from tableside_ui.state import Alert, CardState, PileState, RoundState, TableState
from tableside_vision.reading import SURE

HINT_SECONDS = 8.0
Page = Literal["table", "sheet", "points"]


class Presenter:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._last_event = ""
        self._page: Page = "table"
        self._editing = 0
        self._hint_until = 0.0
        self._acknowledged: object = None

    def turn_to(self, page: Page, editing: int = 0) -> None:
        self._page, self._editing = page, editing

    def takes(self, press: Press, now: float) -> bool:
        """True for a press that concerns the screen alone, and is no line of the game."""
        position, alert = self._referee.position, self._alert()
        if press is Press.HINT:
            self._page, self._hint_until = "table", now + HINT_SECONDS
        elif self._page != "table" and press in (Press.OK, Press.NO):
            self._page = "table"
        elif alert and alert.kind == "question" and press is Press.NO and position.asking is not None:
            self.turn_to("points", position.asking)
        elif alert and alert.kind != "question" and press is Press.OK:
            self._acknowledged = position.suspicion
        else:
            return False
        return True

    def hear(self, events: Sequence[Event]) -> Sound | None:
        kinds = {event.kind for event in events}
        if events:
            self._last_event, self._hint_until = events[-1].text, 0.0
        if self._page != "points" and kinds:
            self._page = "sheet" if "round" in kinds and "question" not in kinds else "table"
        if "foul" in kinds and self._referee.game.header.rules["fouls"] != "gentle":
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
            if game.header.rules["fouls"] == "gentle":
                return Alert("reminder", "A reminder", fault.text)
            return Alert("foul", f"Foul: rule {fault.rule}", fault.text)
        if position.asking is not None:
            asked = position.announced[position.asking]
            return Alert("question", f"Round {position.asking + 1}", f"{asked.text}\n{asked.question}")
        return None

    def _pile(self, place: Place, count: int | None) -> PileState:
        sighting = self._referee.position.seen.get(place.name)
        groups = sighting.groups if sighting else ()
        cards = tuple(
            tuple(CardState(reading[0][0], reading[0][1] >= SURE) for reading in group) for group in groups
        )
        return PileState(place.label, place.owner, cards, count)

    def state(self, now: float, notice: str) -> TableState:
        game, position = self._referee.game, self._referee.position
        outlook, standing = game.outlook(position.story.state), position.standing(game)
        assist, over = game.header.rules["assist"] == "yes", standing.winner is not None
        counts, foul = dict(outlook.counts), position.suspicion
        turn = foul.fault.player if foul and foul.called and not foul.left_behind else outlook.turn
        hint = (outlook.reminder or outlook.prompt + ".") if assist else "Hints are off at this table."
        gone = self._page == "points" and self._editing >= len(position.announced)
        return TableState(
            title=game.title,
            players=game.players,
            totals=standing.totals,
            turn=None if over else turn,
            prompt=outlook.prompt if standing.winner is None else f"{game.players[standing.winner]} wins!",
            legal=outlook.legal if assist and not over else (),
            piles=tuple(self._pile(place, counts.get(name)) for name, place in game.places.items()),
            last_event=self._last_event,
            alert=self._alert(),
            hint=hint if now < self._hint_until else "",
            notice=notice,
            rounds=tuple(RoundState(outcome.points, outcome.text) for outcome in position.announced),
            winner=standing.winner,
            page="sheet" if gone else self._page,
            editing=self._editing,
        )

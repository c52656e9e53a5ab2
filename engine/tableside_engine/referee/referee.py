"""A game in progress: the current position, and the log from which Undo and mends go back."""

from collections.abc import Sequence
from dataclasses import replace

from tableside_engine.events import Event
from tableside_engine.games import game_for
from tableside_engine.games.common import counted
from tableside_engine.lines import Expectation, Header, Line, Press, SetCard, View, Waiting
from tableside_engine.referee.corrections import SetCardInPlace, mended_in_place
from tableside_engine.referee.ending import ended
from tableside_engine.referee.log import Entry, Log
from tableside_engine.referee.marks import Mark
from tableside_engine.referee.position import Position
from tableside_engine.referee.rewriting import with_card_mended
from tableside_engine.referee.steps import step
from tableside_engine.referee.stories import Story
from tableside_engine.referee.verdicts import Verdicts


class Referee:
    def __init__(self, header: Header) -> None:
        self.game = game_for(header)
        self.position = Position((Story(self.game.start()),))
        self.line = 1  # the header
        self._log = Log(self.game, self.position)

    @property
    def expectation(self) -> Expectation:
        return replace(self.game.expects(self.position.story.state), look_again=self.position.look_again)

    @property
    def marks(self) -> Sequence[Mark]:
        return self.position.sheet_marks()

    def feed(self, line: Line, number: int | None = None) -> list[Event]:
        """`number` is the line's place in its file, where blank lines make that differ."""
        number = number or self.line + 1
        if isinstance(line, SetCard) and mended_in_place(self.game, self.position, line) is not None:
            line = SetCardInPlace(**vars(line))
        if line is Press.UNDO:
            events = self._undo(number)
        elif type(line) is SetCard:
            events = self._mend(line, number)
        else:
            before = self.position.story.state
            self.position, events = step(self.game, self.position, line, number)
            changed = self.game.essence(self.position.story.state) != self.game.essence(before)
            said = any(event.kind == "move" or isinstance(line, Press) for event in events)
            undoable = changed or said or not isinstance(line, View | Press | Waiting)
            self._log.add(Entry(line, number, undoable), self.position)
        self.line = number
        return events

    def _mend(self, line: SetCard, number: int) -> list[Event]:
        log = with_card_mended(self.game, self._log, self.position, line, number)
        self.position, events = step(self.game, self._as_heard(log.last_position()), line, number)
        log.entries.append(Entry(line, number, True, self.position, self._log))
        self._log = log
        return events

    def _as_heard(self, position: Position) -> Position:
        """Another past cannot unsay what the players have been told."""
        now = self.position
        position = replace(position, announced=now.announced, asking=now.asking, suspicion=now.suspicion)
        return replace(
            position, fouls=now.fouls, questions=now.questions, marks=now.marks, answered=now.answered
        )

    def _undo(self, number: int) -> list[Event]:
        verdicts, entries = Verdicts(self.game, number), self._log.entries
        last = next((index for index in reversed(range(len(entries))) if entries[index].undoable), None)
        if last is None:
            verdicts.note("There is nothing to undo.")
            return verdicts.events
        self._log = entries[last].log_before or self._log.first(last)
        now, then = self.position, self._log.last_position()
        verdicts.note("The last step is undone.")
        if now.suspicion and now.suspicion.called and now.suspicion != then.suspicion:
            verdicts.clear(now.suspicion, "it was undone")
        then = replace(then, announced=now.announced, fouls=now.fouls, questions=now.questions)
        self.position = verdicts.tell_rounds(replace(then, look_again=frozenset()), wait=False)
        self._log.pin(self.position)
        return verdicts.events

    def finish(self) -> list[Event]:
        """The last words when no more lines come: any round that was held back, and the summary."""
        verdicts = Verdicts(self.game, self.line)
        position = self.position = ended(self.game, self.position, verdicts)
        standing = position.standing(self.game)
        scores = dict(zip(self.game.players, standing.totals, strict=True))
        winner = None if standing.winner is None else self.game.players[standing.winner]
        totals = ", ".join(f"{name} {total}" for name, total in scores.items())
        rounds = counted(standing.rounds, "round")
        text = f"{winner} wins after {rounds}: {totals}." if winner else f"After {rounds}: {totals}."
        more = {"scores": scores, "rounds": standing.rounds, "winner": winner}
        counts = {"fouls": position.fouls, "questions": position.questions}
        return [*verdicts.events, Event("summary", self.line, text, more={**more, **counts})]

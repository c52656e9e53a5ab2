"""A game in progress: the current position, and the earlier ones for Undo."""

from dataclasses import replace

from tableside_engine.events import Event
from tableside_engine.games import game_for
from tableside_engine.lines import Header, Line, Press, SetScore
from tableside_engine.referee.position import Position
from tableside_engine.referee.steps import step
from tableside_engine.referee.stories import Story
from tableside_engine.referee.verdicts import Verdicts


class Referee:
    def __init__(self, header: Header) -> None:
        self.game = game_for(header)
        self.position = Position((Story(self.game.start()),))
        self.line = 1  # the header
        self._undoable: list[Position] = []

    def feed(self, line: Line, number: int | None = None) -> list[Event]:
        """`number` is the line's place in its file, where blank lines make that differ."""
        number = number or self.line + 1
        if line is Press.UNDO:
            events = self._undo(number)
        else:
            before = self.position
            self.position, events = step(self.game, before, line, number)
            changed = self.position.story.state != before.story.state or isinstance(line, SetScore)
            if changed or (events and isinstance(line, Press)):
                self._undoable.append(before)
        self.line = number
        return events

    def _undo(self, number: int) -> list[Event]:
        if not self._undoable:
            return [Event("note", number, "There is nothing to undo.")]
        now, then = self.position, self._undoable.pop()
        verdicts = Verdicts(self.game, number)
        verdicts.events.append(Event("note", number, "The last step is undone."))
        if now.suspicion and now.suspicion.called and now.suspicion != then.suspicion:
            verdicts.clear(now.suspicion, "it was undone")
        then = replace(then, announced=now.announced, fouls=now.fouls, questions=now.questions)
        self.position = verdicts.tell_rounds(replace(then, look_again=frozenset()), wait=False)
        return verdicts.events

    def finish(self) -> list[Event]:
        """The last words when no more lines come: any round that was held back, and the summary."""
        verdicts = Verdicts(self.game, self.line)
        suspicion = self.position.suspicion
        position = verdicts.tell_rounds(self.position, wait=suspicion is not None and not suspicion.called)
        self.position = position
        standing = position.standing(self.game)
        scores = dict(zip(self.game.players, standing.totals, strict=True))
        winner = None if standing.winner is None else self.game.players[standing.winner]
        totals = ", ".join(f"{name} {total}" for name, total in scores.items())
        rounds = f"{standing.rounds} round{'' if standing.rounds == 1 else 's'}"
        text = f"{winner} wins after {rounds}: {totals}." if winner else f"After {rounds}: {totals}."
        more = {"scores": scores, "rounds": standing.rounds, "winner": winner}
        counts = {"fouls": position.fouls, "questions": position.questions}
        return [*verdicts.events, Event("summary", self.line, text, more={**more, **counts})]

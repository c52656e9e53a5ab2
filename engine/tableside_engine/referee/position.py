"""Everything that the referee knows and has said, as one immutable value."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from tableside_engine.games.base import Fault, Game, Outcome, Standing
from tableside_engine.lines import Groups, likeliest
from tableside_engine.referee import costs
from tableside_engine.referee.marks import Mark
from tableside_engine.referee.mends import Mend
from tableside_engine.referee.stories import Deed, Story


@dataclass(frozen=True)
class Sighting:
    """A pile as it was last read, and how often and since when it has read so."""

    groups: Groups
    times: int = 1
    since: float | None = None
    tapped: bool = False  # it is what the tapped moves have left there

    def followed_by(self, groups: Groups, t: float | None, anew: bool) -> "Sighting":
        if likeliest(groups) == likeliest(self.groups) and not anew:
            return Sighting(groups, self.times + 1, self.since)
        return Sighting(groups, 1, t)


@dataclass(frozen=True)
class Suspicion:
    fault: Fault
    played_on: int  # the story's count when it arose
    called: bool = False
    left_behind: bool = False  # play has gone on, and under strict rules the foul stands
    round: int = 0  # from 0


@dataclass(frozen=True)
class Position:
    stories: tuple[Story, ...]  # likeliest first
    seen: Mapping[str, Sighting] = field(default_factory=dict)
    said: frozenset[Deed] = frozenset()
    suspicion: Suspicion | None = None
    announced: tuple[Outcome, ...] = ()  # the score sheet
    entered: Mapping[int, tuple[int, ...]] = field(default_factory=dict)  # points set by the players
    asking: int | None = None  # the round, from 0, whose question is open
    look_again: frozenset[str] = frozenset()
    fouls: int = 0
    questions: int = 0
    mends: tuple[Mend, ...] = ()
    beginners: frozenset[int] = frozenset()
    strain: float = 0.0  # the whole cost of the likeliest story
    marks: tuple[Mark, ...] = ()  # edits and overruled fouls
    answered: frozenset[int] = frozenset()  # rounds whose question got a yes

    @property
    def story(self) -> Story:
        return self.stories[0]

    def outcomes(self, game: Game[Any]) -> list[Outcome]:
        """The likeliest story's rounds, with what the players entered laid over them."""
        rounds = [*self.story.rounds, *filter(None, [self._current_outcome(game)])]
        for number, points in self.entered.items():
            if number < len(rounds):
                won = [f"{name} scores {p}" for name, p in zip(game.players, points, strict=True) if p]
                text = f"As entered, {' and '.join(won) or 'nobody scores'} in round {number + 1}."
                winner = points.index(max(points)) if points.count(max(points)) == 1 else None
                working = rounds[number].working if points == rounds[number].points else ""
                rounds[number] = replace(
                    rounds[number], points=points, text=text, winner=winner, question=None, working=working
                )
        return rounds

    def _current_outcome(self, game: Game[Any]) -> Outcome | None:
        outcome = game.outcome(self.story.state)
        if outcome is None:
            return None
        close = (game.outcome(rival.state) for rival in self.stories[1:] if rival.cost < costs.CLOSE_RIVAL)
        return self.story.outcome(game, any(other and other.points != outcome.points for other in close))

    def answering(self) -> "Position":
        if self.asking is None:
            return self
        return replace(self, asking=None, answered=self.answered | {self.asking})

    def overruling(self, suspicion: Suspicion, how: str) -> "Position":
        text = f"Foul {suspicion.fault.rule} was overruled {how}: {suspicion.fault.text.rpartition(';')[0]}."
        return replace(self, suspicion=None, marks=(*self.marks, Mark(suspicion.round, "overruled", text)))

    def sheet_marks(self) -> list[Mark]:
        """By round. A question has passed once the next round is dealt."""
        assumed = (
            Mark(number, "assumed", f"Not answered, and taken as yes: {outcome.question}")
            for number, outcome in enumerate(self.announced[: len(self.story.rounds)])
            if outcome.question and number not in self.answered
        )
        return sorted((*self.marks, *assumed), key=lambda mark: mark.round)

    def awaits_second_look(self, game: Game[Any]) -> bool:
        unconfirmed = self.suspicion is not None and not self.suspicion.called
        return unconfirmed or bool(self.look_again and self.look_again & game.doubts(self.story.state))

    def is_gentle(self, game: Game[Any], fault: Fault) -> bool:
        return game.header.rules["fouls"] == "gentle" or fault.player in self.beginners

    def standing(self, game: Game[Any]) -> Standing:
        return game.standing(self.announced)

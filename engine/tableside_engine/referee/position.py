"""Everything that the referee knows and has said, as one immutable value."""

from collections.abc import Mapping
from typing import Any

from msgspec import field

from tableside_engine.core.messages import Message, say
from tableside_engine.core.records import Record
from tableside_engine.core.rules import Rules
from tableside_engine.core.scores import Outcome, Standing, sole_leader
from tableside_engine.formats.lines import Groups, likeliest
from tableside_engine.referee import costs
from tableside_engine.referee.beliefs import Fault
from tableside_engine.referee.evidence import Evidence
from tableside_engine.referee.marks import Mark
from tableside_engine.referee.mends import Mend
from tableside_engine.referee.stories import Deed, Story

_UNANSWERED = ("Not answered, and taken as yes: {}", "Not answered, so nobody scores: {}")


def entered_text(rules: Rules[Any], points: tuple[int, ...]) -> Message:
    won = tuple(say("{} scores {}", name, p) for name, p in zip(rules.players, points, strict=True) if p)
    return say("{:/ and }", won) if won else say("nobody scores")


class Sighting(Record):
    """A pile as it was last read, and how often and since when it has read so."""

    groups: Groups
    times: int = 1
    since: float | None = None
    tapped: bool = False  # it is what the tapped moves have left there

    def followed_by(self, groups: Groups, t: float | None, anew: bool) -> "Sighting":
        if likeliest(groups) == likeliest(self.groups) and not anew:
            return Sighting(groups, self.times + 1, self.since)
        return Sighting(groups, 1, t)


class Suspicion(Record):
    fault: Fault
    played_on: int  # the story's count when it arose
    called: bool = False
    left_behind: bool = False  # play has gone on, and under strict rules the foul stands
    round: int = 0  # from 0


class Position(Record):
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
    is_calm: bool = False  # it explained the last view at next to no cost
    marks: tuple[Mark, ...] = ()  # edits and overruled fouls
    answered: frozenset[int] = frozenset()  # rounds whose question got a yes

    @property
    def story(self) -> Story:
        return self.stories[0]

    def outcomes(self, evidence: Evidence[Any, Any]) -> list[Outcome]:
        """The likeliest story's rounds, with what the players entered laid over them."""
        rounds = [*self.story.rounds, *filter(None, [self._current_outcome(evidence)])]
        for number, points in self.entered.items():
            if number < len(rounds):
                text = say("As entered, {} in round {}.", entered_text(evidence.rules, points), number + 1)
                winner = sole_leader(points)
                working = rounds[number].working if points == rounds[number].points else None
                rounds[number] = rounds[number].but(
                    points=points, text=text, winner=winner, question=None, working=working
                )
        return rounds

    def _current_outcome(self, evidence: Evidence[Any, Any]) -> Outcome | None:
        outcome = evidence.outcome(self.story.belief)
        if outcome is None:
            return None
        close = (
            evidence.outcome(rival.belief) for rival in self.stories[1:] if rival.cost < costs.CLOSE_RIVAL
        )
        return self.story.outcome(evidence, any(other and other.points != outcome.points for other in close))

    def answering(self) -> "Position":
        if self.asking is None:
            return self
        return self.but(asking=None, answered=self.answered | {self.asking})

    def overruling(self, suspicion: Suspicion, how: Message) -> "Position":
        text = say("Foul {} was overruled {}: {}.", suspicion.fault.rule, how, suspicion.fault.violation.deed)
        return self.but(suspicion=None, marks=(*self.marks, Mark(suspicion.round, "overruled", text)))

    def sheet_marks(self) -> list[Mark]:
        """By round. A question has passed once the next round is dealt."""
        assumed = (
            Mark(number, "assumed", say(_UNANSWERED[outcome.lacks_points], outcome.question))
            for number, outcome in enumerate(self.announced[: len(self.story.rounds)])
            if outcome.question and number not in self.answered
        )
        return sorted((*self.marks, *assumed), key=lambda mark: mark.round)

    def awaits_second_look(self, evidence: Evidence[Any, Any]) -> bool:
        unconfirmed = self.suspicion is not None and not self.suspicion.called
        return unconfirmed or bool(self.look_again and self.look_again & evidence.doubts(self.story.belief))

    def is_gentle(self, evidence: Evidence[Any, Any], fault: Fault) -> bool:
        return evidence.rules.house["fouls"] == "gentle" or fault.player in self.beginners

    def standing(self, evidence: Evidence[Any, Any]) -> Standing:
        return evidence.standing(self.announced)

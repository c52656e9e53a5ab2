"""A story is one account of everything that has happened at the table."""

from collections.abc import Iterable
from typing import Any, Literal

from tableside_engine.core.messages import Message, say
from tableside_engine.core.records import Record
from tableside_engine.core.scores import Outcome
from tableside_engine.referee.beliefs import Belief, Guess
from tableside_engine.referee.costs import MOST_RIVALS
from tableside_engine.referee.evidence import Evidence

REMEMBERED_DEEDS = 24  # rivals part and meet again within a few turns


class Deed(Record):
    line: int
    kind: Literal["move", "note"]
    text: Message
    player: int | None = None
    pile: str | None = None


class Story(Record):
    belief: Belief[Any]
    cost: float = 0.0
    rounds: tuple[Outcome, ...] = ()  # those before the current deal
    deeds: tuple[Deed, ...] = ()
    played_on: int = 0  # how many fouls were left behind
    doubted: bool = False  # a story about as likely, since dropped, had another tally in this deal

    def after(self, evidence: Evidence[Any, Any], guess: Guess[Any], line: int, seen: bool = True) -> "Story":
        rounds, deeds = self.rounds, self.deeds
        if guess.opens_round and (outcome := self.outcome(evidence)):
            rounds = (*rounds, outcome)
        if guess.text:
            pile = guess.touches[0] if len(guess.touches) == 1 else None
            text = guess.text if seen else say("Not seen, but assumed: {}", guess.text)
            kind: Literal["move", "note"] = "move" if seen and not guess.assumed else "note"
            deeds = (*deeds[-REMEMBERED_DEEDS:], Deed(line, kind, text, guess.player, pile))
        if guess.note:
            deeds = (*deeds, Deed(line, "note", guess.note))
        doubted = self.doubted and not guess.opens_round
        return Story(guess.after, self.cost, rounds, deeds, self.played_on + guess.plays_on, doubted)

    def outcome(self, evidence: Evidence[Any, Any], doubted: bool = False) -> Outcome | None:
        outcome = evidence.outcome(self.belief)
        if outcome and outcome.basis and not outcome.question and (doubted or self.doubted):
            return outcome.but(question=say("Not every move was seen. {} Is that right?", outcome.basis))
        return outcome


def ranked(stories: Iterable[Story]) -> tuple[Story, ...]:
    """The likeliest first, and at no cost."""
    kept = sorted(stories, key=lambda story: story.cost)[:MOST_RIVALS]
    return tuple(story.but(cost=story.cost - kept[0].cost) for story in kept)

"""A story is one account of everything that has happened at the table."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from tableside_engine.games.base import Game, Move, Outcome
from tableside_engine.referee.costs import MOST_RIVALS

REMEMBERED_DEEDS = 24  # rivals part and meet again within a few turns


class Deed(NamedTuple):
    line: int
    kind: Literal["move", "note"]
    text: str
    player: int | None = None
    pile: str | None = None


@dataclass(frozen=True, slots=True)
class Story:
    state: Any
    cost: float = 0.0
    rounds: tuple[Outcome, ...] = ()  # those before the current deal
    deeds: tuple[Deed, ...] = ()
    played_on: int = 0  # how many fouls were left behind
    doubted: bool = False  # a story about as likely, since dropped, had another tally in this deal

    def after(self, game: Game[Any], move: Move[Any], line: int, seen: bool = True) -> "Story":
        rounds, deeds = self.rounds, self.deeds
        if move.opens_round and (outcome := self.outcome(game)):
            rounds = (*rounds, outcome)
        if move.text:
            pile = move.touches[0] if len(move.touches) == 1 else None
            text = move.text if seen else f"Not seen, but assumed: {move.text}"
            kind: Literal["move", "note"] = "move" if seen and not move.assumed else "note"
            deeds = (*deeds[-REMEMBERED_DEEDS:], Deed(line, kind, text, move.player, pile))
        if move.note:
            deeds = (*deeds, Deed(line, "note", move.note))
        doubted = self.doubted and not move.opens_round
        return Story(move.after, self.cost, rounds, deeds, self.played_on + move.plays_on, doubted)

    def outcome(self, game: Game[Any], doubted: bool = False) -> Outcome | None:
        outcome = game.outcome(self.state)
        if outcome and outcome.basis and not outcome.question and (doubted or self.doubted):
            return replace(outcome, question=f"Not every move was seen. {outcome.basis} Is that right?")
        return outcome


def ranked(stories: Iterable[Story]) -> tuple[Story, ...]:
    """The likeliest first, and at no cost."""
    kept = sorted(stories, key=lambda story: story.cost)[:MOST_RIVALS]
    return tuple(replace(story, cost=story.cost - kept[0].cost) for story in kept)

"""A story is one account of everything that has happened at the table."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from tableside_engine.games.base import Game, Move, Outcome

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

    def after(self, game: Game[Any], move: Move[Any], line: int, seen: bool = True) -> "Story":
        rounds, deeds = self.rounds, self.deeds
        if move.opens_round and (outcome := game.outcome(self.state)):
            rounds = (*rounds, outcome)
        if move.text:
            pile = move.touches[0] if len(move.touches) == 1 else None
            text = move.text if seen else f"Not seen, but assumed: {move.text}"
            kind: Literal["move", "note"] = "move" if seen and not move.assumed else "note"
            deeds = (*deeds[-REMEMBERED_DEEDS:], Deed(line, kind, text, move.player, pile))
        return Story(move.after, self.cost, rounds, deeds, self.played_on + move.plays_on)

    def outcomes(self, game: Game[Any]) -> Iterator[Outcome]:
        yield from self.rounds
        if outcome := game.outcome(self.state):
            yield outcome

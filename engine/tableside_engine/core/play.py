"""Plays a round by its rule book. This is the demo, the duels and the tests' self-play."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import TypeAlias

from tableside_engine.core.moves import Move
from tableside_engine.core.rules import Rules, State, refuse

Player: TypeAlias = Callable[[State], Sequence[Move]]  # is given what its seat may know


def shuffled_and_dealt(rules: Rules[State], rng: Random, start: State) -> State:
    return rules.deal(tuple(rng.sample(rules.all_cards, len(rules.all_cards))), start)


def play(
    rules: Rules[State], players: Sequence[Player[State]], state: State
) -> Iterator[tuple[State, Move, State]]:
    """Each move, between the states before and after it. An illegal one raises BadInput."""
    while rules.outcome(state) is None:
        for move in players[state.turn](rules.seen_by(state, state.turn)):
            refuse(rules.violation(state, move))
            before, state = state, rules.after(state, move)
            yield before, move, state

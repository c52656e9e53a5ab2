"""What the games share in taking tapped lines."""

from collections.abc import Sequence

from tableside_engine.errors import BadInput
from tableside_engine.games.base import Outcome
from tableside_engine.games.common import listed
from tableside_engine.lines import Act, Do, EnterPoints


def no_such_move(act: Act, title: str) -> BadInput:
    return BadInput(f'{title} has no move "{act.do}".')


def only_card(act: Act) -> str:
    if len(act.cards) != 1:
        raise BadInput(f'The move "{act.do}" takes one card, not {len(act.cards)}.')
    return act.cards[0]


def check_moment(act: Act, under_way: bool) -> None:
    if act.do is Do.DEAL and under_way:
        raise BadInput("The round is not over, so end it or cancel it as a misdeal before dealing (ALL-7).")
    if act.do is not Do.DEAL and not under_way:
        raise BadInput("No round is being played, so deal first.")


def check_turn(act: Act, turn: int, names: Sequence[str]) -> None:
    if act.player not in (None, turn):
        raise BadInput(f"It is {names[turn]}'s turn (ALL-1).")


def check_present(seat: int | None, away: frozenset[int], names: Sequence[str]) -> None:
    if seat is not None and seat in away:
        raise BadInput(f"{names[seat]} has left the game (ALL-7).")


def entered_points(
    line: EnterPoints, names: Sequence[str], nobody: str = "stalemate", partners: Sequence[int] = ()
) -> Outcome:
    """`nobody` is the game's name for a round with no winner."""
    if line.player is None:
        if line.points:
            raise BadInput('Points need the "player" who won them.')
        return Outcome((0,) * len(names), "The round has no winner, and nobody scores.", nobody)
    team = sorted({line.player, *partners})
    text = f"{listed([names[seat] for seat in team])} {'score' if team[1:] else 'scores'} {line.points}."
    return Outcome(
        tuple(line.points * (seat in team) for seat in range(len(names))), text, "entered", line.player
    )

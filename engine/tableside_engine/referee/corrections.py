"""What the players tell the referee. Their word outranks every story."""

from dataclasses import replace
from typing import Any

from tableside_engine.cards import spoken
from tableside_engine.errors import BadInput
from tableside_engine.games.base import Game
from tableside_engine.games.common import counted
from tableside_engine.lines import (
    Correction,
    EndRound,
    SetAway,
    SetBeginner,
    SetCard,
    SetCount,
    SetScore,
    SetTurn,
    View,
)
from tableside_engine.referee.position import Position
from tableside_engine.referee.verdicts import Verdicts


def correct(game: Game[Any], position: Position, line: Correction, verdicts: Verdicts) -> Position:
    if isinstance(line, SetScore):
        return _with_score(position, line)
    if isinstance(line, SetBeginner):
        others = position.beginners - {line.seat}
        position = replace(position, beginners=others | {line.seat} if line.beginner else others)
    elif not isinstance(line, SetCard):  # that one changes the past, which is the Referee's to do
        story = replace(position.story, state=game.mended(position.story.state, line))
        position = replace(position, stories=(story,), look_again=frozenset())
    verdicts.note(_confirmation(game, line))
    return verdicts.judge(position, View(vouched=True))


def _with_score(position: Position, line: SetScore) -> Position:
    if not 1 <= line.round <= len(position.announced):
        raise BadInput(
            f"There is no round {line.round} on the score sheet, which has {len(position.announced)}."
        )
    return replace(position, entered={**position.entered, line.round - 1: line.points})


def _confirmation(game: Game[Any], line: Correction) -> str:
    names = game.players
    match line:
        case SetCard(pile, card, was):
            if not game.places[pile].spread:
                return f"{game.title_of(pile)} {f'has {spoken(card)} on top' if card else 'is empty'}."
            if card and was:
                return f"That card is {spoken(card)}, not {spoken(was)}."
            return f"The table {'also holds' if card else 'does not hold'} {spoken(card or was or '')}."
        case SetTurn(seat):
            return f"It is {names[seat]}'s turn."
        case SetCount(pile, count):
            return f"{game.title_of(pile)} has {counted(count, 'card')}."
        case SetAway(seat, away):
            return f"{names[seat]} {'has left the game' if away else 'is playing again'}."
        case SetBeginner(seat, beginner):
            return f"{names[seat]} gets {'gentle reminders' if beginner else 'the same calls as the others'}."
    return "The deal is cancelled with no score." if line is EndRound.MISDEAL else "The players give it up."

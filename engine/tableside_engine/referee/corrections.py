"""What the players tell the referee. Their word outranks every story."""

from contextlib import suppress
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
from tableside_engine.referee.marks import with_edits
from tableside_engine.referee.mends import Mend
from tableside_engine.referee.position import Position
from tableside_engine.referee.taps import as_if_seen
from tableside_engine.referee.verdicts import Verdicts


class SetCardInPlace(SetCard):
    """A mend that needs no other past, and so is a step like any other."""


def correct(game: Game[Any], position: Position, line: Correction, verdicts: Verdicts) -> Position:
    after = _corrected(game, position, line, verdicts)
    if not isinstance(line, SetScore | SetCard | SetCount):
        return after
    why = "" if isinstance(line, SetScore) else f"{_confirmation(game, line)} "
    marks = with_edits(after.marks, position.announced, after.outcomes(game), why, game.players)
    return replace(after, marks=marks)


def _corrected(game: Game[Any], position: Position, line: Correction, verdicts: Verdicts) -> Position:
    if isinstance(line, SetScore):
        return _with_score(game, position, line)
    if line is EndRound.MISDEAL:
        position = _without_entered_points(position)
    if isinstance(line, SetCardInPlace):
        position = _with_card(game, position, line)
    elif isinstance(line, SetBeginner):
        others = position.beginners - {line.seat}
        position = replace(position, beginners=others | {line.seat} if line.beginner else others)
    elif not isinstance(line, SetCard):  # that one changes the past, which is the Referee's to do
        story = replace(position.story, state=game.mended(position.story.state, line))
        position = replace(position, stories=(story,), look_again=frozenset())
    verdicts.note(_confirmation(game, line))
    return verdicts.judge(position, View(vouched=True))


def _with_score(game: Game[Any], position: Position, line: SetScore) -> Position:
    if not 1 <= line.round <= len(position.announced):
        raise BadInput(
            f"There is no round {line.round} on the score sheet, which has {len(position.announced)}."
        )
    position = replace(position, entered={**position.entered, line.round - 1: line.points})
    story = position.story
    if line.round > len(story.rounds) and (current := position.outcomes(game)[line.round - 1 :]):
        state = game.rescored(story.state, current[0])
        return position if state is story.state else replace(position, stories=(replace(story, state=state),))
    return position


def _without_entered_points(position: Position) -> Position:
    """Those of the current round, which would hide what its cards now say."""
    earlier = {number: won for number, won in position.entered.items() if number < len(position.story.rounds)}
    return replace(position, entered=earlier)


def mended_in_place(game: Game[Any], position: Position, line: SetCard) -> Any | None:
    """The state after a mend that needs no other past."""
    try:
        state = game.with_shown_card(position.story.state, line)
    except BadInput:
        if _as_the_camera_has_it(game, position, line):
            return None  # two cards may have been misread, and the stories can wait for the second mend
        raise
    if state is None and _was_tapped(position, line.pile):
        state = game.with_tapped_card(position.story.state, line)
        if state is None:
            raise _unfitting(game, line)
    return state


def _was_tapped(position: Position, pile: str) -> bool:
    return pile in position.seen and position.seen[pile].tapped


def _unfitting(game: Game[Any], line: SetCard) -> BadInput:
    return BadInput(f"{game.title_of(line.pile)} cannot be like that by the rules; Undo takes a move back.")


def _as_the_camera_has_it(game: Game[Any], position: Position, line: SetCard) -> Mend | None:
    if _was_tapped(position, line.pile):
        return None
    with suppress(BadInput, KeyError):
        mend = Mend.of(line, position.seen[line.pile].groups, game.places[line.pile].spread)
        return mend if line.was and mend.was == line.was else None
    return None


def _with_card(game: Game[Any], position: Position, line: SetCard) -> Position:
    state = mended_in_place(game, position, line)
    if state is None:
        raise _unfitting(game, line)
    if mend := _as_the_camera_has_it(game, position, line):
        sighting = position.seen[line.pile]
        sighting = replace(sighting, groups=mend.applied(sighting.groups, moved=False) or ())
        position = replace(
            position, seen={**position.seen, line.pile: sighting}, mends=(*position.mends, mend)
        )
    before = position.story
    position = replace(position, stories=(replace(before, state=state),), look_again=frozenset())
    if game.outcome(state) != game.outcome(before.state):
        position = _without_entered_points(position)
    return as_if_seen(game, position, before.state) if _was_tapped(position, line.pile) else position


def _confirmation(game: Game[Any], line: Correction) -> str:
    names = game.players
    match line:
        case SetCard(pile, card, was):
            if not game.places[pile].spread and not (was and isinstance(line, SetCardInPlace)):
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

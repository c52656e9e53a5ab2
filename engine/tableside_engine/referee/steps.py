"""The referee as a pure function: a position and a line give a position and events."""

from dataclasses import replace
from typing import Any

from tableside_engine.errors import BadInput
from tableside_engine.events import Event
from tableside_engine.games.base import Game
from tableside_engine.lines import Line, Press, SetScore, View
from tableside_engine.referee import costs
from tableside_engine.referee.position import Position, Sighting
from tableside_engine.referee.search import Search
from tableside_engine.referee.verdicts import Verdicts

SURE = 0.9


def step(game: Game[Any], position: Position, line: Line, number: int) -> tuple[Position, list[Event]]:
    verdicts = Verdicts(game, number)
    if isinstance(line, SetScore):
        position = _enter_score(position, line)
    elif (
        len(position.story.rounds) >= position.standing(game).rounds
        and position.standing(game).winner is not None
    ):
        return position, []  # the game is over, and these are the cards of another
    elif isinstance(line, View):
        position = _see(game, position, line, number, verdicts)
    else:
        position = _press(game, position, line, number, verdicts)
    unconfirmed = position.suspicion is not None and not position.suspicion.called
    wait = unconfirmed or bool(position.look_again & game.doubts(position.story.state))
    return verdicts.tell_rounds(position, wait), verdicts.events


def _see(game: Game[Any], position: Position, view: View, number: int, verdicts: Verdicts) -> Position:
    seen = dict(position.seen)
    for pile, groups in view.piles.items():
        seen[pile] = seen.get(pile, Sighting((), 0, view.t)).followed_by(groups, view.t)
    stories = Search(game, view, seen, number).extend(position.stories)
    surprise = stories[0].cost
    stories = [replace(story, cost=story.cost - surprise) for story in stories]
    position = replace(position, stories=tuple(stories), seen=seen)
    position = verdicts.judge(verdicts.tell_moves(position), view)

    # Each change earns one second look. A suspected foul is watched until it is called or gone.
    fresh = view.moved & view.piles.keys()
    unsure = {
        pile for pile in fresh if any(card[0][1] < SURE for group in view.piles[pile] for card in group)
    }
    doubted = fresh if surprise >= costs.DOUBT else unsure
    if fresh:
        doubted |= game.doubts(position.story.state)
    if position.suspicion and not position.suspicion.called:
        doubted |= {position.suspicion.fault.pile}
    return replace(position, look_again=(position.look_again - view.piles.keys()) | doubted)


def _press(game: Game[Any], position: Position, press: Press, number: int, verdicts: Verdicts) -> Position:
    story, suspicion = position.story, position.suspicion
    if suspicion and suspicion.called and press is Press.NO:
        verdicts.clear(suspicion, "the players overruled it")
        state = game.overruled(story.state) if game.fault(story.state) else story.state
        return replace(position, stories=(replace(story, state=state),), suspicion=None)
    if position.asking is not None and press is Press.OK:
        return replace(position, asking=None)
    for rival in position.stories:
        if move := game.pressed(rival.state, press):
            slips = (replace(other, cost=other.cost + costs.STRAY_PRESS) for other in position.stories)
            position = replace(position, stories=(replace(rival.after(game, move, number), cost=0.0), *slips))
            return verdicts.judge(verdicts.tell_moves(position), View())
    return position


def _enter_score(position: Position, line: SetScore) -> Position:
    if not 1 <= line.round <= len(position.announced):
        raise BadInput(
            f"There is no round {line.round} on the score sheet, which has {len(position.announced)}."
        )
    return replace(position, entered={**position.entered, line.round - 1: line.points})

"""The referee as a pure function: a position and a line give a position and events."""

from dataclasses import replace
from typing import Any

from tableside_engine.events import Event
from tableside_engine.games.base import Game
from tableside_engine.lines import Line, Press, Tapped, View, Waiting, likeliest
from tableside_engine.referee import costs
from tableside_engine.referee.corrections import correct
from tableside_engine.referee.mends import through
from tableside_engine.referee.position import Position, Sighting
from tableside_engine.referee.search import Search
from tableside_engine.referee.stories import ranked
from tableside_engine.referee.taps import take_tapped
from tableside_engine.referee.verdicts import Verdicts

SURE = 0.9


def step(game: Game[Any], position: Position, line: Line, number: int) -> tuple[Position, list[Event]]:
    verdicts, standing = Verdicts(game, number), position.standing(game)
    if isinstance(line, Waiting):
        if standing.winner is None:
            verdicts.wait(line)
        return position, verdicts.events
    if isinstance(line, Tapped):
        position = take_tapped(game, position, line, number, verdicts)
    elif not isinstance(line, View | Press):
        position = correct(game, position, line, verdicts)
    elif len(position.story.rounds) >= standing.rounds and standing.winner is not None:
        answered = position.answering() if line is Press.OK else position
        return answered, []  # the game is over, and these are the cards of another
    elif isinstance(line, View):
        position = _see(game, position, line, number, verdicts)
    else:
        position = _press(game, position, line, number, verdicts)
    return verdicts.tell_rounds(position, position.awaits_second_look(game)), verdicts.events


def _see(game: Game[Any], position: Position, view: View, number: int, verdicts: Verdicts) -> Position:
    view, mends = (view, position.mends) if view.vouched else through(position.mends, view)
    seen = dict(position.seen)
    if view.after_gap:  # the camera has nothing to compare with, so it is done here
        same = {pile for pile in seen if likeliest(seen[pile].groups) == likeliest(view.piles.get(pile, ()))}
        view = replace(view, moved=view.moved - same)
        seen = {pile: replace(sighting, tapped=False) for pile, sighting in seen.items()}
    watched = position.suspicion and position.suspicion.fault.pile
    for pile, groups in view.piles.items():
        anew = pile in view.moved and pile != watched  # the same code may be another card
        seen[pile] = seen.get(pile, Sighting((), 0, view.t)).followed_by(groups, view.t, anew)
    stories = Search(game, view, seen, number).extend(position.stories)
    surprise = stories[0].cost
    rivals = tuple(replace(story, cost=story.cost - surprise) for story in stories)
    position = replace(position, stories=rivals, seen=seen, mends=mends, strain=position.strain + surprise)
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
        doubted |= {position.suspicion.fault.pile, *position.suspicion.fault.also}
    return replace(position, look_again=(position.look_again - view.piles.keys()) | doubted)


def _press(game: Game[Any], position: Position, press: Press, number: int, verdicts: Verdicts) -> Position:
    story, suspicion = position.story, position.suspicion
    if suspicion and suspicion.called and press is Press.NO:
        verdicts.clear(suspicion, "the players overruled it")
        state = game.overruled(story.state) if game.fault(story.state) else story.state
        return replace(position, stories=(replace(story, state=state),)).overruling(
            suspicion, "by the players"
        )
    if position.asking is not None and press is Press.OK:
        return position.answering()
    pressed = []
    for rival in position.stories:
        if move := game.pressed(rival.state, press):
            cost = rival.cost + costs.FOUL * bool(game.fault(move.after))
            pressed.append(replace(rival.after(game, move, number), cost=cost))
    if not pressed:
        return position
    slips = (replace(other, cost=other.cost + costs.STRAY_PRESS) for other in position.stories)
    stories = ranked([*ranked(pressed), *slips])
    look_again = position.look_again | game.doubts(stories[0].state)
    position = replace(position, stories=stories, look_again=look_again)
    return verdicts.judge(verdicts.tell_moves(position), View())

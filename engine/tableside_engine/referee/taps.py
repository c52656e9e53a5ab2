"""Tapped lines. They are certain, so they leave one story and no suspicion."""

from dataclasses import replace
from typing import Any

from tableside_engine.cards import FACE_DOWN, UNSEEN
from tableside_engine.errors import BadInput
from tableside_engine.games.base import Game, Shown
from tableside_engine.lines import Act, Tapped
from tableside_engine.referee.position import Position, Sighting
from tableside_engine.referee.verdicts import Verdicts


def state_for_taps(game: Game[Any], position: Position) -> Any:
    """Who taps a move in has played on, and so lets any foul stand (ALL-4)."""
    state = position.story.state
    return game.overruled(state) if game.fault(state) else state


def take_tapped(
    game: Game[Any], position: Position, line: Tapped, number: int, verdicts: Verdicts
) -> Position:
    if (winner := position.standing(game).winner) is not None:
        raise BadInput(f"The game is over, and {game.players[winner]} has won it.")
    story = replace(position.story, state=state_for_taps(game, position), cost=0.0)
    move = game.tapped(story.state, line)
    if position.suspicion and position.suspicion.called:
        verdicts.clear(position.suspicion, "play has gone on")
        position = position.overruling(position.suspicion, "by playing on")
    after = story.after(game, move, number)
    if not isinstance(line, Act):
        after = replace(after, doubted=False)
    position = replace(position, stories=(after,), suspicion=None, look_again=frozenset())
    return verdicts.tell_moves(as_if_seen(game, position, None if move.opens_round else story.state))


def as_if_seen(game: Game[Any], position: Position, before: Any | None) -> Position:
    """The map, mends and a camera that comes back all go by the last sightings, so taps make some too."""
    state = position.story.state
    changed: dict[str, Shown] = {}
    for name, place in game.places.items():
        shown = game.shows(state, name)
        if place.face_down:
            changed[name] = ((FACE_DOWN,),)
        elif before is None or shown not in (None, game.shows(before, name)):
            changed[name] = shown or ()
    for hand in outcome.hands if (outcome := game.outcome(state)) else ():
        if hand.seat is not None:
            changed[hand.pile] = tuple(filter(None, (*hand.melds, hand.laid_off, hand.loose)))
    seen = {name: _sighting(shown) for name, shown in changed.items()}
    mends = tuple(mend for mend in position.mends if mend.pile not in changed)
    return replace(position, seen={**position.seen, **seen}, mends=mends)


def _sighting(shown: Shown) -> Sighting:
    groups = tuple(tuple(((card, float(card != UNSEEN)),) for card in group) for group in shown)
    return Sighting(groups, times=0, tapped=True)

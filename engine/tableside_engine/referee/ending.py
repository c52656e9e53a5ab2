"""What is still to be said when no more lines come."""

from dataclasses import replace
from typing import Any

from tableside_engine.games.base import Game
from tableside_engine.games.common import listed
from tableside_engine.referee.position import Position
from tableside_engine.referee.stories import ranked
from tableside_engine.referee.verdicts import Verdicts


def ended(game: Game[Any], position: Position, verdicts: Verdicts) -> Position:
    """Tells any round that was held back, and asks for one whose cards were never all seen (ALL-8)."""
    ends = [(story, *game.at_the_end(story.state)) for story in position.stories]
    stories = ranked(replace(story, state=state, cost=story.cost + cost) for story, state, cost in ends)
    suspected = position.suspicion is not None and not position.suspicion.called
    position = verdicts.tell_rounds(replace(position, stories=stories), wait=suspected)
    story = position.story
    awaited = game.expects(story.state).awaited
    disputed = position.suspicion is not None and position.suspicion.called
    is_unscored = awaited or game.may_be_over(story.state)
    if not is_unscored or disputed or position.standing(game).winner is not None:
        return position
    number, titles = len(story.rounds) + 1, [game.title_of(pile) for pile in sorted(awaited)]
    cause = f"{listed(titles)} were not all seen" if awaited else "Nobody was seen to go out"
    verdicts.ask(number, f"{cause}, so round {number} has no score. What are its points?")
    return replace(position, questions=position.questions + 1)

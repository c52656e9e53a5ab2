"""What is still to be said when no more lines come."""

from typing import Any

from tableside_engine.core.messages import say
from tableside_engine.referee.evidence import Evidence
from tableside_engine.referee.position import Position
from tableside_engine.referee.stories import ranked
from tableside_engine.referee.verdicts import Verdicts


def ended(evidence: Evidence[Any, Any], position: Position, verdicts: Verdicts) -> Position:
    """Tells any round that was held back, and asks for one whose cards were never all seen (ALL-8)."""
    ends = [(story, *evidence.at_the_end(story.belief)) for story in position.stories]
    stories = ranked(story.but(belief=belief, cost=story.cost + cost) for story, belief, cost in ends)
    suspected = position.suspicion is not None and not position.suspicion.called
    position = verdicts.tell_rounds(position.but(stories=stories), wait=suspected)
    story = position.story
    awaited = evidence.expects(story.belief).awaited
    disputed = position.suspicion is not None and position.suspicion.called
    is_unscored = awaited or evidence.may_be_over(story.belief)
    if not is_unscored or disputed or position.standing(evidence).winner is not None:
        return position
    number, titles = len(story.rounds) + 1, tuple(map(evidence.rules.title_of, sorted(awaited)))
    cause = say("{:and} were not all seen", titles) if awaited else say("Nobody was seen to go out")
    verdicts.ask(number, say("{}, so round {} has no score. What are its points?", cause, number))
    return position.but(questions=position.questions + 1)

"""Tapped lines. They are certain, so they leave one story and no suspicion."""

from typing import Any

from tableside_engine.core.cards import FACE_DOWN, UNSEEN, Shown
from tableside_engine.core.errors import BadInput
from tableside_engine.core.messages import say
from tableside_engine.core.moves import Do, Move
from tableside_engine.core.rounds import Phase
from tableside_engine.core.rules import refuse
from tableside_engine.core.scores import Outcome, sole_leader
from tableside_engine.formats.lines import EnterPoints, ShowHands, Tapped
from tableside_engine.referee.beliefs import Belief, Guess
from tableside_engine.referee.evidence import Evidence
from tableside_engine.referee.position import Position, Sighting, entered_text
from tableside_engine.referee.verdicts import Verdicts


def belief_for_taps(evidence: Evidence[Any, Any], position: Position) -> Belief[Any]:
    """Who taps a move in has played on, and so lets any foul stand (ALL-4)."""
    belief = position.story.belief
    return evidence.overruled(belief) if evidence.fault(belief) else belief


def tapped(evidence: Evidence[Any, Any], belief: Belief[Any], line: Tapped) -> Guess[Any]:
    """What the line stands for. An illegal one raises BadInput, which names the rule."""
    under_way = belief.in_play and not evidence.outcome(belief)
    belief = evidence.at_rest(belief) if under_way else evidence.dealt(evidence.next_start(belief))
    holders = [seat for seat, hand in enumerate(line.hands) if hand] if isinstance(line, ShowHands) else []
    for seat in belief.state.away.intersection([line.player, *holders]):
        raise BadInput("{} has left the game (ALL-7).", evidence.names[seat])
    if isinstance(line, EnterPoints):
        after = belief.having(phase=Phase.STALEMATE).but(entered=_entered(evidence, belief, line))
        return Guess(after, opens_round=not under_way)
    if isinstance(line, ShowHands):
        return evidence.shown(belief, line).but(opens_round=not under_way)
    if line.do is Do.DEAL and under_way:
        raise BadInput("The round is not over, so end it or cancel it as a misdeal before dealing (ALL-7).")
    if line.do is not Do.DEAL and not under_way:
        raise BadInput("No round is being played, so deal first.")
    refuse(evidence.violation(belief, line if under_way else line.but(player=None)))
    guess = evidence.guess(belief, line)
    guess = guess.but(after=evidence.at_rest(guess.after), touches=guess.touches[:1])
    return guess if under_way else guess.but(player=None, touches=(), opens_round=True)


def _entered(evidence: Evidence[Any, Any], belief: Belief[Any], line: EnterPoints) -> Outcome:
    rules = evidence.rules
    if line.each:
        return Outcome(
            line.each, say("{:cap}.", entered_text(rules, line.each)), "entered", sole_leader(line.each)
        )
    if line.player is None:
        if line.points:
            raise BadInput('Points need the "player" who won them.')
        text = say("The round has no winner, and nobody scores.")
        return Outcome(rules.for_winners((), 0), text, rules.no_winner)
    team = sorted(set(rules.team(line.player)) - belief.state.away)
    text = say("{:and} {:scores|score} {}.", rules.names(team), len(team), line.points)
    return Outcome(rules.for_winners(team, line.points), text, "entered", line.player)


def take_tapped(
    evidence: Evidence[Any, Any], position: Position, line: Tapped, number: int, verdicts: Verdicts
) -> Position:
    if (winner := position.standing(evidence).winner) is not None:
        raise BadInput("The game is over, and {} has won it.", evidence.names[winner])
    story = position.story.but(belief=belief_for_taps(evidence, position), cost=0.0)
    guess = tapped(evidence, story.belief, line)
    if position.suspicion and position.suspicion.called:
        verdicts.clear(position.suspicion, say("play has gone on"))
        position = position.overruling(position.suspicion, say("by playing on"))
    after = story.after(evidence, guess, number)
    if not isinstance(line, Move):
        after = after.but(doubted=False)
    position = position.but(stories=(after,), suspicion=None, look_again=frozenset())
    return verdicts.tell_moves(as_if_seen(evidence, position, None if guess.opens_round else story.belief))


def as_if_seen(evidence: Evidence[Any, Any], position: Position, before: Belief[Any] | None) -> Position:
    """The map, mends and a camera that comes back all go by the last sightings, so taps make some too."""
    belief = position.story.belief
    changed: dict[str, Shown] = {}
    for name, place in evidence.rules.places.items():
        shown = evidence.shows(belief, name)
        if place.face_down:
            changed[name] = ((FACE_DOWN,),)
        elif before is None or shown not in (None, evidence.shows(before, name)):
            changed[name] = shown or ()
    for hand in outcome.hands if (outcome := evidence.outcome(belief)) else ():
        if hand.seat is not None:
            melds = (meld for meld in hand.melds if hand.pile_of(meld[0]) == hand.pile)
            changed[hand.pile] = tuple(filter(None, (*melds, hand.laid_off, hand.loose)))
    seen = {name: _sighting(shown) for name, shown in changed.items()}
    mends = tuple(mend for mend in position.mends if mend.pile not in changed)
    return position.but(seen={**position.seen, **seen}, mends=mends)


def _sighting(shown: Shown) -> Sighting:
    groups = tuple(tuple(((card, float(card != UNSEEN)),) for card in group) for group in shown)
    return Sighting(groups, times=0, tapped=True)

"""The best line of a Skip-Bo turn: to the stock card if any leads there, or else the best way to end."""

from tableside_engine.cards import spoken
from tableside_engine.coach.advice import Advice, Step
from tableside_engine.coach.skipbo.lines import Line, Turn, code_of
from tableside_engine.coach.skipbo.position import SkipBoPosition
from tableside_engine.coach.skipbo.weighing import Ending, Scales
from tableside_engine.games.common import listed

LINES_WEIGHED = 40
CLEARLY = 0.15  # a change in the next player's chance that is worth a word


def advise(position: SkipBoPosition) -> Advice:
    turn, legal = Turn(position), position.legal()
    if found := turn.to_the_stock():
        line, last = found
        why = f"Your stock card fits on pile {str(last.to)[-1]}. Play it first: an empty stock wins."
        if line.plays:
            why = f"Your {_cards(line)} lead{'s' * (len(line.plays) == 1)} up to your stock card."
        return Advice((*turn.steps(line), last), why, "Your stock card can be reached this turn.", legal)
    if not position.hand:
        return Advice((Step("draw"),), "Your hand is empty, so draw five new cards.", "Draw first.", legal)
    scales = Scales(position, turn)
    lines = sorted(turn.every_line(), key=lambda line: -scales.plain_worth(line) - (not line.hand))
    best = max(map(scales.best_ending, [turn.start, *lines[:LINES_WEIGHED]]), key=lambda ending: ending.worth)
    if best.discard is None:
        why = "Play all your hand cards. Then you draw five new ones and go on."
        return Advice(tuple(turn.steps(best.line)), why, "You can play your whole hand.", legal)
    card, pile = best.discard
    steps = (*turn.steps(best.line), Step("discard", (code_of(card),), "hand", f"discard{pile + 1}"))
    nudge = "Your stock card is out of reach. Keep the next player from theirs."
    return Advice(
        steps,
        f"{_why_those_plays(turn, scales, best, legal)} {_why_there(turn, best.line, card, pile)}",
        nudge,
        legal,
    )


def _cards(line: Line) -> str:
    names = [str(card or "wild") for card, _, _ in line.plays]
    return listed(names) if len(names) < 6 else f"{len(names)} cards"


def _why_those_plays(turn: Turn, scales: Scales, best: Ending, legal: tuple[Step, ...]) -> str:
    if not best.line.plays:
        fitting = {step.cards[0] for step in legal if step.do == "play"}
        if fitting == {code_of(0)}:
            return "Keep your wild until it leads to your stock card."
        return "Playing on would help the next player more than you." if fitting else "No card fits."
    if scales.rivals_chance(best.line) < scales.rivals_chance(turn.start) - CLEARLY:
        return f"Play your {_cards(best.line)}, to take the piles away from the next player's stock card."
    return f"Play your {_cards(best.line)}, to make room for new cards."


def _why_there(turn: Turn, line: Line, card: int, pile: int) -> str:
    cards, name = turn.piles[pile][: line.depths[pile]], spoken(code_of(card))
    if not cards:
        return f"Put {name} on a free place, where it hides nothing."
    if cards[-1] == card:
        return f"Put {name} on its twin, where it hides nothing new."
    if cards[-1] == card + 1:
        return f"Put {name} on the {cards[-1]}, so that they come off in order."
    return f"Put {name} on the {cards[-1] or 'wild'}, which you can best do without."

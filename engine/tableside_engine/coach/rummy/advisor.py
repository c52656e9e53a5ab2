"""What to take, lay and throw in Rummy."""

from dataclasses import replace
from typing import NamedTuple

from tableside_engine.cards import JOKER, spoken
from tableside_engine.coach.advice import Advice, Step
from tableside_engine.coach.rummy.layings import Laying, every_laying
from tableside_engine.coach.rummy.position import RummyPosition
from tableside_engine.coach.rummy.prospects import Knowledge
from tableside_engine.games.common import spoken_all, without
from tableside_engine.games.rummy.rules import points

SAFE_HAND = 3  # while every other hand holds at least this many, melds are kept back
FEEDING = 0.8
TAKING_MARGIN = 0.45
LAYINGS_WEIGHED = 12


class _Plan(NamedTuple):
    burden: float
    laying: Laying
    discard: str | None


def advise(position: RummyPosition) -> Advice:
    steps, why, nudge = _taking(position) if position.phase == "draw" else _playing(position)
    return Advice(steps, why, nudge, position.legal())


def _layings(position: RummyPosition, spare: int) -> list[Laying]:
    start = Laying(tuple(sorted(position.hand)), position.melds, (), position.has_melded)
    layings = every_laying(start, position.table, lambda laying: len(laying.hand) <= spare)
    return sorted(
        layings, key=lambda laying: (len(laying.hand) - laying.hand.count(JOKER), len(laying.steps))
    )


def _plan(position: RummyPosition) -> _Plan:
    """The best that the hand can do if all is laid now."""
    layings, knowledge = _layings(position, 1), Knowledge(position)
    if len(layings[0].hand) <= 1:
        return _Plan(-100, layings[0], next(iter(layings[0].hand), None))
    plans = [
        _Plan(
            knowledge.burden(laying, without(laying.hand, card))
            + FEEDING * bool(knowledge.danger(card, laying.melds)),
            laying,
            card,
        )
        for laying in layings[:LAYINGS_WEIGHED]
        for card in dict.fromkeys(laying.hand)
        if position.may_discard(card, laying.hand)
    ]
    return min(plans, key=lambda plan: plan.burden)


def _taking(position: RummyPosition) -> tuple[tuple[Step, ...], str, str]:
    nudge = "Does the open card make a meld, or fit one?"
    if not position.discards:
        return (Step("draw"),), "There is no open card, so draw one.", nudge
    card, knowledge = position.discards[-1], Knowledge(position)
    holding = replace(position, hand=(*position.hand, card), discards=position.discards[:-1], taken=card)
    plan, layings = _plan(holding), _layings(position, 0)[:LAYINGS_WEIGHED]
    now = min(knowledge.burden(laying, laying.hand) if laying.hand else -100 for laying in layings)
    if plan.burden > max(-100, now - TAKING_MARGIN):
        return (Step("draw"),), f"Draw a fresh card: {spoken(card)} does too little for your hand.", nudge
    used = plan.laying.hand.count(card) < holding.hand.count(card)
    reason = (
        "you can go out with it"
        if len(plan.laying.hand) <= 1
        else "it goes into a meld"
        if used
        else "it goes well with your cards"
    )
    return (Step("take", (card,)),), f"Take {spoken(card)}: {reason}.", nudge


def _playing(position: RummyPosition) -> tuple[tuple[Step, ...], str, str]:
    _, laying, card = _plan(position)
    discard = (Step("discard", (card,)),) if card else ()
    if len(laying.hand) <= 1 or card is None:
        rummy = not position.has_melded and position.table.rummy_bonus != "off"
        why = "Lay everything at once: that is going rummy, with a bonus!" if rummy else "You can go out now!"
        return (*laying.steps, *discard), why, "You can go out this turn."
    kept, others = without(laying.hand, card), min(position.hand_counts[1:])
    if position.may_knock(kept) and points(kept) <= 3 * others:
        why = f"Throw {spoken(card)} and knock: your {points(kept)} is probably the lowest hand."
        return (*laying.steps, Step("knock", (card,))), why, "Add up what you would be left with."
    knowledge = Knowledge(position)
    fits = knowledge.danger(card, position.melds)
    throw = f"Throw {spoken(card)}, " + (
        f"though it fits {fits}." if fits else "which helps you least." + _warning(position, knowledge, kept)
    )
    if not laying.steps:
        return discard, throw, "Which card is least likely to meld?"
    if others >= SAFE_HAND and not position.has_melded and position.table.rummy_bonus != "off":
        why = f"Keep your melds hidden for now: going out all at once earns a bonus. {throw}"
        return discard, why, "You could lay cards. Would going rummy be worth the wait?"
    laid = spoken_all(card for step in laying.steps for card in step.cards)
    return (
        (*laying.steps, *discard),
        f"Lay {laid}, so that you are not caught holding it. {throw}",
        "You can lay cards.",
    )


def _warning(position: RummyPosition, knowledge: Knowledge, kept: tuple[str, ...]) -> str:
    risky = [
        (card, fits) for card in kept if (fits := knowledge.danger(card, position.melds)) and card != JOKER
    ]
    return f" Do not throw {spoken(risky[0][0])}: it fits {risky[0][1]}." if risky else ""

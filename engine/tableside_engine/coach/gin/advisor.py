"""Draw or take, what to throw, and when to knock."""

from tableside_engine.cards import spoken
from tableside_engine.coach.advice import Advice, Step
from tableside_engine.coach.gin.hands import BITS, CARDS, bits_of, deadwood, mask_of, melds_with, unmelded
from tableside_engine.coach.gin.position import GinPosition
from tableside_engine.coach.gin.prospects import Knowledge, Prospect
from tableside_engine.games.common import counted

LAST_CHANCES = 3  # cards in the draw pile
EARLY = 0.1  # of the hand: the opponent still holds much
FOR_A_GIN_CARD = 0.07
TAKING_MARGIN = 3.0
RISKY = 0.35


def advise(position: GinPosition) -> Advice:
    legal = position.legal()
    step, why, nudge = (
        _discarding(position, legal) if position.phase == "discard" else _taking(position, legal[-1])
    )
    return Advice((step,), why, nudge, legal)


def _taking(position: GinPosition, otherwise: Step) -> tuple[Step, str, str]:
    if not position.discards:
        return otherwise, "There is no open card, so draw one.", "Start with a card."
    card, hand, knowledge = position.discards[-1], mask_of(position.hand), Knowledge(position)
    nudge, bit = "Does the open card make a meld with two of yours?", BITS[card]
    now, (_, thrown, after) = knowledge.prospect(hand), knowledge.discards(hand | bit, bit)[0]
    melds = melds_with(bit, hand ^ thrown) and not min(unmelded(hand ^ thrown | bit))[1] & bit
    if melds and (after.burden < now.burden or after.deadwood == 0):
        return Step("take", (card,)), f"Take {spoken(card)}: it goes into a meld with your cards.", nudge
    if after.burden < now.burden - TAKING_MARGIN and now.loose <= 2:
        return (
            Step("take", (card,)),
            f"Take {spoken(card)}: it does more for your hand than {spoken(CARDS[thrown])}.",
            nudge,
        )
    action = "Pass" if otherwise.do == "pass" else "Draw a fresh card"
    reason = "would not make your hand better" if melds else "makes no new meld for you"
    return otherwise, f"{action}: {spoken(card)} {reason}.", nudge


def _should_knock(position: GinPosition, knowledge: Knowledge, waiting: Prospect) -> bool:
    """Later on, a small hand earns more by waiting for gin, or for a knock that it can undercut."""
    stakes = position.stakes
    if position.draw_count <= LAST_CHANCES or stakes.gin_bonus + stakes.undercut_bonus < 30:
        return True
    return knowledge.progress < EARLY - FOR_A_GIN_CARD * waiting.gin_cards


def _discarding(position: GinPosition, legal: tuple[Step, ...]) -> tuple[Step, str, str]:
    hand, knowledge = mask_of(position.hand), Knowledge(position)
    if Step("knock") in legal:
        return Step("knock"), "All eleven cards are in melds. That is big gin!", "Count your melds."
    knocks = [(deadwood(hand ^ mask_of(step.cards)), step) for step in legal if step.do == "knock"]
    _, bit, prospect = knowledge.discards(hand, BITS.get(position.taken or "", 0))[0]
    if knocks:
        points, step = min(knocks)
        thrown = spoken(step.cards[0])
        if not points:
            return step, f"Throw {thrown}, and every card is in a meld. That is gin!", "Count your melds."
        if _should_knock(position, knowledge, prospect):
            late = position.draw_count <= LAST_CHANCES
            reason = "The cards are running out" if late else "The other hand probably still counts much more"
            return step, f"Throw {thrown} and knock with {points}. {reason}.", "Add up your loose cards."
    card = CARDS[bit]
    if knocks:
        hope = (
            f"{counted(prospect.gin_cards, 'card')} would give you gin"
            if prospect.gin_cards
            else "you could undercut a knock"
        )
        why = f"Throw {spoken(card)}, but wait with your knock: {hope}, and that scores far more."
        return Step("discard", (card,)), why, "You may knock. Would waiting score more?"
    return (
        Step("discard", (card,)),
        _why_that_card(position, knowledge, bit),
        "Which card is least likely to meld?",
    )


def _why_that_card(position: GinPosition, knowledge: Knowledge, bit: int) -> str:
    hand = mask_of(position.hand)
    hopes = any(
        melds_with(other, hand) and not melds_with(other, hand ^ bit) for other in bits_of(knowledge.unseen)
    )
    reason = (
        "your other cards have better chances to meld" if hopes else "no single card can make a meld of it"
    )
    risky = [
        c for c in position.hand if BITS[c] & min(unmelded(hand))[1] and knowledge.danger(BITS[c]) > RISKY
    ]
    kept = [card for card in risky if BITS[card] != bit and position.opponent_has]
    warning = f" Keep {spoken(kept[0])}, which may fit what the other player took." if kept else ""
    return f"Throw {spoken(CARDS[bit])}: {reason}.{warning}"

"""Scores two hands that somebody typed."""

from collections import Counter
from collections.abc import Mapping

from tableside_engine.cards import FACE_DOWN
from tableside_engine.errors import BadInput
from tableside_engine.games.gin.rules import DECK, HAND_SIZE, OPTIONS, Stakes, needs_first_card
from tableside_engine.games.gin.scoring import Score, as_laid, best_arrangements, score
from tableside_engine.house_rules import settle_rules


def score_typed(
    knocker: str, defender: str, typed_rules: Mapping[str, object], first_card: str | None
) -> Score:
    rules = settle_rules(OPTIONS, typed_rules)
    groups = [DECK.parse_all(group) for group in knocker.split("|")]
    mine = [card for group in groups for card in group]
    theirs = DECK.parse_all(defender.replace("|", " "))
    first = None if first_card is None else DECK.parse(first_card)
    if FACE_DOWN in (*mine, *theirs, first):
        raise BadInput(f"{FACE_DOWN} is a face-down card, which cannot be scored.")
    for card, times in Counter(mine + theirs).items():
        if times > 1:
            raise BadInput(f"{card} is there {times} times, and the deck holds it once.")
    if len(mine) not in (HAND_SIZE, HAND_SIZE + 1):
        raise BadInput(f"The knocker needs 10 cards, or 11 for big gin, not {len(mine)}.")
    if len(theirs) != HAND_SIZE:
        raise BadInput(f"The defender needs 10 cards, not {len(theirs)}.")
    if first is None and needs_first_card(rules):
        raise BadInput("These house rules depend on the hand's first open card, so give it with --upcard.")
    options = [as_laid(groups)] if len(groups) > 1 else best_arrangements(frozenset(mine))
    if len(mine) > HAND_SIZE and options[0].deadwood:
        raise BadInput(
            "The knocker has 11 cards that do not all meld, so leave out the one that was discarded."
        )
    return score(options, frozenset(theirs), Stakes.of(rules, first))

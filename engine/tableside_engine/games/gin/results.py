"""What a hand's state amounts to under the house rules: a foul, a score, the next dealer."""

from dataclasses import replace

from tableside_engine.cards import spoken
from tableside_engine.games.base import Fault, Outcome
from tableside_engine.games.common import cards_in
from tableside_engine.games.gin.rules import NO_LIMIT, Stakes
from tableside_engine.games.gin.showdown import Showdown
from tableside_engine.games.gin.state import TABLES, Hand, Phase
from tableside_engine.lines import Header
from tableside_engine.melds import in_order

DRAWN = Outcome((0, 0), "Two cards are left to draw, so the hand is drawn and nobody scores.", "drawn")
UNSEEN = Outcome(
    (0, 0),
    "The hand ends with its score still to be entered.",
    "unseen",
    question="The cards were gathered up before both hands were seen. Is it right that nobody scores?",
)
_REMEDIES = {"take_back": "pick the cards up and play on", "redeal": "gather the cards and deal again"}


def _won(seat: int, points: int, text: str, result: str) -> Outcome:
    return Outcome((points, 0) if seat == 0 else (0, points), text, result, seat)


class Results:
    def __init__(self, header: Header) -> None:
        self._rules, self._names = header.rules, header.players

    def stakes(self, hand: Hand) -> Stakes:
        stakes = Stakes.of(self._rules, hand.first_card)
        return replace(stakes, knock_limit=NO_LIMIT) if hand.showdown and hand.showdown.excused else stakes

    def next_dealer(self, hand: Hand) -> int:
        outcome = self.outcome(hand)
        if outcome is None or outcome.winner is None:
            return hand.dealer
        choices = {"loser": 1 - outcome.winner, "winner": outcome.winner, "alternate": 1 - hand.dealer}
        return choices[str(self._rules["next_dealer"])]

    def fault(self, hand: Hand) -> Fault | None:
        if hand.slip:
            return hand.slip.fault(self._names)
        if hand.showdown and not hand.swept and self._over_the_limit(hand, hand.showdown):
            return self._bad_knock(hand.showdown, self.stakes(hand))
        return None

    def outcome(self, hand: Hand) -> Outcome | None:
        if hand.showdown is None:
            return DRAWN if hand.phase is Phase.DRAWN else None
        if self._over_the_limit(hand, hand.showdown):
            return self._after_bad_knock(hand, hand.showdown)
        if hand.showdown.complete:
            return self._scored(hand, hand.showdown)
        return UNSEEN if hand.swept else None

    def _over_the_limit(self, hand: Hand, showdown: Showdown) -> bool:
        if not showdown.knocker_has_shown:
            return False
        stakes = self.stakes(hand)
        return showdown.options(stakes)[0].total > stakes.knock_limit

    def _bad_knock(self, showdown: Showdown, stakes: Stakes) -> Fault:
        seat, laid = showdown.knocker, showdown.options(stakes)[0]
        penalty = f"{self._names[1 - seat]} gets {stakes.penalty} points"
        remedy = _REMEDIES.get(str(self._rules["illegal_knock"]), penalty)
        deadwood = " + ".join(map(spoken, in_order(laid.deadwood)))
        text = f"knocked with {deadwood} = {laid.total}, over the limit of {stakes.knock_limit}; {remedy}."
        return Fault("GR-8", seat, TABLES[seat], f"{self._names[seat]} {text}")

    def _scored(self, hand: Hand, showdown: Showdown) -> Outcome:
        knocker, score = showdown.knocker, showdown.score(self.stakes(hand))
        text = score.sentence(self._names[knocker], self._names[1 - knocker])
        outcome = _won(
            knocker if score.winner == "knocker" else 1 - knocker, score.points, text, score.result
        )
        counted = cards_in([*showdown.own, *showdown.defence, showdown.laid_off])
        unsure = " and ".join(map(spoken, in_order(hand.unsure.intersection(counted))))
        if not unsure:
            return outcome
        return replace(outcome, question=f"{unsure} could not be read for certain. Is this score right?")

    def _after_bad_knock(self, hand: Hand, showdown: Showdown) -> Outcome | None:
        penalty, defender = self.stakes(hand).penalty, 1 - showdown.knocker
        text = f"{self._names[showdown.knocker]}'s knock was over the limit, and "
        if penalty:
            return _won(
                defender, penalty, f"{text}{self._names[defender]} scores {penalty}.", "illegal_knock"
            )
        if hand.swept and showdown.complete and self._rules["illegal_knock"] == "take_back":
            question = "The knock was over the limit and was not taken back. Is it right that nobody scores?"
            return Outcome((0, 0), f"{text}nobody scores.", "illegal_knock", question=question)
        return None

"""What a hand's state amounts to under the house rules: a foul, a score, the next dealer."""

from dataclasses import replace

from tableside_engine.cards import spoken
from tableside_engine.errors import BadInput
from tableside_engine.games.base import Fault, Outcome
from tableside_engine.games.common import cards_in
from tableside_engine.games.gin.rules import HAND_SIZE, NO_LIMIT, Stakes
from tableside_engine.games.gin.scoring import Score, best_arrangements
from tableside_engine.games.gin.showdown import Showdown
from tableside_engine.games.gin.shown_hands import shown_hands
from tableside_engine.games.gin.state import DISCARD, TABLES, Hand, Phase
from tableside_engine.lines import Header
from tableside_engine.melds import in_order

DRAWN = Outcome((0, 0), "Two cards are left to draw, so the hand is drawn and nobody scores.", "drawn")
UNSEEN = Outcome(
    (0, 0),
    "The hand ends with its score still to be entered.",
    "unseen",
    question="The cards were gathered up before both hands were seen. Is it right that nobody scores?",
)
NO_KNOCK = replace(
    UNSEEN, question="The cards were gathered up with no knock. Is it right that nobody scores?"
)
_REMEDIES = {"take_back": "pick the cards up and play on", "redeal": "gather the cards and deal again"}


def _won(seat: int, points: int, text: str, result: str) -> Outcome:
    return Outcome((points, 0) if seat == 0 else (0, points), text, result, seat)


def _deadwood(showdown: Showdown, stakes: Stakes) -> str:
    laid = showdown.options(stakes)[0]
    cards = " + ".join(map(spoken, in_order(laid.deadwood)))
    return f"{cards} = {laid.total}, over the limit of {stakes.knock_limit}"


class Results:
    def __init__(self, header: Header) -> None:
        self._rules, self._names = header.rules, header.players

    def stakes(self, hand: Hand) -> Stakes:
        stakes = Stakes.of(self._rules, hand.first_card)
        if hand.showdown and (hand.showdown.excused or hand.showdown.too_high):
            return replace(stakes, knock_limit=NO_LIMIT)
        if hand.joined:  # no foul rests on a guess at the first open card
            return replace(stakes, knock_limit=Stakes.of(self._rules, None).knock_limit)
        return stakes

    def next_dealer(self, hand: Hand) -> int:
        outcome = self.outcome(hand)
        if outcome is None or outcome.winner is None:
            return hand.dealer
        choices = {"loser": 1 - outcome.winner, "winner": outcome.winner, "alternate": 1 - hand.dealer}
        return choices[str(self._rules["next_dealer"])]

    def fault(self, hand: Hand) -> Fault | None:
        if hand.entered:
            return None
        if hand.slip:
            return hand.slip.fault(self._names)
        if hand.showdown and not hand.swept and self._over_the_limit(hand, hand.showdown):
            fault = self._bad_knock(hand.showdown, self.stakes(hand))
            if hand.showdown.face_down and hand.turn in hand.lying_open:
                return replace(fault, pile=DISCARD, also=(fault.pile,))  # what is new, and must be seen twice
            return fault
        return None

    def outcome(self, hand: Hand) -> Outcome | None:
        if hand.entered:
            return hand.entered
        if hand.showdown is None:
            if hand.phase is Phase.DRAWN:
                return DRAWN
            return NO_KNOCK if hand.swept and self._could_have_knocked(hand) else None
        if self._over_the_limit(hand, hand.showdown):
            outcome = self._after_bad_knock(hand, hand.showdown)
            if outcome and hand.showdown.complete:
                scored = self._scored(hand, hand.showdown)
                return replace(outcome, hands=scored.hands, working=scored.working)
            return outcome
        if hand.showdown.complete:
            return self._scored(hand, hand.showdown)
        return UNSEEN if hand.swept else None

    def _could_have_knocked(self, hand: Hand) -> bool:
        """With open hands, a knock with a face-up discard shows nothing."""
        held = hand.held[1 - hand.turn]
        if hand.phase is not Phase.DRAW or len(held) != HAND_SIZE:
            return False
        return best_arrangements(held)[0].total <= self.stakes(hand).knock_limit

    def sealed(self, hand: Hand) -> Hand:
        """The showdown's cards are the players' own word."""
        hand = hand._replace(entered=None, unsure=frozenset())
        outcome = self.outcome(hand._replace(swept=False))
        if outcome is None and hand.showdown:
            raise BadInput(self.over_the_limit(hand.showdown, self.stakes(hand)))
        return hand._replace(entered=outcome and replace(outcome, basis=""))

    def over_the_limit(self, showdown: Showdown, stakes: Stakes) -> str:
        """As a refusal."""
        deadwood = _deadwood(showdown, stakes)
        return f"{self._names[showdown.knocker]} may not knock with {deadwood} (GR-8)."

    def _over_the_limit(self, hand: Hand, showdown: Showdown) -> bool:
        if not showdown.knocker_has_shown:
            return False
        stakes = self.stakes(hand)
        return showdown.options(stakes)[0].total > stakes.knock_limit

    def _bad_knock(self, showdown: Showdown, stakes: Stakes) -> Fault:
        seat = showdown.knocker
        penalty = f"{self._names[1 - seat]} gets {stakes.penalty} points"
        remedy = _REMEDIES.get(str(self._rules["illegal_knock"]), penalty)
        text = f"knocked with {_deadwood(showdown, stakes)}; {remedy}."
        return Fault("GR-8", seat, TABLES[seat], f"{self._names[seat]} {text}")

    def _scored(self, hand: Hand, showdown: Showdown) -> Outcome:
        stakes = self.stakes(hand)
        knocker, score = showdown.knocker, showdown.score(stakes)
        text = score.sentence(self._names[knocker], self._names[1 - knocker])
        outcome = _won(
            knocker if score.winner == "knocker" else 1 - knocker, score.points, text, score.result
        )
        outcome = replace(outcome, hands=shown_hands(showdown, score), working=score.working(stakes))
        counted = cards_in([*showdown.own, *showdown.defence, showdown.laid_off])
        unsure = " and ".join(map(spoken, in_order(hand.unsure.intersection(counted))))
        doubt = f"{unsure} could not be read for certain" if unsure else self._not_seen(hand, showdown, score)
        basis = f"{self._names[knocker]} seems to have knocked." if hand.joined or hand.lying_open else ""
        return replace(outcome, question=f"{doubt}. Is this score right?" if doubt else None, basis=basis)

    def _not_seen(self, hand: Hand, showdown: Showdown, score: Score) -> str:
        """What the score rests on, of all that happened before the hand was picked up."""
        if not hand.joined:
            return ""
        if showdown.too_high and score.knocker.total > Stakes.of(self._rules, None).knock_limit:
            return f"{self._names[showdown.knocker]} seems to have knocked over the limit"
        if self._rules["spades_double"] == "yes":
            return "The first open card was not seen, and a spade doubles the hand"
        if self._rules["knock_limit"] == "oklahoma" and score.knocker.deadwood:
            return "The first open card was not seen, and it sets the limit for a knock"
        return ""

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

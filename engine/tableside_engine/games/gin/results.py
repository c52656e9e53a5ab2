"""What the cards on the table amount to, and a showdown that is tapped in or mended."""

from tableside_engine.core.cards import FACE_DOWN, cards_in, exchanged, exchanged_in, in_order
from tableside_engine.core.errors import BadInput
from tableside_engine.core.messages import Message, say
from tableside_engine.core.places import DISCARD
from tableside_engine.core.rounds import Phase
from tableside_engine.core.rules import Violation, refuse
from tableside_engine.core.scores import Outcome
from tableside_engine.formats.lines import SetCard, ShowHands
from tableside_engine.games.gin.beliefs import TABLES, GinBelief
from tableside_engine.games.gin.scoring import Score
from tableside_engine.games.gin.showdown import Showdown
from tableside_engine.games.gin.turns import GinTurns
from tableside_engine.referee.beliefs import Fault, Guess


class GinResults(GinTurns):
    def _bad_knock(self, showdown: Showdown) -> Violation | None:
        if not showdown.knocker_has_shown:
            return None
        return self.rules.over_the_limit(showdown.knocker, showdown.options[0], showdown.judged_stakes)

    def fault(self, hand: GinBelief) -> Fault | None:
        if (
            not hand.showdown
            or hand.swept
            or hand.entered
            or not (violation := self._bad_knock(hand.showdown))
        ):
            return super().fault(hand)
        seat = hand.showdown.knocker
        if hand.showdown.face_down and seat in hand.lying_open:  # the discard is new, and must be seen twice
            return Fault(violation.but(piles=(TABLES[seat],)), seat, DISCARD)
        return Fault(violation, seat, TABLES[seat])

    def overruled(self, hand: GinBelief) -> GinBelief:
        return hand.but(showdown=hand.showdown.but(excused=True)) if hand.showdown else hand.but(slip=None)

    def outcome(self, hand: GinBelief) -> Outcome | None:
        showdown = hand.showdown
        if hand.entered:
            return hand.entered
        if showdown is None:
            if hand.swept and self._could_have_knocked(hand):
                return self.unseen_outcome(say("The cards were gathered up with no knock"))
            return self.rules.outcome(hand.state)
        if self._bad_knock(showdown):
            return self._after_bad_knock(hand, showdown)
        if showdown.complete:
            return self._scored(hand, showdown)
        names = self.rules.names(showdown.still_to_show(hand.tables))
        cause = say("The cards were gathered up before all of {:and}'s were seen", names)
        return self.unseen_outcome(cause) if hand.swept else None

    def _could_have_knocked(self, hand: GinBelief) -> bool:
        """With open hands, a knock with a face-up discard shows nothing."""
        seat = 1 - hand.turn
        if (
            hand.phase is not Phase.TAKE
            or not hand.has_thrown(seat)
            or len(hand.held[seat]) != self.rules.hand_size
        ):
            return False
        return not self.rules.over_the_limit(seat, self.rules.best(hand.held[seat]), self.stakes(hand))

    def _scored(self, hand: GinBelief, showdown: Showdown) -> Outcome:
        knocker, score = showdown.knocker, showdown.score()
        outcome = self.rules.scored(knocker, score)
        across = tuple((card, TABLES[knocker]) for card in showdown.laid_off)
        unsure = in_order(hand.unsure.intersection(showdown.cards))
        doubt = (
            say("{:cards/ and } could not be read for certain", unsure)
            if unsure
            else self._not_seen(hand, showdown, score)
        )
        return outcome.but(
            hands=(outcome.hands[0], outcome.hands[1].but(elsewhere=across)),
            question=doubt and say("{}. Is this score right?", doubt),
            basis=say("{} seems to have knocked.", self.names[knocker])
            if hand.joined or hand.lying_open
            else None,
        )

    def _not_seen(self, hand: GinBelief, showdown: Showdown, score: Score) -> Message | None:
        """What the score rests on, of all that happened before the hand was picked up."""
        if not hand.joined:
            return None
        if showdown.too_high and score.knocker.total > showdown.stakes.knock_limit:
            return say("{} seems to have knocked over the limit", self.names[showdown.knocker])
        if self.rules.house["spades_double"] == "yes":
            return say("The first open card was not seen, and a spade doubles the hand")
        if self.rules.house["knock_limit"] == "oklahoma" and score.knocker.deadwood:
            return say("The first open card was not seen, and it sets the limit for a knock")
        return None

    def _after_bad_knock(self, hand: GinBelief, showdown: Showdown) -> Outcome | None:
        penalty, name, defender = showdown.stakes.penalty, self.names[showdown.knocker], 1 - showdown.knocker
        if penalty:
            text = say(
                "{}'s knock was over the limit, and {} scores {}.", name, self.names[defender], penalty
            )
            outcome = Outcome(self.rules.for_winners([defender], penalty), text, "illegal_knock", defender)
        elif hand.swept and showdown.complete and self.rules.house["illegal_knock"] == "take_back":
            text = say("{}'s knock was over the limit, and nobody scores.", name)
            question = say(
                "The knock was over the limit and was not taken back. Is it right that nobody scores?"
            )
            outcome = Outcome((0, 0), text, "illegal_knock", question=question)
        else:
            return None
        scored = self._scored(hand, showdown) if showdown.complete else outcome
        return outcome.but(hands=scored.hands, working=scored.working)

    def _sealed(self, hand: GinBelief, showdown: Showdown) -> GinBelief:
        """The showdown's cards are the players' own word."""
        hand = hand.but(entered=None, unsure=frozenset(), showdown=showdown)
        if not (outcome := self.outcome(hand.but(swept=False))):
            refuse(self._bad_knock(showdown))
        return hand.but(entered=outcome and outcome.but(basis=None))

    def shown(self, hand: GinBelief, line: ShowHands) -> Guess[GinBelief]:
        rules, knocker, tables = self.rules, line.player, line.hands or ((), ())
        mine, theirs = cards_in(tables[knocker]), cards_in(tables[1 - knocker]) + line.laid_off
        refuse(rules.surplus(theirs + mine) or rules.miscounted(knocker, mine, knocks=True))
        if not (upcard := line.upcard or hand.state.upcard) and rules.needs_upcard:
            raise BadInput('These house rules depend on the first open card, so give it as "upcard".')
        after = self.at(hand.having(upcard=upcard), Phase.KNOCKED, knocker)
        after = after.but(joined=hand.joined and not line.upcard, behind=False, tables=tables)
        showdown = Showdown(knocker, self.stakes(after), len(mine) == rules.hand_size, vouched=True)
        showdown = showdown.but(own=tables[knocker], defence=tables[1 - knocker], laid_off=line.laid_off)
        showdown = showdown.but(excused=bool(hand.showdown and hand.showdown.excused))
        too_high, name = self._bad_knock(showdown), self.names[knocker]
        if theirs or not too_high:
            refuse(rules.miscounted(1 - knocker, theirs, knocks=False))
        if too_high and rules.house["illegal_knock"] == "redeal":
            text = say("{}'s knock is over the limit, so the hand is dealt again.", name)
            return Guess(GinBelief(rules.next_start(hand.state, None)), text, knocker)
        return Guess(
            self._sealed(after, showdown), None if hand.showdown else say("{} knocks.", name), knocker
        )

    def with_shown_card(self, hand: GinBelief, mend: SetCard) -> GinBelief | None:
        showdown, was, card = hand.showdown, mend.was, mend.card
        if not (showdown and showdown.complete and mend.pile in TABLES and was in showdown.cards and card):
            return None
        if card == FACE_DOWN:
            raise BadInput("A face-down card cannot be scored.")
        refuse(self.rules.surplus((card,) * exchanged(showdown.cards, was, card).count(card)))
        own, defence, *tables = (
            exchanged_in(g, was, card) for g in (showdown.own, showdown.defence, *hand.tables)
        )
        showdown = showdown.but(own=own, defence=defence, laid_off=exchanged(showdown.laid_off, was, card))
        held = tuple(cards - {was} | {card} if was in cards else cards for cards in hand.held)
        hand = hand.but(showdown=showdown, tables=tuple(tables), held=held, unsure=hand.unsure - {was, card})
        return self._sealed(hand, showdown) if hand.entered else hand

    def rescored(self, hand: GinBelief, outcome: Outcome) -> GinBelief:
        return hand.but(entered=outcome) if hand.swept or hand.entered else hand

"""Draw or take, what to throw, and when to knock."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from tableside_engine.coach.advice import Advice, Moment, Remark
from tableside_engine.core.cards import Cards, cards_in, known, less
from tableside_engine.core.messages import Message, say, sentences
from tableside_engine.core.moves import Do, Move
from tableside_engine.core.rounds import Phase
from tableside_engine.core.scores import Outcome
from tableside_engine.families.open_pile.coach import OpenPileCoach, thrown_between
from tableside_engine.games.gin.masks import BITS, CARDS, bits_of, mask_of, masks_for
from tableside_engine.games.gin.position import GinPosition, checked_gin
from tableside_engine.games.gin.prospects import GinKnowledge
from tableside_engine.games.gin.rules import Gin, GinHand

LAST_CHANCES = 3  # cards in the draw pile
EARLY = 0.1  # of the hand: the opponent still holds much
WAITING_FOR_A_GIN_CARD = 0.07
TAKING_MARGIN = 3.0
RISKY = 0.35
CLEARLY_WORSE = 6  # points of deadwood
COUNT_YOUR_MELDS = say("Count your melds.")


class GinCoach(OpenPileCoach[Gin, GinHand]):
    position_type = GinPosition

    def _with_hand(self, state: GinHand, cards: Cards) -> GinHand:
        """The hand outranks what the camera took to be elsewhere."""
        if len(cards) > self.rules.hand_size:  # a draw from a neat pile is easily missed
            state = state.but(phase=Phase.PLAY, passes=None)
        other, pile = state.hands[1 - state.turn], state.open_pile
        state = state.with_hand(1 - state.turn, other.losing(cards).but(size=other.size))
        taken = state.taken if state.taken in cards else None
        state = state.but(open_pile=less(pile[:-1], cards) + pile[-1:], taken=taken)
        return checked_gin(self.rules, state.with_hand(state.turn, state.hand.showing(cards)))

    def _advise(self, state: GinHand) -> Advice:
        if not (legal := self.rules.legal(state)):
            over = say("Two cards are left to draw, so the hand is over and nobody scores.")
            return Advice((), over, over)
        knowledge = GinKnowledge(self.rules, state)
        return (
            self._discarding(state, legal, knowledge)
            if state.phase is Phase.PLAY
            else self._taking(legal, knowledge)
        )

    def _taking(self, legal: list[Move], knowledge: GinKnowledge) -> Advice:
        take, otherwise, masks, hand = legal[0], legal[-1], knowledge.masks, knowledge.hand
        if not known(take.cards):
            return Advice(
                (otherwise,), say("There is no open card to take, so draw one."), say("Start with a card.")
            )
        (card,), nudge = take.cards, say("Does the open card make a meld with two of yours?")
        bit = BITS[card]
        now, (_, thrown, after) = knowledge.prospect(hand), knowledge.discards(hand | bit, bit)[0]
        melds = masks.melds_with(bit, hand ^ thrown) and not masks.loose(hand ^ thrown | bit) & bit
        if melds and (after.burden < now.burden or after.deadwood == 0):
            why = say("Take {:card}: it goes into a meld with your cards.", card)
            return Advice((take,), why, nudge, say("it went into a meld with your cards"))
        if after.burden < now.burden - TAKING_MARGIN and now.loose <= 2:
            why = say("Take {:card}: it does more for your hand than {:card}.", card, CARDS[thrown])
            return Advice((take,), why, nudge, say("it did more for your hand than {:card}", CARDS[thrown]))
        action = say("Pass" if otherwise.do is Do.PASS else "Draw a fresh card")
        why = say(
            "{}: {:card} would not make your hand better."
            if melds
            else "{}: {:card} makes no new meld for you.",
            action,
            card,
        )
        return Advice((otherwise,), why, nudge)

    def _discarding(self, state: GinHand, legal: list[Move], knowledge: GinKnowledge) -> Advice:
        if Move(Do.KNOCK) in legal:
            return Advice(
                (Move(Do.KNOCK),), say("All your cards are in melds. That is big gin!"), COUNT_YOUR_MELDS
            )
        _, bit, prospect = knowledge.discards(knowledge.hand, BITS.get(state.taken or "", 0))[0]
        throw = (Move(Do.DISCARD, (CARDS[bit],)),)
        knocks = [
            (knowledge.masks.deadwood(knowledge.hand ^ mask_of(m.cards)), m.cards[0])
            for m in legal
            if m.do is Do.KNOCK
        ]
        if not knocks:
            return Advice(
                throw, self._why_that_card(state, knowledge, bit), say("Which card is least likely to meld?")
            )
        points, card = min(knocks)
        knock, late, stakes = (
            (Move(Do.KNOCK, (card,)),),
            len(state.draw) <= LAST_CHANCES,
            self.rules.stakes(state.upcard),
        )
        if not points:
            return Advice(
                knock, say("Throw {:card}, and every card is in a meld. That is gin!", card), COUNT_YOUR_MELDS
            )
        # Later on, a small hand earns more by waiting for gin, or for a knock that it can undercut.
        early = knowledge.progress < EARLY - WAITING_FOR_A_GIN_CARD * prospect.gin_cards
        if late or early or stakes.gin_bonus + stakes.undercut_bonus < 30:
            reason = say(
                "The cards are running out" if late else "The other hand probably still counts much more"
            )
            why = say("Throw {:card} and knock with {}. {}.", card, points, reason)
            return Advice(knock, why, say("Add up your loose cards."))
        hope = say(
            "{:#card} would give you gin" if prospect.gin_cards else "you could undercut a knock",
            prospect.gin_cards,
        )
        why = say("Throw {:card}, but wait with your knock: {}, and that scores far more.", CARDS[bit], hope)
        return Advice(throw, why, say("You may knock. Would waiting score more?"))

    def _why_that_card(self, state: GinHand, knowledge: GinKnowledge, bit: int) -> Message:
        hand, masks = knowledge.hand, knowledge.masks
        hopes = any(
            masks.melds_with(b, hand) and not masks.melds_with(b, hand ^ bit)
            for b in bits_of(knowledge.unseen)
        )
        reason = say(
            "your other cards have better chances to meld"
            if hopes
            else "no single card can make a meld of it"
        )
        loose = (card for card in state.hand.cards if BITS[card] & masks.loose(hand) & ~bit)
        kept = [
            card
            for card in loose
            if state.hands[1 - state.turn].public and knowledge.danger(BITS[card]) > RISKY
        ]
        warning = say("Keep {:card}, which may fit what the other player took.", kept[0]) if kept else None
        return sentences(say("Throw {:card}: {}.", CARDS[bit], reason), warning)

    def _remarks(self, seat: int, moments: Sequence[Moment], end: Outcome) -> Iterator[Remark]:
        for moment, (after, _) in pairwise(moments):
            before = moment.state
            if before.turn == seat == after.turn and before.phase is Phase.TAKE and after.phase is Phase.PLAY:
                yield from self._taking_remarks(self._advice_then(moment), before, after)
            if before.turn == seat and before.phase is Phase.PLAY and (card := thrown_between(before, after)):
                yield from self._throwing_remarks(moment, card)
        melded = cards_in(meld for hand in end.hands if hand.seat == seat for meld in hand.melds)
        for card in (
            card for state, _ in moments[-1:] for card in state.hands[seat].public if card in melded
        ):
            yield Remark(3, True, say("You took {:card} from the open pile and made a meld with it.", card))

    def _throwing_remarks(self, moment: Moment, card: str) -> Iterator[Remark]:
        other, masks = 1 - moment.state.turn, masks_for(self.rules.ace_high)
        if masks.melds_with(BITS[card], mask_of(moment.state.hands[other].public)):
            text = "You threw {:card}, which fitted cards that {} had taken."
            yield Remark(3, False, say(text, card, self.rules.players[other]))
        if card in moment.hand and (advice := self._advice_then(moment)) and (best := advice.moves[0].cards):
            left, least = (masks.deadwood(mask_of(moment.hand) ^ BITS[thrown]) for thrown in (card, best[0]))
            if card == best[0]:
                yield Remark(1, True, say("{:card} was just the right card to throw.", card))
            elif left - least >= CLEARLY_WORSE or (left and not least):
                gain = say("left {} points less" if least else "been gin", left - least)
                text = "Throwing {:card} instead of {:card} would have {}."
                yield Remark(2 if least else 9, False, say(text, best[0], card, gain))

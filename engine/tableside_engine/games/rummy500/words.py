"""What is said of Rummy 500."""

from typing import ClassVar

from tableside_engine.core.messages import Message, say, sentences
from tableside_engine.core.moves import Do, Move
from tableside_engine.core.words import OFFERED_IN_EVERY_GAME, Outlook, RulesCard, no_or_yes, offer
from tableside_engine.families.melding.words import MeldingWords
from tableside_engine.games.rummy500.rules import FiveHundred
from tableside_engine.games.rummy500.state import FiveHundredDeal


class FiveHundredWords(MeldingWords[FiveHundred, FiveHundredDeal]):
    aim = say("Each lays down sets and runs for points, and may dig deep into the open pile for them.")
    in_short: ClassVar = {
        "RF-3": say("A turn begins with a card from the draw pile, or with cards from the open pile."),
        "RF-4": say("A card from under others is played at once, and a top card is not thrown back."),
        "RF-5": say("A meld is three or four of a rank, or three or more in a row of one suit."),
        "RF-6": say("A card is laid off only where it fits, and when the house rules allow it."),
        "RF-7": say("Cards of earlier turns stay on the table, and a turn ends with a discard."),
    }
    offered = (
        offer("target", "Play to", 500, 150, 250, 300, 1000),
        offer("jokers", "Jokers", ("auto", "Two for each deck"), *range(5)),
        offer("hand_size", "Cards in a hand", ("auto", "7, or 10 for two"), 7, 10, 13),
        offer("values", "Cards count", ("face", "Their numbers"), ("simple", "5, 10 or 15")),
        offer("top_card", "The top open card", ("keep", "May be kept"), ("play", "Must be played")),
        no_or_yes("meld_before_lay_off", "Meld before laying off"),
        no_or_yes("must_discard", "Going out needs a discard"),
        no_or_yes("call_rummy", "Anybody may call rummy"),
        *OFFERED_IN_EVERY_GAME,
    )

    def told(self, state: FiveHundredDeal, move: Move) -> Message:
        name = self.names[state.turn if move.player is None else move.player]
        if move.do is Do.PASS:
            return say("{} takes nothing, so the deal is over", name)
        if move.do is Do.TAKE and move.player in self.rules.callers(state):
            return say("{} calls rummy and takes {:card}", name, state.open_pile[-1])
        if move.do is Do.TAKE and (cards := self.rules.cards_taken(state, move))[1:]:
            return say("{} takes {:card} and the {:#card} above it", name, cards[0], len(cards) - 1)
        return super().told(state, move)

    def _ways_to_begin(self, state: FiveHundredDeal) -> tuple[Message, ...]:
        ways = super()._ways_to_begin(state.but(open_pile=state.open_pile[-1:]))
        return (*ways, say("Take a deeper card to play, with all above it")) if state.open_pile[1:] else ways

    def _way_to_end(self, state: FiveHundredDeal) -> Message:
        return (
            say("Play {:card} before you discard", state.owed) if state.owed else super()._way_to_end(state)
        )

    def outlook(self, state: FiveHundredDeal) -> Outlook:
        outlook, piles = super().outlook(state), enumerate(self.rules.meld_piles)
        points = {
            pile: say("{:#point}", self.rules.on_the_table(state, at)) for at, pile in piles if state.down[at]
        }
        jokers = {pile: say("{}; {}", points[pile], caption) for pile, caption in outlook.captions.items()}
        return outlook.but(captions=points | jokers)

    def rules_card(self) -> RulesCard:
        house = self.rules.house
        numbers = (
            "2 to 9 count 5, tens and pictures 10" if house["values"] == "simple" else "Pictures count 10"
        )
        points = "Your cards on the table count, less those in hand. {}, aces and jokers 15, low aces {}."
        taking = (
            "Draw a card, or take an open one with all above it. A card from under others is played at once."
        )
        return (
            (say("The aim"), say("Lay down cards for points. The first to {} wins.", house["target"])),
            self._what_melds_are(),
            (say("Your turn"), sentences(say(taking), self._laying_in_a_turn(), say("Then throw one card."))),
            (say("The end"), say("A deal ends when somebody has no cards left, or the draw pile is empty.")),
            (say("Points"), say(points, say(numbers), self.rules.low_ace)),
        )

"""What is said of Rummy."""

from typing import ClassVar

from tableside_engine.core.messages import Message, say, sentences
from tableside_engine.core.moves import Do, Move
from tableside_engine.core.words import OFFERED_IN_EVERY_GAME, RulesCard, no_or_yes, offer
from tableside_engine.families.melding.words import A_JOKER, A_RUN, A_SET, MeldingWords
from tableside_engine.families.open_pile.words import KEEP_IT, ONE_CARD
from tableside_engine.games.rummy.rules import Rummy, RummyDeal


class RummyWords(MeldingWords[Rummy, RummyDeal]):
    aim = say("Each takes a card, lays down sets and runs, and throws a card, until one has none left.")
    in_short: ClassVar = {
        "RU-4": ONE_CARD,
        "RU-6": A_SET,
        "RU-7": A_RUN,
        "RU-8": A_JOKER,
        "RU-9": say("A card is laid off only where it fits, and when the house rules allow it."),
        "RU-11": say("Melds of earlier turns stay as they are."),
        "RU-12": say("A turn ends with a discard."),
        "RU-13": KEEP_IT,
        "knock_limit": say("A knock needs a hand within the limit."),
    }
    offered = (
        offer("target", "Play to", ("auto", "50 for each player"), 50, 100, 150, 200, 250, 300, 500),
        offer("jokers", "Jokers", ("auto", "One for each deck"), *range(5)),
        offer("ace", "Ace", ("low", "Low"), ("high_or_low", "High or low")),
        no_or_yes("meld_before_lay_off", "Meld before laying off"),
        no_or_yes("swap_joker", "A joker may be swapped"),
        no_or_yes("must_discard", "Going out needs a discard"),
        offer("knock_limit", "Knock with at most", ("off", "No knocking"), 5, 10, 15, 20),
        offer("rummy_bonus", "Bonus for going rummy", ("double", "Double"), ("off", "None"), 10, 25, 50),
        *OFFERED_IN_EVERY_GAME,
    )

    def told(self, state: RummyDeal, move: Move) -> Message:
        told = super().told(state, move)
        return (
            say("The open pile becomes the draw pile, and {}", told)
            if move.do is Do.DRAW and not state.draw
            else told
        )

    def rules_card(self) -> RulesCard:
        house = self.rules.house
        bonus = {"double": "doubles it", "off": "is worth no more"}.get(str(house["rummy_bonus"]), "adds {}")
        points = (
            "Whoever goes out gets what the others hold: an ace 1, a picture 10, a joker 15. Going out "
            "in a single turn {}. The first to {} wins."
        )
        return (
            (say("The aim"), say("Be the first to get rid of your {} cards.", self.rules.hand_size)),
            self._what_melds_are(),
            (say("Your turn"), sentences(say("Take the open card or draw one."), self._laying_in_a_turn())),
            (say("To end it"), say("Throw one card, but not the open card you just took.")),
            (say("Points"), say(points, say(bonus, house["rummy_bonus"]), house["target"])),
        )

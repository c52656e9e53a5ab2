"""What is said of dealing, taking and discarding."""

from typing import Any, TypeVar

from tableside_engine.core.cards import UNSEEN
from tableside_engine.core.messages import Message, say
from tableside_engine.core.moves import Do, Move
from tableside_engine.core.places import DISCARD, DRAW
from tableside_engine.core.words import Outlook, Words
from tableside_engine.families.open_pile.rules import Dealt, OpenPileRules

Book = TypeVar("Book", bound=OpenPileRules[Any])

ONE_CARD = say("A turn begins with just one card, from the draw pile or the open pile.")
KEEP_IT = say("A card from the open pile is kept for at least that turn.")


def ace_in_runs(ace_high: bool) -> Message:
    return say("Ace is high or low." if ace_high else "Ace is low.")


class OpenPileWords(Words[Book, Dealt]):
    deck = say("ordinary playing cards")
    deal = say("a face-down draw pile, with one card face up beside it")

    def told(self, state: Dealt, move: Move) -> Message:
        name = self.names[state.turn if move.player is None else move.player]
        match move.do:
            case Do.DEAL:
                text = "The cards are dealt, {:card} is turned up, and {} starts"
                return say(text, move.cards[0], self.names[state.first])
            case Do.DRAW:
                return say("{} draws a card", name)
            case Do.TAKE:
                return say("{} takes {:card}", name, state.open_pile[-1])
            case Do.DISCARD if move.cards == (UNSEEN,):
                return say("{} discards", name)
            case Do.DISCARD:
                return say("{} discards {:card}", name, move.cards[0])
        return say("{} knocks" if move.do is Do.KNOCK else "{} passes", name)

    def dealing(self, start: Dealt) -> tuple[Message, tuple[Message, ...]]:
        rules = self.rules
        pack = say(
            "{:#deck} with {:#joker}" if rules.jokers else "{:#deck} with no jokers",
            rules.decks,
            rules.jokers,
        )
        text = say("{} deals {} cards each from {}.", self.names[start.dealer], rules.hand_size, pack)
        deal, starts = say("Deal {} cards each and turn one up", rules.hand_size), self.names[start.first]
        return text, (say("Use {}", pack), deal, say("{} starts", starts))

    def _ways_to_begin(self, state: Dealt) -> tuple[Message, ...]:
        words = {Do.TAKE: "Take {:card}", Do.DRAW: "Draw from the draw pile", Do.PASS: "Pass"}
        return tuple(say(words[move.do], *move.cards) for move in self.rules.legal(state))

    def _way_to_end(self, state: Dealt) -> Message:
        if state.taken and state.taken != UNSEEN and self.rules.thrown_back(state, state.taken):
            return say("Discard any card but {:card}", state.taken)
        return say("Discard a card")

    def _with_piles(self, outlook: Outlook, state: Dealt) -> Outlook:
        counts = {DRAW: len(state.draw), DISCARD: len(state.open_pile), **outlook.counts}
        return outlook.but(counts=counts, buried={DISCARD: state.open_pile[:-1]})

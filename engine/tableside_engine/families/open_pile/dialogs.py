"""Tapping in the deal and the start of a turn."""

from tableside_engine.core.cards import UNSEEN
from tableside_engine.core.messages import Message, say
from tableside_engine.core.moves import Do, Move
from tableside_engine.core.places import DISCARD, DRAW
from tableside_engine.families.open_pile.evidence import Held
from tableside_engine.families.open_pile.rules import DRAWING, PASSING, TAKING
from tableside_engine.families.open_pile.words import Book
from tableside_engine.formats.lines import Tapped
from tableside_engine.touch.dialogs import Dialogs
from tableside_engine.touch.prompts import PASS, Dialog, Prompt, one_card


class OpenPileDialogs(Dialogs[Book, Held]):
    def _dealing(self) -> Dialog[Tapped | None]:
        question = self.after_the_deal(say("Which card is turned up?"))
        return Move(Do.DEAL, ((yield from one_card(question, self.playable(Do.DEAL))),))

    def _taking(self, text: Message | None = None) -> Dialog[Tapped | None]:
        moves, name = {DRAW: DRAWING, DISCARD: TAKING}, self.names[self.belief.state.turn]
        piles = frozenset(pile for pile, move in moves.items() if self.allows(move))
        text = text or say("{}: tap the pile that you take from.", name)
        tap = yield Prompt(text, (PASS,) * self.allows(PASSING), piles=piles)
        if tap.key is not PASS and tap.value not in moves:
            raise self.refusal(Move(Do.DISCARD, (UNSEEN,)))
        return moves.get(tap.value, PASSING)

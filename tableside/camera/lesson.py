"""Teaches a deck at the table: the cards are laid under the camera one by one."""

from collections.abc import Sequence

from tableside.store.decks import add_to_deck, deck_name, load_deck
from tableside_engine.core.cards import FACE_DOWN
from tableside_engine.core.errors import BadInput
from tableside_hardware.frames import Frame, Picture
from tableside_models.weights import FOLDER
from tableside_vision.finder import Finder
from tableside_vision.taught.deck import TaughtCard
from tableside_vision.taught.taking import CardTaker


class Lesson:
    def __init__(self, name: str, codes: Sequence[str]) -> None:
        self.name = deck_name(name)
        self._codes = tuple(dict.fromkeys(codes))
        self._portraits: list[Picture | None] = []  # None for a card that was skipped
        self._finder = Finder(FOLDER)
        self._taker: CardTaker | None = None

    @property
    def total(self) -> int:
        return len(self._codes)

    @property
    def done(self) -> int:
        """Taken or skipped."""
        return len(self._portraits)

    @property
    def current(self) -> str | None:
        """The card to lay down next; None at the end."""
        return self._codes[self.done] if self.done < self.total else None

    @property
    def last_portrait(self) -> Picture | None:
        return self._portraits[-1] if self._portraits else None

    @property
    def advice(self) -> str:
        return self._taker.advice if self._taker and self.current else ""

    def see(self, frame: Frame) -> bool:
        """True when the current card has just been taken."""
        if self.current is None:
            return False
        if self._taker is None or self._taker.shape != frame.picture.shape:
            self._taker = CardTaker(self._finder, frame.picture, frame.t)
        portrait = self._taker.see(frame.picture, frame.t, face_up=self.current != FACE_DOWN)
        if portrait is not None:
            portrait.flags.writeable = False
            self._portraits.append(portrait)
        return portrait is not None

    def skip(self) -> None:
        if self.current:
            self._portraits.append(None)

    def back(self) -> None:
        """The card that still lies there is not taken again until it has been lifted."""
        del self._portraits[-1:]

    def save(self) -> str:
        """Returns a sentence for the players. Cards that were taught before and skipped now are kept."""
        taken = zip(self._codes, self._portraits, strict=False)
        cards = [TaughtCard(code, portrait) for code, portrait in taken if portrait is not None]
        if not cards:
            raise BadInput("No card has been taken yet, so there is nothing to save.")
        codes = add_to_deck(self.name, cards, load_deck(self.name))
        return f"The deck {self.name} now has {len(codes)} cards, {len(cards)} of them from this lesson."

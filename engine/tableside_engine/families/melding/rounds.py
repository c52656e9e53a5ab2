"""The state of a deal in which melds are laid."""

from typing import Self, TypeVar

from tableside_engine.core.cards import JOKER, Cards, Shown, cards_in, less
from tableside_engine.core.records import Record
from tableside_engine.families.open_pile.rules import OpenPileRound


class Misfit(Record):
    cards: Cards
    on: Cards = ()  # the meld on which they lie


class Laid(Record):
    """The table as the open turn has left it. Until the turn ends, it may hold what is no meld."""

    melds: Shown = ()  # those of earlier turns first, as they now stand
    new: Cards = ()  # the cards that have come to the table
    laid_off: Cards = ()  # those of them on earlier melds
    misfits: tuple[Misfit, ...] = ()
    robbed: tuple[tuple[str, Cards], ...] = ()  # a card in a new meld, and the earlier meld that it was in
    swaps: int = 0  # jokers that were replaced

    @property
    def groups(self) -> Shown:
        return self.melds + tuple(misfit.cards for misfit in self.misfits) if self.misfits else self.melds


class MeldingRound(OpenPileRound):
    """A turn stays open until the next player takes a card."""

    mover: int | None = None  # who played, or is playing, the open turn
    discarded: bool = False
    melded: frozenset[int] = frozenset()  # in earlier turns
    old: Shown = ()  # the melds of earlier turns
    laid: Laid = Laid()

    def has_melded(self, seat: int) -> bool:
        return seat in self.melded or (seat == self.mover and len(self.laid.melds) > len(self.old))

    def laid_this_turn(self, index: int) -> Cards:
        return less(self.laid.groups[index], cards_in(self.old[index : index + 1]))

    def with_melds(self, melds: Shown, misfits: tuple[Misfit, ...]) -> Self:
        """The earlier melds come first, in their order."""
        swapped_in, laid_off = list[str](), list[str]()
        for now, old in zip(melds, self.old, strict=False):
            gone = less(old, now)
            gained = less(now, old)[len(gone) - gone.count(JOKER) :]  # any other was misread
            swapped_in += gained[: gone.count(JOKER)]
            laid_off += gained[gone.count(JOKER) :]
        new = (*swapped_in, *laid_off, *cards_in(melds[len(self.old) :]), *cards_in(m.cards for m in misfits))
        return self.but(laid=Laid(melds, new, tuple(laid_off), misfits, (), len(swapped_in)))


Melded = TypeVar("Melded", bound=MeldingRound)

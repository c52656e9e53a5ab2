"""The state of a deal of Rummy 500, and who has laid what."""

from collections.abc import Iterable

from tableside_engine.core.cards import JOKER, UNSEEN, Cards, Shown, exchanged_in, put
from tableside_engine.families.melding.rounds import MeldingRound
from tableside_engine.families.melds import as_laid, is_set

ACE_HIGH = True  # RF-5


class FiveHundredDeal(MeldingRound):
    """`laid` has the melds whole. Their cards lie with those who laid them, as in `down` (RF-6)."""

    down: tuple[Shown, ...] = ()
    low_aces: tuple[tuple[int, str], ...] = ()  # each with its owner
    took: Cards = ()  # from the open pile in this turn, the deepest first
    must_play: str | None = None

    @property
    def owed(self) -> str | None:
        """The card that RF-4 still asks for. Any card will do for one that was never read."""
        paid = self.must_play in self.laid.new or (self.must_play == UNSEEN and self.laid.new)
        return None if paid else self.must_play


def is_ace(card: str) -> bool:
    return card != JOKER and card[0] == "A"


def low_aces_in(melds: Iterable[Cards]) -> Cards:
    return tuple(
        meld[0] for meld in melds if is_ace(meld[0]) and not is_set(meld) and as_laid(meld, ACE_HIGH)
    )


def with_lay_off(groups: Shown, card: str, meld: Cards) -> Shown:
    """A player's groups, after laying that card off to make that meld. It joins a meld of their own."""
    for index, group in enumerate(groups):
        for longer in ((*group, card), (card, *group)):
            if as_laid(group, ACE_HIGH) and longer in (meld[: len(longer)], meld[-len(longer) :]):
                return put(groups, index, longer)
    return (*groups, (card,))


def without_cards(groups: Shown, cards: Cards) -> Shown:
    for card in cards:
        groups = exchanged_in(groups, card, None)
    return groups

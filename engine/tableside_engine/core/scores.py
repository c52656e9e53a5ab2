"""How a round ended, and how a game stands."""

from collections.abc import Sequence

from tableside_engine.core.cards import Cards, Shown, cards_in
from tableside_engine.core.messages import Message
from tableside_engine.core.records import Record


class ShownHand(Record):
    """Cards that decided a round, as they were read and counted."""

    seat: int | None  # None for leftovers that may be anybody's
    pile: str  # where they lie
    melds: Shown
    laid_off: Cards
    loose: Cards
    total: int  # of the loose cards
    elsewhere: tuple[tuple[str, str], ...] = ()  # cards that lie in another place, each with that place

    @property
    def cards(self) -> Cards:
        return cards_in((*self.melds, self.laid_off, self.loose))

    def pile_of(self, card: str) -> str:
        return dict(self.elsewhere).get(card, self.pile)


class Outcome(Record):
    points: tuple[int, ...]
    text: Message
    result: str
    winner: int | None = None
    question: Message | None = None  # asked when the points may be wrong and play cannot settle it
    basis: Message | None = None  # the facts to check, should another story have counted differently
    hands: tuple[ShownHand, ...] = ()
    working: Message | None = None  # the sum, in one short line

    @property
    def lacks_points(self) -> bool:
        """Its question asks for them (ALL-8)."""
        return self.result == "unseen" and self.question is not None


class Standing(Record):
    totals: tuple[int, ...]
    rounds: int  # those that count: none after the one that won the game
    winner: int | None


def added(totals: Sequence[int], points: Sequence[int]) -> tuple[int, ...]:
    return tuple(total + won for total, won in zip(totals, points, strict=True))


def sole_leader(totals: Sequence[int]) -> int | None:
    return totals.index(max(totals)) if totals.count(max(totals)) == 1 else None

"""The piles of Skip-Bo, and the state of a round."""

from tableside_engine.core.cards import WILD, Cards, Shown, put
from tableside_engine.core.rounds import Round

ASIDE = "aside"
HAND_SIZE = 5
FULL = 12
BUILDS = tuple(f"build{number}" for number in range(1, 5))
_KINDS = ("stock", *(f"discard{number}" for number in range(1, 5)))
PILES = tuple(f"p{seat + 1}.{kind}" for seat in range(6) for kind in _KINDS)  # the players' own
PILE_NUMBERS = {name: number for number, name in enumerate(PILES)}
PILES_A_SEAT = len(_KINDS)


def owner(pile: int) -> int:
    return pile // PILES_A_SEAT


def stock_of(seat: int) -> int:
    return seat * PILES_A_SEAT


def discards_of(seat: int) -> range:
    return range(stock_of(seat) + 1, stock_of(seat + 1))


def is_stock(pile: int) -> bool:
    return pile % PILES_A_SEAT == 0


def needs(height: int) -> int:
    """A pile of twelve is as good as put aside (SB-11)."""
    return height % FULL + 1


def fits(card: str | None, height: int) -> bool:
    return card in (WILD, str(needs(height)))


class SkipBoRound(Round):
    """Once it is won, `turn` is the winner."""

    piles: Shown = ()  # by their numbers in PILES
    builds: Shown = ((),) * len(BUILDS)
    aside: Cards = ()
    anyone: bool = True  # may move, since no move has shown whose turn it is (SB-3)
    drawn: bool = False
    passes: int = 0  # in a row

    @property
    def on_turn(self) -> int | None:
        return None if self.anyone else self.turn

    @property
    def heights(self) -> tuple[int, ...]:
        return tuple(map(len, self.builds))

    @property
    def must_draw(self) -> bool:
        """SB-4 and SB-10, as far as the cards last (SB-14)."""
        return (
            not (self.drawn and self.hand.size)
            and self.hand.size < HAND_SIZE
            and bool(self.draw or self.aside)
        )

    def top(self, pile: int) -> str | None:
        cards = self.piles[pile]
        return cards[-1] if cards else None

    def with_pile(self, pile: int, cards: Cards) -> "SkipBoRound":
        return self.but(piles=put(self.piles, pile, cards))

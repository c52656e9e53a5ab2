"""What the referee holds of a hand of Gin Rummy."""

from tableside_engine.core.cards import Shown, cards_in, put
from tableside_engine.core.places import table_of
from tableside_engine.core.rounds import Phase
from tableside_engine.families.open_pile.evidence import OpenPileBelief
from tableside_engine.games.gin.rules import GinHand
from tableside_engine.games.gin.showdown import Showdown

TABLES = (table_of(0), table_of(1))


class GinBelief(OpenPileBelief[GinHand]):
    """In a hand that was joined, the first open card is a guess and the draw pile's count the most."""

    tables: tuple[Shown, ...] = ((), ())
    showdown: Showdown | None = None
    held: tuple[frozenset[str], ...] = (frozenset(), frozenset())  # in open hands, covered cards too
    dealt_open: tuple[Shown, ...] = ((), ())  # what lies at the seats while the next deal is awaited
    behind: bool = False  # the open hand on turn has not yet been seen with the card that it took
    ahead: bool = False  # it has been, before the pile was seen to lose that card

    @property
    def turn(self) -> int:
        return self.state.turn

    @property
    def phase(self) -> Phase:
        return self.state.phase

    def laid(self, seat: int) -> frozenset[str]:
        return frozenset(cards_in(self.tables[seat]))

    def with_table(self, seat: int, table: Shown) -> "GinBelief":
        return self.but(tables=put(self.tables, seat, table))

    def has_drawn(self, seat: int) -> bool:
        return self.phase is Phase.PLAY and self.turn == seat

    def has_thrown(self, seat: int) -> bool:
        return self.phase in (Phase.TAKE, Phase.STALEMATE) and self.state.passes is None and self.turn != seat

    def at(self, phase: Phase, turn: int, hand_size: int) -> "GinBelief":
        """At another point of the hand, past the first open card."""
        hands = (
            h.but(size=hand_size + (phase is Phase.PLAY and s == turn))
            for s, h in enumerate(self.state.hands)
        )
        return self.having(phase=phase, turn=turn, passes=None, hands=tuple(hands))

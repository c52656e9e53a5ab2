"""The public state of one hand of Gin Rummy."""

from enum import Enum, auto
from typing import NamedTuple

from tableside_engine.games.base import Outcome, Shown
from tableside_engine.games.gin.rules import DRAW_PILE_AT_DEAL
from tableside_engine.games.gin.showdown import Showdown
from tableside_engine.games.open_pile import Slip

DRAW, DISCARD = "draw", "discard"
TABLES = ("p1.table", "p2.table")


class Phase(Enum):
    BEFORE_DEAL = auto()
    OFFER = auto()  # the first open card may be taken (GR-4)
    FIRST_DRAW = auto()  # both have passed it
    DRAW = auto()
    DISCARD = auto()
    SHOWDOWN = auto()
    DRAWN = auto()  # GR-14


class Hand(NamedTuple):
    phase: Phase = Phase.BEFORE_DEAL
    dealer: int = 1  # GR-3
    turn: int = 0
    first_card: str | None = None
    open_pile: tuple[str, ...] = ()
    left_to_draw: int = DRAW_PILE_AT_DEAL
    taken: str | None = None  # from the open pile, in this turn
    known: tuple[frozenset[str], frozenset[str]] = (frozenset(), frozenset())  # taken and still held
    tables: tuple[Shown, Shown] = ((), ())
    unsure: frozenset[str] = frozenset()  # cards on the tables that were not read for certain
    showdown: Showdown | None = None
    slip: Slip | None = None
    swept: bool = False
    sides_agree: bool | None = None  # whether hands have come from their owners' seats; None until one has
    before_jump: "Hand | None" = None  # set while a player who took a card out of turn is on
    entered: Outcome | None = None  # the players' own word on how it ended, which no view changes
    joined: bool = False  # the deal was not seen, so `first_card` is a guess and `left_to_draw` the most
    lying_open: frozenset[int] = frozenset()  # seats that play with their cards on the table
    held: tuple[frozenset[str], ...] = (frozenset(), frozenset())  # in those hands, covered cards too
    dealt_open: tuple[Shown, Shown] = ((), ())  # what lies at the seats while the next deal is awaited
    behind: bool = False  # the open hand on turn has not yet been seen with the card that it took
    ahead: bool = False  # it has been, before the pile was seen to lose that card

    @property
    def in_play(self) -> bool:
        """Dealt, and not yet gathered up."""
        return not self.swept and self.phase is not Phase.BEFORE_DEAL

    def holding(self, seat: int, cards: frozenset[str]) -> "Hand":
        return self._replace(known=(cards, self.known[1]) if seat == 0 else (self.known[0], cards))

    def laid(self, seat: int) -> frozenset[str]:
        return frozenset(card for group in self.tables[seat] for card in group)

    def with_table(self, seat: int, table: Shown) -> "Hand":
        return self._replace(tables=(table, self.tables[1]) if seat == 0 else (self.tables[0], table))

"""The public state of one deal of Rummy."""

from enum import Enum, auto
from typing import NamedTuple

from tableside_engine.games.base import Outcome, Shown
from tableside_engine.games.common import cards_in, next_seat, put, without
from tableside_engine.games.open_pile import Slip
from tableside_engine.games.rummy.layout import Layout
from tableside_engine.games.rummy.melds import Cards

DRAW, DISCARD, MELDS = "draw", "discard", "melds"
TABLES = tuple(f"p{seat + 1}.table" for seat in range(5))


class Phase(Enum):
    BEFORE_DEAL = auto()
    TAKE = auto()
    PLAY = auto()
    OUT = auto()  # RU-14
    KNOCKED = auto()
    STALEMATE = auto()
    UNFINISHED = auto()  # gathered up when somebody may have gone out unseen


class Deal(NamedTuple):
    """A turn's melds stay open to a second look until the next player takes a card."""

    phase: Phase = Phase.BEFORE_DEAL
    starter: int = 0  # RU-3
    turn: int = 0
    mover: int | None = None  # who played, or is playing, the open turn
    hands: tuple[int, ...] = ()  # before the open turn's melds
    melded: frozenset[int] = frozenset()  # in earlier turns
    table: Shown = ()  # the melds as they were last read
    old: Shown = ()  # those of earlier turns
    layout: Layout = Layout()
    excused: bool = False  # the open turn's melds are let stand
    open_pile: Cards = ()
    taken: str | None = None  # from the open pile, in this turn
    known: tuple[tuple[int, str], ...] = ()  # seats, and the open cards that they took and still hold
    discarded: bool = False
    left_to_draw: int = 0
    reshuffled: bool = False
    shown: tuple[Shown, ...] = ()  # leftovers, by the seat at which they lie
    among_melds: Cards = ()  # and those that were put elsewhere
    thrown_in: Cards = ()
    unsure: frozenset[str] = frozenset()
    guessed: bool = False  # the hand counts may be off
    sides_agree: bool | None = None  # whether hands have come from their owners' seats; None until one has
    jumped: bool = False  # the mover took a card while it was another's turn
    away: frozenset[int] = frozenset()
    slip: Slip | None = None
    swept: bool = False
    before: "Deal | None" = None  # the last take or discard, for putting it back
    entered: Outcome | None = None  # the players' own word on how it ended, which no view changes
    joined: bool = False  # the deal was not seen, so `left_to_draw` is the most that there can be
    buried: bool = False  # unknown cards may lie under the open pile's known ones
    unowned: int = 0  # cards that were melded before that. `hands` still counts them, not knowing whose
    turn_unseen: bool = False  # so was the start of the open turn, in which they may have been laid
    lying_open: frozenset[int] = frozenset()  # seats that play with their cards on the table

    @property
    def in_play(self) -> bool:
        """Dealt, and not yet gathered up."""
        return not self.swept and self.phase is not Phase.BEFORE_DEAL

    @property
    def is_showing(self) -> bool:
        return self.phase in (Phase.OUT, Phase.KNOCKED)

    @property
    def seats(self) -> list[int]:
        return [seat for seat in range(len(self.hands)) if seat not in self.away]

    @property
    def leftovers(self) -> list[str]:
        shown = (cards_in(self.left_at(seat)) for seat in self.seats)
        return [*cards_in(shown), *self.among_melds, *self.thrown_in]

    @property
    def held_by_all(self) -> int:
        return sum(max(0, self.holds(seat)) for seat in self.seats) - self.unowned

    def left_at(self, seat: int) -> Shown:
        """The view of an open hand may lag behind its last cards."""
        played = self.phase is Phase.OUT and seat == self.mover and seat in self.lying_open
        return () if played else self.shown[seat]

    def counted_by_sight(self) -> "Deal | None":
        """With the counts of the open hands, if those are all the cards that anybody holds."""
        counts = {seat: len(cards_in(self.shown[seat])) for seat in self.seats}
        if sum(counts.values()) != self.held_by_all or not all(
            0 < n <= self.holds(s) for s, n in counts.items()
        ):
            return None
        melded = self.melded.union(seat for seat, count in counts.items() if count < self.holds(seat))
        deal = self._replace(unowned=0, melded=melded)
        for seat, count in counts.items():
            deal = deal.holding(seat, count)
        return deal

    def emptied(self, seat: int) -> "Deal":
        """That player has gone out, and so laid before the join what the count still gives the hand."""
        rest = max(0, self.holds(seat))
        out = self.holding(seat, 0)._replace(phase=Phase.OUT, slip=None, unowned=max(0, self.unowned - rest))
        melded = self.melded | {seat} if rest and self.unowned else self.melded
        return out._replace(melded=melded, guessed=self.guessed or rest > self.unowned)

    def holds(self, seat: int) -> int:
        return self.hands[seat] - (self.layout.added if seat == self.mover else 0)

    def holding(self, seat: int, count: int) -> "Deal":
        return self._replace(hands=put(self.hands, seat, self.hands[seat] + count - self.holds(seat)))

    def after(self, seat: int) -> int:
        return next_seat(seat, len(self.hands), self.away)

    def closing_turn(self) -> "Deal":
        if self.mover is None:
            return self
        hands = put(self.hands, self.mover, max(1, self.holds(self.mover)))
        melded = self.melded | {self.mover} if self.layout.new else self.melded
        old, known = self.layout.groups, self.known
        for card in self.layout.new:
            known = without(known, (self.mover, card))
        closed = self._replace(
            hands=hands, melded=melded, old=old, layout=Layout(old), mover=None, known=known
        )
        closed = closed._replace(turn_unseen=False) if self.turn_unseen else closed
        return closed._replace(excused=False, taken=None, discarded=False, jumped=False, slip=None)

    def remembering(self, before: "Deal") -> "Deal":
        return self._replace(before=before._replace(before=None))

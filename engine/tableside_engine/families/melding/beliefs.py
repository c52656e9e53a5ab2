"""What the referee holds of a deal in which melds are laid."""

from typing import Any, Self

from tableside_engine.core.cards import Cards, Shown, cards_in, less
from tableside_engine.core.records import Record
from tableside_engine.core.rounds import Phase
from tableside_engine.families.melding.rounds import Laid, MeldingRound
from tableside_engine.families.open_pile.evidence import OpenPileBelief


class Layout(Record):
    laid: Laid
    unseen: int = 0  # cards of old melds that are covered or misread
    covered: Shown = ()  # those of the melds that this turn has left with a card taken to be hidden
    hidden: int = 0  # such cards, less the ones that have come to light

    @property
    def added(self) -> int:
        """By how many cards the hand has shrunk."""
        return len(self.laid.new) - self.laid.swaps + self.hidden


class MeldingBelief(OpenPileBelief[Any]):
    """In a deal that was joined, the draw pile's count is the most that there can be."""

    state: MeldingRound
    spreads: tuple[Shown, ...] = ()  # the places of the melds, as they were last read
    covered: Shown = ()  # melds of the open turn in which a card is taken to be hidden
    hidden: int = 0  # such cards, less the ones that have come to light
    excused: bool = False  # the open turn's melds are let stand
    shown: tuple[Shown, ...] = ()  # leftovers, by the seat at which they lie
    among_melds: Cards = ()  # and those that were put elsewhere
    thrown_in: Cards = ()
    guessed: bool = False  # the hand counts may be off
    buried: bool = False  # unknown cards may lie under the open pile's known ones
    unowned: int = 0  # cards that were melded before the join. The hands still count them, not knowing whose
    turn_unseen: bool = False  # the open turn began before the join, and they may have been laid in it

    @property
    def phase(self) -> Phase:
        return self.state.phase

    @property
    def mover(self) -> int | None:
        return self.state.mover

    @property
    def seats(self) -> list[int]:
        return self.state.seats

    @property
    def table(self) -> Shown:
        return sum(self.spreads, ())

    @property
    def layout(self) -> Layout:
        return Layout(self.state.laid, 0, self.covered, self.hidden)

    @property
    def is_showing(self) -> bool:
        return self.state.phase in (Phase.OUT, Phase.KNOCKED)

    @property
    def leftovers(self) -> Cards:
        return (
            cards_in(cards_in(self.left_at(seat)) for seat in self.seats) + self.among_melds + self.thrown_in
        )

    @property
    def held_by_all(self) -> int:
        return sum(max(0, self.holds(seat)) for seat in self.seats) - self.unowned

    @property
    def still_to_show(self) -> list[int]:
        """ALL-8. When the counts are in doubt, any card shown at a seat has to do."""
        trusted = bool(self.among_melds) or not self.guessed
        if self.phase is Phase.OUT and len(self.leftovers) >= self.held_by_all and trusted:
            return []
        seats = [seat for seat in self.seats if seat != self.mover or self.phase is Phase.KNOCKED]
        if self.unowned and not self.guessed:  # only the sum of the hands is known
            bare = [seat for seat in seats if not self.shown[seat]]
            return bare or (seats if len(self.leftovers) < self.held_by_all else [])
        return [s for s in seats if len(cards_in(self.shown[s])) < (1 if self.guessed else self.holds(s))]

    def holds(self, seat: int) -> int:
        return self.state.hands[seat].size

    def holding(self, seat: int, count: int) -> Self:
        return self.but(state=self.state.holding(seat, count))

    def in_sight(self, card: str) -> int:
        return self.state.open_pile.count(card) + cards_in(self.table).count(card)

    def left_at(self, seat: int) -> Shown:
        """The view of an open hand may lag behind its last cards."""
        played = self.phase is Phase.OUT and seat == self.mover and seat in self.lying_open
        return () if played else self.shown[seat]

    def resumed(self) -> Self:
        """The deal was not over after all."""
        return self.having(phase=Phase.TAKE if self.state.discarded else Phase.PLAY)

    def relaid(self, layout: Layout, seat: int) -> Self:
        """With the open turn's melds read anew."""
        hand, gone = self.state.hands[seat], less(layout.laid.new, self.state.laid.new)
        hand = hand.losing(gone).but(size=hand.size + self.layout.added - layout.added)
        state = self.state.with_hand(seat, hand).but(laid=layout.laid)
        return self.but(state=state, covered=layout.covered, hidden=layout.hidden)

    def counted_by_sight(self) -> Self | None:
        """With the counts of the open hands, if those are all the cards that anybody holds."""
        counts = {seat: len(cards_in(self.shown[seat])) for seat in self.seats}
        if sum(counts.values()) != self.held_by_all or not all(
            0 < n <= self.holds(s) for s, n in counts.items()
        ):
            return None
        melded = self.state.melded.union(seat for seat, count in counts.items() if count < self.holds(seat))
        deal = self.having(melded=melded).but(unowned=0)
        for seat, count in counts.items():
            deal = deal.holding(seat, count)
        return deal

    def emptied(self, seat: int) -> Self:
        """That player has gone out, and so laid before the join what the count still gives the hand."""
        rest, melded = max(0, self.holds(seat)), self.state.melded
        out = self.holding(seat, 0).having(
            phase=Phase.OUT, melded=melded | {seat} if rest and self.unowned else melded
        )
        return out.but(
            slip=None, unowned=max(0, self.unowned - rest), guessed=self.guessed or rest > self.unowned
        )

"""What the referee holds of a deal of Rummy 500."""

from typing import Self, cast

from tableside_engine.core.cards import Cards, Shown, cards_in, less, put, stacked
from tableside_engine.core.rounds import Phase
from tableside_engine.families.melding.beliefs import MeldingBelief
from tableside_engine.families.melding.covered import hidden_in
from tableside_engine.families.melding.rounds import Laid, Misfit
from tableside_engine.games.rummy500.state import ACE_HIGH, FiveHundredDeal
from tableside_engine.games.rummy500.table import Table, sorted_out, ways_for_ace


class FiveHundredBelief(MeldingBelief):
    """`spreads` is what was read at each seat, and the state's `down` is what is taken to lie there."""

    state: FiveHundredDeal
    disputed: frozenset[str] = frozenset()  # cards of the open pile that the last look read otherwise
    either_way: tuple[tuple[int, str], ...] = ()  # aces that may be high or low, and count as high
    entered_down: tuple[int, ...] = ()  # what the players say that their cards on the table count

    def beside_the_melds(self, seat: int) -> Cards:
        """The leftovers that were put there."""
        others = less(cards_in(self.spreads[seat]), cards_in(self.state.down[seat]))
        return less(others, less(others, self.among_melds))

    def still_lacking(self, seat: int) -> int:
        shown = len(cards_in(self.shown[seat]) + self.beside_the_melds(seat))
        return (1 if self.guessed else self.holds(seat)) - shown

    @property
    def still_to_show(self) -> list[int]:
        if self.thrown_in and len(self.leftovers) >= self.held_by_all:
            return []
        seats = (seat for seat in self.seats if seat != self.mover or self.phase is Phase.KNOCKED)
        return [seat for seat in seats if self.still_lacking(seat) > 0]

    def with_down(self, seat: int, groups: Shown) -> Self:
        """With those cards in front of that player, whose hand has lost the new ones."""
        state = self.state
        was, now, hand = cards_in(state.down[seat]), cards_in(groups), state.hands[seat]
        more, new, down = len(now) - len(was), state.laid.new, put(state.down, seat, groups)
        if seat == state.mover:  # of the cards not seen before, some may only be read anew
            fresh = sorted(
                less(now, less(was, new)), key=lambda card: (card != state.must_play, card not in new)
            )
            new = tuple(fresh[: max(0, len(new) + more)])
        hand = hand.losing(less(now, was)).but(size=hand.size - more)
        table = sorted_out(down)
        old, laid, covered = _as_a_turn(table, new)
        low_aces, either_way = self._aces(table, down)
        state = state.with_hand(seat, hand).but(down=down, old=old, laid=laid, low_aces=low_aces)
        return self.but(state=state, covered=covered, either_way=either_way)

    def _aces(self, table: Table, down: tuple[Shown, ...]) -> tuple[tuple[tuple[int, str], ...], ...]:
        """An ace stays what it was when it was laid, though melds that came later may have a place for it."""
        before, low, either = sorted_out(self.state.down), list(table.low_aces), []
        for ace in table.lone_aces:
            if ace in before.lone_aces and not before.strays:
                ways = {True, False} if ace in self.either_way else {ace in self.state.low_aces}
            else:
                ways = ways_for_ace(down, *ace)
            low += [ace] * (ways == {True})
            either += [ace] * (len(ways) > 1)
        return tuple(low), tuple(either)


def _as_a_turn(table: Table, new: Cards) -> tuple[Shown, Laid, Shown]:
    """The earlier melds, what the open turn has made of them, and the groups that seem to hide a card."""
    left, earlier = less(table.strays, less(table.strays, new)), less(table.strays, new)
    covered = stacked(left) if left and hidden_in(left, ACE_HIGH) else ()
    # Cards that were let stand may hide a meld, on which anything could be laid off.
    misfits = (Misfit(left),) if left and not covered and not earlier else ()
    unplaced, parts = less(new, left), []
    for meld in sorted(table.melds, key=lambda meld: bool(less(meld, new))):
        parts.append((less(meld, unplaced), meld))
        unplaced = less(unplaced, meld)
    parts += [(earlier, earlier)] * bool(earlier) + [((), left)] * bool(left and not misfits)
    parts.sort(key=lambda part: not part[0])
    laid_off = cards_in(less(meld, old) for old, meld in parts if old)
    return (
        tuple(old for old, _ in parts if old),
        Laid(tuple(m for _, m in parts), new, laid_off, misfits),
        covered,
    )


def held(deal: MeldingBelief) -> FiveHundredBelief:
    return cast(FiveHundredBelief, deal)

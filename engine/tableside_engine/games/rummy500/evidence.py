"""Rummy 500 as the referee sees it. The score is what lies at each seat in the end."""

from collections.abc import Hashable, Iterator

from tableside_engine.core.cards import FACE_DOWN, Shown, cards_in, exchanged_in, known, put
from tableside_engine.core.messages import Message, say
from tableside_engine.core.moves import Do, Move
from tableside_engine.core.places import DISCARD, DRAW
from tableside_engine.core.rounds import Phase
from tableside_engine.core.rules import Violation
from tableside_engine.core.scores import Outcome, ShownHand
from tableside_engine.core.words import Outlook
from tableside_engine.families.melding.beliefs import MeldingBelief
from tableside_engine.families.melding.evidence import MeldingEvidence
from tableside_engine.families.melding.turns import NEARLY_EMPTY, Guesses
from tableside_engine.families.open_pile.rules import PASSING
from tableside_engine.formats.lines import Expectation, Press, SetCard, ShowHands, View, likeliest
from tableside_engine.games.rummy500 import laying, open_pile
from tableside_engine.games.rummy500.beliefs import FiveHundredBelief, held
from tableside_engine.games.rummy500.rules import FiveHundred
from tableside_engine.games.rummy500.table import sorted_out
from tableside_engine.referee.beliefs import Fault, Guess
from tableside_engine.referee.spreads import ways_to_read

IN_MID_TURN = 0.6
CATCHING_UP = 4.0


class FiveHundredEvidence(MeldingEvidence[FiveHundred]):
    belief_type = FiveHundredBelief

    def essence(self, deal: MeldingBelief) -> Hashable:
        return super().essence(deal), len(deal.state.open_pile)

    def dealings(self, deal: MeldingBelief, view: View, touches: tuple[str, ...], cost: float) -> Guesses:
        """The first turn may have been played already, and then the card that was turned up is the lowest."""
        lowest = tuple(group[:1] for group in view.piles.get(DISCARD, ())[:1])
        return super().dealings(deal, view.but(piles={**view.piles, DISCARD: lowest}), touches, cost)

    def _deals(self, deal: MeldingBelief, view: View, budget: float) -> Guesses:
        begun = deal.phase is Phase.BEFORE_DEAL and sum(map(len, view.piles.get(DISCARD, ()))) > 1
        return super()._deals(deal.but(joined=True) if begun else deal, view, budget)

    def _open_takes(self, closed: MeldingBelief, seat: int, view: View) -> Guesses:
        return open_pile.takes(self, closed, seat, view)

    def second_takes(self, deal: MeldingBelief, view: View) -> Guesses:
        return iter(())

    def _next_in_the_turn(self, deal: MeldingBelief, view: View, budget: float) -> Guesses:
        yield from super()._next_in_the_turn(deal, view, budget)
        if DISCARD in view.piles:
            yield from open_pile.calls(self, held(deal))
            if deal.phase is Phase.PLAY and held(deal).state.took:
                yield from open_pile.second_thoughts(self, held(deal), view)

    def _among_the_melds(self, deal: MeldingBelief, view: View) -> Guesses:
        for seat in deal.seats:
            if self.rules.meld_piles[seat] in view.piles:
                yield from laying.in_front_of(self, held(deal), seat, view)
        if deal.is_in_a_turn and view.piles.keys() - {DRAW, DISCARD}:
            yield from laying.endings(self, held(deal), view)

    def noticed(self, deal: MeldingBelief, view: View) -> tuple[MeldingBelief, float]:
        deal, cost = super().noticed(deal, view)
        if not deal.in_play or not deal.is_in_a_turn or deal.entered or DISCARD not in view.piles:
            return deal, cost
        deal, more = open_pile.with_buried_cards(held(deal), view)
        return deal, cost + more

    def _restored(self, deal: MeldingBelief) -> MeldingBelief:
        before = held(deal.before)
        for seat, groups in enumerate(held(deal).state.down):
            before = before if groups == before.state.down[seat] else before.with_down(seat, groups)
        return before.but(spreads=deal.spreads, shown=deal.shown)

    def settled(self, deal: MeldingBelief) -> MeldingBelief:
        """While the counts are guesses, only the cards that are shown end a deal."""
        if deal.guessed and deal.is_in_a_turn and deal.mover is not None:
            return deal.holding(deal.mover, max(1, deal.holds(deal.mover)))
        return super().settled(deal)

    def fault(self, deal: MeldingBelief) -> Fault | None:
        fault = super().fault(deal)
        if fault is None or deal.slip or fault.rule != self.rules.keep_rule:
            return fault
        return Fault(
            fault.violation.but(piles=(fault.pile,)), fault.player, DISCARD
        )  # nothing new is at the seat

    def expects(self, deal: MeldingBelief) -> Expectation:
        """Where the rows of two players meet, the turn tells whose a new card is."""
        return super().expects(deal).but(turn=deal.state.turn if deal.is_in_a_turn else None)

    def shows(self, deal: MeldingBelief, pile: str) -> Shown | None:
        if pile not in self.rules.meld_piles or not deal.in_play or not deal.is_showing or deal.entered:
            return super().shows(deal, pile)
        return deal.spreads[self.rules.meld_piles.index(pile)] if deal.still_to_show else None

    # Picking a deal up

    def _as_it_lies(self, deal: MeldingBelief, view: View) -> Iterator[tuple[MeldingBelief, float]]:
        """Nobody saw how many cards were taken with those that are melded, so the hands are guesses."""
        seen, pile = held(self.closed(deal)), known(cards_in(likeliest(view.piles.get(DISCARD, ()))))
        for seat, name in enumerate(self.rules.meld_piles):
            if name in view.piles:
                groups, count = ways_to_read(view.piles[name])[0].groups, seen.holds(seat)
                guessed = seen.guessed or len(cards_in(groups)) != len(cards_in(seen.state.down[seat]))
                seen = seen.with_down(seat, groups).holding(seat, count)
                seen = seen.but(spreads=put(seen.spreads, seat, groups), guessed=guessed)
        melded = frozenset(seat for seat in seen.seats if seen.state.down[seat])
        seen = seen.having(open_pile=pile, melded=melded).but(before=None, sides_agree=None, covered=())
        for seat in seen.seats:
            playing = seen.having(phase=Phase.PLAY, turn=seat, mover=seat).holding(seat, seen.holds(seat) + 1)
            yield playing, IN_MID_TURN * bool(pile)
            if pile:
                last = seen.state.before(seat) if melded else None
                yield seen.having(phase=Phase.TAKE, turn=seat, mover=last, discarded=bool(melded)), 0.0

    def _joins(self, fresh: MeldingBelief, view: View) -> Guesses:
        if not self._has_melds(view) and (view.is_empty(DRAW) or not view.top(DISCARD)):
            return
        text, touches = (
            say("The deal is picked up as it lies."),
            tuple(sorted(view.moved)) or tuple(view.piles),
        )
        shown = tuple(ways_to_read(view.piles.get(pile, ()))[0].groups for pile in self.rules.tables)
        opened = frozenset(seat for seat in fresh.seats if shown[seat])
        for seen, cost in self._as_it_lies(fresh.but(joined=True, shown=shown), view):
            yield Guess(seen.but(lying_open=opened), text, None, touches, cost, opens_round=True)
            if seen.guessed and seen.mover is not None and set(seen.seats) - opened == {seen.mover}:
                yield Guess(
                    seen.emptied(seen.mover), text, None, touches, cost - IN_MID_TURN, opens_round=True
                )

    def _catching_up(self, deal: MeldingBelief, view: View) -> Guesses:
        text = say("Some moves were missed, and play goes on from the table as it lies.")
        touches = tuple(sorted(view.moved.difference(self.rules.tables))) or (DISCARD,)
        for seen, cost in self._as_it_lies(deal, view) if DISCARD in view.piles else ():
            yield Guess(seen, text, None, touches, CATCHING_UP + cost, assumed=True, plays_on=True)

    # The end of a deal

    def _gathered(self, deal: MeldingBelief) -> MeldingBelief:
        after = super()._gathered(deal)
        return after.but(unfinished=True) if deal.is_in_a_turn and not deal.state.draw else after

    def _shown_hands(self, deal: MeldingBelief) -> tuple[ShownHand, ...]:
        """Cards that were put away from their owner go to the first whose hand is short."""
        hands = {hand.seat: hand for hand in super()._shown_hands(deal)}
        if strays := hands.pop(None, None):
            own = hands[max(deal.seats, key=lambda seat: (seat in hands, held(deal).still_lacking(seat)))]
            places = own.elsewhere + tuple((card, strays.pile_of(card)) for card in strays.loose)
            hands[own.seat] = own.but(
                loose=own.loose + strays.loose, total=own.total + strays.total, elsewhere=places
            )
        return tuple(hands.values())

    def _question(self, deal: MeldingBelief) -> Message | None:
        state, short = held(deal).state, [seat for seat in deal.seats if held(deal).still_lacking(seat) > 0]
        if question := super()._question(deal):
            return question
        if strays := sorted_out(state.down).strays:
            return say(
                "No meld has a place for {:cards}, so a card may be hidden. Is this score right?", strays
            )
        if len(set(short) - {deal.mover}) > 1:
            return say("It was not seen whose cards {:cards} are. Is this score right?", deal.thrown_in)
        for seat, ace in held(deal).either_way:
            text = (
                "{}'s {:card} fits as a high ace and as a low one, and counts as high. Is this score right?"
            )
            return say(text, self.names[seat], ace)
        return None

    def doubts(self, deal: MeldingBelief) -> frozenset[str]:
        if not deal.in_play or not deal.is_showing or deal.entered:
            return super().doubts(deal)
        down = held(deal).state.down
        odd = deal.unsure.union(sorted_out(down).strays)
        piles = zip(self.rules.meld_piles, down, strict=True)
        return (
            super().doubts(deal).union(pile for pile, groups in piles if odd.intersection(cards_in(groups)))
        )

    def _outlook_in_play(self, deal: MeldingBelief) -> Outlook:
        outlook, unknown = super()._outlook_in_play(deal), self.rules.hand_names * deal.guessed
        counts = {name: count for name, count in outlook.counts.items() if name not in unknown}
        return outlook.but(counts=counts, buried={DISCARD: deal.state.open_pile[:-1]})

    # What the players say

    def violation(self, deal: MeldingBelief, move: Move) -> Violation | None:
        """The count of a draw pile that was never seen whole is only the most that there can be."""
        return super().violation(deal.having(draw=()) if deal.joined and move.do is Do.PASS else deal, move)

    def pressed(self, deal: MeldingBelief, press: Press) -> Guess[MeldingBelief] | None:
        may_pass = deal.is_in_a_turn and deal.phase is Phase.TAKE and len(deal.state.draw) <= NEARLY_EMPTY
        return self.guess(deal, PASSING) if press is Press.PASS and may_pass else None

    def shown(self, deal: MeldingBelief, line: ShowHands) -> Guess[MeldingBelief]:
        return super().shown(held(deal).but(entered_down=line.down), line)

    def scored(self, deal: MeldingBelief) -> Outcome:
        return self.rules.scored(held(deal).state, self._shown_hands(deal), held(deal).entered_down)

    def with_tapped_card(self, deal: MeldingBelief, mend: SetCard) -> MeldingBelief | None:
        if mend.pile not in self.rules.meld_piles:
            return super().with_tapped_card(deal, mend)
        seat, down = self.rules.meld_piles.index(mend.pile), held(deal).state.down
        if not mend.card or mend.card == FACE_DOWN or mend.was not in cards_in(down[seat]):
            return None
        after = held(deal).with_down(seat, exchanged_in(down[seat], mend.was, mend.card))
        if sorted_out(after.state.down).strays or self.rules.surplus(cards_in(sum(after.state.down, ()))):
            return None
        after = after.but(spreads=after.state.down)
        return after.but(entered=self.scored(after)) if deal.entered and deal.is_showing else after

"""What the cards that are left amount to, whether they were seen, tapped in or mended."""

from tableside_engine.core.cards import FACE_DOWN, cards_in, exchanged, exchanged_in, less, put
from tableside_engine.core.errors import BadInput
from tableside_engine.core.messages import Message, say
from tableside_engine.core.places import DISCARD, table_of
from tableside_engine.core.rounds import Hand, Phase
from tableside_engine.core.rules import refuse
from tableside_engine.core.scores import Outcome, ShownHand
from tableside_engine.families.melding.beliefs import MeldingBelief
from tableside_engine.families.melding.turns import MeldingTurns
from tableside_engine.families.melding.words import Book
from tableside_engine.families.melds import in_any_order
from tableside_engine.formats.lines import Ending, SetCard, ShowHands
from tableside_engine.referee.beliefs import Guess


class MeldingResults(MeldingTurns[Book]):
    def outcome(self, deal: MeldingBelief) -> Outcome | None:
        if deal.entered or deal.phase is Phase.STALEMATE:
            return deal.entered or self.rules.outcome(deal.state)
        if not deal.is_showing and not deal.unfinished:
            return None
        late, too_high = deal.still_to_show, self.bad_knock(deal)
        if deal.swept and (
            not deal.leftovers or deal.unfinished or (deal.phase is Phase.KNOCKED and (late or too_high))
        ):
            return self.unseen_outcome(say("The cards were gathered up before all hands were seen"))
        if too_high or (late and not deal.swept):
            return None
        outcome = self.scored(deal)
        return outcome.but(question=self._question(deal), basis=outcome.text)

    def scored(self, deal: MeldingBelief) -> Outcome:
        return self.rules.scored(deal.state, self._shown_hands(deal))

    def _question(self, deal: MeldingBelief) -> Message | None:
        if deal.swept and (late := deal.still_to_show):
            text = "Not all cards of {:and} were seen before they were gathered up. Is this score right?"
            return say(text, self.rules.names(late))
        if len(deal.leftovers) != deal.held_by_all or deal.guessed:
            return say(
                "Not every move was seen, and {:cards} were counted. Is this score right?", deal.leftovers
            )
        unsure = tuple(sorted(deal.unsure.intersection(deal.leftovers)))
        return say("{:cards} could not be read for certain. Is this score right?", unsure) if unsure else None

    def _shown_hands(self, deal: MeldingBelief) -> tuple[ShownHand, ...]:
        """Leftovers count wherever they are put, so among several losers some may be anybody's."""
        placed: dict[int | None, list[tuple[str, str]]] = {
            seat: [(card, table_of(seat)) for card in cards_in(deal.left_at(seat))] for seat in deal.seats
        }
        strays = (
            placed.pop(deal.mover, []) + [(c, DISCARD) for c in deal.thrown_in]
            if deal.phase is Phase.OUT
            else []
        )
        for card in deal.among_melds:
            pile = self._meld_pile_with(deal, card)
            placed.get(self.rules.places[pile].owner, strays).append((card, pile))
        if strays:
            placed.setdefault(next(iter(placed)) if len(placed) == 1 else None, []).extend(strays)
        hands = []
        for seat, pairs in placed.items():
            pile, cards = pairs[0][1] if seat is None else table_of(seat), tuple(card for card, _ in pairs)
            hands.append(
                ShownHand(
                    seat,
                    pile,
                    (),
                    (),
                    cards,
                    self.rules.points(cards),
                    tuple(p for p in pairs if p[1] != pile),
                )
            )
        return tuple(hands)

    def _meld_pile_with(self, deal: MeldingBelief, card: str) -> str:
        """In which it lies besides the melds."""
        piles = zip(self.rules.meld_piles, deal.spreads, self.rules.spreads(deal.state), strict=True)
        found = (pile for pile, read, laid in piles if card in less(cards_in(read), cards_in(laid)))
        return next(found, self.rules.meld_piles[0])

    def _sealed(self, deal: MeldingBelief) -> MeldingBelief:
        """The cards that are shown are the players' own word."""
        refuse(self.bad_knock(deal))
        return deal.but(entered=self.scored(deal))

    def shown(self, deal: MeldingBelief, line: ShowHands) -> Guess[MeldingBelief]:
        seat, all_show = line.player, line.how in (Ending.KNOCK, Ending.EMPTY)
        hands = line.hands or ((),) * len(self.names)
        held = [cards_in(hand) for hand in hands]
        refuse(self.rules.surplus(cards_in(held)))
        if not any(held) or bool(held[seat]) != all_show:
            text = "All show their cards after a knock, and otherwise all but who went out ({})."
            raise BadInput(text, self.rules.end_rule)
        excused = deal.excused and deal.phase is Phase.KNOCKED
        if all_show and not excused and not (self.rules.all_score and line.how is Ending.EMPTY):
            refuse(self.rules.bad_knock(seat, held[seat]))
        closed = self.closed(deal).but(shown=hands, excused=excused, among_melds=(), thrown_in=())
        melded = closed.state.melded - {seat} if line.how is Ending.RUMMY else closed.state.melded | {seat}
        after = closed.having(phase=Phase.KNOCKED if all_show else Phase.OUT, mover=seat, melded=melded)
        return Guess(self._sealed(after.having(hands=tuple(Hand(len(cards)) for cards in held))))

    def with_shown_card(self, deal: MeldingBelief, mend: SetCard) -> MeldingBelief | None:
        was, card, outcome = mend.was, mend.card, self.outcome(deal)
        if not outcome or not outcome.hands or not deal.is_showing:
            return None
        if not (was and card) and deal.in_play and not deal.entered:
            return None  # while the cards lie there, one more or fewer is for the stories to explain
        tables, piles = self.rules.tables, self.rules.meld_piles
        if mend.pile in piles and was in deal.among_melds:
            index = piles.index(mend.pile)
            spreads = put(deal.spreads, index, exchanged_in(deal.spreads[index], was, card))
            after = deal.but(among_melds=exchanged(deal.among_melds, was, card), spreads=spreads)
        elif mend.pile == DISCARD and was in deal.thrown_in:
            after = deal.but(thrown_in=exchanged(deal.thrown_in, was, card))
        elif mend.pile in tables and was in (None, *cards_in(deal.shown[seat := tables.index(mend.pile)])):
            after = deal.but(shown=put(deal.shown, seat, exchanged_in(deal.shown[seat], was, card)))
        else:
            return None
        if card == FACE_DOWN:
            raise BadInput("A face-down card cannot be played or scored.")
        # Whoever has left since is still counted.
        then = after.having(
            away=frozenset(range(len(self.names))) - {deal.mover, *(h.seat for h in outcome.hands)}
        )
        refuse(self.rules.surplus(tuple(left for left in then.leftovers if left == card)))
        return after.but(
            unsure=deal.unsure - {was, card}, entered=deal.entered and self._sealed(then).entered
        )

    def with_tapped_card(self, deal: MeldingBelief, mend: SetCard) -> MeldingBelief | None:
        """As if it had been tapped in right, in whichever turn that was."""
        if mend.pile not in self.rules.meld_piles:
            return super().with_tapped_card(deal, mend)
        state, melds, only_place = deal.state, deal.state.laid.melds, len(self.rules.meld_piles) == 1
        for index, meld in enumerate(melds):
            if mend.card and mend.was in meld and (mend.group in (None, index) or not only_place):
                right = in_any_order(exchanged(meld, mend.was, mend.card), self.rules.ace_high)
                if not right or cards_in(melds).count(mend.card) >= self.rules.copies(mend.card):
                    return None
                old = tuple(
                    exchanged(cards, mend.was, mend.card) if at == index else cards
                    for at, cards in enumerate(state.old)
                )
                state = state.but(old=old).with_melds(put(melds, index, right), state.laid.misfits)
                return deal.but(state=state, spreads=self.rules.spreads(state))
        return None

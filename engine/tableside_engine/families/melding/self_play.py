"""Plain players, who meld and lay off all that they can."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from tableside_engine.core.cards import JOKER, Cards, Shown, stacked
from tableside_engine.core.moves import Do, Move
from tableside_engine.core.places import table_of
from tableside_engine.core.rounds import Phase
from tableside_engine.core.self_play import Reach
from tableside_engine.families.melding.rounds import Melded
from tableside_engine.families.melding.words import Book
from tableside_engine.families.melds import SHORTEST, as_laid, fits_on, melds_in
from tableside_engine.families.open_pile.rules import DRAWING, TAKING
from tableside_engine.families.open_pile.self_play import OpenPileSelfPlay


class MeldingSelfPlay(OpenPileSelfPlay[Book, Melded]):
    def _first_meld(self, cards: Sequence[str]) -> Cards | None:
        orders = (order for three in combinations(cards, SHORTEST) for order in permutations(three))
        return next(filter(None, (as_laid(order, self.rules.ace_high) for order in orders)), None)

    def _first_laying(self, state: Melded) -> Move | None:
        cards, melds = state.hand.cards, state.laid.melds
        meld = self._first_meld(cards) if melds_in(cards, self.rules.ace_high) else None
        moves = [Move(Do.MELD, meld)] if meld else []
        moves += [
            Move(Do.LAY_OFF, (c,), meld=at)
            for c in cards
            for at, m in enumerate(melds)
            if c in fits_on(m, self.rules.ace_high)
        ]
        return next((move for move in moves if not self.rules.violation(state, move)), None)

    def plain(self, state: Melded) -> Sequence[Move]:
        rules, cards = self.rules, state.hand.cards
        if state.phase is Phase.TAKE:
            without_it = rules.moved(state, DRAWING)
            helps = self._first_laying(rules.moved(state, TAKING)) and not self._first_laying(without_it)
            return [TAKING if state.open_pile and helps and not rules.violation(state, TAKING) else DRAWING]

        def promise(card: str) -> tuple[int, int]:
            friends = sum(bool(self._first_meld([card, other, JOKER])) for other in cards if other != card)
            return friends + len(cards) * (card in (JOKER, state.taken)), -rules.points([card])

        free = (card for card in cards if not rules.thrown_back(state, card))
        return [self._first_laying(state) or Move(Do.DISCARD, (min(free, key=promise),))]

    def table(self, state: Melded) -> dict[str, Shown]:
        return super().table(state) | dict(zip(self.rules.meld_piles, self.rules.spreads(state), strict=True))

    def showing(self, state: Melded) -> Iterator[Reach]:
        hands = enumerate(state.hands) if state.phase is not Phase.STALEMATE else ()
        return (Reach(seat, {table_of(seat): stacked(hand.cards)}) for seat, hand in hands if hand.cards)

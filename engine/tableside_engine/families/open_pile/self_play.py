"""How the two piles look during self-play."""

from collections.abc import Sequence

from tableside_engine.core.cards import FACE_DOWN, Shown, cards_in, stacked
from tableside_engine.core.places import DISCARD, DRAW
from tableside_engine.core.self_play import Reach, SelfPlay
from tableside_engine.families.open_pile.rules import Dealt
from tableside_engine.families.open_pile.words import Book


class OpenPileSelfPlay(SelfPlay[Book, Dealt]):
    def table(self, state: Dealt) -> dict[str, Shown]:
        return {DRAW: stacked([FACE_DOWN] * len(state.draw)), DISCARD: stacked(state.open_pile)}

    def slip(self, reaches: Sequence[Reach], index: int) -> tuple[Reach, Reach] | None:
        """The card that was taken is thrown back."""
        reach = reaches[index]
        if DISCARD not in reach.places or len(reach.hands[reach.seat]) <= 1:
            return None
        before = next(r.places[DISCARD] for r in reaches[index - 1 :: -1] if DISCARD in r.places)
        was_taken = len(cards_in(reach.places[DISCARD])) == len(cards_in(before)) - 1
        return (Reach(reach.seat, {DISCARD: before}), reach) if was_taken else None

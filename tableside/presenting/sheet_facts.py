"""The rounds as the score sheet shows them."""

from collections.abc import Sequence

from tableside_engine.games.base import Outcome, ShownHand
from tableside_engine.referee.marks import Mark
from tableside_ui.state import HandState, RoundState


def _hand(hand: ShownHand) -> HandState:
    parts = [
        *(("Meld", meld) for meld in hand.melds),
        ("Laid off", hand.laid_off),
        ("Deadwood" if hand.melds else "Left", hand.loose),
    ]
    placed = ((title, tuple((hand.pile_of(card), card) for card in cards)) for title, cards in parts if cards)
    return HandState(hand.seat, hand.total, tuple(placed))


def rounds_of(outcomes: Sequence[Outcome], marks: Sequence[Mark], mendable: bool) -> tuple[RoundState, ...]:
    """Only the last round's cards are ever `mendable`."""
    by_round: dict[int, list[Mark]] = {}
    for mark in marks:
        by_round.setdefault(mark.round, []).append(mark)
    return tuple(
        RoundState(
            outcome.points,
            outcome.text,
            outcome.working,
            tuple(map(_hand, outcome.hands)),
            tuple((mark.kind, mark.text) for mark in by_round.get(number, ())),
            next((mark.first for mark in by_round.get(number, ()) if mark.first), None),
            mendable and number == len(outcomes) - 1,
        )
        for number, outcome in enumerate(outcomes)
    )

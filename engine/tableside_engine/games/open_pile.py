"""The fouls with the open pile, which are the same in Gin and Rummy but for their ids."""

from collections.abc import Sequence
from typing import NamedTuple

from tableside_engine.games.base import Fault
from tableside_engine.games.common import OUT_OF_TURN_PAID, spoken_all
from tableside_engine.lines import View

DISCARD = "discard"
_TOOK_TWO = "took two cards from the open pile; put {} back"
_THREW_BACK = "threw back {} in the turn of taking it; pick it up and discard another card"
_CHARGES = {
    "ALL-1": "played out of turn; take {} back, and return the card that was taken",
    "GR-5": _TOOK_TWO,
    "RU-4": _TOOK_TWO,
    "GR-6": _THREW_BACK,
    "RU-13": _THREW_BACK,
}


class Slip(NamedTuple):
    """A foul with the open pile that the last move made."""

    rule: str
    player: int
    card: str

    def fault(self, names: Sequence[str]) -> Fault:
        text = f"{names[self.player]} {_CHARGES[self.rule].format(spoken_all([self.card]))}."
        paid = OUT_OF_TURN_PAID if self.rule == "ALL-1" else 0.0
        return Fault(self.rule, self.player, DISCARD, text, already_paid=paid)


def shows_a_second_take(open_pile: tuple[str, ...], taken: str | None, view: View) -> bool:
    """Only a seen take counts as the first: a draw cannot be told from a nudge (ALL-6)."""
    seen = tuple(card for card, _ in view.top(DISCARD)[:1])
    return taken is not None and bool(open_pile) and DISCARD in view.piles and seen == open_pile[-2:-1]

"""Which of the players' piles a view says have lost a card, and what then lies on top."""

from collections.abc import Iterator, Sequence

from tableside_engine.cards import FACE_DOWN, UNSEEN
from tableside_engine.games.skipbo.rules import Table
from tableside_engine.games.skipbo.state import PILE_NUMBERS, PILES, Phase, Round, is_stock, owner, stock_of
from tableside_engine.lines import View

NOT_AS_REMEMBERED = 2.5  # dearer than a nudge
COUNT_WAS_OFF = 3.0
FROM_BEFORE_THE_JOIN = 0.3


def differs(top: str | None, view: View, pile: str) -> bool:
    reading = view.top(pile)
    return pile in view.piles and (reading[0][0] if reading else None) != top


def stirred(state: Round, view: View) -> list[int]:
    """The players' piles that moved or show another card."""
    names = view.moved.union(view.piles)
    piles = sorted(PILE_NUMBERS[name] for name in names if name in PILE_NUMBERS)
    return [
        pile for pile in piles if PILES[pile] in view.moved or differs(state.top(pile), view, PILES[pile])
    ]


def lifted(state: Round, pile: int) -> Round:
    rest = state.piles[pile][:-1]
    if not rest and is_stock(pile) and owner(pile) in state.assumed:
        rest = (UNSEEN,)  # only the sight of an empty place ends a stock of unknown size
    return state.with_pile(pile, rest)


def uncovered(state: Round, piles: Sequence[int], view: View) -> Iterator[tuple[Round, float]]:
    """The ways in which piles that have just lost their top cards agree with the view."""
    if not piles:
        yield state, 0.0
        return
    for after, cost in _uncovered(state, piles[0], view):
        for final, more in uncovered(after, piles[1:], view):
            yield final, cost + more


def _uncovered(state: Round, pile: int, view: View) -> Iterator[tuple[Round, float]]:
    cards, name = state.piles[pile], PILES[pile]
    top = cards[-1] if cards else None
    if name not in view.piles or (top != UNSEEN and not differs(top, view, name)):
        yield state, 0.0
        return
    if top != UNSEEN or not view.top(name):
        yield state, 0.0
    codes: list[str | None] = [code for code, _ in view.top(name)] or [None]
    for code in codes:
        if code == top or (code == FACE_DOWN and not is_stock(pile)):
            continue
        after = state.with_pile(pile, (*cards[:-1], code) if code else ())
        if top == UNSEEN and (code or (is_stock(pile) and owner(pile) in state.assumed)):
            yield after, 0.0
        elif top is None and state.joined and not is_stock(pile):
            yield after, FROM_BEFORE_THE_JOIN
        elif is_stock(pile):
            yield after._replace(guessed=frozenset(state.seats)), COUNT_WAS_OFF
        else:
            yield after, NOT_AS_REMEMBERED


def checked_for_a_win(state: Round, pile: int, table: Table) -> Round:
    """SB-15 and SB-16, after a card of that pile was played."""
    team = [seat for seat in table.teams[owner(pile)] if seat not in state.away]
    if is_stock(pile) and not any(state.piles[stock_of(seat)] for seat in team):
        return state._replace(phase=Phase.WON, turn=owner(pile))
    return state

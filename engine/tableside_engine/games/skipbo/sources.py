"""Which of the players' piles a view says have lost a card, and what then lies on top."""

from collections.abc import Iterator, Sequence

from tableside_engine.core.cards import FACE_DOWN, UNSEEN
from tableside_engine.formats.lines import View
from tableside_engine.games.skipbo.beliefs import SkipBoBelief
from tableside_engine.games.skipbo.state import PILE_NUMBERS, PILES, is_stock, owner

NOT_AS_REMEMBERED = 2.5  # dearer than a nudge
COUNT_WAS_OFF = 3.0
FROM_BEFORE_THE_JOIN = 0.3


def differs(top: str | None, view: View, pile: str) -> bool:
    return pile in view.piles and view.card(pile) != top


def stirred(game: SkipBoBelief, view: View) -> list[int]:
    """The players' piles that moved or show another card."""
    piles = sorted([PILE_NUMBERS[name] for name in view.moved.union(view.piles) if name in PILE_NUMBERS])
    return [pile for pile in piles if PILES[pile] in view.moved or view.card(PILES[pile]) != game.top(pile)]


def uncovered(game: SkipBoBelief, piles: Sequence[int], view: View) -> Iterator[tuple[SkipBoBelief, float]]:
    """The ways in which piles that have just lost their top cards agree with the view."""
    if not piles:
        yield game, 0.0
        return
    for after, cost in _uncovered(game, piles[0], view):
        for final, more in uncovered(after, piles[1:], view):
            yield final, cost + more


def _uncovered(game: SkipBoBelief, pile: int, view: View) -> Iterator[tuple[SkipBoBelief, float]]:
    top, name = game.top(pile), PILES[pile]
    if top != UNSEEN or not view.top(name):
        yield game, 0.0
    if name not in view.piles or (top != UNSEEN and not differs(top, view, name)):
        return
    codes: list[str | None] = [code for code, _ in view.top(name)] or [None]
    for code in codes:
        if code == top or (code == FACE_DOWN and not is_stock(pile)):
            continue
        after = game.with_top(pile, code) if code else game.with_pile(pile, ())
        if top == UNSEEN and (code or (is_stock(pile) and owner(pile) in game.assumed)):
            yield after, 0.0
        elif top is None and game.joined and not is_stock(pile):
            yield after, FROM_BEFORE_THE_JOIN
        elif is_stock(pile):
            yield after.but(guessed=frozenset(game.state.seats)), COUNT_WAS_OFF
        else:
            yield after, NOT_AS_REMEMBERED

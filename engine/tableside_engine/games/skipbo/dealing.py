"""The moves between rounds (SB-2), and picking up a game that went on unseen."""

from collections.abc import Iterator, Mapping

from tableside_engine.cards import FACE_DOWN, UNSEEN, WILD
from tableside_engine.games.base import Move
from tableside_engine.games.common import CANCELLED, next_seat, put
from tableside_engine.games.skipbo.results import outcome_of
from tableside_engine.games.skipbo.rules import ALL_CARDS, FULL, Table
from tableside_engine.games.skipbo.sources import checked_for_a_win, differs
from tableside_engine.games.skipbo.state import (
    BUILDS,
    DRAW,
    PILE_NUMBERS,
    PILES,
    PILES_A_SEAT,
    Build,
    Phase,
    Round,
    is_stock,
    owner,
    stock_of,
)
from tableside_engine.lines import View

SWEEP_UNSEEN = 1.0
UNFINISHED = 3.0
REDEAL_UNSEEN = 10.0
JOINING = 2.0
CATCHING_UP, CATCHING_UP_AFTER_A_GAP = 9.0, 4.0
MANY_CHANGES = 4
NEARLY_WON = 2  # cards in a stock


def _stocks_in(state: Round, view: View, table: Table) -> dict[int, str | None]:
    """The top cards of the stocks that the view shows, by seat."""
    names = {seat: PILES[stock_of(seat)] for seat in range(len(table.names)) if seat not in state.away}
    return {
        s: view.top(name)[0][0] if view.top(name) else None for s, name in names.items() if name in view.piles
    }


def sweeps(state: Round, view: View, table: Table) -> Iterator[Move[Round]]:
    if view.piles.get(DRAW) or any(view.piles.values()):
        return
    stocks = _stocks_in(state, view, table)
    if len(stocks) < (2 if state.phase is Phase.PLAY else 1) or (len(stocks) < 2 and DRAW not in view.piles):
        return
    phase, text = state.phase, ""
    if phase is Phase.PLAY and state.dry:
        phase = Phase.STALEMATE
    elif phase is Phase.PLAY:
        nearly = any(len(state.piles[stock_of(seat)]) <= NEARLY_WON for seat in state.seats)
        phase, text = (Phase.UNFINISHED, "") if nearly or state.guessed else (phase, CANCELLED)
    after = state._replace(phase=phase, swept=True, slip=None, before=None, owed=frozenset())
    yield Move(after, text, None, tuple(sorted(view.piles)), UNFINISHED * state.in_play, assumed=True)


def next_dealer(state: Round, table: Table) -> int:
    played = outcome_of(state, table) is not None
    return next_seat(state.dealer - (not played), len(table.names), state.away)


def newly_dealt(state: Round, tops: Mapping[int, str], table: Table) -> Round:
    piles: list[tuple[str, ...]] = []
    for seat, size in enumerate(table.stock_sizes):
        stock = () if seat in state.away else (*[UNSEEN] * (size - 1), tops.get(seat, UNSEEN))
        piles += [stock, *[()] * (PILES_A_SEAT - 1)]
    hands, left = (0,) * len(table.names), len(ALL_CARDS) - sum(map(len, piles))
    dealt = Round(Phase.PLAY, False, tuple(piles), hands=hands, left_to_draw=left, away=state.away)
    return dealt._replace(dealer=next_dealer(state, table))


def deals(state: Round, view: View, table: Table) -> Iterator[Move[Round]]:
    tops = {seat: card for seat, card in _stocks_in(state, view, table).items() if card}
    cleared = state.swept or state.phase is Phase.BEFORE_DEAL
    if not tops or not (cleared or len(tops) == len(state.seats)):
        return
    if state.in_play and not any(pile in view.piles and not view.piles[pile] for pile in BUILDS):
        return
    dealt = newly_dealt(state, tops, table)
    stocks = {PILES[stock_of(seat)] for seat in tops}
    begun = {pile for pile in view.piles if pile not in (DRAW, *stocks) and view.top(pile)}
    cost = 0 if cleared else REDEAL_UNSEEN if state.in_play else SWEEP_UNSEEN
    touches = tuple(sorted(view.moved - begun)) or tuple(sorted(stocks)[:1])
    if not (begun and view.after_gap):
        yield Move(dealt, "The stocks are dealt.", None, touches, cost, opens_round=True)
    if begun and (cleared or view.after_gap):
        seats = frozenset(dealt.seats)
        joined = _as_seen(dealt._replace(guessed=seats, joined=True, assumed=seats), view, table)
        text = "The game had begun already, so the stock counts need to be set."
        cost = (0 if cleared else REDEAL_UNSEEN) + JOINING * (not view.after_gap)
        yield Move(joined, text, None, tuple(sorted(view.moved)), cost, assumed=True, opens_round=True)


def catching_up(state: Round, view: View, table: Table) -> Iterator[Move[Round]]:
    if len(view.piles) < MANY_CHANGES and not view.after_gap:
        return
    changed = [name for name, top in _tops(state).items() if differs(top, view, name)]
    if len(changed) >= (1 if view.after_gap else MANY_CHANGES):
        text = "Several moves were missed, and play goes on from the table as it lies."
        cost = CATCHING_UP_AFTER_A_GAP if view.after_gap else CATCHING_UP
        after = _as_seen(state._replace(phase=Phase.PLAY), view, table)
        yield Move(after, text, None, tuple(sorted(view.moved)), cost, True, plays_on=True)


def _tops(state: Round) -> dict[str, str | None]:
    builds = {name: build.top for name, build in zip(BUILDS, state.builds, strict=True)}
    return builds | {PILES[pile]: state.top(pile) for pile in range(len(state.piles))}


def _as_seen(state: Round, view: View, table: Table) -> Round:
    for name, top in _tops(state).items():
        if differs(top, view, name):
            state = showing(state, name, view.top(name)[0][0] if view.top(name) else None)
    state = state._replace(turn=None, drawn=False, held=None, laid=(), slip=None, before=None, hasty=True)
    for seat in state.assumed - state.away:
        state = checked_for_a_win(state, stock_of(seat), table)
    return state


def showing(state: Round, name: str, card: str | None) -> Round:
    """The likeliest pile with that card on top, when nothing is known of how it came there."""
    if name in BUILDS:
        height = 0 if card in (None, FACE_DOWN) else FULL - 1 if card == WILD else int(card or 0)
        build = Build(height, card, 1 if card == WILD else height, card == WILD) if height else Build()
        return state._replace(builds=put(state.builds, BUILDS.index(name), build))
    pile = PILE_NUMBERS[name]
    cards = state.piles[pile]
    if is_stock(pile):
        state = state._replace(guessed=state.guessed | {owner(pile)})
        return state.with_pile(pile, (*cards[:-2], card) if card else ())
    if card is None or card in cards:
        return state.with_pile(pile, cards[: len(cards) - cards[::-1].index(card)] if card else ())
    return state.with_pile(pile, (*cards, card))

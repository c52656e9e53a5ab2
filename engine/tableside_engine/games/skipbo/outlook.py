"""Tells the players where a round of Skip-Bo stands."""

from tableside_engine.cards import WILD, spoken
from tableside_engine.games.base import Outlook
from tableside_engine.games.common import listed
from tableside_engine.games.skipbo.fouls import unplayed_stock
from tableside_engine.games.skipbo.rules import FULL, HAND_SIZE, Table, fits, needs
from tableside_engine.games.skipbo.state import (
    BUILDS,
    DRAW,
    PILES,
    Build,
    Round,
    discards_of,
    is_stock,
    stock_of,
)
from tableside_engine.lines import hand_of

WIDEST_GUESS = 6  # between a pile's least and likeliest height


def waiting_for_deal(table: Table, scored: bool) -> Outlook:
    sizes = listed(list(map(str, dict.fromkeys(table.stock_sizes))))
    deal = f"deal stocks of {sizes}, and turn each top card up"
    return Outlook(None, "Deal the stocks", (f"Gather the cards, {deal}" if scored else deal.capitalize(),))


def _caption(build: Build) -> str:
    if build.height == FULL:
        return "complete"
    if build.top == WILD and build.height - build.floor > WIDEST_GUESS:
        return "needs ?"
    return f"needs {needs(build.height)}"


def _playable(state: Round, seat: int, table: Table) -> list[str]:
    moves = []
    for mate in table.teams[seat]:
        for pile in (stock_of(mate), *discards_of(mate)):
            card = state.top(pile)
            targets = [str(n) for n, build in enumerate(state.builds, 1) if fits(card, build.height)]
            if card and targets:
                source = ("Stock", "Discard")[not is_stock(pile)]
                source = source if mate == seat else f"Partner's {source.lower()}"
                where = "any pile" if len(targets) == len(BUILDS) else f"pile {' or '.join(targets)}"
                moves.append(f"{source}: {spoken(card)} on {where}")
    return list(dict.fromkeys(moves))


def during_play(state: Round, table: Table) -> Outlook:
    seat, piles = state.turn, range(len(state.piles))
    counts = [(DRAW, state.left_to_draw), *((hand_of(s), state.hands[s]) for s in state.seats)]
    counts += [(PILES[pile], len(state.piles[pile])) for pile in piles]
    counts += [(name, build.height) for name, build in zip(BUILDS, state.builds, strict=True)]
    captions = tuple((name, _caption(build)) for name, build in zip(BUILDS, state.builds, strict=True))
    buried = tuple((PILES[pile], state.piles[pile][:-1]) for pile in piles if not is_stock(pile))
    wanted = ", ".join(map(str, sorted({needs(build.height) for build in state.builds})))
    if seat is None:
        prompt, legal = "The next move shows whose turn it is", [f"Draw up to {HAND_SIZE} cards"]
    else:
        must_draw = (not state.drawn or not state.hands[seat]) and not state.dry
        prompt = f"{table.names[seat]} to {'draw' if must_draw else 'play'}"
        draw = [f"Draw {HAND_SIZE - state.hands[seat]}"] if must_draw else []
        legal = [
            *draw,
            *_playable(state, seat, table),
            f"From the hand: {wanted} or a wild",
            "The stock card must be played" if unplayed_stock(state, seat, table) else "Discard to end",
        ]
    reminder = f"The piles need: {wanted}. Look for a way up to your stock card."
    return Outlook(seat, prompt, tuple(legal), tuple(counts), reminder, captions, buried)

"""Tells the players where a round of Skip-Bo stands."""

from tableside_engine.cards import WILD, spoken
from tableside_engine.games.base import Dealing, Outlook
from tableside_engine.games.common import before_a_deal, listed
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


def waiting_for_deal(
    table: Table, scored: bool, dealer: int = 0, away: frozenset[int] = frozenset()
) -> Outlook:
    cards = tuple(size * (seat not in away) for seat, size in enumerate(table.stock_sizes))
    sizes = listed([f"{size} to {name}" for name, size in zip(table.names, cards, strict=True) if size])
    sizes = sizes if len(set(cards) - {0}) > 1 else f"{max(cards)} cards each"
    text = f"{table.names[dealer]} deals stocks of {sizes} from 1 Skip-Bo deck."
    steps = ("Use 1 Skip-Bo deck with its wilds", f"Deal stocks of {sizes}", "Turn each top card up")
    return before_a_deal(table.names[dealer], Dealing(dealer, 1, 0, cards, text), steps, scored)


def _caption(build: Build) -> str:
    if build.height == FULL:
        return "complete"
    if build.unknown or (build.top == WILD and build.height - build.floor > WIDEST_GUESS):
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

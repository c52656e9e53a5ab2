"""Keys with a card on each."""

from collections.abc import Callable, Sequence
from functools import partial

from tableside_engine.cards import FIFTY_TWO, JOKER, RANKS, WILD, spoken
from tableside_ui.widgets import INK, RED, WHITE, Box, Colour, Key, is_portrait


def short_name(code: str) -> str:
    return {JOKER: "Joker", WILD: "Wild"}.get(code) or (code if code.isdigit() else spoken(code))


def card_key(code: str, action: Callable[[], object], ground: Colour = WHITE) -> Key:
    return Key(short_name(code), action, colour=RED if code[-1] in "HD" else INK, ground=ground, points=24)


def card_rows(codes: Sequence[str], choose: Callable[[str], object]) -> tuple[list[Box], list[Key]]:
    """A deck in rows, and the joker's key, which fits in none."""
    keys = [card_key(code, partial(choose, code)) for code in codes]
    grid, others = keys[: len(FIFTY_TWO)], keys[len(FIFTY_TWO) :]
    suited = len(grid) == len(FIFTY_TWO)
    across = (7 if suited else 3) if is_portrait() else (len(RANKS) if suited else 5)
    return [Box(*grid[start : start + across]) for start in range(0, len(grid), across)], others

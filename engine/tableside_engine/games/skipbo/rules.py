"""Skip-Bo's deck and house rules."""

from dataclasses import dataclass

from tableside_engine.cards import SKIPBO_NUMBERS, WILD, Deck
from tableside_engine.errors import BadInput
from tableside_engine.house_rules import ANY_POINTS, BY_PLAYERS, EVERY_GAME, Option, Setting
from tableside_engine.lines import Header

DECK = Deck("skipbo", frozenset([*SKIPBO_NUMBERS, WILD]), "1, 12 or W")
ALL_CARDS = SKIPBO_NUMBERS * 12 + (WILD,) * 18
HAND_SIZE = 5
FULL = 12
FOR_WINNING, FOR_EACH_CARD_LEFT = 25, 5

OPTIONS = {
    **EVERY_GAME,
    "stock_size": Option(BY_PLAYERS, (BY_PLAYERS,), range(5, 31), for_each_player=True),
    "must_play_stock": Option("yes", ("yes", "no", "wilds_too")),
    "target": Option(0, numbers=ANY_POINTS),
    "partners": Option("no", ("no", "yes")),
    "one_card_at_a_time": Option("no", ("no", "yes")),
}


def _stock_sizes(setting: Setting, players: int) -> tuple[int, ...]:
    sizes = tuple(map(int, str(setting).split(",")))
    return sizes * players if len(sizes) == 1 else sizes


def settled(rules: dict[str, Setting], players: int) -> dict[str, Setting]:
    if rules["stock_size"] == BY_PLAYERS:
        rules["stock_size"] = 30 if players <= 4 else 20
    sizes = _stock_sizes(rules["stock_size"], players)
    if len(sizes) != players:
        raise BadInput(f"The rule stock_size takes one size, or one for each of the {players} players.")
    if sum(sizes) + HAND_SIZE * players > len(ALL_CARDS):
        raise BadInput(f"Stocks of {sum(sizes)} cards in all leave no hand for each of {players} players.")
    if rules["partners"] == "yes" and players not in (4, 6):
        raise BadInput(f"The rule partners needs 4 or 6 players, not {players}.")
    return rules


@dataclass(frozen=True)
class Table:
    """Who plays, and under which rules."""

    names: tuple[str, ...]
    stock_sizes: tuple[int, ...]
    teams: tuple[tuple[int, ...], ...]  # for each seat, itself and any partner, who sits opposite
    must_play_stock: Setting
    one_card_at_a_time: bool

    @classmethod
    def of(cls, header: Header) -> "Table":
        rules, players = header.rules, len(header.players)
        steps = (0, players // 2) if rules["partners"] == "yes" else (0,)
        return cls(
            header.players,
            _stock_sizes(rules["stock_size"], players),
            tuple(tuple((seat + step) % players for step in steps) for seat in range(players)),
            rules["must_play_stock"],
            rules["one_card_at_a_time"] == "yes",
        )


def needs(height: int) -> int:
    """A pile of twelve is as good as put aside (SB-11)."""
    return height % FULL + 1


def fits(card: str | None, height: int) -> bool:
    return card in (WILD, str(needs(height)))


def is_forced(stock_card: str | None, must_play_stock: Setting) -> bool:
    """SB-9: whether that card must be played when it fits."""
    return must_play_stock == "wilds_too" or (must_play_stock == "yes" and stock_card != WILD)

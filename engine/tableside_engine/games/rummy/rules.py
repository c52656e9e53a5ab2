"""Rummy's deck and house rules."""

from collections.abc import Iterable
from dataclasses import dataclass

from tableside_engine.cards import FIFTY_TWO, JOKER, Deck, value
from tableside_engine.house_rules import ANY_POINTS, BY_PLAYERS, EVERY_GAME, Option, Setting
from tableside_engine.lines import Header

DECK = Deck("standard", frozenset([*FIFTY_TWO, JOKER]), "7H, 10♠ or JK")
HAND_SIZES = {2: 10, 3: 7, 4: 7, 5: 6}  # RU-2
JOKER_POINTS = 15

OPTIONS = {
    **EVERY_GAME,
    "target": Option(BY_PLAYERS, (BY_PLAYERS,), ANY_POINTS),
    "jokers": Option(BY_PLAYERS, (BY_PLAYERS,), range(5)),
    "ace": Option("low", ("low", "high_or_low")),
    "meld_before_lay_off": Option("no", ("no", "yes")),
    "swap_joker": Option("no", ("no", "yes")),
    "must_discard": Option("no", ("no", "yes")),
    "knock_limit": Option("off", ("off",), ANY_POINTS),
    "rummy_bonus": Option("double", ("double", "off"), ANY_POINTS),
}


def decks_for(players: int) -> int:
    return 1 if players == 2 else 2


def settled(rules: dict[str, Setting], players: int) -> dict[str, Setting]:
    """RU-1 and RU-19."""
    usual = {"target": 50 * players, "jokers": decks_for(players)}
    return rules | {name: setting for name, setting in usual.items() if rules[name] == BY_PLAYERS}


def points(cards: Iterable[str]) -> int:
    """RU-15."""
    return sum(JOKER_POINTS if card == JOKER else value(card) for card in cards)


@dataclass(frozen=True)
class Table:
    """Who plays, and under which rules."""

    names: tuple[str, ...]
    jokers: int
    ace_high: bool
    meld_before_lay_off: bool
    swap_joker: bool
    must_discard: bool
    knock_limit: int | None
    rummy_bonus: Setting

    @classmethod
    def of(cls, header: Header) -> "Table":
        rules = header.rules
        return cls(
            header.players,
            int(rules["jokers"]),
            rules["ace"] == "high_or_low",
            rules["meld_before_lay_off"] == "yes",
            rules["swap_joker"] == "yes",
            rules["must_discard"] == "yes",
            None if rules["knock_limit"] == "off" else int(rules["knock_limit"]),
            rules["rummy_bonus"],
        )

    @property
    def hand_size(self) -> int:
        return HAND_SIZES[len(self.names)]

    @property
    def all_cards(self) -> tuple[str, ...]:
        return FIFTY_TWO * decks_for(len(self.names)) + (JOKER,) * self.jokers

    def copies(self, card: str) -> int:
        return self.jokers if card == JOKER else decks_for(len(self.names))

"""Gin Rummy's house rules, and the end of the game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tableside_engine.cards import FIFTY_TWO, Deck, value
from tableside_engine.games.base import Outcome, Standing
from tableside_engine.house_rules import ANY_POINTS, EVERY_GAME, Option, Setting

DECK = Deck("standard", frozenset(FIFTY_TWO), "7H, 10♠ or QD")
HAND_SIZE = 10
NO_LIMIT = 1000  # more deadwood than a hand can hold
DRAW_PILE_AT_DEAL = 31
DRAW_PILE_AT_END = 2

OPTIONS = {
    **EVERY_GAME,
    "target": Option(100, numbers=ANY_POINTS),
    "knock_limit": Option(10, ("oklahoma",), range(11)),
    "gin_bonus": Option(25, numbers=ANY_POINTS),
    "undercut_bonus": Option(25, numbers=ANY_POINTS),
    "box_bonus": Option(25, numbers=ANY_POINTS),
    "big_gin_bonus": Option(31, ("off",), ANY_POINTS),
    "game_bonus": Option(100, numbers=ANY_POINTS),
    "spades_double": Option("no", ("no", "yes")),
    "lay_offs": Option("best", ("best", "as_laid")),
    "illegal_knock": Option("take_back", ("take_back", "redeal"), ANY_POINTS),
    "next_dealer": Option("loser", ("loser", "winner", "alternate")),
}


@dataclass(frozen=True)
class Stakes:
    """The house rules as they fall for one hand, given its first open card."""

    knock_limit: int
    gin_bonus: int
    big_gin_bonus: int | None
    undercut_bonus: int
    penalty: int
    factor: int
    as_laid: bool

    @classmethod
    def of(cls, rules: Mapping[str, Setting], first_card: str | None) -> "Stakes":
        limit, big_gin, penalty = rules["knock_limit"], rules["big_gin_bonus"], rules["illegal_knock"]
        if isinstance(limit, str):
            limit = 10 if first_card is None else 0 if first_card[0] == "A" else value(first_card)
        doubled = rules["spades_double"] == "yes" and first_card is not None and first_card[1] == "S"
        return cls(
            limit,
            int(rules["gin_bonus"]),
            big_gin if isinstance(big_gin, int) else None,
            int(rules["undercut_bonus"]),
            penalty if isinstance(penalty, int) else 0,
            2 if doubled else 1,
            rules["lay_offs"] == "as_laid",
        )


def needs_first_card(rules: Mapping[str, Setting]) -> bool:
    return rules["knock_limit"] == "oklahoma" or rules["spades_double"] == "yes"


def standing(rules: Mapping[str, Setting], outcomes: Sequence[Outcome]) -> Standing:
    totals = [0, 0]
    for played, outcome in enumerate(outcomes, 1):
        totals = [total + won for total, won in zip(totals, outcome.points, strict=True)]
        if max(totals) >= int(rules["target"]) and totals[0] != totals[1]:
            winner = totals.index(max(totals))
            totals[winner] += int(rules["game_bonus"]) * (1 if totals[1 - winner] else 2)
            for seat in (hand.winner for hand in outcomes[:played]):
                if seat is not None:
                    totals[seat] += int(rules["box_bonus"])
            return Standing(tuple(totals), played, winner)
    return Standing(tuple(totals), len(outcomes), None)

"""Card codes, and the ways in which people type them."""

import re
import unicodedata
from dataclasses import dataclass

from tableside_engine.errors import BadInput, quoted

RANKS = "A23456789TJQK"
SUITS = "SHDC"
SUIT_SIGNS = dict(zip(SUITS, "♠♥♦♣", strict=True))
JOKER = "JK"
WILD = "W"
FACE_DOWN = "XX"
UNSEEN = "??"  # a face-up card that the camera missed; never part of the input
FIFTY_TWO = tuple(rank + suit for suit in SUITS for rank in RANKS)
SKIPBO_NUMBERS = tuple(str(number) for number in range(1, 13))

_SIGNS = str.maketrans("♠♥♦♣♤♡♢♧", SUITS * 2, "\ufe0e\ufe0f")
_WORDS = {"JOKER": JOKER, "WILD": WILD, "SB": WILD, "SKIPBO": WILD, "SKIP-BO": WILD}
# A suit's sign ends a card, so that "10 ♥" is one and "7♥8♥" is two.
_TYPED_CARD = re.compile(r"(?i)(?:10|[2-9ATJQK]) ?[♠♥♦♣♤♡♢♧][\ufe0e\ufe0f]?|[^\s,;]+")


@dataclass(frozen=True)
class Deck:
    name: str
    codes: frozenset[str]
    examples: str

    def parse(self, typed: object) -> str:
        code = typed if isinstance(typed, str) and typed in self.codes else _as_code(str(typed))
        if code != FACE_DOWN and code not in self.codes:
            raise BadInput(f"{quoted(typed)} is no card of this game, whose cards look like {self.examples}.")
        return code

    def parse_all(self, typed: str) -> list[str]:
        return [self.parse(word) for word in _TYPED_CARD.findall(typed)]


def _as_code(typed: str) -> str:
    text = unicodedata.normalize("NFKC", typed).strip().upper().translate(_SIGNS)
    text = re.sub(r"^([SHDC])(10|[2-9ATJQK])$", r"\2\1", text)
    text = re.sub(r"(?<=[0-9ATJQK]) (?=[SHDC]$)|(?<=[0-9])\.0$", "", text)
    return re.sub(r"^10(?=[SHDC]$)", "T", _WORDS.get(text, text))


def rank_number(card: str) -> int:
    return RANKS.index(card[0]) + 1


def value(card: str) -> int:
    return min(rank_number(card), 10)


def spoken(card: str) -> str:
    """A card as sentences and the screen show it."""
    if card in FIFTY_TWO:
        return card[0].replace("T", "10") + SUIT_SIGNS[card[1]]
    if card in SKIPBO_NUMBERS:
        return f"an {card}" if card in ("8", "11") else f"a {card}"
    return {JOKER: "a joker", WILD: "a wild", FACE_DOWN: "a face-down card", UNSEEN: "an unseen card"}.get(
        card, card
    )

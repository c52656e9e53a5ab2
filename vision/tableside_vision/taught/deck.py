"""A taught deck: upright pictures of its cards. It holds nothing that depends on the weights."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from tableside_engine.core.cards import FACE_DOWN
from tableside_engine.core.deck import Deck
from tableside_engine.core.errors import BadInput
from tableside_engine.core.messages import say
from tableside_vision.arrays import Picture
from tableside_vision.indices import DECK_CODES
from tableside_vision.shapes import Outline

CARD_HEIGHT = 320
PORTRAIT_SIZE = (288, 384)  # the card in the middle, and some table round it
PORTRAIT_OUTLINE = Outline((np.array(PORTRAIT_SIZE) - 1) / 2, np.array([0.0, 1.0]), CARD_HEIGHT)
_EVERY_KNOWN_CARD = Deck(
    "any", frozenset(code for codes in DECK_CODES.values() for code in codes), "", say("Any cards")
)


@dataclass(frozen=True, eq=False)
class TaughtCard:
    code: str
    portrait: Picture


@dataclass(frozen=True)
class TaughtDeck:
    name: str
    cards: Sequence[TaughtCard]

    @property
    def base(self) -> str | None:
        return base_of(self.name, [card.code for card in self.cards])


def base_of(name: str, codes: Sequence[str]) -> str | None:
    """The built-in deck that most of a taught deck's cards belong to, which then reads the rest."""
    faces = set(codes) - {FACE_DOWN}
    for base, its_codes in DECK_CODES.items():
        if base == name or 2 * len(faces & set(its_codes)) > len(faces):
            return base
    return None


def code_from_file_name(stem: str) -> str:
    name = re.sub(r"(?<=.)(-[0-9]+| \([0-9]+\))$", "", stem.strip())
    with suppress(BadInput):
        return _EVERY_KNOWN_CARD.parse(name)
    return name

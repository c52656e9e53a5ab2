"""A taught deck: upright pictures of its cards. It holds nothing that depends on the weights."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import cv2
import numpy as np

from tableside_engine.core.cards import FACE_DOWN
from tableside_engine.core.deck import Deck
from tableside_engine.core.errors import BadInput
from tableside_engine.core.messages import say
from tableside_vision.arrays import Array, Picture
from tableside_vision.indices import DECK_CODES
from tableside_vision.shapes import Outline, across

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


def upright(picture: Picture, outline: Outline, height: float, size: tuple[int, int]) -> Picture:
    """A picture of `size` with the card standing in its middle, `height` pixels tall."""
    fine = int(np.clip(round(outline.height / height), 1, 8))
    axes: Array = np.column_stack([across(outline.axis), outline.axis]) * outline.height / height / fine
    origin = outline.centre - axes @ ((np.array(size) * fine - 1) / 2)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    large = (size[0] * fine, size[1] * fine)
    crop = cv2.warpAffine(
        picture, np.column_stack([axes, origin]), large, flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    return cv2.resize(crop, size, interpolation=cv2.INTER_AREA)

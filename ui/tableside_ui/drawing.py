"""Draws card faces and lettering on a canvas."""

from functools import lru_cache
from typing import Any

from kivy.core.text import Label as CoreLabel
from kivy.graphics import Color, Line, Rectangle, RoundedRectangle

from tableside_engine.cards import FACE_DOWN, FIFTY_TWO, JOKER, SKIPBO_NUMBERS, UNSEEN, WILD, spoken
from tableside_ui.state import CardState
from tableside_ui.widgets import BLUE, FELT, FONT, GOLD, INK, MUTED, RED, WHITE, Colour

ASPECT = 0.7
_NUMBER_COLOURS = (BLUE, FELT, RED)
_SIGNS = {JOKER: ("JK", "★"), WILD: ("SB", "★"), UNSEEN: ("?", "")}
FAN_STEP = 0.56  # in card widths


@lru_cache(maxsize=256)
def _lettering(text: str, size: int) -> Any:
    label = CoreLabel(text=text, font_name=FONT, font_size=size)
    label.refresh()
    return label.texture


def write(text: str, x: float, y: float, size: float, colour: Colour, widest: float = 1e4) -> None:
    if not text:
        return
    texture = _lettering(text, max(6, round(size)))
    if texture.width > widest:
        texture = _lettering(text, max(6, int(size * widest / texture.width)))
    Color(*colour)
    Rectangle(
        texture=texture, size=texture.size, pos=(round(x - texture.width / 2), round(y - texture.height / 2))
    )


def draw_card(card: CardState | None, x: float, y: float, height: float, fanned: bool = False) -> None:
    """`x` is the left edge and `y` the middle. None is an empty place."""
    width, radius = height * ASPECT, height * 0.07
    frame = (x, y - height / 2, width, height, radius)
    if card:
        Color(*(WHITE if card.sure else GOLD))
        RoundedRectangle(pos=frame[:2], size=(width, height), radius=[radius])
    Color(*(INK if card else MUTED)[:3], 0.6)
    Line(rounded_rectangle=frame, width=1)
    if card is None:
        return
    if card.code == FACE_DOWN:
        Color(*BLUE)
        RoundedRectangle(
            pos=(x + radius, frame[1] + radius),
            size=(width - 2 * radius, height - 2 * radius),
            radius=[radius / 2],
        )
        return
    name = spoken(card.code)
    rank, suit = (name[:-1], name[-1]) if card.code in FIFTY_TWO else _SIGNS.get(card.code, (card.code, ""))
    colour = RED if suit in ("♥", "♦") else INK
    if card.code in SKIPBO_NUMBERS:
        write(rank, x + width / 2, y, height * 0.5, _NUMBER_COLOURS[(int(rank) - 1) // 4], width * 0.9)
        write("" if card.sure else "?", x + width * 0.8, y - height * 0.34, height * 0.28, INK)
        return
    room = width * (FAN_STEP if fanned else 1)
    size = height * (0.3 if fanned else 0.36)
    write(rank, x + room / 2, y + height * (0.28 if fanned else 0.2), size, colour, room * 0.92)
    write(suit, x + room / 2, y - height * (0.02 if fanned else 0.18), size * 1.1, colour)
    if not card.sure:
        write("?", x + (room / 2 if fanned else width * 0.85), y - height * 0.34, size * 0.8, INK)

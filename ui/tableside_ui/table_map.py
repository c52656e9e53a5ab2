"""Draws the piles as the camera has read them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from kivy.core.text import Label as CoreLabel
from kivy.graphics import Color, Line, Rectangle, RoundedRectangle
from kivy.uix.widget import Widget

from tableside_engine.cards import FACE_DOWN, FIFTY_TWO, spoken
from tableside_ui.state import CardState, PileState
from tableside_ui.widgets import BLUE, FELT, FONT, GOLD, INK, MUTED, RED, WHITE, Colour, unit

ASPECT = 0.7
FAN_STEP, GROUP_GAP = 0.56, 0.2  # in card widths


@lru_cache(maxsize=256)
def _lettering(text: str, size: int) -> Any:
    label = CoreLabel(text=text, font_name=FONT, font_size=size)
    label.refresh()
    return label.texture


def _write(text: str, x: float, y: float, size: float, colour: Colour, widest: float = 1e4) -> None:
    texture = _lettering(text, max(6, round(size)))
    if texture.width > widest:
        texture = _lettering(text, max(6, int(size * widest / texture.width)))
    Color(*colour)
    Rectangle(
        texture=texture, size=texture.size, pos=(round(x - texture.width / 2), round(y - texture.height / 2))
    )


def _card(card: CardState | None, x: float, y: float, height: float, fanned: bool = False) -> None:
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
    rank, suit = (name[:-1], name[-1]) if card.code in FIFTY_TWO else (card.code, "")
    colour = RED if suit in ("♥", "♦") else INK
    room = width * (FAN_STEP if fanned else 1)
    size = height * (0.3 if fanned else 0.36)
    _write(rank, x + room / 2, y + height * (0.28 if fanned else 0.2), size, colour, room * 0.92)
    _write(suit, x + room / 2, y - height * (0.02 if fanned else 0.18), size * 1.1, colour)
    if not card.sure:
        _write("?", x + (room / 2 if fanned else width * 0.85), y - height * 0.34, size * 0.8, INK)


class TableMap(Widget):
    """The first player's cards at the bottom, the others' at the top, and the shared stacks between."""

    def __init__(self, **more: Any) -> None:
        super().__init__(**more)
        self.piles: Sequence[PileState] = ()
        self.bind(pos=self._draw, size=self._draw)

    def show(self, piles: Sequence[PileState]) -> None:
        if piles != self.piles:
            self.piles = piles
            self._draw()

    def _draw(self, *_: object) -> None:
        self.canvas.clear()
        with self.canvas:
            Color(*FELT)
            RoundedRectangle(pos=self.pos, size=self.size, radius=[8 * unit()])
            shared = [pile for pile in self.piles if pile.owner is None]
            for number, pile in enumerate(shared):
                self._stack(pile, self.x + self.width * (0.5 + 0.34 * (number - (len(shared) - 1) / 2)))
            for pile in self.piles:
                if pile.owner is not None:
                    self._spread(pile, self.y + self.height * (0.145 if pile.owner == 0 else 0.855))

    def _stack(self, pile: PileState, x: float) -> None:
        height = min(self.height * 0.32, self.width * 0.3)
        y = self.center_y + 10 * unit()
        _card(pile.groups[-1][-1] if pile.groups else None, x - height * ASPECT / 2, y, height)
        label = pile.label if pile.count is None else f"{pile.label}: {pile.count}"
        _write(label, x, y - height / 2 - 12 * unit(), 14 * unit(), WHITE, self.width * 0.33)

    def _spread(self, pile: PileState, y: float) -> None:
        if not pile.groups:
            _write(pile.label, self.center_x, y, 18 * unit(), MUTED, self.width * 0.9)
            return
        widths = sum(1 + GROUP_GAP + FAN_STEP * (len(group) - 1) for group in pile.groups) - GROUP_GAP
        height = min(self.height * 0.24, self.width * 0.96 / widths / ASPECT)
        width = height * ASPECT
        x = self.center_x - widths * width / 2
        for group in pile.groups:
            for card in group:
                _card(card, x, y, height, fanned=True)
                x += FAN_STEP * width
            x += (1 + GROUP_GAP - FAN_STEP) * width

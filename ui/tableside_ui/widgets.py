"""Colours, and the few kinds of widget that every screen is made of."""

from collections.abc import Callable
from typing import Any, TypeAlias

from kivy.core.text import Label as CoreLabel
from kivy.core.window import Window
from kivy.graphics import Color, RoundedRectangle
from kivy.uix.behaviors import ButtonBehavior
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.label import Label
from kivy.utils import get_color_from_hex

Colour: TypeAlias = list[float]

NIGHT, FELT, PANEL, KEY = map(get_color_from_hex, ("0f1f1a", "1c5a3e", "1b332b", "35564a"))
WHITE, MUTED, INK = map(get_color_from_hex, ("f7f5ee", "b4c7be", "17191c"))
GOLD, RED, BLUE = map(get_color_from_hex, ("f2c14e", "b3261e", "27508f"))
CLEAR = [0.0, 0.0, 0.0, 0.0]
FONT = "data/fonts/DejaVuSans.ttf"  # Kivy's default font lacks the suit signs


def unit() -> float:
    """One pixel of the first Touch Display, 800x480, at this window's size."""
    return float(min(max(Window.size) / 800, min(Window.size) / 480))


def is_portrait() -> bool:
    return bool(Window.height > Window.width)


class Backed:
    """Gives a widget a rounded ground."""

    canvas: Any
    bind: Any

    def back_with(self, colour: Colour) -> None:
        with self.canvas.before:
            self._ground = Color(*colour)
            shape = RoundedRectangle(radius=[8 * unit()])
        self.bind(
            pos=lambda _, pos: setattr(shape, "pos", pos), size=lambda _, size: setattr(shape, "size", size)
        )

    def paint(self, colour: Colour) -> None:
        self._ground.rgba = colour


class Text(Backed, Label):
    """Plain text, never markup, that shrinks until it fits."""

    def __init__(
        self, text: str = "", points: float = 18, colour: Colour = WHITE, ground: Colour = CLEAR, **more: Any
    ) -> None:
        more = {"halign": "center", "valign": "middle", **more}
        Label.__init__(self, text=text, color=colour, font_name=FONT, **more)
        self._points = points
        self.back_with(ground)
        self.bind(size=self._fit, text=self._fit)

    def _fit(self, *_: object) -> None:
        width, height = self.width - 12 * unit(), self.height - 2 * unit()
        if width < 10 or height < 6:
            return
        size = self._points * unit()
        while size > 8 and not self._fits(size, width, height):
            size *= 0.9
        self.font_size, self.text_size = size, (width, self.height)

    def _fits(self, size: float, width: float, height: float) -> bool:
        trial = CoreLabel(
            text=self.text, font_name=FONT, font_size=size, bold=self.bold, text_size=(width, None)
        )
        trial.resolve_font_name()
        widest_word = max((trial.get_extents(word)[0] for word in self.text.split()), default=0)
        return bool(widest_word <= width and trial.render()[1] <= height)


class Key(ButtonBehavior, Text):
    def __init__(self, text: str, action: Callable[[], object], strong: bool = False, **more: Any) -> None:
        more = {"points": 19, "colour": INK if strong else WHITE, "ground": GOLD if strong else KEY, **more}
        super().__init__(text=text, **more)
        self.bind(on_release=lambda _: action(), state=self._dim)

    def _dim(self, _: object, state: str) -> None:
        self.opacity = 0.6 if state == "down" else 1


class Box(Backed, BoxLayout):
    def __init__(
        self, *children: Any, down: bool = False, ground: Colour = CLEAR, pad: float = 0, **more: Any
    ) -> None:
        orientation = "vertical" if down else "horizontal"
        BoxLayout.__init__(self, orientation=orientation, spacing=6 * unit(), padding=pad * unit(), **more)
        self.back_with(ground)
        self.fill(*children)

    def fill(self, *children: Any) -> None:
        self.clear_widgets()
        for child in children:
            self.add_widget(child)


def tall(pixels: float) -> dict[str, Any]:
    return {"size_hint_y": None, "height": pixels * unit()}


KEY_HEIGHT = 52  # 9 mm on the 7-inch displays

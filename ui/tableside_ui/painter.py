"""Draws one page on a Kivy canvas, and notes what may be touched.

A page is drawn anew whenever its state changes. That takes a few milliseconds, where a tree of
widgets for a deck of cards takes longer than a touch may wait.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

from kivy.graphics import Color, Ellipse, Line, Rectangle, RoundedRectangle, Triangle
from kivy.graphics.texture import Texture

from tableside_engine.core.messages import MINUS, Text
from tableside_ui.area import Area
from tableside_ui.colours import FAINT, GOLD, INK, KEY, PANEL, WHITE, Colour
from tableside_ui.lettering import fitted, rendered

Act: TypeAlias = Callable[[], object]
Role: TypeAlias = Literal["plain", "main", "back"]  # OK presses the main key, and No the back key
KeySpec: TypeAlias = tuple[Any, ...]  # a label, an action and perhaps a role
Point: TypeAlias = tuple[float, float]
SMALLEST_TEXT = 11
_SIGN = re.compile(r"(?<!\S)-(?=\d)")  # a hyphen is too easily missed before a negative score


@dataclass(frozen=True)
class Target:
    area: Area
    label: str
    tap: Act | None
    role: Role = "plain"
    down: Act | None = None  # for a key that is held; `tap` then comes wherever the finger leaves
    drop: Callable[[float, float], object] | None = None


class Written(NamedTuple):
    text: str
    area: Area
    cut: bool


class Pictures:
    """One texture for each use, filled again only when its picture is another."""

    def __init__(self) -> None:
        self._held: dict[str, tuple[Any, Any]] = {}

    def texture(self, use: str, picture: Any) -> Any:
        shown, texture = self._held.get(use, (None, None))
        if texture is None or tuple(texture.size) != picture.shape[1::-1]:
            texture = Texture.create(size=picture.shape[1::-1], colorfmt="rgb")
        if shown is not picture:
            texture.blit_buffer(picture[::-1, :, ::-1].tobytes(), colorfmt="rgb")
        self._held[use] = picture, texture
        return texture


class Painter:
    def __init__(self, size: Sequence[float], pictures: Pictures) -> None:
        self.unit = min(max(size) / 800, min(size) / 480)
        self.screen = Area(0, 0, size[0] / self.unit, size[1] / self.unit)
        self.page = self.screen.inset(6)
        self.portrait = size[1] > size[0]
        self.targets: list[Target] = []
        self.texts: list[Written] = []
        self.uses: set[str] = set()
        self._pictures = pictures

    def pixel(self, x: float, y: float) -> Point:
        return x * self.unit, (self.screen.height - y) * self.unit

    def spot(self, x: float, y: float) -> Point:
        return x / self.unit, self.screen.height - y / self.unit

    def _box(self, area: Area) -> dict[str, Point]:
        return {
            "pos": self.pixel(area.x, area.bottom),
            "size": (area.width * self.unit, area.height * self.unit),
        }

    def panel(self, area: Area, colour: Colour = PANEL, radius: float = 8, alpha: float = 1) -> None:
        Color(*colour, alpha)
        RoundedRectangle(**self._box(area), radius=[radius * self.unit], segments=5)

    def frame(self, area: Area, colour: Colour, width: float = 1, radius: float = 8) -> None:
        Color(*colour)
        box = self._box(area)
        shape = (*box["pos"], *box["size"], radius * self.unit, 40)
        Line(rounded_rectangle=shape, width=width * self.unit if width > 1 else 1)

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        Color(*colour)
        Ellipse(**self._box(Area.round(*centre, 2 * radius, 2 * radius)), segments=24)

    def line(self, points: Sequence[Point], colour: Colour, width: float = 1, close: bool = False) -> None:
        Color(*colour)
        flat = [value for point in points for value in self.pixel(*point)]
        Line(points=flat, width=width * self.unit, close=close, joint_precision=3, cap_precision=4)

    def triangle(self, points: Sequence[Point], colour: Colour) -> None:
        Color(*colour)
        Triangle(points=[value for point in points for value in self.pixel(*point)])

    def picture(self, area: Area, picture: Any, use: str) -> Area:
        """Returns the part of the area that it fills."""
        area = area.fitting(picture.shape[1] / len(picture))
        self.uses.add(use)
        Color(1, 1, 1)
        Rectangle(texture=self._pictures.texture(use, picture), **self._box(area))
        return area

    def text(
        self,
        area: Area,
        message: Text | None,
        points: float = 18,
        colour: Colour = WHITE,
        align: Literal["center", "left", "right"] = "center",
        top: bool = False,
        ornament: bool = False,
    ) -> None:
        """An `ornament` is part of a drawing, such as a card's face: it may be tiny, and covered."""
        if not (text := str(message or "")).strip():
            return
        sizes = (points, 5 if ornament else SMALLEST_TEXT, area.width, area.height)
        words = fitted(_SIGN.sub(MINUS, text), *(round(size * self.unit) for size in sizes))
        texture = rendered(words.text, words.size, align).texture
        width, height = texture.width / self.unit, texture.height / self.unit
        x = area.x + (area.width - width) * {"left": 0, "center": 0.5, "right": 1}[align]
        y = area.y + (0 if top else (area.height - height) / 2)
        Color(*colour)
        Rectangle(texture=texture, size=texture.size, pos=tuple(map(round, self.pixel(x, y + height))))
        if not ornament:
            self.texts.append(Written(text, Area(x, y, width, height), words.cut))

    def target(self, area: Area, label: str, tap: Act | None, **more: Any) -> None:
        self.targets.append(Target(area, label, tap, **more))

    def key(
        self,
        area: Area,
        label: Text,
        tap: Act | None,
        role: Role = "plain",
        points: float = 19,
        chosen: bool = False,
        down: Act | None = None,
    ) -> None:
        """With no `tap` it is out of use."""
        strong = role == "main" and tap is not None
        self.panel(area, GOLD if strong else KEY if tap else PANEL)
        if chosen:
            self.frame(area.inset(1.5), GOLD, 1.6)
        self.text(
            area.inset(5, 2), label, points, INK if strong else GOLD if chosen else WHITE if tap else FAINT
        )
        if tap:
            self.target(area, str(label), tap, role=role, down=down)

    def keys(self, area: Area, *keys: KeySpec, across: int = 0) -> None:
        for cell, key in zip(area.grid(len(keys), across or len(keys)), keys, strict=True):
            self.key(cell, *key)

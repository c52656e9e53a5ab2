"""Fits plain text, never markup, into a box: it wraps, then shrinks, and only at last is cut short."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

from kivy.core.text import Label as CoreLabel

from tableside_engine.core.messages import MINUS

FONT = "data/fonts/DejaVuSans.ttf"  # Kivy's default font lacks the suit signs
LINE = 1.17  # its line height
BREAKING_WORDS = 0.7  # below this share of the wanted size, breaking a word is the lesser harm


class Fitted(NamedTuple):
    text: str
    size: int
    cut: bool = False


@cache
def _font(size: int) -> Any:
    font = CoreLabel(font_name=FONT, font_size=size)
    font.resolve_font_name()
    return font


@lru_cache(maxsize=8192)
def _width(text: str, size: int) -> int:
    return int(_font(size).get_extents(text)[0])


def _pieces(word: str, size: int, width: float) -> list[str]:
    """Parted after a hyphen, or else of about equal length, so that no letter is left alone on a line."""
    if _width(word, size) > width and "-" in word[1:-1]:
        head, hyphen, tail = word.partition("-")
        return _pieces(head + hyphen, size, width) + _pieces(tail, size, width)
    for count in range(1, len(word) + 1):
        step = -(-len(word) // count)
        pieces = [word[start : start + step] for start in range(0, len(word), step)]
        if all(_width(piece, size) <= width for piece in pieces):
            return pieces
    return [word]


def _wrapped(text: str, size: int, width: float) -> tuple[list[str], bool]:
    """The lines, and whether a word had to be broken."""
    lines: list[str] = []
    broken = False
    for paragraph in text.split("\n"):
        lines.append("")
        for word in paragraph.split(" "):
            if _width(longer := f"{lines[-1]} {word}" if lines[-1] else word, size) <= width:
                lines[-1] = longer
                continue
            pieces = _pieces(word, size, width)
            broken |= len(pieces) > 1
            lines[-1:] = [*filter(None, lines[-1:]), *pieces]
    return lines, broken


@lru_cache(maxsize=2048)
def fitted(text: str, largest: int, smallest: int, width: int, height: int) -> Fitted:
    size = max(largest, smallest)
    is_number = text.lstrip(MINUS).isdigit()  # in two lines it would read as two
    while True:
        lines, broken = _wrapped(text, size, width)
        room = max(1, int(height / (LINE * size)))
        fits = len(lines) * LINE * size <= height + 1
        if fits and not (broken and (is_number or size > max(smallest, BREAKING_WORDS * largest))):
            return Fitted("\n".join(lines), size)
        if size <= smallest:
            return Fitted("\n".join(lines[:room])[:-1] + "…" if lines[room:] else lines[0], size, True)
        size = max(smallest, min(size - 1, round(size * 0.92)))


@lru_cache(maxsize=320)
def rendered(text: str, size: int, align: str) -> Any:
    """A label whose `texture` is white, to be drawn in any colour."""
    label = CoreLabel(text=text, font_name=FONT, font_size=size, halign=align)
    label.refresh()
    return label

"""Draws what was read on a copy of the picture."""

from collections.abc import Iterable, Sequence
from textwrap import wrap

import cv2
import numpy as np

from tableside_vision.arrays import Picture, Point
from tableside_vision.naming.marks import Mark
from tableside_vision.observing.observation import Shows, Surface
from tableside_vision.reading import SURE, Sight
from tableside_vision.shapes import Box

_GREEN, _AMBER, _BLUE = (70, 170, 30), (0, 140, 235), (200, 110, 30)
_GREY, _RED = (110, 110, 110), (40, 40, 220)


def _label(picture: Picture, text: str, at: Point, size: float, colour: tuple[int, int, int]) -> None:
    scale, weight = size / 22, max(1, round(size / 12))
    (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, scale, weight)
    x = int(np.clip(at[0] - width / 2, 0, max(0, picture.shape[1] - width)))
    y = int(np.clip(at[1] + height / 2, height, max(height, len(picture) - 3)))
    cv2.rectangle(picture, (x - 2, y - height - 2), (x + width + 2, y + 3), colour, -1)
    cv2.putText(picture, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, scale, (255, 255, 255), weight, cv2.LINE_AA)


def annotated(picture: Picture, sight: Sight) -> Picture:
    drawn = picture.copy()
    for back in sight.backs:
        size = max(10.0, back.outline.height / 12)
        cv2.polylines(
            drawn, [back.outline.corners().astype(np.int32)], True, _BLUE, round(size / 6), cv2.LINE_AA
        )
        _label(drawn, "back", back.outline.centre, size, _BLUE)
    for card in sight.cards:
        colour = _GREEN if card.p >= SURE else _AMBER
        for index in card.indices:
            size = max(10.0, index.span * 0.6)
            centre = (round(index.centre[0]), round(index.centre[1]))
            angle = float(np.degrees(np.arctan2(index.down[1], index.down[0])))
            axes = (round(index.span * 1.3), round(index.span * 0.6))
            cv2.ellipse(drawn, centre, axes, angle, 0, 360, colour, round(size / 8), cv2.LINE_AA)
        first = max(card.indices, key=lambda index: index.p)
        text = card.code if card.p >= SURE else f"{card.code}?"
        _label(drawn, text, first.centre - first.down * first.span * 1.8, max(10.0, first.span * 0.6), colour)
    return drawn


def without_people(picture: Picture, box: Box, surface: Surface) -> Picture:
    """A copy of the picture of that box, with people and the cards that they hold smeared out."""
    cells = box.scaled(1 / surface.cell).cut(surface.cells) & int(Shows.COVER) > 0
    if not cells.any():
        return picture.copy()
    size = picture.shape[1::-1]
    coarse = cv2.resize(picture, cells.shape[::-1], interpolation=cv2.INTER_NEAREST)
    mask = cv2.resize(cv2.dilate(cells.view(np.uint8), np.ones((3, 3), np.uint8)), size)
    return cv2.copyTo(cv2.resize(cv2.blur(coarse, (7, 7)), size), mask, picture.copy())


def draw_marks(
    picture: Picture, marks: Iterable[Mark], troubled: Sequence[Box], zoom: float, text: str
) -> None:
    """`zoom` takes the marks to this picture's size. The text goes along its top."""
    size = max(9.0, len(picture) / 55)
    labels, named = [], set()
    for mark in marks:
        colour = _GREY if mark.role in ("", "clutter") else _GREEN if mark.is_sure else _AMBER
        cv2.polylines(picture, [(mark.corners * zoom).astype(np.int32)], True, colour, 2, cv2.LINE_AA)
        reading = (mark.code or "empty" * mark.is_sure) + "?" * (not mark.is_sure)
        labels.append((reading, mark.at * zoom - (0, size * 1.6 * (mark.kind == "card")), colour))
        if mark.role and (mark.role == "clutter" or mark.role not in named):
            labels.append((mark.role, mark.corners.mean(axis=0) * zoom + (0, size * 2.5), _BLUE))
        named.add(mark.role)
    for box in (box.scaled(zoom) for box in troubled):
        cv2.rectangle(picture, box[:2], box[2:], _RED, 4)
    for number, line in enumerate(wrap(text, round(picture.shape[1] / size))):
        labels.append((line, np.array([0, size * (1 + 1.5 * number)]), _RED))
    for words, at, colour in labels:
        _label(picture, words, at, size, colour)

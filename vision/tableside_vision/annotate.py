"""Draws what was read on a copy of the picture."""

import cv2
import numpy as np

from tableside_vision.arrays import Picture, Point
from tableside_vision.reading import SURE, Sight

_GREEN, _AMBER, _BLUE = (70, 170, 30), (0, 140, 235), (200, 110, 30)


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

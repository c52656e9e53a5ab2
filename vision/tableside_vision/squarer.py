"""Finds the four corners of a whole card, so that it can be looked at as if from straight above."""

from pathlib import Path

import cv2
import numpy as np

from tableside_vision.arrays import Array, Picture, length
from tableside_vision.crops import (
    CLOCKWISE,
    SQUARER_CARD,
    SQUARER_SIZE,
    card_to_picture,
    corners_in_crop,
    crop_card,
)
from tableside_vision.network import Network
from tableside_vision.shapes import Outline

PASSES = 3
_IN_THE_CROP = corners_in_crop(SQUARER_CARD, SQUARER_SIZE)


class Squarer:
    def __init__(self, weights: Path) -> None:
        self._network = Network(weights / "squarer.onnx")

    def corners(self, picture: Picture, rough: Outline) -> Array:
        """Clockwise from the top left. Each pass sees the card squarer than the last."""
        corners = rough.corners()
        for _ in range(PASSES):
            crop = crop_card(picture, corners, SQUARER_CARD, SQUARER_SIZE).transpose(2, 0, 1)
            upright, turned = self._network(np.array([crop, crop[:, ::-1, ::-1]], np.float32))[0]
            shifts = (upright - np.roll(turned, 2, axis=0)) / 2
            mapping = card_to_picture(corners, SQUARER_CARD, SQUARER_SIZE)
            moved = cv2.perspectiveTransform((_IN_THE_CROP + shifts)[None], mapping)[0]
            if not cv2.isContourConvex(moved.astype(np.float32)):
                break
            corners = moved
        return corners


def on_the_card(corners: Array, points: Array) -> Array:
    """From its middle, as shares of its width and height."""
    mapping = cv2.getPerspectiveTransform(corners.astype(np.float32), CLOCKWISE.astype(np.float32))
    return np.asarray(cv2.perspectiveTransform(points[None], mapping)[0])


def outline_of(corners: Array) -> Outline:
    down = corners[2:].mean(axis=0) - corners[:2].mean(axis=0)
    return Outline(corners.mean(axis=0), down / length(down), length(down))

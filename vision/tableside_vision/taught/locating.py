"""Finds the one card in a photo that is meant to teach it."""

import cv2
import numpy as np

from tableside_vision.arrays import Picture
from tableside_vision.finder import BEST_CARD_HEIGHT, Finder, Found, Whole
from tableside_vision.shapes import Outline
from tableside_vision.taught.deck import CARD_HEIGHT, PORTRAIT_SIZE, upright

WORKING_SIDE = 1400
SIDES_TRIED = (150, 230, 350, 530, 800)
ZOOMS = (0.8, 0.9, 1.0, 1.12, 1.25)


def has_indices(whole: Whole, found: Found) -> bool:
    spots = [whole.outline.local(keypoints.mean(axis=0)) for keypoints in found.keypoints]
    return len({np.sign(y) for x, y in spots if 0.14 < abs(x) < 0.36 and 0.26 < abs(y) < 0.47}) == 2


def _merit(whole: Whole, found: Found, photo_side: int) -> tuple[bool, bool, float]:
    """The photo itself looks like a card, and so may a letter on a scan. Neither has indices."""
    inside = 0.12 < whole.outline.height / photo_side < 0.85 and whole.score > 0.5
    return has_indices(whole, found), inside, float(whole.score * whole.outline.height**0.5)


def squared(picture: Picture, outline: Outline) -> Outline:
    """Turned to its straight edges. A slanting design can mislead the finder by ten degrees."""
    crop = cv2.GaussianBlur(upright(picture, outline, 120, (112, 150)).astype(np.float32), (0, 0), 1.2)
    dx, dy = cv2.Scharr(crop, -1, 1, 0), cv2.Scharr(crop, -1, 0, 1)
    strength = np.minimum(np.hypot(dx, dy), 400)
    strength[35:-35, 28:-28] = 0
    turns = (np.degrees(np.arctan2(dy, dx)) + 45) % 90 - 45
    votes = np.convolve(np.histogram(turns, 45, (-22.5, 22.5), weights=strength)[0], (1, 2, 3, 2, 1), "same")
    return outline.turned(int(votes.argmax()) - 22) if votes.any() else outline


def portrait_of_card(finder: Finder, photo: Picture) -> Picture | None:
    shrink = min(1, WORKING_SIDE / max(photo.shape[:2]))
    if min(photo.shape[:2]) * shrink < 32:
        return None
    photo = cv2.resize(photo, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    # A scan ends at the card's edge, so it is laid on a table first.
    border = max(photo.shape[:2]) // 6
    laid = cv2.copyMakeBorder(photo, border, border, border, border, cv2.BORDER_CONSTANT, value=(50, 60, 50))
    looks = [finder.find(laid, side / max(laid.shape[:2])) for side in SIDES_TRIED]
    ranked = [
        (_merit(whole, found, max(photo.shape[:2])), whole) for found in looks for whole in found.wholes
    ]
    if not ranked:
        return None
    return portrait_at(finder, laid, max(ranked, key=lambda pair: pair[0])[1].outline)


def portrait_at(finder: Finder, picture: Picture, rough: Outline) -> Picture:
    return upright(picture, squared(picture, _steadied(finder, picture, rough)), CARD_HEIGHT, PORTRAIT_SIZE)


def _steadied(finder: Finder, picture: Picture, rough: Outline) -> Outline:
    """The mean of what the finder sees at several sizes."""
    seen = [
        whole.outline
        for zoom in ZOOMS
        for whole in finder.find(picture, zoom * BEST_CARD_HEIGHT / rough.height, rough.box(1.0)).wholes
        if np.abs(rough.local(whole.outline.centre)).max() < 0.15
    ] or [rough]
    axis = np.sum([outline.axis * np.sign(outline.axis @ rough.axis) for outline in seen], axis=0)
    centre, height = np.mean([o.centre for o in seen], axis=0), float(np.median([o.height for o in seen]))
    return Outline(centre, axis / np.linalg.norm(axis), height)

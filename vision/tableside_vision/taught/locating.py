"""Finds the cards in a picture that is meant to teach them: one alone, or a deck in rows."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np

from tableside_vision.arrays import Picture, length
from tableside_vision.crops import crop_card
from tableside_vision.finder import BEST_CARD_HEIGHT, Finder, Whole, distinct_wholes, shrunk
from tableside_vision.reading import SEARCH_SIDES
from tableside_vision.shapes import CARD_ASPECT, Box, Outline
from tableside_vision.squarer import Squarer
from tableside_vision.taught.deck import CARD_HEIGHT, PORTRAIT_SIZE

WORKING_SIDE = 1400
SIDES_TRIED = (150, 230, 350, 530, 800)
NARROWEST, WIDEST = 0.55, 0.75  # of a card's height
FILLS_A_SCAN, SMALLEST, PLAINLY_A_CARD = 0.75, 0.1, 0.85
LEAST_SCORE = 0.55
SIZES_SEEN_WELL = (70, 200)  # card heights in the finder's pixels
SAME_ROW = 0.45  # card heights


def _merit(whole: Whole, photo_side: int) -> float:
    return whole.score + 0.15 * whole.outline.height / photo_side


class Locator:
    def __init__(self, weights: Path) -> None:
        self._finder, self._squarer = Finder(weights), Squarer(weights)

    def portrait_in(self, photo: Picture) -> Picture | None:
        """Of the one card there."""
        photo = shrunk(photo, WORKING_SIDE)
        if min(photo.shape[:2]) < 32:
            return None
        # A scan ends at the card's edge, so it is laid on a table first.
        border = max(photo.shape[:2]) // 6
        laid = cv2.copyMakeBorder(
            photo, border, border, border, border, cv2.BORDER_CONSTANT, value=(50, 60, 50)
        )
        looks = (self._finder.find(laid, side / max(laid.shape[:2])) for side in SIDES_TRIED)
        wholes = sorted((whole for found in looks for whole in found.wholes), key=lambda whole: -whole.score)
        short, long = sorted(photo.shape[:2])
        outer = [
            whole for whole in wholes if whole.outline.height**2 * CARD_ASPECT > FILLS_A_SCAN * short * long
        ]
        inner = [whole for whole in wholes if whole not in outer and whole.outline.height > SMALLEST * long]
        # The photo itself always looks like a card, and a picture on a scan may look a little like one.
        is_shaped_like_a_card = 0.5 < short / long < WIDEST
        if inner and (_merit(inner[0], long) > PLAINLY_A_CARD or not (outer and is_shaped_like_a_card)):
            return self.portrait_at(photo, inner[0].outline.shifted(np.full(2, -border)))
        return self.portrait_at(laid, outer[0].outline) if outer else None

    def portrait_at(self, picture: Picture, rough: Outline) -> Picture:
        a, b, c, d = corners = self._squarer.corners(picture, rough)
        aspect = (length(b - a) + length(c - d)) / (length(d - a) + length(c - b))
        width = round(CARD_HEIGHT * min(max(aspect, NARROWEST), WIDEST))
        return crop_card(picture, corners, (width, CARD_HEIGHT), PORTRAIT_SIZE)

    def rows_in(self, picture: Picture) -> list[list[Outline]]:
        """The whole cards, from the top and from the left."""
        longest = max(picture.shape[:2])
        scales = (side / longest for side in SEARCH_SIDES[1:] if side < 1.5 * longest)
        cards = max((self._cards(picture, s) for s in scales), key=_weight, default=[])
        if not cards:
            return []
        height = float(np.median([card.outline.height for card in cards]))
        cards = distinct_wholes(self._cards(picture, BEST_CARD_HEIGHT / height) + cards)
        in_view = [card.outline for card in cards if Box.of(picture).holds_all(card.outline.corners(0.9))]
        return _rows([outline for outline in in_view if 0.7 < outline.height / height < 1.4])

    def _cards(self, picture: Picture, scale: float) -> list[Whole]:
        least, most = SIZES_SEEN_WELL
        wholes = self._finder.find(picture, scale).wholes
        return [
            each for each in wholes if each.score > LEAST_SCORE and least < each.outline.height * scale < most
        ]


def _weight(cards: Sequence[Whole]) -> float:
    return sum(card.score**2 for card in cards)


def _rows(cards: Sequence[Outline]) -> list[list[Outline]]:
    """Each card goes on from its left neighbour, so a row may slope."""
    rows: list[list[Outline]] = []
    for card in sorted(cards, key=lambda card: float(card.centre[0])):
        steps = [abs(row[-1].centre[1] - card.centre[1]) / card.height for row in rows]
        if min(steps, default=1) < SAME_ROW:
            rows[int(np.argmin(steps))].append(card)
        else:
            rows.append([card])
    return sorted(rows, key=lambda row: float(row[0].centre[1]))


def has_a_gap(rows: Sequence[Sequence[Outline]]) -> bool:
    """Room for a card that was not found. All after it would be taught under the wrong names."""
    steps = [length(b.centre - a.centre) for row in rows for a, b in pairwise(row)]
    if not steps:
        return False
    usual, starts = float(np.median(steps)), [row[0].centre[0] for row in rows]
    return bool(max(steps) > 1.6 * usual or np.abs(np.diff(starts)).max(initial=0) > 0.7 * usual)

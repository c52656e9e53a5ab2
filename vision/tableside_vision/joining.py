"""Joins the two or four indices of each card by geometry, since two decks hold twins."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal, NamedTuple

import numpy as np

from tableside_vision.arrays import Array, length
from tableside_vision.finder import Whole
from tableside_vision.indices import Index
from tableside_vision.shapes import Outline, across

ALIKE = 0.02  # the least chance that two readings name the same card
MUCH_ALIKE = 0.4
SURE_OF_IT = 0.9
DIAGONAL = 0.89  # from index to index, in card heights
CLOSEST = 1.15  # spans between two indices of a card; those of a jumbo deck almost meet
ENDS = 1.9  # spans that a card is longer than the way from index to index, at least
USUAL_HEIGHT = 9.5  # of a card, in spans, until a picture shows better


@dataclass(eq=False)
class Corners:
    """The indices of one physical card."""

    indices: list[Index]
    whole: Whole | None = None
    diagonal: tuple[Index, Index] | None = None

    def chances(self) -> Array:
        """Corners share their light and print, so two are worth less than two independent readings."""
        if len(self.indices) == 1:
            return self.indices[0].chances
        stacked = np.array([index.chances for index in self.indices])
        presence = stacked.sum(axis=1)
        evidence = (
            presence @ np.log(stacked / presence[:, None] + 1e-4) / np.sqrt(presence.sum() * presence.max())
        )
        weights = np.exp(evidence - evidence.max())
        return np.asarray(weights / weights.sum() * (1 - np.prod(1 - presence.clip(0, 1))))

    def outline(self, height_in_spans: float) -> Outline:
        first = max(self.indices, key=lambda index: index.p)
        if self.diagonal:
            one, other = self.diagonal
            axis, way = (one.down - other.down) / length(one.down - other.down), one.centre - other.centre
            height = max(length(way) / DIAGONAL, abs(way @ axis) + ENDS * min(one.span, other.span))
            return Outline((one.centre + other.centre) / 2, axis, float(height))
        if self.whole:
            return self.whole.outline
        height = height_in_spans * first.span
        if opposite := next((index for index in self.indices if index.down @ first.down < 0), None):
            # One long side of a card with four indices. Which side is unknown, so it lies half each way.
            return Outline((first.centre + opposite.centre) / 2, first.down, height)
        return Outline(
            first.centre + (0.27 * across(first.down) + 0.36 * first.down) * height, first.down, height
        )


class _Link(NamedTuple):
    kind: Literal["diagonal", "side", "end"]
    first: Index
    second: Index
    reach: float  # in spans
    skew: float


def _link(first: Index, second: Index) -> _Link | None:
    """How two indices could lie on one card, allowing for a slanting view."""
    if not 0.6 < first.span / second.span < 1.67:
        return None
    facing = float(first.down @ second.down)
    axis = first.down + np.sign(facing) * second.down
    offset = (second.centre - first.centre) / ((first.span + second.span) / 2)
    if abs(facing) < 0.85 or length(offset) > 19:
        return None
    axis = axis / length(axis)
    x, y = float(offset @ across(axis)), float(offset @ axis)
    skew = 1 - abs(facing)
    if facing > 0:
        return (
            _Link("end", first, second, abs(x), skew) if 2 < abs(x) < 13 and abs(y) < 0.5 * abs(x) else None
        )
    if y < CLOSEST or abs(x) > 1.9 * y:
        return None
    if abs(x) < 0.32 * y:
        return _Link("side", first, second, y, skew)
    # A left-handed diagonal needs a deck with four indices, which is rarer.
    return _Link(
        "diagonal", first, second, length(offset), skew + 0.1 * abs(abs(x) / y - 0.72) + 0.08 * (x < 0)
    )


def _in_a_corner(index: Index, outline: Outline) -> bool:
    x, y = outline.local(index.centre).tolist()
    is_placed = 0.14 < abs(x) < 0.38 and 0.22 < abs(y) < 0.48
    return bool(is_placed and -np.sign(y) * (index.down @ outline.axis) > 0.85)


def _completes_diagonal(index: Index, diagonal: tuple[Index, Index]) -> bool:
    """Whether it lies in one of the two other corners, as on a deck with four indices."""
    level, opposite = sorted(diagonal, key=lambda end: -float(end.down @ index.down))
    # Sideways offsets hold under a slanting view, which shears the card along its length.
    axes = np.array([across(opposite.down), opposite.down])
    width, reach = axes @ (level.centre - opposite.centre)
    x, y = axes @ (index.centre - opposite.centre)
    in_line = abs(x) < max(0.45 * abs(width), 0.2 * abs(y))
    return bool(in_line and abs(y - reach) < max(abs(width), 0.3 * reach))


def _may_merge(one: Corners, other: Corners, link: _Link, four_indices: bool) -> bool:
    together = one.indices + other.indices
    if len(together) > 4 or any(
        length(a.centre - b.centre) < CLOSEST * a.span for a, b in combinations(together, 2)
    ):
        return False
    if one.diagonal and other.diagonal:
        first, second = one.outline(USUAL_HEIGHT), other.outline(USUAL_HEIGHT)
        return length(first.centre - second.centre) < 0.2 * max(first.height, second.height)
    for known, rest in ((one, other), (other, one)):
        if known.diagonal:
            return all(_completes_diagonal(index, known.diagonal) for index in rest.indices)
    return link.kind != "end" or four_indices


def join_corners(indices: Sequence[Index], faces: Sequence[Whole], height: float) -> list[Corners]:
    """`height` is what a card is expected to measure, in spans."""
    cards = {index: Corners([index]) for index in indices}
    for link in _links_by_merit(indices, faces, height):
        one, other = cards[link.first], cards[link.second]
        four_indices = any(len(card.indices) > 2 for card in cards.values()) or _on_one_face(link, faces)
        if one is not other and _may_merge(one, other, link, four_indices):
            own = (link.first, link.second) if link.kind == "diagonal" else None
            one.indices += other.indices
            one.diagonal = one.diagonal or other.diagonal or own
            cards.update(dict.fromkeys(other.indices, one))
    joined = list(dict.fromkeys(cards.values()))
    for face in faces:
        _claim(face, joined)
    return joined


def _on_one_face(link: _Link, faces: Sequence[Whole]) -> bool:
    return any(
        _in_a_corner(link.first, face.outline) and _in_a_corner(link.second, face.outline) for face in faces
    )


def _is_parted(link: _Link, indices: Sequence[Index]) -> bool:
    """Another card's index lies between them in a fan, so they are twins."""
    for end, far in ((link.first, link.second), (link.second, link.first)) if link.kind != "side" else ():
        axes = np.array([across(end.down), end.down])
        width = float(axes[0] @ (far.centre - end.centre))
        for other in indices:
            if other.p > SURE_OF_IT and other.chances @ end.chances < ALIKE and other.down @ end.down > 0.97:
                x, y = axes @ (other.centre - end.centre)
                if 0.2 * width**2 < x * width < 0.8 * width**2 and abs(y) < 0.5 * end.span:
                    return True
    return False


def _links_by_merit(indices: Sequence[Index], faces: Sequence[Whole], height: float) -> list[_Link]:
    """Diagonals first, and of those the ones that are most like the picture's other cards."""
    if len(indices) < 2:
        return []
    chances = np.array([index.chances / index.chances.sum() for index in indices])
    likeness = chances @ chances.T
    pairs = zip(*np.nonzero(np.triu(likeness > ALIKE, 1)), strict=True)
    links = {link: likeness[a, b] for a, b in pairs if (link := _link(indices[a], indices[b]))}
    framed = {link for link in links if _on_one_face(link, faces)}
    diagonals = [link.reach for link in links if link.kind == "diagonal"]
    trusted = [link.reach for link in framed if link.kind == "diagonal"] or diagonals
    usual = float(np.median(trusted)) if trusted else height * DIAGONAL
    share = {"diagonal": 1.0, "side": 0.8, "end": 0.6}

    def oddness(link: _Link) -> float:
        return abs(float(np.log(link.reach / (usual * share[link.kind]))))

    most = 0.5 if trusted else 0.9
    plausible = [
        link for link in links if link in framed or (oddness(link) < most and not _is_parted(link, indices))
    ]

    def rank(link: _Link) -> tuple[bool, float, float]:
        is_doubtful = links[link] < MUCH_ALIKE and link not in framed
        return is_doubtful, -share[link.kind], oddness(link) + link.skew - 0.3 * (link in framed)

    return sorted(plausible, key=rank)


def _claim(face: Whole, cards: list[Corners]) -> None:
    """Gives an uncovered face to its card, along with any corner of it that was read otherwise."""
    outline = face.outline
    inside = [
        card for card in cards if card.whole is None and all(_in_a_corner(i, outline) for i in card.indices)
    ]
    if not inside:
        return

    def merit(card: Corners) -> float:
        off_centre = (
            length(card.outline(USUAL_HEIGHT).centre - outline.centre) / outline.height
            if card.diagonal
            else 0.1
        )
        askew = max(abs(index.down @ across(outline.axis)) for index in card.indices)
        return float(sum(index.p for index in card.indices) - 10 * off_centre - 3 * askew)

    owner = max(inside, key=merit)
    owner.whole = face
    for card in inside:
        if card is not owner and not card.diagonal and _completes(owner, card, outline):
            owner.indices += card.indices
            cards.remove(card)


def _completes(owner: Corners, stray: Corners, outline: Outline) -> bool:
    """Whether the stray indices mirror the owner's into its free corners."""
    taken = [outline.local(index.centre) for index in owner.indices]
    spots = [outline.local(index.centre) for index in stray.indices]
    free = all(length(spot - other) > 0.2 for spot in spots for other in taken)
    return free and all(length(np.abs(spot) - np.abs(taken[0])) < 0.07 for spot in spots)

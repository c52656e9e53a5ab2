"""From a picture to the cards in it: find, read, join and group."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from pathlib import Path

import numpy as np

from tableside_engine.core.cards import JOKER
from tableside_engine.core.letterings import AUTO
from tableside_engine.formats.lines import Reading
from tableside_vision.arrays import Array, Picture, Point, length
from tableside_vision.examples import Example, Examples
from tableside_vision.finder import BEST_SPAN, Finder, Found, Whole, distinct_wholes
from tableside_vision.indices import Index, IndexReader, distinct_indices
from tableside_vision.joining import USUAL_HEIGHT, Corners, join_corners
from tableside_vision.shapes import Box, Outline, across, linked
from tableside_vision.squarer import Squarer, on_the_card

LEAST_P = 0.5
SURE = 0.9
LONE_JOKER = 0.98
BACK_SCORE = 0.45
INNER, PICTURE = 0.22, (0.32, 0.45)  # from a card's middle, in shares of its width and height
SECOND_LOOK_ZOOM = 1.25  # another scale, so that a second look can disagree with the first
NARROWEST_STEP, WIDEST_GAP = 0.7, 4.5  # from index to index in a fan, in spans
JOKER_PLACES = (-1, -0.8, -0.5, 0.38, 0.5)  # in steps of a fan; a narrow word stands nearer its card's edge
STAR_SPANS = (0.8, 1.35)  # of a joker's index, against the others
SEARCH_SIDES = (112, 224, 448, 896, 1792)  # a picture's long side, at the sizes tried for its scale


@dataclass(frozen=True, eq=False)
class Card:
    reading: Reading
    outline: Outline
    indices: tuple[Index, ...]
    uncovered: bool

    @property
    def code(self) -> str:
        return self.reading[0][0]

    @property
    def p(self) -> float:
        return self.reading[0][1]

    @property
    def shows_whole(self) -> bool:
        """The finder and two opposite corners agree that nothing lies on it."""
        far_apart = any(
            length(a.centre - b.centre) > 0.6 * self.outline.height
            and length((a.centre + b.centre) / 2 - self.outline.centre) < 0.1 * self.outline.height
            for a, b in combinations(self.indices, 2)
        )
        return self.uncovered and far_apart and self.p > SURE

    def is_at(self, outline: Outline) -> bool:
        """Its corners show there, so that is a face, whatever the finder takes it for."""
        on_it = sum(outline.holds(index.centre, 0.98) for index in self.indices)
        return on_it > 1 and length(self.outline.centre - outline.centre) < 0.15 * outline.height

    @property
    def at(self) -> Point:
        """A point on the part of the card that shows."""
        return self.outline.centre if self.uncovered else max(self.indices, key=lambda index: index.p).centre


@dataclass(frozen=True)
class Sight:
    cards: tuple[Card, ...] = ()
    wholes: tuple[Whole, ...] = ()

    @property
    def backs(self) -> list[Whole]:
        backs = [whole for whole in self.wholes if not whole.face_up and whole.score > BACK_SCORE]
        backs = [back for back in backs if not any(card.is_at(back.outline) for card in self.cards)]
        heights = [card.outline.height for card in self.cards if card.uncovered]
        # A chip or a coaster can look like a back, but not of the faces' size.
        return [
            back for back in backs if not heights or 0.65 < back.outline.height / np.median(heights) < 1.5
        ]


class CardReader:
    def __init__(
        self,
        weights: Path,
        deck: str = "standard",
        in_play: Collection[str] | None = None,
        lettering: str = AUTO,
        taught: Sequence[str] = (),
    ) -> None:
        """`in_play` narrows the deck to a game's cards; no other is ever reported."""
        self.finder, self.squarer = Finder(weights), Squarer(weights)
        self.indices = IndexReader(weights, deck, in_play, lettering, taught)
        self._examples, self._taught = Examples(self.indices), list[Example]()
        self.codes: tuple[str, ...] = self.indices.codes
        self.plays_with_jokers = in_play is not None and JOKER in in_play

    def learn(self, corrections: Sequence[Example]) -> None:
        """In place of the earlier ones."""
        self._examples.use([*self._taught, *corrections])

    def look(
        self, picture: Picture, scale: float, box: Box | None = None, careful: bool = False
    ) -> tuple[list[Index], list[Whole]]:
        """One pass over a part of a table whose scale is known."""
        found = self.finder.find(picture, scale, box)
        return self._indices(picture, found, careful), found.wholes

    def _indices(self, picture: Picture, found: Found, careful: bool) -> list[Index]:
        indices = self.indices.read(picture, found.keypoints, careful)
        unnamed = [
            whole.outline
            for whole in found.wholes
            if whole.face_up
            and not any(i.p > SURE and whole.outline.box(0.55).holds(i.centre) for i in indices)
        ]
        # The finder is least sure of odd indices, such as a joker's. Where they belong is known.
        guessed = self.indices.read(picture, [k for face in unnamed for k in _usual_corners(face)], careful)
        if careful and self.plays_with_jokers:
            in_fans = self.indices.read(picture, list(_gaps_in_fans(indices)), careful)
            guessed += [index for index in in_fans if index.is_joker]
        indices = distinct_indices(indices + [index for index in guessed if index.p > SURE])
        return [self._examples.mended(picture, index) for index in indices]

    def look_twice(
        self, picture: Picture, scale: float, box: Box, zoom: float = SECOND_LOOK_ZOOM
    ) -> tuple[list[Index], list[Whole]]:
        indices, wholes = self.look(picture, scale, box, careful=True)
        more_indices, more_wholes = self.look(picture, scale * zoom, box, careful=True)
        return distinct_indices(indices + more_indices), distinct_wholes(wholes + more_wholes)

    def find_scale(self, picture: Picture, box: Box | None = None) -> float | None:
        """The factor that brings these cards to the finder's best size, if any card can be read."""
        part = (box or Box.of(picture)).cut(picture)
        longest = max(part.shape[:2])
        sure: list[Index] = []
        for side in SEARCH_SIDES:
            if side == SEARCH_SIDES[0] or side < 2.5 * longest:
                found = self.finder.find(part, side / longest)
                sure += [index for index in self.indices.read(part, found.keypoints) if index.is_plain]
        spans = [index.span for index in distinct_indices(sure)]
        return BEST_SPAN / float(np.median(spans)) if spans else None

    def read_photo(self, picture: Picture) -> Sight:
        """Any photo, with no haste: near and far cards differ in size, so it looks at three scales."""
        longest = max(picture.shape[:2])
        self.indices.lettering.forget()  # the next photo may be of another deck
        best = self.find_scale(picture)
        scales = [best * 0.72, best, best * 1.35] if best else [side / longest for side in SEARCH_SIDES[:4]]
        indices: list[Index] = []
        wholes: list[Whole] = []
        for scale in scales:
            more_indices, more_wholes = self.look(picture, min(scale, 2.5, 3600 / longest), careful=True)
            indices += more_indices
            wholes += more_wholes
        sight = self.sight(distinct_indices(self.indices.renamed(indices)), distinct_wholes(wholes))
        cards = [card for card in sight.cards if not _is_a_stray_joker(card, sight.cards)]
        for whole in (whole for whole in sight.wholes if whole.score > BACK_SCORE):
            cards = _one_on(self.squarer.corners(picture, whole.outline), cards)
        return Sight(tuple(cards), sight.wholes)

    def sight(self, indices: Sequence[Index], wholes: Sequence[Whole], known: float | None = None) -> Sight:
        """`known` is this deck's height in spans. It outweighs one card that is measured wrongly."""
        usual = known or USUAL_HEIGHT
        joined = join_corners(_of_one_size(indices), [whole for whole in wholes if whole.face_up], usual)
        sized = (c for c in joined if c.diagonal or c.whole)
        typical = (c for c in sized if self.codes[c.chances().argmax()] != JOKER)  # its index has any size
        measured = [c.outline(0).height / c.indices[0].span for c in typical] + [usual] * 2 * bool(known)
        height = float(np.median(measured)) if measured else usual
        cards = [card for corners in joined if (card := self._card(corners, height)).p >= LEAST_P]
        bare = [card for card in cards if len(card.indices) > 1 and card.p > SURE]
        real = (c for c in cards if not _printed_on_another(c, bare) and not _corner_of_another(c, cards))
        return Sight(tuple(real), tuple(wholes))

    def _card(self, corners: Corners, height_in_spans: float) -> Card:
        chances = corners.chances()
        first, *others = np.argsort(-chances)[:3].tolist()
        best = [first, *(code for code in others if chances[code] >= 0.02)]
        reading = tuple((self.codes[code], round(float(chances[code]), 4)) for code in best)
        return Card(
            reading, corners.outline(height_in_spans), tuple(corners.indices), corners.whole is not None
        )


def _usual_corners(face: Outline) -> list[Array]:
    axes = np.array([across(face.axis), face.axis]) * face.height
    offsets = [
        np.array([(x, y), (x, y - span)]) @ axes
        for x in (0.26, 0.3)
        for y, span in ((0.43, 0.08), (0.41, 0.11))
    ]
    return [face.centre + side * offset for offset in offsets for side in (-1, 1)]


def _gaps_in_fans(indices: Sequence[Index]) -> Iterator[Array]:
    """Where an index may have been passed over: before the first of a row, or between two."""
    likely = [index for index in indices if index.p > LEAST_P]  # a doubtful one may be a misread joker
    for index in (index for index in likely if index.p > SURE and not index.is_joker):
        axes = np.array([across(index.down), index.down]) / index.span
        offsets = [axes @ (other.centre - index.centre) for other in likely if other is not index]
        steps = [x for x, y in offsets if abs(y) < 1 and abs(x) < WIDEST_GAP]
        if step := min((x for x in steps if x > 0), default=0):
            for x, span in product(step * np.array(JOKER_PLACES), STAR_SPANS):
                if all(abs(x - other) > NARROWEST_STEP for other in (0, *steps)):
                    yield index.keypoints[0] + np.array([(x, 0), (x, span)]) @ axes * index.span**2


def _is_a_stray_joker(card: Card, cards: Sequence[Card]) -> bool:
    """A joker's index may look like anything, so a bit of a picture passes for one."""
    if card.code != JOKER or card.uncovered or len(card.indices) > 1:
        return False
    whole_cards = (
        other for other in cards if other is not card and len(other.indices) > 1 and other.p > card.p
    )
    return card.p < LONE_JOKER or any(other.outline.holds(card.at, 0.9) for other in whole_cards)


def _one_on(face: Array, cards: list[Card]) -> list[Card]:
    """At a steep slant a card's corners are not joined, and its pips and picture pass for more cards."""
    spots = {card: np.abs(on_the_card(face, np.array([i.centre for i in card.indices]))) for card in cards}
    on_it = [card for card in cards if (spots[card] < 0.5).all()]
    in_a_corner = [card for card in on_it if (spots[card] > INNER).all(axis=1).any()]
    owner = max(in_a_corner, key=lambda card: card.p, default=None)
    if owner is None or owner.p < SURE:
        return cards
    printed = [card for card in on_it if card.p < SURE and (spots[card] < PICTURE).all()]
    strays = [card for card in on_it if card is not owner and (card.code == owner.code or card in printed)]
    return [card for card in cards if card not in strays]


def _is_within(outline: Outline, index: Index, sideways: float, along: float) -> bool:
    x, y = outline.local(index.centre).tolist()
    return bool(abs(x) < sideways and abs(y) < along)


def _printed_on_another(card: Card, bare: Sequence[Card]) -> bool:
    """A pip or a bit of a picture, in the middle of a card that shows all round."""
    return (len(card.indices) == 1 or not card.uncovered) and any(
        (other.uncovered or (len(other.indices) == 4 and card.p < SURE))
        and other.p > card.p
        and all(_is_within(other.outline, index, 0.3, 0.44) for index in card.indices)
        for other in bare
    )


def _corner_of_another(card: Card, cards: Sequence[Card]) -> bool:
    """A corner that was not joined to its card. A twin's would lie outside it, or the same way up."""
    if len(card.indices) > 1 or card.uncovered:
        return False
    index = card.indices[0]
    for other in (other for other in cards if other.code == card.code and other is not card):
        inside = _is_within(other.outline, index, 0.34, 0.5)
        opposite = len(other.indices) == 1 and index.down @ other.indices[0].down < 0
        on_one_spot = length(card.outline.centre - other.outline.centre) < 0.35 * other.outline.height
        if (other.uncovered and inside) or (
            opposite and on_one_spot and (other.uncovered or other.p > card.p)
        ):
            return True
    return False


def _of_one_size(indices: Sequence[Index]) -> list[Index]:
    """Leaves out print and pips that passed for indices but are far off the size of the rest."""
    sure = [index.span for index in indices if index.p > SURE]
    if len(sure) < 3:
        return list(indices)
    usual = np.median(sure)
    return [index for index in indices if 0.55 < index.span / usual < 1.8 or index.p > 0.995]


def grouped(cards: Sequence[Card]) -> list[list[Card]]:
    """Cards that lie on one another, each group from its left as its indices read."""
    groups = linked(cards, lambda card, other: card.outline.overlaps(other.outline, 0.85))
    for group in groups:
        lone = [card for card in group if not card.uncovered] or group
        rightwards = across(np.mean([card.indices[0].down for card in lone], axis=0))
        group.sort(key=lambda card: float(card.outline.centre @ rightwards))
    return sorted(groups, key=lambda group: tuple(group[0].outline.centre))

"""Decides whether a card lies on the table or is in somebody's hand."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import combinations
from statistics import median, median_low

from tableside_vision.arrays import length
from tableside_vision.observing.observation import Observation, Seen
from tableside_vision.reading import SURE
from tableside_vision.tracking.things import Thing, apart
from tableside_vision.tuning import TUNING

FAN = 3  # cards
BY_THE_EDGE = 1.4  # a card of so many times the size would be cut


class Holding:
    def __init__(self, open_hands: bool, own_melds: bool) -> None:
        self._open_hands = open_hands  # then cards are meant to lie at the picture's edge
        self._own_melds = own_melds  # then they are laid just where the hands rest
        self._in_fingers: list[tuple[float, Seen]] = []
        self._in_a_fan: list[tuple[float, Seen]] = []  # seen to sway
        self.shown: Collection[str] = ()  # cards that are held up on purpose, however still

    def note(self, held: Sequence[Seen], t: float) -> None:
        self._in_fingers = [each for each in self._in_fingers if t - each[0] < TUNING.sway_remembered]
        self._in_a_fan = [each for each in self._in_a_fan if t - each[0] < TUNING.sway_remembered]
        for card in held if len(held) > 1 else ():
            earlier = (apart(other, card) for _, other in self._in_fingers if other.code == card.code)
            if any(TUNING.sway < distance < TUNING.nudge for distance in earlier):
                self._in_a_fan.append((t, card))
        self._in_fingers += [(t, card) for card in held]

    def lies(self, card: Seen, new: Sequence[Seen], things: Sequence[Thing], seen: Observation) -> bool:
        """`new` are the cards of this look that were not known to lie there."""
        outline = card.outline
        fan = [other for other in new if other.outline.overlaps(outline, 0.85)]
        has_swayed = any(self._has_swayed(other) for other in (card, *fan))
        is_by_the_edge = not seen.surface.bounds.holds_all(outline.corners(BY_THE_EDGE))
        if is_by_the_edge and self._open_hands and card.at_a_person:
            return card.still >= TUNING.rest_in_full_view
        if is_by_the_edge and has_swayed and not self._open_hands:
            return card.still >= TUNING.sway_remembered  # its hand may be out of sight
        if is_by_the_edge and fan:  # the card round which a fan turns may look still
            card = replace(card, still=min(card.still, median_low(other.still for other in fan)))
        near = [t for t in things if length(t.centre - outline.centre) < TUNING.neighbours * outline.height]
        sizes = [thing.outline.height for thing in near if _is_a_measure(thing, seen.card_length)]
        if not card.at_a_person:
            return card.still >= TUNING.clear_rest and not _is_held_up(card, sizes, things)
        under = [t for t in near if t.was_clear and t.outline.overlap(outline) > TUNING.on_a_stack]
        if card.code in self.shown or outline.height > TUNING.raised * median(sizes or [seen.card_length]):
            return False
        if (
            card.whole
            and under
            and all(outline.height > TUNING.above_a_pile * t.outline.height for t in under)
        ):
            return False
        others = (thing.card for thing in near if thing.shows and thing.code != card.code)
        if not card.whole and any(apart(other, card) < TUNING.half_read for other in others):
            return False
        if has_swayed or (under and len(fan) >= FAN):
            return card.still >= TUNING.sway_remembered
        if under:
            return card.still >= (TUNING.clear_rest if card.whole else TUNING.rest_on_a_pile)
        if self._own_melds and not is_by_the_edge and _is_a_flat_row(fan):
            return card.still >= TUNING.rest_in_a_row
        in_full_view = card.whole and seen.stirring and len(fan) < FAN
        return card.still >= (TUNING.rest_in_full_view if in_full_view else TUNING.rest_at_a_person)

    def _has_swayed(self, card: Seen) -> bool:
        return any(
            other.code == card.code and apart(other, card) < TUNING.nudge for _, other in self._in_a_fan
        )

    def as_carried(self, card: Seen, t: float) -> Seen:
        """What showed in the fingers on the way settles a doubtful reading."""
        for then, carried in self._in_fingers if card.p < SURE else ():
            near = (
                length(carried.outline.centre - card.outline.centre)
                < TUNING.pushed_aside * card.outline.height
            )
            if near and t - then < TUNING.carried and carried.p > SURE and carried.code in dict(card.reading):
                return replace(card, reading=carried.reading)
        return card


def _is_a_flat_row(fan: Sequence[Seen]) -> bool:
    """A fan in a hand is splayed."""
    angles = (abs(one.outline.axis @ other.outline.axis) for one, other in combinations(fan, 2))
    return len(fan) >= FAN and bool(min(angles) > TUNING.parallel)


def _is_a_measure(thing: Thing, card_length: float) -> bool:
    """A small face may be the print on a box."""
    return thing.was_whole and (thing.card.is_back or thing.outline.height * TUNING.raised > card_length)


def _is_held_up(card: Seen, sizes_near: Sequence[float], things: Sequence[Thing]) -> bool:
    wholes = [thing for thing in things if thing.was_whole]
    if not sizes_near or (len(wholes) == 1 and not wholes[0].card.is_back):  # one face may be a box
        return False
    usual = median(thing.outline.height for thing in wholes)
    return card.outline.height > TUNING.held_up * max(*sizes_near, usual)

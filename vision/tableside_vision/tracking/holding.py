"""Decides whether a card lies on the table or is in somebody's hand."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from statistics import median

from tableside_vision.arrays import length
from tableside_vision.observing.observation import Observation, Seen
from tableside_vision.reading import SURE
from tableside_vision.tracking.things import Thing, apart
from tableside_vision.tuning import TUNING


class Holding:
    def __init__(self) -> None:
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
        near = [t for t in things if length(t.centre - outline.centre) < TUNING.neighbours * outline.height]
        wholes = [thing.outline for thing in near if thing.was_whole]
        usual = median([other.height for other in wholes] or [seen.card_length])
        is_raised = outline.height > TUNING.raised * usual
        if card.is_back and not card.at_a_person:
            return card.still >= TUNING.clear_rest  # an untidy pile of backs seems larger
        if wholes and outline.height > TUNING.held_up * max(other.height for other in wholes):
            return False
        if not card.at_a_person:
            is_odd = is_raised and card.uncovered
            return card.still >= (TUNING.rest_at_a_person if is_odd else TUNING.clear_rest)
        under = [other.height for other in wholes if card.whole and other.overlaps(outline)]
        is_raised |= bool(under) and outline.height > TUNING.above_a_pile * max(under)
        sways = any(other.outline.overlap(outline) > TUNING.on_a_stack for _, other in self._in_a_fan)
        if is_raised or card.code in self.shown or (sways and card.still < TUNING.sway_remembered):
            return False
        if not card.whole and any(
            t.shows and t.code != card.code and apart(t.card, card) < TUNING.half_read for t in near
        ):
            return False
        if sum(other.outline.overlaps(outline, 0.85) for other in new) > 2:
            hides = any(
                thing.was_clear and thing.outline.overlap(outline) > TUNING.on_a_stack for thing in near
            )
            return card.still >= (TUNING.sway_remembered if hides else TUNING.rest_at_a_person)
        if any(thing.was_clear and thing.outline.overlap(outline) > TUNING.on_a_stack for thing in near):
            return card.still >= (TUNING.clear_rest if card.whole else TUNING.rest_on_a_pile)
        return card.still >= (
            TUNING.rest_in_full_view if card.whole and seen.stirring else TUNING.rest_at_a_person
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

"""Observations in, the table as it lies out. A card that somebody holds never gets past here."""

from collections.abc import Collection
from dataclasses import replace
from itertools import count
from statistics import median_low
from typing import NamedTuple

from tableside_vision.arrays import Point
from tableside_vision.observing.observation import Look, Observation, Seen, Surface
from tableside_vision.reading import SURE
from tableside_vision.shapes import Box, Outline
from tableside_vision.tracking.arms import Arm, ArmTracker
from tableside_vision.tracking.holding import Holding
from tableside_vision.tracking.things import Evidence, State, Thing, after, apart, shows_again
from tableside_vision.tuning import TUNING


class Table(NamedTuple):
    t: float
    card_length: float
    things: tuple[Thing, ...] = ()
    surface: Surface = Surface()
    looked_at: tuple[Box, ...] = ()
    arms: tuple[Arm, ...] = ()  # in the last moments
    touches: tuple[Arm, ...] = ()  # and those that turned back just now, at their furthest
    shift: Point | None = None
    has_news: bool = False
    stirring: bool = False

    def entries_at(self, spot: Outline) -> list[Point]:
        """Where the arms came in that have just been there."""
        return [arm.entry for arm in self.arms if arm.apart_from(spot) < TUNING.touch]


class Tracker:
    def __init__(self, open_hands: bool = False, own_melds: bool = False) -> None:
        self._things: tuple[Thing, ...] = ()
        self._numbers = count()
        self._arms = ArmTracker()
        self.holding = Holding(open_hands, own_melds)
        self.let_go: list[Seen] = []  # cards that lie though a person is near, for the observer to take

    def track(self, seen: Observation) -> Table:
        before, t = self._things, seen.t
        if seen.shift is not None:
            shifted = (replace(thing, card=thing.card.shifted(seen.shift)) for thing in before)
            self._things = tuple(t for t in shifted if seen.surface.bounds.holds_all(t.card.corners))
        if seen.looks:
            self._drop_small_backs()
        for look in seen.looks:
            self._take_in(look, seen)
        if seen.resting:
            self._take_in(Look(Box(0, 0, 0, 0), seen.resting), seen)
        if uncovered := [thing for thing in self._things if shows_again(thing, seen.surface)]:
            self._things = tuple(replace(t, state=State.SEEN) if t in uncovered else t for t in self._things)
        touches = tuple(self._arms.update(seen.hands, t, seen.card_length))
        boxes = tuple(look.box for look in seen.looks)
        has_news = bool(boxes or touches or self._things is not before)
        return Table(
            t,
            seen.card_length,
            self._things,
            seen.surface,
            boxes,
            self._arms.recent,
            touches,
            seen.shift,
            has_news,
            seen.stirring,
        )

    def _drop_small_backs(self) -> None:
        """A cloth's print passes for backs until the cards' size is known."""
        if faces := [t.outline.height for t in self._things if t.was_whole and not t.card.is_back]:
            least = TUNING.smallest_back * median_low(faces)
            self._things = tuple(t for t in self._things if not t.card.is_back or t.outline.height > least)

    def _take_in(self, look: Look, seen: Observation) -> None:
        t, matches = seen.t, self._matches(look)
        in_place = {
            thing: card for thing, card in matches.items() if apart(thing.card, card) <= TUNING.same_spot
        }
        new = [card for card in look.cards if card not in in_place.values()]
        strangers = [card for card in new if card not in matches.values()]
        strangers = [card for card in strangers if not any(_is_a_corner_of(t, card) for t in in_place)]
        lying = [card for card in new if self.holding.lies(card, strangers, self._things, seen)]
        held = [card for card in new if card not in lying]
        if look.box.area:
            self.holding.note(held, t)
        elif not lying:
            return  # nothing was read, so only a card that has come to lie is news
        in_place |= {thing: card for thing, card in matches.items() if _is_cut_through(thing, card, look.box)}
        matches = {thing: card for thing, card in matches.items() if card in lying} | {
            thing: card
            if _is_in(look.box, thing) or not thing.shows
            else thing.card  # or it was read in part
            for thing, card in in_place.items()
        }
        self.let_go += [card for card in lying if card.at_a_person and card.still >= TUNING.rest_in_full_view]
        laid = sorted((card for card in strangers if card in lying), key=lambda card: card.uncovered)
        found = {
            thing: after(thing, Evidence(t, card, (), seen.surface, look.careful))
            for thing, card in matches.items()
        }
        arrived = [self._arrival(card, found.values(), t) for card in laid]
        absent = Evidence(t, None, [*found.values(), *arrived], seen.surface, look.careful, held)
        things = (
            found.get(thing) or (after(thing, absent) if _is_in(look.box, thing) else thing)
            for thing in self._things
        )
        self._things = (*(thing for thing in things if thing.state is not State.GONE), *arrived)

    def _arrival(self, card: Seen, found: Collection[Thing], t: float) -> Thing:
        """A corner that peeks out from under a whole card was there before, and only not read."""
        under = not card.uncovered and any(
            other.card.whole and _peeks_from(other.outline, card) for other in found
        )
        layer = -1.0 if under else t - 0.001 * (2 - card.uncovered - card.whole)
        return Thing(
            next(self._numbers),
            self.holding.as_carried(card, t),
            t,
            layer,
            layer,
            t,
            was_whole=card.whole,
            was_clear=not card.at_a_person,
        )

    def _matches(self, look: Look) -> dict[Thing, Seen]:
        pairs = [
            (distance + 0.001 * (not thing.shows), -thing.on_top_at, thing.number, place, thing, card)
            for place, card in enumerate(look.cards)
            for thing in self._things
            if (distance := _distance_if_same(thing, card, look.box)) is not None
        ]
        matches: dict[Thing, Seen] = {}
        for *_, thing, card in sorted(pairs):
            if thing not in matches and card not in matches.values():
                matches[thing] = card
        return matches


def _distance_if_same(thing: Thing, card: Seen, box: Box) -> float | None:
    same_code = thing.code == card.code
    doubtful = thing.shows and min(thing.card.p, card.p) < SURE and thing.card.is_back == card.is_back
    if not (same_code or doubtful):
        return None
    distance = apart(thing.card, card)
    if distance <= TUNING.same_spot:
        return distance
    if not same_code or (not thing.shows and card.uncovered and distance > 3 * TUNING.same_spot):
        return None
    in_the_open = _is_in(box, thing) and not card.at_a_person and thing.state is not State.COVERED
    return distance if distance < (TUNING.push if in_the_open else TUNING.nudge) else None


def _is_a_corner_of(thing: Thing, card: Seen) -> bool:
    return thing.code == card.code and not card.uncovered and apart(thing.card, card) <= TUNING.same_spot


def _peeks_from(upper: Outline, card: Seen) -> bool:
    """One corner of a deck with four indices does not show on which side its card lies."""
    is_near = any(upper.holds(corner, 1.5) for corner in card.corners)
    return is_near or upper.overlap(card.outline) > TUNING.on_a_stack


def _is_cut_through(thing: Thing, card: Seen, box: Box) -> bool:
    """A look that was for its neighbour says little of where it lies."""
    return bool(box.area and thing.state is State.SEEN and not card.uncovered and not _is_in(box, thing))


def _is_in(box: Box, thing: Thing) -> bool:
    return box.holds_all(thing.card.corners)

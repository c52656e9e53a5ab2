"""A card that a player has put right teaches the reader, so that it is not misread again."""

from collections.abc import Iterator

from tableside.store.decks import load_corrections, save_corrections
from tableside_engine.core.cards import FACE_DOWN
from tableside_engine.formats.lines import SetCard
from tableside_hardware.frames import Picture
from tableside_vision.arrays import length
from tableside_vision.examples import Example, unlike
from tableside_vision.naming.round import Round
from tableside_vision.reading import SURE, CardReader
from tableside_vision.shapes import Box
from tableside_vision.tracking.things import State, Thing

MOST_KEPT = 80


def _meant_by(mend: SetCard, round_: Round) -> Iterator[Thing]:
    for stack in round_.stacks:
        if stack.place.name == mend.pile and stack.top:
            yield stack.top
    for heap in round_.spreads.heaps.get(mend.pile, ()):
        yield from (thing for thing in heap if thing.code == mend.was)


def _may_be_a_misreading(read: Thing, code: str) -> bool:
    """A sure card with neither the rank nor the suit of the right one is another card, which hid it."""
    has_suits = code[-1] in "SHDC" and (read.code or "")[-1:] in tuple("SHDC")
    return read.card.p < SURE or not has_suits or bool(set(code) & set(read.code or ""))


class Corrections:
    def __init__(self, deck: str, reader: CardReader) -> None:
        self._deck, self._reader = deck, reader
        self._known = self._before = load_corrections(deck)

    @property
    def count(self) -> int:
        return len(self._known)

    def learn(self, mend: SetCard, round_: Round, picture: Picture, scale: float) -> None:
        """Only from a card that still lies there in plain view."""
        self._before, things = self._known, list(_meant_by(mend, round_))
        if len(things) != 1 or mend.card in (None, FACE_DOWN, things[0].code):
            return
        thing, code = things[0], mend.card or ""
        if thing.state is not State.SEEN or not _may_be_a_misreading(thing, code):
            return
        indices, _ = self._reader.look(picture, scale, Box.round(thing.outline.corners(1.3)), careful=True)
        its_own = [
            index
            for index in indices
            if self._reader.codes[index.chances.argmax()] == thing.code
            and any(length(index.centre - corner) < index.span / 2 for corner in thing.card.corners)
        ]
        if crops := [Example.at(picture, index.keypoints, code) for index in its_own[:2]]:
            self._keep([*unlike(self._known, crops), *crops][-MOST_KEPT:])

    def undo(self) -> None:
        if self._before is not self._known:
            self._keep(self._before)

    def forget(self) -> None:
        self._before = []
        self._keep(self._before)

    def _keep(self, known: list[Example]) -> None:
        self._known = known
        self._reader.learn(known)
        save_corrections(self._deck, known)

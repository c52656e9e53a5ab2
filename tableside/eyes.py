"""Vision as the game loop needs it: views, the layout when it changes, and a preview."""

import math
from collections.abc import Mapping
from dataclasses import replace

import cv2

from tableside.decks import open_reader
from tableside.match import Match
from tableside_engine.errors import BadInput, unknown
from tableside_engine.lines import Expectation, View
from tableside_hardware.frames import Frame, Picture
from tableside_ui.state import Label, Preview
from tableside_vision.inspection import Inspection
from tableside_vision.reading import SURE
from tableside_vision.table.layout import Spot
from tableside_vision.table.shown_hand import ShownHand
from tableside_vision.table.watcher import Watcher

PREVIEW_WIDTH, DETAILED_WIDTH = 320, 640


class Eyes:
    def __init__(self, match: Match, open_hands: bool = False) -> None:
        """With `open_hands`, cards along the picture's edge are the players' hands."""
        game = match.referee.game
        self._reader = open_reader(match.deck, game.deck)
        self._places, self._clockwise = list(game.places.values()), match.clockwise
        self._open_hands = open_hands
        self._watcher: Watcher | None = None
        self.layout, self._expectation = match.layout, match.referee.expectation
        self._after_gap = match.referee.line > 1
        self._seats = [f"p{seat + 1}" for seat in range(len(game.players))]
        self._drags: list[tuple[str | int, Spot]] = []  # they wait while there is no picture
        self._shown, self._inspection = ShownHand(), Inspection(self._reader)

    def _watching(self, frame: Frame) -> Watcher:
        if self._watcher is None or self._watcher.shape != frame.picture.shape:
            self._watcher = Watcher(
                self._reader, self._places, self._clockwise, self.layout, frame.picture, self._open_hands
            )
            self._watcher.expect(self._expectation)
            self._take_drags(self._watcher)
        return self._watcher

    def see(self, frame: Frame) -> View | None:
        watcher = self._watching(frame)
        self._shown.forget()
        view = watcher.see(frame.picture, frame.t)
        if view is None:
            return None
        view, self._after_gap = replace(view, after_gap=view.after_gap or self._after_gap), False
        self.layout = watcher.layout
        return view

    def read_hand(self, frame: Frame) -> tuple[str, ...] | None:
        """Instead of `see`: the cards that are held up, from the left. None until it is sure."""
        cards = self._watching(frame).held_cards(frame.picture, frame.t, next(self._shown.zooms))
        return self._shown.settled_by(cards)

    @property
    def hand_so_far(self) -> tuple[str, ...]:
        return self._shown.so_far

    @property
    def hands(self) -> Mapping[int, tuple[str, ...]]:
        """The open hands by seat, as they were last read."""
        return self._watcher.hands if self._watcher else {}

    @property
    def busy(self) -> bool:
        """Something is moving, or waiting to be read."""
        return self._watcher is not None and self._watcher.busy

    def crop(self, pile: str) -> Picture | None:
        """A small read-only picture of a place as it was last read."""
        return self._watcher.crop(pile) if self._watcher else None

    def expect(self, expectation: Expectation) -> None:
        self._expectation = expectation
        if self._watcher:
            self._watcher.expect(expectation)

    def lose_sight(self) -> None:
        """Play may have gone on unseen, so the next picture is read afresh."""
        self._watcher, self._after_gap = None, True

    def move(self, name: str, x: float, y: float) -> None:
        """A stack or a seat (p1, p2...) was dragged to that spot, in shares of the picture."""
        stacks = [place.name for place in self._places if place.judged and not place.spread]
        if name not in (*stacks, *self._seats):
            raise unknown("pile or seat", name, (*stacks, *self._seats))
        if math.isnan(x + y):
            raise BadInput("A pile or seat must be dragged to a spot of the picture.")
        spot = (min(max(x, 0), 1), min(max(y, 0), 1))
        self._drags.append((self._seats.index(name) if name in self._seats else name, spot))
        if self._watcher:
            self._take_drags(self._watcher)

    def _take_drags(self, watcher: Watcher) -> None:
        while self._drags:
            watcher.move(*self._drags.pop(0))
            self.layout = watcher.layout

    def preview(self, frame: Frame, detailed: bool = False) -> Preview:
        """A detailed one reads the whole picture now and then, and is for the set-up screen."""
        watcher = self._watching(frame)
        piles = [Label(name, *spot) for name, spot in watcher.piles.items()]
        piles += [Label(name, *spot, sure=False) for name, spot in watcher.unfound.items()]
        seats = (Label(name, *spot) for name, spot in zip(self._seats, watcher.seats, strict=True))
        picture = small_copy(frame.picture, DETAILED_WIDTH if detailed else PREVIEW_WIDTH)
        preview = Preview(picture, watcher.outlines, piles=tuple(piles), seats=tuple(seats))
        if not detailed:
            return preview
        self._inspection.update(frame.picture, frame.t, watcher.stack_outlines)
        size = frame.picture.shape[1::-1]
        spots = ((card, (card.at / size).tolist()) for card in self._inspection.sight.cards)
        cards = (Label(card.code, x, y, card.p > SURE) for card, (x, y) in spots)
        return replace(preview, cards=tuple(cards), advice=tuple(self._inspection.advice))


def small_copy(picture: Picture, width: int) -> Picture:
    height = max(2, round(width * len(picture) / picture.shape[1]))
    coarse = cv2.resize(picture, (2 * width, 2 * height))
    small = cv2.resize(coarse, (width, height), interpolation=cv2.INTER_AREA)
    small.flags.writeable = False
    return small

"""Runs filmed games through vision and the referee."""

from itertools import count

from tableside.camera.pipeline import Pipeline
from tableside.camera.previews import Previews
from tableside.session.match import Match
from tableside_engine.formats.lines import View
from tableside_engine.formats.views import make_header
from tableside_hardware.frames import Frame
from tableside_models.film import Film

HEADER = make_header("gin", ["South", "North"], {})
PLACES = Match(HEADER).referee.rules.places
SIZE, SMALL = (1920, 1080), (1280, 720)


def frames_of(table, reaches, messy=False):
    pictures = Film(table, messy).frames(reaches)
    return (Frame(picture, number / 10) for number, picture in enumerate(pictures))


class Recorded:
    def __init__(self, frames):
        self.frames = lambda: iter(frames)


class Table:
    """A game that is followed picture by picture, at ten a second."""

    def __init__(self, header=HEADER, clockwise=True, layout=None, open_hands=False):
        self.match, self.views, self.events = Match(header, clockwise, layout), [], []
        self.pipeline = Pipeline(self.match, open_hands)
        self._numbers = count()

    def frame(self, picture):
        return Frame(picture, next(self._numbers) / 10)

    def take(self, frame):
        self.last_frame = frame
        for line in self.pipeline.see(frame):
            self.views += [line] * isinstance(line, View)
            self.events += [event.as_json() for event in self.match.step(line)]
            self.pipeline.expect(self.match.referee.expectation)

    def see(self, pictures):
        """The new views."""
        earlier = len(self.views)
        for picture in pictures:
            self.take(self.frame(picture))
        return self.views[earlier:]

    def read_hand(self, pictures):
        """Takes no more pictures than it needs."""
        for picture in pictures:
            self.see([picture])
            if cards := self.pipeline.read_hand():
                return cards
        return None

    def preview(self):
        return Previews(self.pipeline).detailed(self.last_frame)

    def finish(self):
        return self.events + [event.as_json() for event in self.match.finish()]


def follow(frames, layout=None, header=HEADER, clockwise=True):
    """The views and the events."""
    table = Table(header, clockwise, layout)
    for frame in frames:
        table.take(frame)
    return table.views, table.finish()

"""Runs filmed games through vision and the referee."""

from tableside.eyes import Eyes
from tableside.match import Match
from tableside_engine.views_format import make_header
from tableside_hardware.frames import Frame
from tableside_models.render.film import Film

HEADER = make_header("gin", ["South", "North"], {})
PLACES = Match(HEADER).referee.game.places
SIZE = (1920, 1080)


def frames_of(table, reaches, messy=False):
    pictures = Film(table, messy).frames(reaches)
    return (Frame(picture, number / 10) for number, picture in enumerate(pictures))


class Recorded:
    def __init__(self, frames):
        self.frames = lambda: iter(frames)


def follow(frames, layout=None, header=HEADER, clockwise=True):
    """The views and the events."""
    match, views, events = Match(header, clockwise, layout), [], []
    eyes = Eyes(match)
    for frame in frames:
        if view := eyes.see(frame):
            views.append(view)
            events += match.step(view)
            eyes.expect(match.referee.expectation)
    return views, [event.as_json() for event in events + match.finish()]

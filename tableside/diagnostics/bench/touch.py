"""How soon a touch is answered, while a video is read and hints are worked out."""

import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import cycle
from pathlib import Path

from tableside.diagnostics.bench.setting import Figure, film_game, in_a_fresh_process
from tableside.session.controller import Controller
from tableside.session.match import Match
from tableside_hardware.video import Video
from tableside_ui.display import draw_unseen_if_no_display

# Each key, with words of the page that it leads to
_ROUND_TRIP = (
    ("Scores", "score sheet"),
    ("Back to the table", "Undo"),
    ("Players", "Beginner"),
    ("Back", "Undo"),
    ("discard", "which card"),
    ("Back", "Undo"),
    ("Menu", "Report a problem"),
    ("Back", "Undo"),
    ("Hint", "My cards"),
    ("My cards", "Best move"),
    ("Back", "Undo"),
)
PAUSE_SECONDS = 0.15
GIVE_UP_SECONDS = 3.0


def _tap_through(video: Path, seconds: float, match: Match) -> list[float]:
    draw_unseen_if_no_display()
    from tableside_ui.driver import Driver

    times = []
    with closing(Controller(lambda events: None)) as controller, closing(Driver(controller)) as screen:
        controller.run(match, Video(video))
        screen.sees("Undo")
        end = time.monotonic() + seconds
        for key, words in cycle(_ROUND_TRIP):
            if time.monotonic() > end:
                break
            if not screen.target(key):  # the game has turned the page itself
                controller.turn_to("table")
            else:
                line, start = match.referee.line, time.monotonic()
                screen.put_finger_on(key).lift()
                while not screen.shows(words) and time.monotonic() < start + GIVE_UP_SECONDS:
                    screen.frame()
                if screen.shows(words) or match.referee.line == line:
                    times.append(1000 * (time.monotonic() - start))
            rested = time.monotonic() + PAUSE_SECONDS
            while time.monotonic() < rested:
                screen.frame()
    return times


def answers(quick: bool) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as scratch:
        seconds = film_game(video := Path(scratch) / "game.mp4")[-1]
        times = in_a_fresh_process(partial(_tap_through, video, 10 if quick else seconds))
    most = statistics.quantiles(times, n=20)[-1]
    note = f"median of {len(times)}; 95% within {most:.0f} ms, and the longest took {max(times):.0f}"
    yield Figure("touch", "from a touch to the next page, drawn", statistics.median(times), note=note)

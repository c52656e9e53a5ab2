"""Follows a game on the screen, or in the terminal when there is no display."""

from contextlib import suppress
from itertools import count

from tableside.cli.output import Output, complain
from tableside.device.watchdog import Watchdog
from tableside.session.controller import Controller
from tableside.session.game_loop import GameLoop
from tableside.session.match import Match
from tableside_hardware.live import Source
from tableside_hardware.video import VideoFile
from tableside_ui.display import has_display


def show_app(controller: Controller) -> None:
    watchdog, frames = Watchdog(), count()

    def keep_alive() -> bool:
        """On each frame, so a frozen screen misses the watchdog just as a stuck game does."""
        if next(frames) == 1:  # the first page has been painted, so an upgrade can be kept
            watchdog.ready()
        if controller.is_healthy:
            watchdog.beat()
        return False

    try:
        from tableside_ui.app import TablesideApp

        with suppress(KeyboardInterrupt):
            TablesideApp(controller, until=keep_alive).run()
    finally:
        controller.close()
    if controller.failure:
        raise controller.failure


def follow(
    match: Match,
    source: Source,
    output: Output,
    headless: bool,
    annotated: VideoFile | None = None,
) -> int:
    if not headless and has_display():
        controller = Controller(output.events)
        controller.run(match, source, annotated=annotated)
        show_app(controller)
        return 0
    game, notice = GameLoop(match, source, output.events, on_screen=False, annotated=annotated), ""
    with suppress(KeyboardInterrupt):  # the usual way to end a game at a live camera
        while not game.ended.wait(0.2):
            if (now := str(game.state.notice)) not in (notice, "") and not game.failure:
                complain(now)
            notice = now
    game.stop()
    if game.failure:
        raise game.failure
    if match.trouble and match.trouble != notice:
        complain(match.trouble)
    return 1 if match.trouble else 0

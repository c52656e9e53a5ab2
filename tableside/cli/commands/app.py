from argparse import Namespace

from tableside.cli.commands.following import follow, show_app
from tableside.cli.output import Output, complain
from tableside.demo.filmed import make_demo
from tableside.device.watchdog import Watchdog
from tableside.session.controller import Controller
from tableside.session.match import Match
from tableside_ui.display import has_display


def run(_: Namespace) -> int:
    if has_display():
        show_app(Controller(lambda events: None))
        return 0
    if Watchdog().watching:  # systemd would play the demo over and over
        complain("No display was found; `tableside doctor` says why.")
        return 1
    demo = make_demo()
    match = Match(demo.header)
    title = match.referee.rules.title
    print(f"There is no display, so here is the demo: a rendered hand of {title}, read from its pixels.")
    return follow(match, demo, Output(as_json=False), headless=True)

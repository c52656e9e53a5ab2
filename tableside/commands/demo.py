from argparse import Namespace
from pathlib import Path

from tableside.commands.following import follow
from tableside.demo import make_demo
from tableside.match import Match
from tableside.output import Output
from tableside_hardware.video import SavedAsItPlays


def run(args: Namespace) -> int:
    demo = make_demo(args.game, args.seed)
    source = SavedAsItPlays(demo, Path(args.save), demo.size) if args.save else demo
    return follow(Match(demo.header), source, Output(args.json), args.headless)

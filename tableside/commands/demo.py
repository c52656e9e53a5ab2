from argparse import Namespace
from pathlib import Path

from tableside.commands.following import follow
from tableside.demo import SIZE, Demo
from tableside.match import Match
from tableside.output import Output
from tableside_hardware.video import SavedAsItPlays


def run(args: Namespace) -> int:
    demo = Demo(args.game, args.seed)
    source = SavedAsItPlays(demo, Path(args.save), SIZE) if args.save else demo
    return follow(Match(demo.header), source, Output(args.json), args.headless)

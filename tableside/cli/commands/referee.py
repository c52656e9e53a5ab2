from argparse import Namespace
from pathlib import Path

from tableside.cli.output import Output
from tableside.store.archives import is_archive
from tableside.store.report import report_lines
from tableside.store.text_input import numbered_lines
from tableside_engine.core.errors import BadInput
from tableside_engine.formats.views import parse_header, parse_line
from tableside_engine.referee.referee import Referee


def run(args: Namespace) -> int:
    output, referee = Output(args.json), None
    is_report = args.views != "-" and is_archive(Path(args.views))
    try:
        for number, text in report_lines(Path(args.views)) if is_report else numbered_lines(args.views):
            try:
                if referee is None:
                    referee = Referee(parse_header(text))
                else:
                    output.events(referee.feed(parse_line(text, referee.rules), number))
            except BadInput as error:
                raise BadInput(f"Line {number}: {error}") from None
    finally:
        if referee:  # a broken line loses nothing of what came before it
            output.events(referee.finish())
    if referee is None:
        raise BadInput(
            f"{'The input' if args.views == '-' else args.views} is empty; its first line must start a game."
        )
    return 0

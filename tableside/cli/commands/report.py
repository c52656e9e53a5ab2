from argparse import Namespace

from tableside.cli.commands.storing import archive_to_write, opened_store
from tableside.cli.output import Output
from tableside.store.report import write_report
from tableside_engine.core.errors import BadInput


def run(args: Namespace) -> int:
    path = archive_to_write(args.file, "report.zip", args.replace) if args.file else None
    with opened_store() as store:
        game = next((game for game in store.latest_games() if args.game in (None, game.id)), None)
        if game is None:
            absent = f"There is no game {args.game}; tableside history lists them."
            raise BadInput("No game has been played yet." if args.game is None else absent)
        # The lines are not replayed, as that may be the very thing that fails.
        path = write_report(game, store.lines(game.id), {}, path)
    Output(args.json).answer(
        {"file": str(path), "id": game.id}, f"Saved game {game.id} in {path}; tableside referee replays it."
    )
    return 0

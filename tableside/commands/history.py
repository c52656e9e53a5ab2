from argparse import Namespace
from contextlib import closing

from tableside.output import Output
from tableside.store import Store


def run(args: Namespace) -> int:
    with closing(Store()) as store:
        games = store.games()
    if not games and not args.json:
        print("No game has been played yet.")
    for game in games:
        players, sheet = game.header.players, game.sheet
        scores = dict(zip(players, sheet.totals, strict=True))
        winner = None if sheet.winner is None else players[sheet.winner]
        data = {
            "id": game.id,
            "started": game.started,
            "game": game.header.game,
            "players": players,
            "scores": scores,
            "rounds": len(sheet.rounds),
            "winner": winner,
        }
        totals = ", ".join(f"{name} {total}" for name, total in scores.items())
        result = f"{winner} won" if winner else "unfinished"
        Output(args.json).answer(
            data,
            f"{game.id:>4}  {game.started[:16].replace('T', ' ')}  {game.header.game}  {totals}  ({result})",
        )
    return 0

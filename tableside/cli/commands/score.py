from argparse import Namespace

from tableside.cli.commands.options import typed_rules
from tableside.cli.output import Output
from tableside_engine.core.errors import BadInput
from tableside_engine.games import GAMES, game_named
from tableside_engine.games.game import TypedKnock


def run(args: Namespace) -> int:
    game = game_named(args.game)
    if game.score is None:
        titles = tuple(other.rules.title for other in GAMES.values() if other.score)
        raise BadInput("{} has no knock to score; this command is for {:and}.", game.rules.title, titles)
    typed = TypedKnock(" ".join(args.knocker), " ".join(args.defender), typed_rules(args.rule), args.upcard)
    Output(args.json).answer(*game.score(typed))
    return 0

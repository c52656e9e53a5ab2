from argparse import Namespace
from collections.abc import Iterable

from tableside.cli.commands.options import typed_rules
from tableside.cli.output import Output
from tableside_engine.cards import spoken
from tableside_engine.games import game_named
from tableside_engine.games.gin.scoring import Arranged
from tableside_engine.games.gin.typed_hands import score_typed
from tableside_engine.melds import in_order


def _listed(cards: Iterable[str]) -> str:
    return " ".join(map(spoken, in_order(cards))) or "none"


def _described(who: str, hand: Arranged) -> str:
    melds = " | ".join(map(_listed, hand.melds)) or "none"
    laid_off = f"\n          lays off  {_listed(hand.laid_off)}" if hand.laid_off else ""
    return (
        f"{who:<10}melds     {melds}{laid_off}\n          deadwood  {_listed(hand.deadwood)} = {hand.total}"
    )


def run(args: Namespace) -> int:
    game_named(args.game)
    score = score_typed(" ".join(args.knocker), " ".join(args.defender), typed_rules(args.rule), args.upcard)
    data = {
        "result": score.result,
        "winner": score.winner,
        "points": score.points,
        "knocker_deadwood": score.knocker.total,
        "defender_deadwood": score.defender.total,
    }
    verdict = score.sentence("the knocker", "the defender")
    lines = [
        _described("Knocker", score.knocker),
        _described("Defender", score.defender),
        verdict.capitalize(),
    ]
    Output(args.json).answer(data, "\n".join(lines))
    return 0

"""Plain players play round after round of any game, under its usual house rules."""

from collections.abc import Iterator
from random import Random

from tableside_engine.games.gin.self_play import play_hand
from tableside_engine.games.reaches import PlayedRound, Reach
from tableside_engine.games.rummy.self_play import play_deal
from tableside_engine.games.skipbo.self_play import play_round
from tableside_engine.lines import Header


def play_rounds(header: Header, rng: Random, longest: int = 2000) -> Iterator[PlayedRound]:
    """Each of at most `longest` reaches. All but the first start with the sweep."""
    seat = 1 if header.game == "gin" else 0  # who deals in Gin, and who starts in the others
    sweep: tuple[Reach, ...] = ()
    while True:
        if header.game == "gin":
            played: PlayedRound | None = play_hand(rng, seat)
        else:
            played = (play_deal if header.game == "rummy" else play_round)(header, rng, seat)
        if played is None or len(played.reaches) > longest:
            continue
        yield PlayedRound((*sweep, *played.reaches), played.points)
        if header.game != "gin":
            seat = (seat + 1) % len(header.players)
        elif any(played.points):
            seat = played.points.index(0)
        used = (place for reach in played.reaches for place in reach.places)
        sweep = (Reach(seat, dict.fromkeys(used, ())),)

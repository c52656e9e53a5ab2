"""The games that Tableside referees, by name."""

import re
from typing import Any

from tableside_engine.errors import unknown
from tableside_engine.games.base import Game
from tableside_engine.games.gin.game import Gin
from tableside_engine.games.rummy.game import Rummy
from tableside_engine.games.skipbo.game import SkipBo
from tableside_engine.lines import Header

GAMES: dict[str, type[Game[Any]]] = {game.name: game for game in (SkipBo, Gin, Rummy)}


def game_named(typed: object) -> type[Game[Any]]:
    letters = re.sub(r"[\s_-]", "", str(typed).lower())
    for game in GAMES.values():
        if letters in (game.name, re.sub(r"[\s-]", "", game.title.lower())):
            return game
    raise unknown("game", typed, GAMES)


def game_for(header: Header) -> Game[Any]:
    return GAMES[header.game](header)

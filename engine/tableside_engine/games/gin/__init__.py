"""Gin Rummy, GR-1 to GR-15."""

from tableside_engine.games.game import Game
from tableside_engine.games.gin.coach import GinCoach
from tableside_engine.games.gin.dialogs import GinDialogs
from tableside_engine.games.gin.evidence import GinEvidence
from tableside_engine.games.gin.rules import Gin
from tableside_engine.games.gin.self_play import GinSelfPlay
from tableside_engine.games.gin.typed_hands import score_typed
from tableside_engine.games.gin.words import GinWords

GAME = Game(Gin, GinWords, GinEvidence, GinDialogs, GinCoach, GinSelfPlay, score_typed)

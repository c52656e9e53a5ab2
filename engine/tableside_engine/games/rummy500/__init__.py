"""Rummy 500, RF-1 to RF-10."""

from tableside_engine.games.game import Game
from tableside_engine.games.rummy500.coach import FiveHundredCoach
from tableside_engine.games.rummy500.dialogs import FiveHundredDialogs
from tableside_engine.games.rummy500.evidence import FiveHundredEvidence
from tableside_engine.games.rummy500.rules import FiveHundred
from tableside_engine.games.rummy500.self_play import FiveHundredSelfPlay
from tableside_engine.games.rummy500.words import FiveHundredWords

GAME = Game(
    FiveHundred,
    FiveHundredWords,
    FiveHundredEvidence,
    FiveHundredDialogs,
    FiveHundredCoach,
    FiveHundredSelfPlay,
)

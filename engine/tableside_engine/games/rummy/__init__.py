"""Rummy, RU-1 to RU-19."""

from tableside_engine.families.melding.self_play import MeldingSelfPlay
from tableside_engine.games.game import Game
from tableside_engine.games.rummy.coach import RummyCoach
from tableside_engine.games.rummy.dialogs import RummyDialogs
from tableside_engine.games.rummy.evidence import RummyEvidence
from tableside_engine.games.rummy.rules import Rummy
from tableside_engine.games.rummy.words import RummyWords

GAME = Game(Rummy, RummyWords, RummyEvidence, RummyDialogs, RummyCoach, MeldingSelfPlay)

"""Skip-Bo, SB-1 to SB-16."""

from tableside_engine.games.game import Game
from tableside_engine.games.skipbo.coach import SkipBoCoach
from tableside_engine.games.skipbo.dialogs import SkipBoDialogs
from tableside_engine.games.skipbo.evidence import SkipBoEvidence
from tableside_engine.games.skipbo.rules import SkipBo
from tableside_engine.games.skipbo.self_play import SkipBoSelfPlay
from tableside_engine.games.skipbo.words import SkipBoWords

GAME = Game(SkipBo, SkipBoWords, SkipBoEvidence, SkipBoDialogs, SkipBoCoach, SkipBoSelfPlay)

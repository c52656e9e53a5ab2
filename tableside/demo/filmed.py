"""A rendered game whose pixels go through the same pipeline as a camera's."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from random import Random

from tableside_engine.core.house_rules import Header
from tableside_engine.formats.views import make_header
from tableside_engine.games import GAMES, game_named, play_rounds
from tableside_hardware.frames import Frame
from tableside_models.film import FRAMES_A_SECOND, Film
from tableside_models.render.table_set import TableSet

MOST_REACHES = 28  # about 45 seconds a round


@dataclass(frozen=True)
class Filmed:
    header: Header
    seed: int
    size: tuple[int, int] = (1920, 1080)
    hands: int = 1
    habits: tuple[str, ...] = ()
    rests: list[float] = field(default_factory=list)  # when each move's card came to rest, as far as filmed

    def frames(self) -> Iterator[Frame]:
        rounds = islice(play_rounds(self.header, Random(self.seed), MOST_REACHES), self.hands)
        film = Film(TableSet.for_demo(self.header, self.seed, self.size), habits=self.habits)
        self.rests.clear()
        for number, picture in enumerate(film.frames([reach for each in rounds for reach in each.reaches])):
            self.rests.extend(film.rests[len(self.rests) :])
            yield Frame(picture, number / FRAMES_A_SECOND)


def make_demo(game: str = next(iter(GAMES)), seed: int = 0) -> Filmed:
    return Filmed(make_header(game, ["South", "North"], game_named(game).self_play.short_game), seed)

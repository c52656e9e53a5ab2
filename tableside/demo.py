"""A rendered game whose pixels go through the same pipeline as a camera's."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from random import Random

from tableside_engine.games import game_for
from tableside_engine.games.gin.self_play import play_hands
from tableside_engine.lines import Header
from tableside_engine.views_format import make_header
from tableside_hardware.frames import Frame
from tableside_models.render.film import FRAMES_A_SECOND, Film
from tableside_models.render.table_set import TableSet

MOST_REACHES = 28  # about 45 seconds a hand


@dataclass(frozen=True)
class Filmed:
    header: Header
    seed: int
    size: tuple[int, int] = (1920, 1080)
    hands: int = 1
    hands_left: list[float] = field(default_factory=list)  # when, as far as it has been filmed

    def frames(self) -> Iterator[Frame]:
        hands = islice(play_hands(Random(self.seed), MOST_REACHES), self.hands)
        film = Film(TableSet.for_demo(self.seed, self.size), game_for(self.header).places)
        for number, picture in enumerate(film.frames([reach for hand in hands for reach in hand.reaches])):
            if film.hand_is_leaving:
                self.hands_left.append(number / FRAMES_A_SECOND)
            yield Frame(picture, number / FRAMES_A_SECOND)


def make_demo(game: str = "gin", seed: int = 0) -> Filmed:
    return Filmed(make_header(game, ["South", "North"], {}), seed)

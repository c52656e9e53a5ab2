"""A rendered game whose pixels go through the same pipeline as a camera's."""

from collections.abc import Iterator
from random import Random

from tableside_engine.games import game_for
from tableside_engine.games.gin.self_play import play_hands
from tableside_engine.views_format import make_header
from tableside_hardware.frames import Frame
from tableside_models.render.film import FRAMES_A_SECOND, Film
from tableside_models.render.table_set import TableSet

SIZE = (1920, 1080)
MOST_REACHES = 28  # about 45 seconds of play


class Demo:
    def __init__(self, game: str = "gin", seed: int = 0) -> None:
        self.header = make_header(game, ["South", "North"], {})
        self._seed = seed

    def frames(self) -> Iterator[Frame]:
        hand = next(play_hands(Random(self._seed), MOST_REACHES))
        film = Film(TableSet.for_demo(self._seed, SIZE), game_for(self.header).places)
        for number, picture in enumerate(film.frames(hand.reaches)):
            yield Frame(picture, number / FRAMES_A_SECOND)

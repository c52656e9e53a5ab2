"""Films games as frames of pixels and nothing else: tidy ones, and ones with the habits of real players."""

from tableside_models.film.film import FRAMES_A_SECOND, Film
from tableside_models.film.habits import HABITS
from tableside_models.film.lived import LivedFilm, lived_film, seeds_of

__all__ = ["FRAMES_A_SECOND", "HABITS", "Film", "LivedFilm", "lived_film", "seeds_of"]

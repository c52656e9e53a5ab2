from itertools import islice, pairwise

import numpy as np
import pytest

from noisy import GIN, views_of
from scripted import referee_events, scores
from tableside_engine.core.self_play import PlayedRound, Reach
from tableside_models.film import HABITS, Film, lived_film
from tableside_models.film.camera import Camera
from tableside_models.render.table_set import TableSet

SIZE = (640, 360)
PILES = np.s_[140:220, 240:400]
HANDS = (("2S", "4H", "6D"), ("8C", "TS", "QH"))
DEAL = Reach(1, {"draw": (("XX",) * 20,), "discard": (("9C",),)}, HANDS)
DISCARD = Reach(0, {"discard": (("9C", "4H"),)}, (("2S", "6D"), HANDS[1]))


@pytest.fixture
def table():
    return TableSet.for_demo(GIN, 0, SIZE)


@pytest.fixture
def no_pixels(monkeypatch):
    monkeypatch.setattr(Camera, "shoot", lambda *_: None)
    monkeypatch.setattr(Camera, "adjust", lambda *_: None)


def test_a_seed_gives_the_same_pictures_every_time():
    film = lived_film(0, HABITS)
    first = list(islice(film.frames(), 0, 16, 5))
    for again in (film, lived_film(0, HABITS)):
        assert all(map(np.array_equal, first, islice(again.frames(), 0, 16, 5)))
    assert first[0].shape[1::-1] == film.size
    assert not np.array_equal(first[0], first[-1])


@pytest.mark.parametrize("habit", ["holding", "showing"])
def test_held_things_move_while_lying_cards_do_not(table, habit):
    for one, following in pairwise(list(Film(table, habits=[habit]).frames([DEAL]))[-15:]):
        assert np.array_equal(one[PILES], following[PILES])
        assert not np.array_equal(one[-30:], following[-30:])


def test_a_tidy_film_ends_with_nobody_in_view(table):
    *_, last_but_one, last = Film(table).frames([DEAL])
    assert np.array_equal(last_but_one, last)


def test_a_move_is_recorded_in_the_first_frame_in_which_its_card_lies_still(table):
    film = Film(table, habits=["carried"])
    pictures, known = zip(
        *((picture, len(film.rests)) for picture in film.frames([DEAL, DISCARD])), strict=True
    )
    rest = known.index(2)
    assert film.script[-1] == (film.rests[-1], 0, DISCARD.places) == (rest / 10, 0, DISCARD.places)
    x, y = (table.centre_of("discard") - (0, 0.35 * table.deck.height)).astype(int)
    before, landed, last = (pictures[n][y - 6 : y + 6, x - 22 : x + 22] for n in (rest - 1, rest, -1))
    assert np.array_equal(landed, last)
    assert not np.array_equal(before, last)


def test_a_film_can_be_of_another_size_than_its_table(table):
    assert next(Film(table, habits=["slant"], size=(800, 450)).frames([])).shape == (450, 800, 3)


def test_an_unknown_habit_is_refused():
    with pytest.raises(ValueError, match="No such habit: juggling"):
        lived_film(0, ["juggling"])


@pytest.mark.parametrize(("seed", "game"), [(0, None), (1, None), (2, None), (3, "rummy500")])
def test_the_script_agrees_with_the_points(seed, game, no_pixels):
    film = lived_film(seed, set(HABITS) - {"open_hands", "joined"}, game)
    frames = sum(1 for _ in film.frames())
    played = PlayedRound(tuple(Reach(seat, places) for _, seat, places in film.script), film.points)
    header = film.header
    events = referee_events(
        views_of([played], header=header), header.game, len(header.players), **header.rules
    )
    assert (scores(events), events[-1]["fouls"]) == (film.points, 0)
    assert [time for time, *_ in film.script] == film.rests == sorted(film.rests)
    assert frames / 10 == pytest.approx(film.rests[-1] + 4)


def test_a_joined_film_starts_with_cards_on_the_table(no_pixels):
    film = lived_film(0, ["joined"])
    next(film.frames())
    assert (len(film.script) > 1, film.rests) == (True, [])

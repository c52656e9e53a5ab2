"""Practice with every hand face up at the picture's edge."""

import pytest

from filmed import SMALL, Table
from noisy import played
from scripted import NAMES, scores
from tableside_engine.formats.views import make_header
from tableside_models.film import Film
from tableside_models.render.table_set import TableSet


@pytest.mark.parametrize(
    ("game", "rules", "seed", "reaches"),
    [
        ("gin", {}, 1, 13),
        pytest.param("rummy", {}, 36, 24, marks=pytest.mark.slow),
        ("skipbo", {"stock_size": 5}, 1, 14),
    ],
)
def test_the_hands_are_read_and_stay_out_of_play_until_they_are_counted(game, rules, seed, reaches):
    header = make_header(game, NAMES[:2], rules)
    (hand,) = played(seed, 1, reaches, header)
    film = Film(TableSet.for_demo(header, 1, SMALL).with_open_hands())
    table = Table(header, open_hands=True)
    for reach in (reach for reach in hand.reaches if reach.hands):
        assert not any(view.piles.get(f"p{n}.table") for view in table.views for n in (1, 2))
        table.see(film.frames([reach], pause=2, ending=0))  # a card goes after a second look
        assert [table.pipeline.hands[seat] for seat in (0, 1)] == list(reach.hands)
    table.see(film.frames([], ending=1))
    events = table.finish()
    assert (scores(events), events[-1]["fouls"]) == (hand.points, 0)

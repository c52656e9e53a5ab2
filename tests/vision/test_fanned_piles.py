"""An open pile that shows every card, and melds that lie in front of their players."""

from dataclasses import replace

import numpy as np
import pytest

from filmed import SIZE, Table
from scripted import NAMES
from tableside_engine.formats.lines import likeliest
from tableside_engine.formats.views import make_header
from tableside_models.film import lived_film
from tableside_models.render.seating import Fanning
from tableside_models.render.sprites import Canvas, pose
from tableside_models.render.table_set import TableSet

PILE = tuple("9C 2D KH 5S JD 7C AH 4D TS 8H 3C QS 6D 2H 9S KC 5D JH".split())
DRAW = {"draw": (("XX",) * 9,)}


def seated(players, **changes):
    header = make_header("rummy500", NAMES[:players], {})
    drawn = TableSet.for_demo(header, 2, SIZE)
    return Table(header), replace(drawn, seating=replace(drawn.seating, **changes))


def named(table):
    return {name: likeliest(groups) for view in table.views for name, groups in view.piles.items() if groups}


@pytest.mark.parametrize(
    "fanning",
    [Fanning(), Fanning(bend=-2), Fanning(in_a_row=10), Fanning(in_a_row=10, row_step=1.08)],
    ids=["row", "curve", "overlapping rows", "separate rows"],
)
def test_a_long_pile_is_listed_from_the_bottom_as_it_is_dug_into(fanning):
    table, drawn = seated(2, fanning=fanning)
    for cards, frames in ((PILE, 13), (PILE[:6], 8), ((*PILE[:6], "JH"), 8)):
        table.see([drawn.picture(DRAW | {"discard": (cards,)})] * frames)
        assert named(table) == {"draw": (("XX",),), "discard": (cards,)}


def test_melds_and_single_lay_offs_are_named_for_their_seats_and_a_spare_joker_for_none():
    table, drawn = seated(3)
    melds = {
        "p1.melds": (("4H", "5H", "6H"), ("QD",)),
        "p2.melds": (("7H",), ("QH", "QS", "QC")),
        "p3.melds": (("3H",),),
    }
    canvas, joker = Canvas(drawn.picture(DRAW | melds | {"discard": (PILE[:3],)})), drawn.sprite("JK")
    canvas.lay(joker, pose(joker, np.array([1600, 800]), 10))
    table.see([canvas.picture] * 13)
    seen = named(table)
    assert {name: sorted(seen[name]) for name in seen.keys() - {"draw", "discard"}} == {
        name: sorted(groups) for name, groups in melds.items()
    }
    assert "is picked up" in table.events[0]["text"]


def test_a_joker_with_only_a_star_is_found_at_the_bottom_of_a_meld():
    film = lived_film(12, game="rummy500")
    table = Table(film.header)
    table.see([next(film.frames())] * 13)
    assert named(table)["p3.melds"] == (("JK", "KC", "AC"),)

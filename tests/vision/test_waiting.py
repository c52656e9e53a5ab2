"""Tableside says why it cannot follow, once for each spell, and marks the place."""

import pytest

from filmed import HEADER, SMALL, Table
from scripted import of_kind
from tableside_engine.core.self_play import Reach
from tableside_models.film import Film
from tableside_models.render.table_set import TableSet

DEAL = Reach(1, {"draw": (("XX",) * 20,), "discard": (("9C",),)})


@pytest.fixture
def drawn():
    return TableSet.for_demo(HEADER, 2, SMALL)


def reasons(table):
    return [(event["reason"], event.get("pile")) for event in of_kind(table.events, "waiting")]


def test_a_card_with_no_draw_pile_is_said_to_be_no_deal_after_five_seconds(drawn):
    table, picture = Table(), drawn.picture({"discard": (("9C",),)})
    table.see([picture] * 45)
    assert reasons(table) == []
    table.see([picture] * 150)
    assert reasons(table) == [("no_deal", None)]


def test_a_bare_table_where_nobody_plays_is_left_in_peace_until_the_file_ends(drawn):
    table = Table()
    table.see([drawn.ground] * 120)
    assert (reasons(table), table.pipeline.last_word().reason) == ([], "no_cards")


def test_a_hand_that_stays_on_the_open_pile_is_named_and_marked(drawn):
    table, film = Table(), Film(drawn)
    table.see(film.frames([DEAL], ending=1))
    resting = list(film.rest(0, "discard", seconds=7))
    table.see(resting[:68])
    (marked,) = table.preview().troubled
    assert reasons(table) == [("covered", "discard")]
    assert marked.mean(axis=0) * SMALL == pytest.approx(drawn.centre_of("discard"), abs=30)
    table.see([*resting[68:], *film.frames([], ending=1)])
    assert (len(reasons(table)), len(table.preview().troubled)) == (1, 0)

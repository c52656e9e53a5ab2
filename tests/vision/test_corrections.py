"""A card that a player puts right is read rightly from then on."""

from dataclasses import replace

import pytest

from filmed import HEADER, SIZE, Table
from tableside.store.decks import load_corrections
from tableside_engine.formats.lines import SetCard, likeliest
from tableside_models.render.table_set import TableSet

PLAIN = TableSet.for_demo(HEADER, 0, SIZE)
ODD = replace(PLAIN, deck=replace(PLAIN.deck, letters={"7": "E"}))  # its sevens pass for Swedish aces


def turned_up(code):
    table = Table()
    table.see([ODD.picture({"draw": (("XX",) * 9,), "discard": ((code,),)})] * 13)
    return table, likeliest(table.views[-1].piles["discard"])[0][0]


@pytest.fixture
def corrected():
    table, read = turned_up("7S")
    assert read == "AS"
    table.pipeline.learn_from(SetCard("discard", "7S"))
    return table


def test_the_card_is_right_in_the_next_game_and_no_other_suffers(corrected):
    assert [turned_up(code)[1] for code in ("7S", "AS", "KS")] == ["7S", "AS", "KS"]


@pytest.mark.parametrize("deed", ["undo", "forget"])
def test_it_can_be_taken_back(corrected, deed):
    getattr(corrected.pipeline.corrections, deed)()
    assert (turned_up("7S")[1], load_corrections("standard")) == ("AS", [])


def test_a_second_correction_replaces_the_first(corrected):
    table, _ = turned_up("7S")
    table.pipeline.learn_from(SetCard("discard", "8S"))
    assert {example.code for example in load_corrections("standard")} == {"8S"}


def test_quite_another_card_teaches_nothing():
    table, _ = turned_up("KS")
    table.pipeline.learn_from(SetCard("discard", "4D"))
    assert load_corrections("standard") == []


def test_a_damaged_file_is_passed_over(corrected, home):
    next(home.glob("corrections/*")).write_text("no zip")
    assert turned_up("7S")[1] == "AS"


def test_version_1_opens_whole(samples, home):
    (home / "corrections").mkdir(parents=True)
    for path in (samples / "corrections-1").iterdir():
        (home / "corrections" / path.name).write_bytes(path.read_bytes())
    assert turned_up("7S")[1] == "7S"

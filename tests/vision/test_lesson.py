"""Teaching a deck at the table."""

from functools import cache
from itertools import count
from random import Random
from types import SimpleNamespace

import pytest

from stills import deck, still
from tableside.camera.lesson import Lesson
from tableside.store.decks import load_deck, open_reader, taught_decks
from tableside_engine.core.errors import BadInput
from tableside_engine.games import game_named
from tableside_hardware.frames import Frame
from tableside_models.render.art import Art
from tableside_models.render.novelty import NoveltyDeck

PLAIN = SimpleNamespace(face=cache(deck().face))
_NOVELTY = NoveltyDeck(Random(1), Art(), 220)
ODD = SimpleNamespace(face=cache(lambda _: _NOVELTY.any_face()))
_CLOCK = count()


def lay(lesson, *placings, of=PLAIN):
    picture = still(placings, of)
    return sum(lesson.see(Frame(picture, next(_CLOCK) / 10)) for _ in range(10))


def test_a_deck_taught_at_the_table_is_read_and_offered_for_its_games(home):
    lesson = Lesson(" Dragons ", ["AS", "7H", "KC", "2D"])
    for number, code in enumerate(["AS", "7H", "KC"]):
        assert (lesson.current, lesson.done, lesson.total) == (code, number, 4)
        assert lay(lesson, (code, 480 + 20 * number, 350, 30 * number), of=ODD) == 1
    lesson.skip()
    assert (lesson.current, "has 3 cards" in lesson.save()) == (None, True)
    shown = still([("KC", 200, 350, 20), ("AS", 500, 350, 100), ("7H", 800, 350, 190)], ODD)
    assert sorted(card.code for card in open_reader("dragons").read_photo(shown).cards) == ["7H", "AS", "KC"]
    (home / "decks/broken.zip").write_text("no deck")
    assert [taught_decks(game_named(game).rules.deck) for game in ("gin", "skipbo")] == [["dragons"], []]


def test_a_card_is_taken_once_and_only_when_it_lies_alone():
    lesson = Lesson("mine", ["6S", "7S", "8S"])
    assert lay(lesson, ("6S", 300, 350, 0), ("7S", 700, 350, 0)) == 0
    assert "only one" in lesson.advice
    assert lay(lesson, ("6S", 500, 350, 0)) == 1
    assert lay(lesson, ("6S", 530, 330, 170)) == 0  # turned round
    assert lay(lesson, ("7S", 530, 330, 170)) == 1
    lesson.back()
    assert (lay(lesson, ("7S", 530, 330, 170)), lesson.current) == (0, "7S")
    assert (lay(lesson), lay(lesson, ("7S", 530, 330, 170)), lesson.current) == (0, 1, "8S")


def test_a_card_that_peeks_out_from_under_the_next_is_not_learnt_as_that():
    lesson = Lesson("mine", ["AS", "AC"])
    assert lay(lesson, ("AS", 470, 350, 0)) + lay(lesson, ("AS", 470, 350, 0), ("AC", 500, 350, 0)) == 2
    lesson.save()
    fan = still([("AS", 450, 350, 0), ("7H", 500, 350, 0)], PLAIN)
    assert sorted(card.code for card in open_reader("mine").read_photo(fan).cards) == ["7H", "AS"]


def test_a_second_lesson_adds_to_the_deck_and_an_empty_one_is_refused():
    for code in ("AS", "KH"):
        lesson = Lesson("mine", [code])
        with pytest.raises(BadInput, match="nothing to save"):
            lesson.save()
        lay(lesson, (code, 500, 350, 0))
        lesson.save()
    assert [card.code for card in load_deck("mine").cards] == ["AS", "KH"]

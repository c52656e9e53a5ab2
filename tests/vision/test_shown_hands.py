"""Hands that are held up to the camera."""

import json
from collections import Counter

import cv2
import numpy as np
import pytest

from filmed import HEADER, SMALL, Table
from scripted import NAMES, of_kind
from tableside.camera.previews import Previews
from tableside_engine.core.self_play import Reach
from tableside_engine.formats.lines import likeliest
from tableside_engine.formats.views import make_header
from tableside_models.film import Film
from tableside_models.render.fans import hold_fan
from tableside_models.render.seating import Spot
from tableside_models.render.sprites import Canvas
from tableside_models.render.table_set import TableSet
from tableside_models.weights import FOLDER
from tableside_vision.reading import CardReader

DEAL = {"draw": (("XX",) * 20,), "discard": (("9C",),)}
HAND = ("2S", "4H", "6D", "8C", "TS", "QH", "KD", "3C", "7S", "JD")


def dealt(game="gin", cards=DEAL):
    header = make_header(game, NAMES[:2], {})
    film, table = Film(TableSet.for_demo(header, 2, SMALL)), Table(header)
    table.see(film.frames([Reach(1, cards)], pause=0.3, ending=1))
    return film, table


def codes_in(piles):
    return {code for groups in piles.values() for group in groups for code in group}


def tops_after(table, pictures):
    """A pile that a hand has been over is told again, since that may have been a move."""
    views = table.see(pictures)
    assert all(groups for view in views for groups in view.piles.values())
    return {code for view in views for code in codes_in({n: likeliest(g) for n, g in view.piles.items()})}


@pytest.mark.parametrize(
    ("game", "cards", "hand", "size", "over"),
    [
        ("gin", DEAL, HAND, 1.0, "discard"),
        ("rummy", {**DEAL, "melds": (("4H", "5H", "6H"),)}, (*HAND[:9], "7S", "7S"), 1.6, "melds"),
        (
            "skipbo",
            {"draw": DEAL["draw"], "p1.stock": (("7",),), "p2.stock": (("8",),)},
            ("4", "4", "W", "12", "7"),
            2.0,
            "p1.stock",
        ),
    ],
)
def test_a_shown_hand_is_read_and_never_lies_on_the_table(game, cards, hand, size, over):
    film, table = dealt(game, cards)
    pictures = film.show(0, hand, 1.0, size, over)
    assert table.read_hand(pictures) == hand
    still, *leaving = list(pictures)[-3:]
    assert tops_after(table, [*[still] * 40, *leaving, *film.frames([], ending=1)]) <= codes_in(cards)


def test_cards_on_the_table_are_no_hand_and_their_moves_are_followed_meanwhile():
    film, table = dealt("rummy")
    turn = [Reach(0, {"melds": (("4H", "5H", "6H"),)}), Reach(0, {"discard": (("9C", "KD"),)})]
    assert table.read_hand(film.frames(turn, pause=0.4, ending=0.4)) is None
    piles = {name: likeliest(groups) for view in table.views for name, groups in view.piles.items()}
    assert (piles["discard"], piles["melds"]) == ((("KD",),), (("4H", "5H", "6H"),))
    assert not of_kind(table.finish(), "foul")


@pytest.mark.parametrize(("hand", "size"), [(HAND[:4], 1.0), (("5D",), 1.3)])
def test_a_hand_held_still_over_a_pile_before_hint_is_pressed(hand, size):
    film, table = dealt()
    pictures = list(film.show(0, hand, 6, size, "discard"))[:-3]
    assert table.see([*pictures, *[pictures[-1]] * 50]) == []
    assert table.read_hand([pictures[-1]] * 5) == hand


@pytest.mark.parametrize("over", ["discard", "p1.table"])
def test_a_raised_hand_whose_arm_cannot_be_seen(over):
    film, table = dealt()
    drawn = TableSet.for_demo(HEADER, 2, SMALL)
    canvas = Canvas(next(film.frames([])).copy())
    hold_fan(canvas, drawn, HAND[:4], Spot(drawn.centre_of(over) * (1, 0.85), np.array([0, 1])), 1.7)
    assert table.see([canvas.picture] * 30) == []


def test_a_shown_card_counts_once_it_is_thrown():
    film, table = dealt()
    pictures = film.show(0, ("5D",), 0.6, over="discard")
    assert table.read_hand(pictures) == ("5D",)
    throwing = list(film.frames([Reach(0, {"discard": (("9C", "5D"),)})], pause=0.6, ending=0))
    table.see(throwing[8:])  # the arm never leaves the picture between
    assert [likeliest(view.piles["discard"]) for view in table.views[-1:]] == [(("5D",),)]


def test_a_held_card_cannot_be_read_in_any_picture_that_is_kept_or_shown():
    (film, table), reader = dealt(), CardReader(FOLDER)

    def read(picture):
        return {card.code for card in reader.read_photo(picture).cards}

    pile = table.pipeline.snapshot().crop("discard")
    assert (pile.base, table.pipeline.snapshot().crop("p1.table"), read(pile)) == (None, None, {"9C"})
    held = list(film.show(0, ("5D", "KS"), 0.6, 1.1, "discard"))[:-2]
    table.see(held)
    assert {"5D", "KS"} <= read(held[-1])
    pictures = (
        table.pipeline.snapshot().crop("discard"),
        Previews(table.pipeline).annotated(table.last_frame),
    )
    assert all(read(picture) <= {"9C"} for picture in pictures) and all(p.size for p in pictures)
    assert {card.name for card in table.preview().cards} <= {"9C", "XX"}


# Round each fan of 13, in the photo's pixels
FANS = [(330, 30, 885, 440), (10, 455, 645, 895), (640, 460, 1200, 935), (350, 990, 920, 1200)]


def test_real_fans_trembling_over_a_drawn_table(shared):
    folder = shared / "photos/standard/dev"
    labels = {row["file"]: row["cards"] for row in map(json.loads, (folder / "labels.jsonl").open())}
    photo, read = cv2.imread(str(folder / "bridge-3.jpg")), Counter()
    film, table = dealt()
    (ground, *_) = film.frames([])

    def trembling(fan):
        for shift in (0, 5, 1, 6, 2, 7, 3, 8):
            picture = ground.copy()
            picture[200 : 200 + len(fan), 300 + shift : 300 + shift + fan.shape[1]] = fan
            yield picture

    for left, top, right, bottom in FANS:
        read.update(table.read_hand(trembling(photo[top:bottom, left:right])))
        assert tops_after(table, [ground] * 5) <= codes_in(DEAL)
    assert read == Counter(labels["bridge-3.jpg"])

"""Filmed games through vision and the referee."""

import json
from dataclasses import replace

import numpy as np
import pytest

from filmed import HEADER, PLACES, SIZE, follow, frames_of
from noisy import played, totals
from scripted import NAMES, of_kind, scores
from tableside_engine.core.errors import BadInput
from tableside_engine.core.self_play import Reach
from tableside_engine.formats.lines import likeliest
from tableside_engine.formats.views import make_header
from tableside_hardware.frames import Frame
from tableside_hardware.video import Video
from tableside_models.film import Film
from tableside_models.render.art import Art
from tableside_models.render.ink import filled
from tableside_models.render.surfaces import SKIN_TONES
from tableside_models.render.table_set import TableSet
from tableside_vision.naming.layout import Layout, parse_layout

FULL_SIZE = (4608, 2592)
DRAW_PILE = (("XX",) * 20,)


def demo_table(**changes):
    return replace(TableSet.for_demo(HEADER, 2, SIZE), **changes)


def open_pile(seat, *cards):
    return Reach(seat, {"discard": (cards,) if cards else ()})


DEAL = Reach(1, {"draw": DRAW_PILE, "discard": (("9C",),)})


def tops(views, pile="discard"):
    """Its top card, each time that it changes."""
    seen = [likeliest(view.piles[pile]) for view in views if pile in view.piles]
    return [
        top[0][0] if top else None for top, before in zip(seen, [0, *seen], strict=False) if top != before
    ]


@pytest.mark.parametrize("seed", [pytest.param(1, marks=pytest.mark.slow), 4])
def test_two_messy_hands_with_another_deck_and_table(seed):
    hands = played(seed, 2, longest=14)
    reaches = [reach for hand in hands for reach in hand.reaches]
    _, events = follow(frames_of(TableSet.at_random(HEADER, seed, SIZE, Art()), reaches, messy=True))
    assert (scores(events), events[-1]["fouls"], events[-1]["questions"]) == (totals(hands), 0, 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "players", "size", "clockwise", "rules"),
    [("skipbo", 6, FULL_SIZE, True, {"stock_size": 5}), ("rummy", 4, (3456, 1944), False, {})],
)
def test_a_full_table(game, players, size, clockwise, rules):
    header = make_header(game, NAMES[:players], rules)
    (hand,) = played(4, 1, longest=70 if game == "skipbo" else 30, header=header)
    table = TableSet.for_demo(header, 4, size, clockwise, fanned=True)
    _, events = follow(frames_of(table, hand.reaches), header=header, clockwise=clockwise)
    assert (scores(events), events[-1]["fouls"], events[-1]["questions"]) == (hand.points, 0, 0)


def test_a_fan_that_is_squared_up_stays_one_pile():
    header = make_header("skipbo", NAMES[:2], {})
    fanned = TableSet.for_demo(header, 0, (2304, 1800), fanned=True)
    squared = replace(fanned, seating=replace(fanned.seating, fan_step=0))
    cards = {"draw": DRAW_PILE, "p1.stock": (("7",),), "p2.stock": (("8",),)}
    pile = ("12", "9", "9", "4")
    pictures = [fanned.picture(cards | {"p1.discard1": (pile[:count],)}) for count in range(5)]
    pictures += [squared.picture(cards | {"p1.discard1": (pile[:count],)}) for count in (4, 3)]
    pictures = [fanned.ground, *pictures]
    views, _ = follow((Frame(pictures[n // 10], n / 10) for n in range(80)), header=header)
    assert tops(views, "p1.discard1") == ["12", "9", "4", "9"]
    assert not any(view.piles.get("p1.discard2") for view in views)


def test_a_deal_of_rummy_under_way_is_joined():
    header = make_header("rummy", NAMES[:2], {})
    melds = (("4H", "5H", "6H"), ("QD", "QS", "QC"), ("2C", "2D", "2S"))
    picture = TableSet.for_demo(header, 2, SIZE).picture({**DEAL.places, "melds": melds})
    views, events = follow((Frame(picture, n / 10) for n in range(20)), header=header)
    assert (tops(views), sorted(likeliest(views[0].piles["melds"]))) == (["9C"], sorted(melds))
    assert "is picked up" in events[0]["text"]


def test_an_untidy_pile_is_reported_by_its_top_card():
    pile = ["9C", "KH", "2D", "7S"]
    reaches = [DEAL, *(open_pile(n % 2, *pile[:count]) for n, count in enumerate([2, 3, 4, 3, 2]))]
    views, _ = follow(frames_of(demo_table(untidiness=4), reaches))
    assert tops(views) == ["9C", "KH", "2D", "7S", "2D", "KH"]
    assert [view.by for view in views if view.moved == {"discard"}] == [0, 1, 0, 1, 0]


def test_a_card_thrown_back_on_camera_is_called_and_cleared():
    waiting = [Reach(0, {"p1.table": ()})] * 3
    reaches = [DEAL, open_pile(0), open_pile(0, "9C"), *waiting, open_pile(0), open_pile(0, "5D")]
    _, events = follow(frames_of(demo_table(), reaches))
    assert [(e["event"], e["player"]) for e in events if "rule" in e] == [
        ("foul", "South"),
        ("cleared", "South"),
    ]


@pytest.mark.parametrize("skin", SKIN_TONES[1::2])
def test_a_hand_that_rests_on_a_table_of_its_own_colour_is_no_empty_pile(skin):
    table = demo_table(ground=filled(*SIZE, skin))
    film = Film(table, skin=skin)
    pictures = [*film.frames([DEAL], ending=1), *film.rest(0, "discard", seconds=5)]
    views, events = follow(Frame(picture, n / 10) for n, picture in enumerate(pictures))
    assert (tops(views), events[-1]["fouls"]) == (["9C"], 0)


def test_a_hand_of_cards_held_in_view_is_no_knock():
    film = Film(demo_table())
    turn = [DEAL, Reach(0, {"draw": (DRAW_PILE[0][1:],)}), open_pile(0, "9C", "5D")]
    pictures = [
        *film.frames(turn, ending=1),
        *film.hold_up(0, "2S 4H 6D 8C TS QH KD 3C 7S JD".split(), seconds=8),
    ]
    views, events = follow(Frame(picture, n / 10) for n, picture in enumerate(pictures))
    assert not any(view.piles.get("p1.table") for view in views)
    assert events[-2]["text"] == "South discards 5♦."


def test_an_idle_table_under_changing_light_gives_no_view():
    picture = demo_table().picture(DEAL.places)
    ramp = np.linspace(0, 1, SIZE[0], dtype=np.float32)[None, :, None]

    def lit(n):
        lamp = (0.5, 0.6, 0.75) if 25 < n < 45 else (1, 1, 1)
        return (picture * ((0.8 + 0.2 * np.sin(3 * ramp + n / 10)) * np.float32(lamp))).astype(np.uint8)

    views, _ = follow(Frame(lit(n), n / 10) for n in range(60))
    assert len(views) == 1  # the deal


def test_a_layout_says_who_sits_where(short_film):
    video, points = short_film
    _, events = follow(Video(video).frames(), Layout(seats=((0.5, 0.0), (0.5, 1.0))))
    assert scores(events) == points[::-1]


@pytest.mark.slow
def test_players_may_sit_left_and_right(short_film):
    video, points = short_film
    turned = (
        Frame(np.ascontiguousarray(np.rot90(frame.picture)), frame.t) for frame in Video(video).frames()
    )
    _, events = follow(turned)
    assert sorted(scores(events)) == sorted(points)
    assert not of_kind(events, "foul")


@pytest.mark.parametrize(
    ("layout", "cause"),
    [
        ("{", "not JSON"),
        ({"version": 2, "seats": []}, "version 2"),
        ({"seats": [[0.5, 1]]}, "2 places"),
        ({"seats": [[0.5, 1], [400, 0]]}, "from 0 to 1"),
        ({"piles": {"draw": [0, 0], "discrad": [0, 0]}}, "did you mean discard"),
        ({"piles": {"draw": [0, 0]}}, "all of draw, discard"),
    ],
)
def test_a_wrong_layout_names_its_cause(layout, cause):
    with pytest.raises(BadInput, match=cause):
        parse_layout(layout if isinstance(layout, str) else json.dumps(layout), 2, PLACES.values())

"""What players can tell the referee, in any game."""

import pytest

from scripted import (
    DEFENCE_18,
    KNOCK_4,
    again,
    called_and_cleared,
    calls,
    deal,
    knock,
    of_kind,
    outlook_after,
    referee_events,
    refereed,
    scores,
    turn,
    view,
)
from tableside_engine.core.errors import BadInput

STOCKS = view(draw="XX", p1_stock="9", p2_stock="10")
STRICT = {"stock_size": 5, "one_card_at_a_time": "yes"}
WRONG_NUMBER = [
    STOCKS,
    view("p1", draw="XX"),
    view("p1", build1="1"),
    view("p1", build1="7"),
    again(build1="7"),
]


def mend(**fields):
    return {"set": "card", **fields}


def test_one_tap_mends_a_misread_that_survived_the_second_look():
    referee, events = refereed(WRONG_NUMBER, "skipbo", **STRICT)
    assert referee.position.suspicion.fault.misreads[0].card == "2"
    lines = [
        *WRONG_NUMBER,
        mend(pile="build1", card="2"),
        again(build1="7"),
        again(build1="7"),
        view("p1", build1="3"),
    ]
    events = referee_events(lines, "skipbo", **STRICT)
    assert (calls(events), events[-2]["text"]) == (
        called_and_cleared("North", "SB-6"),
        "North plays a 3 on pile 1.",
    )


def test_a_mended_meld_gives_the_right_score():
    melds = "AS 2S 3S 4S 5S 6S 7S | 9H 6D 9C"
    lines = [
        deal(),
        view("p1", draw="XX"),
        view("p1", melds=melds),
        view("p1", discard="KC"),
        again(melds=melds),
    ]
    offered = refereed(lines, "rummy")[0].position.suspicion.fault.misreads
    assert [(m.was, m.card) for m in offered] == [("6D", "9D")]
    lines += [
        mend(pile="melds", was="6D", card="9D"),
        view("p2", melds=melds, p2="AH 2H 3H 4H 5H AD 2D 3D 4D 5D"),
    ]
    events = referee_events(lines, "rummy")
    assert (calls(events), scores(events)) == (called_and_cleared("North", "RU-6"), (60, 0))


def test_a_mended_card_changes_a_score_and_undo_changes_it_back():
    lines = [deal(), *knock("p1", KNOCK_4, DEFENCE_18), mend(pile="p2.table", was="6S", card="9S")]
    assert scores(referee_events(lines)) == (17, 0)
    assert scores(referee_events([*lines, {"press": "undo"}])) == (14, 0)


@pytest.mark.parametrize(
    ("fouls", "after", "expected"),
    [
        ("call", {"press": "no"}, 1),
        ("call", view("p1", build1="8"), 1),
        ("strict", view("p1", build1="8"), 0),
        ("strict", {"press": "no"}, 1),
    ],
)
def test_a_foul_is_overruled_by_a_press_or_by_playing_on(fouls, after, expected):
    events = referee_events([*WRONG_NUMBER, after], "skipbo", fouls=fouls, **STRICT)
    assert (events[-1]["fouls"], len(of_kind(events, "cleared"))) == (1, expected)


def test_a_beginner_gets_gentle_fouls():
    lines = [{"set": "beginner", "player": "North"}, *WRONG_NUMBER]
    assert of_kind(referee_events(lines, "skipbo", fouls="strict", **STRICT), "foul")[0]["gentle"]


@pytest.mark.parametrize(("game", "dealt"), [("gin", deal()), ("rummy", deal()), ("skipbo", STOCKS)])
def test_turn_count_misdeal_and_stalemate(game, dealt):
    lines = [
        dealt,
        view("p1", draw="XX"),
        {"set": "turn", "player": "South"},
        {"set": "count", "pile": "draw", "count": 9},
    ]
    outlook = outlook_after(lines, game)
    assert (outlook.turn, dict(outlook.counts)["draw"]) == (1, 9)
    assert referee_events([*lines, {"set": "misdeal"}], game)[-1]["rounds"] == 0
    assert of_kind(referee_events([*lines, {"set": "stalemate"}], game), "round")[0]["points"] == {
        "North": 0,
        "South": 0,
    }


def test_a_player_who_leaves_is_passed_over_and_not_counted():
    lines = [deal(), {"set": "away", "player": "South"}, *turn("p1", "KC")]
    assert outlook_after(lines, "rummy", 3).prompt == "East to draw"
    lines += [
        view("p3", draw="XX"),
        view("p3", melds="AS 2S 3S 4S 5S 6S 7S 8S"),
        view("p1", p1="AH 2H 3H 4H 5H 6H 7H"),
    ]
    assert scores(referee_events(lines, "rummy", 3)) == (0, 0, 56)
    with pytest.raises(BadInput, match="needs two players"):
        referee_events(lines[:2], "rummy", 2)


def test_a_game_of_skipbo_is_joined_under_way():
    lines = [view(draw="XX", p1_stock="7", p2_stock="3", build1="6", build2="W", p2_discard1="11")]
    lines += [
        {"set": "count", "pile": pile, "count": count} for pile, count in (("p1.stock", 1), ("p2.stock", 4))
    ]
    events = referee_events([*lines, view("p1", build1="7", p1_stock="")], "skipbo")
    assert (scores(events), calls(events), events[-1]["questions"]) == ((45, 0), [], 0)


def test_a_deal_of_rummy_is_joined_under_way():
    lines = [
        view(draw="XX", discard="JC", melds="4H 5H 6H | QD QS QC"),
        *turn("p2", "KC"),
        view("p1", p1="AD 9S"),
    ]
    events = referee_events(lines, "rummy")
    assert (scores(events), calls(events), events[-1]["questions"]) == ((0, 10), [], 1)


def test_a_gap_in_what_the_camera_saw_causes_no_foul():
    later = view(build1="9", build2="4", p1_discard1="2", p2_stock="5")
    lines = [
        *WRONG_NUMBER[:3],
        later | {"after_gap": True},
        {"piles": later["piles"]},
        view("p2", build2="5", p2_stock="8"),
    ]
    events = referee_events(lines, "skipbo", **STRICT)
    assert (calls(events), events[-2]["text"]) == ([], "South plays a 5 from the stock on pile 2.")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ({"set": "colour"}, "no correction"),
        ({"set": "turn"}, 'needs "player"'),
        ({"set": "count", "pile": "build1", "count": 13}, "cannot be set to 13"),
        (mend(pile="build1", card="13"), "no card of this game"),
    ],
)
def test_a_correction_that_cannot_be_made_names_its_cause(line, cause):
    with pytest.raises(BadInput, match=cause):
        referee_events([STOCKS, line], "skipbo")

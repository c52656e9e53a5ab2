"""The ace, the size of a hand, and Hollywood scoring."""

import pytest

import tableside
from scripted import calls, deal, knock, of_kind, referee_events, scores

HIGH_RUN, DEFENCE = "QH KH AH | 7S 7D 7C | 2C 3C 4C | 5D", "8H 9H TH | 9S TS JS | AS 2D 3D 6H"


@pytest.mark.parametrize(
    ("mine", "ace", "points"),
    [
        (HIGH_RUN, "high_or_low", 21),
        (HIGH_RUN, "low", None),
        ("KH AH 2H | 7S 7D 7C | 2C 3C 4C | 5D", "high_or_low", None),
    ],
)
def test_a_high_ace_ends_a_run_and_counts_15_as_deadwood(mine, ace, points):
    lines = [deal(), *knock("p1", mine, DEFENCE)]
    events = referee_events([*lines, {"piles": lines[-2]["piles"]}], ace=ace)
    assert scores(events) == (points or 0, 0)
    assert calls(events) == ([] if points else [("foul", "North", "GR-8")])


def test_hands_of_seven():
    events = referee_events(
        [deal(), *knock("p1", "7S 7D 7C | 2C 3C 4C | 5D", "9S TS JS | AS 2D 3H 9H")], hand_size=7
    )
    assert (scores(events), of_kind(events, "question")) == ((10, 0), [])


def hollywood(*wins):
    referee = tableside.Referee("gin", ["Ann", "Ben"], {"hollywood": "yes"})
    for player, points in wins:
        referee.see({"do": "score", "player": player, "points": points})
    return tuple(referee.summary()["scores"].values()), referee.summary()["winner"]


def test_in_hollywood_a_players_wins_count_in_one_game_then_two_then_three():
    assert hollywood(("p1", 10), ("p2", 5), ("p1", 20), ("p1", 30), ("p2", 7)) == (
        (10 + 40 + 90, 5 + 14),
        None,
    )


def test_hollywood_ends_when_all_three_games_have():
    first = 100 + 200 + 25
    assert hollywood(("p1", 100)) == ((first, 0), None)
    assert hollywood(("p1", 100), ("p1", 100), ("p1", 100)) == ((3 * first, 0), "Ann")

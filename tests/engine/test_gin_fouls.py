import pytest

from scripted import DEFENCE_18, KNOCK_4, again, deal, of_kind, referee_events, scores, sweep, turn, view

THROWN_BACK = [deal(), *turn("p1", "9C"), view("p2", discard="JC"), view("p2", discard="9C")]
CALLED = [*THROWN_BACK, again(discard="9C")]
OVER = "7H 8H 9H | KS KD KC | 2C 2D 9S 4D"
BAD_KNOCK = [deal(), *turn("p1", "XX"), view("p1", p1=OVER), again(p1=OVER)]


def calls(events):
    return [
        (e["event"], e["line"], e["player"], e["rule"]) for e in events if e["event"] in ("foul", "cleared")
    ]


def test_one_sighting_is_no_foul():
    assert calls(referee_events(THROWN_BACK)) == []


def test_a_second_look_that_disagrees_is_no_foul():
    events = referee_events([*THROWN_BACK, again(discard="9S"), *turn("p1", "3D")])
    assert calls(events) == []
    assert events[-2]["text"] == "North discards 3♦."


def test_a_foul_is_called_once_and_cleared_when_it_is_put_back():
    events = referee_events(
        [*CALLED, again(discard="9C"), view("p2", discard="JC"), view("p2", discard="5D")]
    )
    assert calls(events) == [("foul", 7, "South", "GR-6"), ("cleared", 9, "South", "GR-6")]
    assert "discard another" in of_kind(events, "foul")[0]["text"]
    assert events[-2]["text"] == "South discards 5♦."


@pytest.mark.parametrize("line", [{"press": "no"}, {"press": "undo"}, view("p1", draw="XX")])
def test_overruling_undoing_and_playing_on_clear_a_foul(line):
    assert [call[:2] for call in calls(referee_events([*CALLED, line]))] == [("foul", 7), ("cleared", 8)]


def test_strict_fouls_outlast_playing_on():
    events = referee_events([*CALLED, *turn("p1", "3D"), *turn("p2", "4D"), {"press": "no"}], fouls="strict")
    assert [call[:2] for call in calls(events)] == [("foul", 7), ("cleared", 12)]


def test_with_a_clock_a_foul_must_stand_three_seconds():
    timed = [line | {"t": t} for line, t in zip(CALLED, [0, 1, 2, 3, 4, 4.5], strict=True)]
    assert calls(referee_events(timed)) == []
    assert len(calls(referee_events([*timed, again(discard="9C") | {"t": 7.1}]))) == 1


def test_taking_two_open_cards_is_a_foul():
    lines = [deal(), *turn("p1", "9C"), *turn("p2", "5D"), view("p1", discard="9C"), view("p1", discard="JC")]
    events = referee_events([*lines, again(discard="JC"), view("p1", discard="9C")])
    assert calls(events) == [("foul", 9, "North", "GR-5"), ("cleared", 10, "North", "GR-5")]


def test_a_card_may_be_thrown_in_a_later_turn():
    lines = [
        *THROWN_BACK[:-1],
        view("p2", discard="5D"),
        *turn("p1", "3D"),
        *turn("p2", "9C"),
        again(discard="9C"),
    ]
    assert calls(referee_events(lines)) == []


def test_a_knock_over_the_limit_is_shown_card_by_card_and_can_be_taken_back():
    back = [view("p1", p1=""), view("p1", discard="JC"), view("p1", discard="9S")]
    later = [*turn("p2", "QS"), *turn("p1", "XX"), view("p1", p1=KNOCK_4), view("p2", p2=DEFENCE_18)]
    events = referee_events([*BAD_KNOCK, *back, *later])
    assert calls(events) == [("foul", 6, "North", "GR-8"), ("cleared", 7, "North", "GR-8")]
    assert "2♣ + 2♦ + 4♦ + 9♠ = 17" in of_kind(events, "foul")[0]["text"]
    assert scores(events) == (14, 0)


def test_a_misread_hand_is_no_knock_over_the_limit():
    events = referee_events([*BAD_KNOCK[:-1], again(p1=KNOCK_4), view("p2", p2=DEFENCE_18)])
    assert (calls(events), scores(events)) == ([], (14, 0))


@pytest.mark.parametrize(("rule", "expected"), [("redeal", (0, 0)), (15, (0, 15))])
def test_house_rules_for_a_knock_over_the_limit(rule, expected):
    events = referee_events([*BAD_KNOCK, sweep(), deal("3S")], illegal_knock=rule)
    assert (scores(events), events[-1]["fouls"], events[-1]["questions"]) == (expected, 1, 0)


def test_an_overruled_knock_is_scored():
    assert scores(referee_events([*BAD_KNOCK, {"press": "no"}, view("p2", p2=DEFENCE_18)])) == (1, 0)

"""Things that people do at any table, and fouls that are easily missed."""

import json

import pytest

import tableside
from scripted import (
    DEFENCE_18,
    KNOCK_4,
    again,
    called_and_cleared,
    calls,
    deal,
    knock,
    of_kind,
    referee_events,
    refereed,
    scores,
    turn,
    view,
)


def test_the_outside_habits(shared):
    habits = [json.loads(line) for line in (shared / "habits/expected.jsonl").read_text().splitlines()]
    assert habits
    for habit in habits:
        first, *lines = map(json.loads, (shared / "habits" / habit["file"]).read_text().splitlines())
        referee = tableside.Referee(first["game"], first["players"], first["rules"])
        events = [event for line in lines for event in referee.see(line)]
        assert [foul["rule"] for foul in of_kind(events, "foul")] == habit["fouls"], habit["file"]
        assert (referee.summary()["scores"], of_kind(events, "question")) == (habit["scores"], []), habit[
            "file"
        ]


def drawn_and_thrown(*cards):
    return [line for at, card in enumerate(cards) for line in turn(f"p{at % 2 + 1}", card)]


def seen_thrice(by, **piles):
    return [view(by, **piles), again(**piles), again(**piles)]


OPENING, ENDING = [deal(), *drawn_and_thrown("QH", "9D", "8S", "5D")], knock("p1", KNOCK_4, DEFENCE_18)


@pytest.mark.parametrize("lifted", [["draw"], ["discard"], ["draw", "discard"]], ids="+".join)
@pytest.mark.parametrize("in_mid_turn", [False, True])
def test_piles_that_are_lifted_and_put_back_change_nothing(lifted, in_mid_turn):
    lying = {"draw": "XX", "discard": "5D"}
    away, back = dict.fromkeys(lifted, ""), {pile: lying[pile] for pile in lifted}
    lifting = [*seen_thrice(None, **away), *seen_thrice(None, **back)]
    events = referee_events([*OPENING, *ENDING[:in_mid_turn], *lifting, *ENDING[in_mid_turn:]])
    assert (scores(events), events[-1]["rounds"], events[-1]["fouls"]) == ((14, 0), 1, 0)


@pytest.mark.parametrize(("game", "rule"), [("gin", "GR-5"), ("rummy", "RU-4")])
def test_two_open_cards_in_one_go_are_a_foul_until_one_is_put_back(game, rule):
    lines = [*OPENING, *seen_thrice("p1", discard="9D"), *seen_thrice("p1", discard="8S")]
    assert calls(referee_events(lines, game)) == called_and_cleared("North", rule)


@pytest.mark.parametrize("game", ["gin", "rummy"])
def test_a_discard_may_be_changed_at_once(game):
    changing = [*seen_thrice("p2", discard="8S"), *seen_thrice("p2", discard="3H")]
    referee, events = refereed([*OPENING, *changing, *turn("p1", "6D")], game)
    assert (calls(events), referee.view_for(None).state.open_pile[-3:]) == ([], ("8S", "3H", "6D"))


def test_a_new_deal_is_found_after_a_gap_in_which_the_hands_were_gathered_up():
    events = referee_events([deal(), *ENDING, deal("5S") | {"after_gap": True}, *ENDING])
    assert scores(events) == (28, 0)


@pytest.mark.parametrize(("fouls", "kind"), [("strict", "foul"), ("call", "note")])
def test_the_first_open_card_is_taken_after_both_have_passed(fouls, kind):
    events = referee_events(
        [deal("7C"), *[{"press": "pass"}] * 2, *seen_thrice("p1", discard="")], fouls=fouls
    )
    (said,) = (event for event in events if "after both had passed" in event["text"])
    assert (said["event"], said.get("rule")) == (kind, "GR-4" if kind == "foul" else None)


def test_a_finished_building_pile_is_shuffled_back_in_at_once():
    building = [view("p1", build1=str(number)) for number in range(1, 13)]
    building[5:5] = building[11:11] = [view("p1", draw="XX")]
    shuffling = [view("p1", build1=""), view("p1", draw=""), again(draw=""), view("p1", draw="XX")]
    dealt, rest = (
        view(draw="XX", p1_stock="W", p2_stock="9"),
        [view("p1", build1="1"), view("p1", p1_discard1="7")],
    )
    events = referee_events([dealt, view("p1", draw="XX"), *building, *shuffling, *rest], "skipbo")
    assert {event.get("player") for event in events} == {"North", None}
    assert not calls(events) and not any("pass" in event["text"] for event in events)


def test_no_move_is_legal_with_two_cards_left_to_draw():
    hand = "5H 6H 7H 9S 9D 9C 2C 3C 4C KS"
    answer = tableside.advise(
        {"game": "gin", "phase": "draw", "draw_count": 2, "hand": hand, "discards": "QD 8H"}
    )
    assert (answer["moves"], answer["legal"]) == ([], [])


def test_with_nothing_to_draw_and_nothing_that_fits_the_advice_is_to_pass():
    players = [{"stock_top": "9", "stock_count": 5, "discards": [[], [], [], []]}] * 2
    asked = {"game": "skipbo", "hand": [], "builds": [0, 0, 3, 0], "players": players, "draw_count": 0}
    assert tableside.advise(asked)["moves"] == [{"do": "pass"}]

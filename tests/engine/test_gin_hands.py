"""Whole hands and games of Gin Rummy, from views to scores."""

import pytest

from scripted import (
    DEFENCE_18,
    KNOCK_4,
    again,
    deal,
    knock,
    of_kind,
    referee_events,
    scores,
    sweep,
    turn,
    view,
)

HAND = [deal(), *knock("p1", KNOCK_4, DEFENCE_18)]
BIG_GIN = "7H 8H 9H TH | KS KD KC | 2C 2D 2S 2H"


def texts(events, kind="move"):
    return [event["text"] for event in of_kind(events, kind)]


def test_a_knock_is_scored_on_the_line_that_shows_the_last_card():
    events = referee_events(HAND)
    (scored,) = of_kind(events, "round")
    assert (scored["line"], scored["points"]) == (6, {"North": 14, "South": 0})
    assert events[-1] | {"text": ""} == {
        "event": "summary", "line": 6, "text": "", "scores": {"North": 14, "South": 0},
        "rounds": 1, "winner": None, "fouls": 0, "questions": 0,
    }  # fmt: skip


def test_the_dealer_may_take_the_first_card_when_it_is_passed():
    events = referee_events([deal(), view("p2", discard=""), view("p2", discard="5D"), *turn("p1", "9C")])
    assert texts(events)[1:] == [
        "North passes.", "South takes J♣.", "South discards 5♦.", "North draws a card.", "North discards 9♣.",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("rule", "dealer"), [("loser", "South"), ("winner", "North"), ("alternate", "North")]
)
def test_who_deals_next(rule, dealer):
    events = referee_events([*HAND, sweep(), deal("3S")], next_dealer=rule)
    assert texts(events)[-1] == f"{dealer} deals, and 3♠ is turned up."


def test_a_face_up_discard_and_a_laid_out_hand_is_a_knock():
    lines = [deal(), *turn("p1", "QS"), view("p1", p1=KNOCK_4), view("p2", p2=DEFENCE_18)]
    assert scores(referee_events(lines)) == (14, 0)


def test_the_knocker_may_lay_out_first_and_discard_last():
    lines = [deal(), view("p1", draw="XX"), view("p1", p1=KNOCK_4), view("p1", discard="XX")]
    assert scores(referee_events([*lines, view("p2", p2=DEFENCE_18)])) == (14, 0)


def test_the_defender_may_show_first():
    lines = [
        deal(),
        *turn("p1", "XX"),
        view("p2", p2=DEFENCE_18),
        again(p2=DEFENCE_18),
        view("p1", p1=KNOCK_4),
    ]
    events = referee_events(lines)
    assert (scores(events), events[-1]["fouls"]) == ((14, 0), 0)


def test_big_gin_needs_no_discard():
    lines = [deal(), view("p1", draw="XX"), view("p1", p1=BIG_GIN)]
    events = referee_events([*lines, view("p2", p2=DEFENCE_18.replace(" TS", "")), view("p2", p2=DEFENCE_18)])
    assert [event["points"]["North"] for event in of_kind(events, "round")] == [49]


NINE = "3C 4C 5C | TD JD QD | AS AH 6S"
WITH_LAY_OFF = KNOCK_4.replace("9H", "9H TH")


@pytest.mark.parametrize(
    "showdown",
    [
        [view("p1", p1=KNOCK_4), view("p2", p2=NINE), view("p2", p1=WITH_LAY_OFF)],
        [view("p1", p1=KNOCK_4), view("p2", p1=WITH_LAY_OFF), view("p2", p2=NINE)],
        [view(p1=WITH_LAY_OFF, p2=NINE)],
        [view("p1", p1=KNOCK_4), view("p2", p2=NINE + " TH"), view("p2", p1=WITH_LAY_OFF, p2=NINE)],
    ],
)
def test_cards_that_join_the_knockers_ten_are_lay_offs(showdown):
    events = referee_events([deal(), *turn("p1", "XX"), *showdown])
    assert [event["points"] for event in of_kind(events, "round")] == [{"North": 4, "South": 0}]


def test_as_laid_gives_the_defender_only_what_was_laid_off():
    lines = [deal(), *knock("p1", KNOCK_4, NINE + " TH")]
    assert scores(referee_events(lines, lay_offs="as_laid")) == (14, 0)
    assert scores(referee_events([*lines, view("p2", p1=WITH_LAY_OFF, p2=NINE)], lay_offs="as_laid")) == (
        4,
        0,
    )


def test_a_knocker_whose_melds_lie_in_one_fan_gets_the_best_of_them():
    assert scores(referee_events([deal(), *knock("p1", KNOCK_4.replace("|", ""), DEFENCE_18)])) == (14, 0)


def test_the_first_open_card_counts_under_the_house_rules():
    lines = [deal("5S"), *knock("p1", KNOCK_4, DEFENCE_18)]
    assert scores(referee_events(lines, spades_double="yes", knock_limit="oklahoma")) == (28, 0)


def test_a_later_view_corrects_the_score_until_the_sweep():
    corrected = again(p2=DEFENCE_18.replace("6S", "9S"))
    events = referee_events([*HAND, corrected])
    assert [(e["points"]["North"], e["corrected"]) for e in of_kind(events, "round")] == [
        (14, False),
        (17, True),
    ]
    assert scores(referee_events([*HAND, sweep(), corrected])) == (14, 0)


def test_gathering_the_cards_bit_by_bit_changes_nothing():
    gathering = [
        view(p1="7H 8H KS 3C 4C"),
        view(p2="AS"),
        view(p1="", p2=""),
        view(discard=""),
        view(draw=""),
    ]
    events = referee_events([*HAND, *gathering, *HAND])
    assert (scores(events), len(of_kind(events, "round")), events[-1]["questions"]) == ((28, 0), 2, 0)


def test_a_new_deal_is_noticed_without_the_sweep():
    new_deal = view(draw="XX", discard="3S", p1="", p2="")
    assert scores(referee_events([*HAND, new_deal, *knock("p1", KNOCK_4, DEFENCE_18)])) == (28, 0)


def test_two_cards_left_to_draw_is_a_drawn_hand_and_the_same_dealer():
    cards = [rank + suit for suit in "SHD" for rank in "A23456789T"][:29]
    turns = [line for number, card in enumerate(cards) for line in turn(f"p{number % 2 + 1}", card)]
    assert not of_kind(referee_events([deal(), *turns[:-1]]), "round")
    events = referee_events([deal(), *turns, sweep(), deal()])
    assert [event["result"] for event in of_kind(events, "round")] == ["drawn"]
    assert texts(events)[-1].startswith("South deals")


def test_a_misdeal_is_cancelled_with_no_score():
    events = referee_events([deal(), *turn("p1", "9C"), sweep(), *HAND])
    assert (scores(events), events[-1]["rounds"]) == ((14, 0), 1)


def test_cards_swept_away_unseen_are_asked_for_and_never_guessed():
    lines = [deal(), *turn("p1", "XX"), view("p1", p1=KNOCK_4), sweep()]
    events = referee_events(lines)
    assert (scores(events), events[-1]["questions"]) == ((0, 0), 1)
    assert scores(referee_events([*lines, {"set": "score", "round": 1, "points": {"p1": 9}}])) == (9, 0)


def test_an_unsure_card_that_a_second_look_does_not_settle_is_a_question():
    unsure = view("p2", p2=DEFENCE_18)
    unsure["piles"]["p2.table"][2][2] = {"6S": 0.55, "9S": 0.45}
    events = referee_events([*HAND[:-1], unsure, {"piles": unsure["piles"]}])
    assert [(e["event"], e["line"]) for e in events[-3:-1]] == [("round", 7), ("question", 7)]


def test_a_shutout_doubles_the_game_bonus_and_later_hands_do_not_count():
    events = referee_events([*HAND, sweep(), *HAND], target=10, box_bonus=20)
    assert (scores(events), events[-1]["winner"], events[-1]["rounds"]) == ((14 + 200 + 20, 0), "North", 1)


def test_an_undercut_that_ends_the_game_wins_it_for_the_defender():
    lines = []
    for number, points in enumerate([{"p1": 30}, {"p1": 30}, {"p2": 30}, {"p2": 30}, {"p2": 20}], 1):
        lines += [*HAND, sweep(), {"set": "score", "round": number, "points": points}]
    last = knock("p1", "3S 4S 5S | 9H 9D 9C | JD QD KD | 8C", "6H 6D 6C TS JS QS AH 2H 3H 5D")
    events = referee_events([*lines, deal(), *last])
    assert (scores(events), events[-1]["winner"]) == ((110, 308), "South")


def test_knock_and_pass_can_be_pressed():
    lines = [deal(), {"press": "pass"}, {"press": "pass"}, view(draw="XX"), {"press": "knock"}]
    assert texts(referee_events(lines))[1:] == [
        "North passes.",
        "South passes.",
        "North draws a card.",
        "North knocks.",
    ]


def test_undo_takes_a_score_back():
    events = referee_events([*HAND, {"press": "undo"}])
    assert (scores(events), events[-1]["rounds"]) == ((0, 0), 0)


def test_a_turn_seen_only_by_its_discard_is_followed():
    events = referee_events([deal(), *turn("p1", "9C"), view(discard="5D"), again(draw="XX")])
    assert not of_kind(events, "foul")
    assert texts(events)[-1] == "South discards 5♦."


def test_knock_pressed_early_still_scores_the_right_player():
    lines = [
        deal(),
        *turn("p1", "9C"),
        {"press": "knock"},
        *knock("p2", KNOCK_4, DEFENCE_18),
        again(p2=KNOCK_4),
    ]
    events = referee_events(lines)
    assert (scores(events), events[-1]["fouls"]) == ((0, 14), 0)


@pytest.mark.parametrize("knocker", ["p1", "p2"])
def test_views_with_neither_moved_nor_by_are_scored(knocker):
    lines = [deal(), *turn("p1", "9C"), *turn("p2", "5D"), *knock(knocker, KNOCK_4, DEFENCE_18)]
    events = referee_events({"piles": line["piles"]} for line in lines)
    assert scores(events) == ((14, 0) if knocker == "p1" else (0, 14))


def test_a_hand_won_for_no_points_still_earns_its_box():
    level = [deal(), *knock("p1", KNOCK_4, "3C 4C 5C TD JD QD 6S 7S 8S 4H"), sweep()]
    assert scores(referee_events([*level, *HAND], undercut_bonus=0, target=10)) == (14 + 200 + 25, 25)


def test_a_card_reported_twice_counts_once_and_never_stands_in_for_another():
    twice = DEFENCE_18.replace("JD", "JD JD")
    assert scores(referee_events([*HAND[:-1], view("p2", p2=twice), again(p2=twice)])) == (14, 0)
    instead = DEFENCE_18.replace("TS", "6S")
    assert not of_kind(referee_events([*HAND[:-1], view("p2", p2=instead), again(p2=instead)]), "round")

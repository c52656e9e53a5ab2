import pytest

from scripted import (
    again,
    called_and_cleared,
    calls,
    deal,
    of_kind,
    outlook_after,
    referee_events,
    scores,
    turn,
    view,
)

EIGHT = "AS 2S 3S 4S 5S | 9H 9D 9C"
LEFT = "AH 2H KD QD JK 7C 7D 6C 5C 4D"  # 67 points


def events_of(lines, players=2, **rules):
    return referee_events(lines, "rummy", players, **rules)


def melding(by, melds, card):
    return [view(by, draw="XX"), view(by, melds=melds), view(by, discard=card)]


def looked_at_twice(by, melds, card):
    return [*melding(by, melds, card), again(melds=melds, discard=card)]


def sweep():
    return view(draw="", discard="", melds="", p1="", p2="")


OUT_AT_ONCE = [deal("JC"), *melding("p1", "AS 2S 3S 4S 5S 6S 7S | 9H 9D 9C", "KC")]
OUT_LATER = [
    deal("JC"),
    *melding("p1", EIGHT, "KC"),
    *turn("p2", "3D"),
    *melding("p1", EIGHT.replace("5S", "5S 6S 7S"), "QC"),
]


@pytest.mark.parametrize(
    ("lines", "bonus", "points"),
    [
        (OUT_LATER, "double", 67),
        (OUT_AT_ONCE, "double", 134),
        (OUT_AT_ONCE, "off", 67),
        (OUT_AT_ONCE, 20, 87),
    ],
)
def test_going_out_scores_what_the_others_hold(lines, bonus, points):
    events = events_of([*lines, view("p2", p2=LEFT)], rummy_bonus=bonus)
    assert (scores(events), events[-1]["questions"], events[-1]["winner"]) == (
        (points, 0),
        0,
        "North" if points > 99 else None,
    )


def test_leftovers_count_wherever_they_are_put():
    among_the_melds = view("p2", melds=f"{EIGHT.replace('5S', '5S 6S 7S')} | AH 2H KD QD JK")
    events = events_of([*OUT_LATER, among_the_melds, view("p2", p1="7C 7D 6C 5C"), view("p2", discard="4D")])
    assert (scores(events), calls(events), events[-1]["questions"]) == ((67, 0), [], 0)


def test_leftovers_show_that_a_player_is_out_though_a_card_was_missed():
    melds = "AS 2S 3S 4S 5S 6S | 9H 9D 9C"
    events = events_of([deal("JC"), *melding("p1", melds, "KC"), view("p2", melds=f"{melds} | {LEFT}")])
    assert (scores(events), calls(events), events[-1]["questions"]) == ((134, 0), [], 1)


def test_leftovers_are_never_guessed():
    lines = [*OUT_LATER, view("p2", p2="AH 2H")]
    assert not of_kind(events_of(lines), "round")
    assert outlook_after(lines, "rummy").prompt == "South's cards are still to be shown"
    assert "South" in of_kind(events_of([*lines, sweep()]), "question")[0]["text"]


def test_cards_laid_open_when_nobody_was_seen_to_go_out_end_in_a_question():
    lines = [deal("JC"), *melding("p1", "AS 2S 3S", "KC"), view("p2", draw="XX")]
    assert not of_kind(events_of(lines), "question")
    events = events_of([*lines, view("p2", melds="AS 2S 3S | KD 7C 4H")])
    assert (scores(events), calls(events)) == ((0, 0), [])
    assert "Nobody was seen to go out" in of_kind(events, "question")[0]["text"]


def test_the_start_moves_on_each_deal():
    assert (
        outlook_after([*OUT_LATER, view("p2", p2=LEFT), sweep(), deal("4C")], "rummy").prompt
        == "South to draw"
    )


@pytest.mark.parametrize(
    ("group", "rule"),
    [
        ("7H 7D 9C", "RU-6"),
        ("5S 5S 5H", "RU-6"),
        ("5S 5S 6S", "RU-6"),
        ("4H 5H 8H", "RU-7"),
        ("QH KH AH", "RU-7"),
        ("5H JK 6H", "RU-8"),
    ],
)
def test_a_group_that_is_no_meld_is_a_foul_once_the_turn_ends(group, rule):
    lines = [deal("JC"), *looked_at_twice("p1", group, "KC")]
    assert calls(events_of([*lines[:3], again(melds=group), again(melds=group)], 3)) == []
    assert calls(events_of([*lines, view("p1", melds="")], 3)) == called_and_cleared("North", rule)


@pytest.mark.parametrize(
    ("group", "fouls"), [("QH KH AH", 0), ("AH 2H 3H", 0), ("KH AH 2H", 1), ("KH KS AH", 1)]
)
def test_an_ace_may_be_high_but_never_round_the_corner(group, fouls):
    assert (
        events_of([deal("JC"), *looked_at_twice("p1", group, "KC")], ace="high_or_low")[-1]["fouls"] == fouls
    )


OLD = "QD QS QC | 4H 5H JK 7H 8H 9H"


@pytest.mark.parametrize(
    ("table", "laid"),
    [
        ("QD QS QC QH | 4H 5H JK 7H 8H 9H", 1),
        ("TH 9H 8H 7H JK 5H 4H 3H | QC QS QD", 2),
        ("QD QS QC 4H 5H JK 7H 8H 9H", 0),
        ("QD QS QC | 4H 5H | JK 7H 8H 9H TH", 1),
        ("QD QS QC | QH | 4H 5H JK 7H 8H 9H", 1),
        ("QD QS QC 2C 3C 4C | 4H 5H JK 7H 8H 9H", 3),
        ("QD QS QC | 2C 3C | 4C | 4H 5H JK 7H 8H 9H", 3),
        ("QD QC | 4H 5H JK 7H 8H 9H", 0),
        ("QD 2S QC | 4H 5H JK 7H 8H 9H", 0),
        ("QD QS QC | 4H 5H JK 7H 8H 9H | QD QS QH", 3),
    ],
    ids=[
        "lay-off",
        "reversed",
        "pushed together",
        "fallen apart",
        "beside",
        "end to end",
        "in pieces",
        "covered",
        "misread",
        "twins",
    ],
)
def test_an_untidy_table_is_no_foul(table, laid):
    lines = [deal("JC"), *melding("p1", "QD QS QC | 4H 5H JK", "KC"), *melding("p2", OLD, "KD")]
    lines += looked_at_twice("p3", table, "2D")
    assert calls(events_of(lines, 3)) == []
    assert dict(outlook_after(lines, "rummy", 3).counts)["p3.hand"] == 7 - laid


@pytest.mark.parametrize(
    ("table", "rule"),
    [
        ("QD QS QC QD | 4H 5H JK 7H 8H 9H", "RU-9"),
        ("QD QS QC | 4H 5H JK 7H 8H 9H QH", "RU-9"),
        ("QD QS QC | 4H 5H JK 7H 8H | 9H 9S 9C", "RU-11"),
        ("QD QS QC | 4H 5H 6H 7H 8H 9H", "RU-11"),
    ],
)
def test_bad_lay_offs_and_broken_melds(table, rule):
    lines = [deal("JC"), *melding("p1", "QD QS QC | 4H 5H JK", "KC"), *melding("p2", OLD, "KD")]
    lines += [*looked_at_twice("p3", table, "2D"), view("p3", melds=OLD)]
    assert calls(events_of(lines, 3)) == called_and_cleared("East", rule)


def test_a_joker_stands_for_what_its_place_says_and_may_be_swapped_by_house_rule():
    lines = [deal("JC"), *melding("p1", "JK 6H 5H", "KC")]
    assert dict(outlook_after(lines, "rummy").captions)["melds"] == "Joker = 7♥"
    lines += looked_at_twice("p2", "7H 6H 5H | 2C 2D JK", "KD")
    assert calls(events_of(lines, swap_joker="yes")) == []
    assert dict(outlook_after(lines, "rummy", swap_joker="yes").counts)["p2.hand"] == 7


def test_meld_before_lay_off():
    lines = [deal("JC"), *melding("p1", "4H 5H 6H", "KC")]
    assert calls(
        events_of([*lines, *looked_at_twice("p2", "4H 5H 6H 7H", "KD")], meld_before_lay_off="yes")
    ) == [("foul", "South", "RU-9")]
    assert (
        calls(
            events_of(
                [*lines, *looked_at_twice("p2", "4H 5H 6H 7H | 2C 2D 2S", "KD")], meld_before_lay_off="yes"
            )
        )
        == []
    )


def test_a_last_discard_is_needed_only_by_house_rule():
    everything = "AS 2S 3S 4S 5S 6S 7S 8S | 9H 9D 9C"
    lines = [deal("JC"), view("p1", draw="XX"), view("p1", melds=everything), again(melds=everything)]
    assert scores(events_of([*lines, view("p2", p2=LEFT)])) == (134, 0)
    assert calls(events_of(lines, must_discard="yes")) == [("foul", "North", "RU-12")]


def test_throwing_back_the_card_just_taken_is_a_foul_unless_it_may_be_a_twin():
    lines = [deal("JC"), view("p1", discard=""), view("p1", discard="JC"), again(discard="JC")]
    assert calls(events_of([*lines, view("p1", discard="")])) == called_and_cleared("North", "RU-13")
    assert calls(events_of(lines, 3)) == []


@pytest.mark.parametrize("game", ["gin", "rummy"])
def test_out_of_turn_needs_both_reaches_to_come_from_the_wrong_seat(game):
    lines = [deal("JC"), *turn("p1", "KC"), *turn("p2", "4D")]
    jumped = [*lines, *turn("p2", "8S"), again(discard="8S"), view("p2", discard="4D")]
    assert calls(referee_events(jumped, game)) == called_and_cleared("South", "ALL-1")
    one_wrong = [*lines, view("p1", draw="XX"), view("p2", discard="8S"), again(discard="8S")]
    assert calls(referee_events(one_wrong, game)) == []


def test_a_knock_gives_the_lowest_hand_its_differences():
    lines = [deal("JC"), *melding("p1", EIGHT, "KC"), {"press": "knock"}, view("p1", p1="AD 3D")]
    assert scores(events_of([*lines, view("p2", p2=LEFT)], knock_limit=5)) == (63, 0)
    too_high = [*lines, again(p1="AD 3D"), view("p1", p1="")]
    assert calls(events_of(too_high, knock_limit=3)) == called_and_cleared("North", "knock_limit")


def test_the_draw_pile_running_out_twice_is_a_stalemate():
    cards = [rank + suit for suit in "SHD" for rank in "A23456789TJQK"]
    turns = [line for n in range(64) for line in turn(f"p{n % 2 + 1}", cards[n % 39])]
    assert not of_kind(events_of([deal("JC"), *turns[:-2]]), "round")
    events = events_of([deal("JC"), *turns])
    assert (of_kind(events, "round")[0]["result"], calls(events)) == ("stalemate", [])

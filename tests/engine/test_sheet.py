"""The end of a round, the marks on the score sheet, and the deal that is due."""

import pytest

from scripted import (
    DEFENCE_18,
    KNOCK_4,
    again,
    deal,
    knock,
    outlook_after,
    refereed,
    scores,
    sweep,
    turn,
    view,
)
from tableside_engine.core.errors import BadInput
from tableside_engine.core.messages import MINUS, TIMES
from tableside_engine.core.scores import ShownHand
from tapped import TouchTable

KNOCKED = [deal(), *knock("p1", KNOCK_4, DEFENCE_18)]
UNSEEN = [deal(), *turn("p1", "XX"), sweep()]
THROWN_BACK = [deal(), view("p1", discard=""), view("p1", discard="JC"), again(discard="JC")]
RUN = "AS 2S 3S 4S 5S 6S 7S 8S"
GONE_OUT = [deal(), view("p1", draw="XX"), view("p1", melds=RUN)]
UNDO = {"press": "undo"}


def mend(pile, was, card):
    return {"set": "card", "pile": pile, "was": was, "card": card}


def score(number, **points):
    return {"set": "score", "round": number, "points": points}


def last_round(lines, game="gin", players=2):
    return refereed(lines, game, players)[0].position.announced[-1]


def marks(lines, **rules):
    return [
        (mark.round, mark.kind, mark.first) for mark in refereed(lines, **rules)[0].position.sheet_marks()
    ]


def test_both_gin_hands_are_shown_as_they_were_counted():
    lines = [deal(), *knock("p1", KNOCK_4, DEFENCE_18[:-3]), view("p2", p1=KNOCK_4.replace("9H", "9H TH"))]
    knocker, defender = last_round(lines).hands
    assert (knocker.seat, len(knocker.melds), knocker.loose, knocker.total) == (0, 3, ("4D",), 4)
    melds = (("3C", "4C", "5C"), ("TD", "JD", "QD"))
    assert defender == ShownHand(1, "p2.table", melds, ("TH",), ("AH", "AS", "6S"), 8, (("TH", "p1.table"),))
    assert last_round([*lines, mend(defender.pile_of("TH"), "TH", "TC")]).points == (14, 0)


@pytest.mark.parametrize(
    ("game", "players", "rules", "script", "working"),
    [
        ("gin", 2, {}, f"North, {KNOCK_4}, {DEFENCE_18}", "18 - 4 = 14"),
        ("gin", 2, {"spades_double": "yes"}, f"North, 9S, {KNOCK_4}, {DEFENCE_18}", "(18 - 4) x 2 = 28"),
        ("gin", 2, {}, f"North, {KNOCK_4[:-2]} 2H, {DEFENCE_18}", "25 + 18 = 43"),
        ("gin", 2, {}, f"North, {KNOCK_4}, {DEFENCE_18[:-5]} AD 3S", "25 + 4 - 3 = 26"),
        ("rummy", 2, {}, "North, KS JK 2D, Done", "10 + 15 + 2 = 27"),
        ("rummy", 3, {}, "North, KS JK, Next, 2D, Done", "25 + 2 = 27"),
        ("rummy", 2, {}, "North, KS, Went rummy", "2 x 10 = 20"),
        ("rummy", 2, {"rummy_bonus": 25}, "North, KS, Went rummy", "10 + 25 = 35"),
        (
            "rummy",
            3,
            {"knock_limit": 5},
            "North, Knocked, 3S, Next, 9S, Next, KS, Done",
            "9 + 10 - 2 x 3 = 13",
        ),
        ("skipbo", 2, {}, "North, #7, OK", "25 + 5 x 7 = 60"),
    ],
)
def test_the_working_is_the_sum(game, players, rules, script, working):
    outcome = TouchTable(game, players, "cards", **rules).script(script).rounds[0]
    assert str(outcome.working) == working.replace("-", MINUS).replace("x", TIMES)


@pytest.mark.parametrize("between", [[], [view(p2="")], [sweep()], [score(1, p2=3)]])
def test_a_card_mends_the_score_until_the_next_deal(between):
    lines = [*KNOCKED, *between, mend("p2.table", "6S", "9S")]
    assert scores(refereed([*lines, sweep(), deal("4C")])[1]) == (17, 0)
    with pytest.raises(BadInput, match="does not show"):
        refereed([*lines, sweep(), deal("4C"), mend("p2.table", "9S", "8S")])


def test_a_mended_card_stays_mended_while_the_camera_misreads_it():
    lines = [*KNOCKED, mend("p2.table", "6S", "9S"), *[again(p2=DEFENCE_18)] * 3]
    assert last_round(lines).points == (17, 0)


def test_a_card_cannot_be_mended_into_one_that_is_in_a_hand():
    with pytest.raises(BadInput, match="ALL-2"):
        refereed([*KNOCKED, sweep(), mend("p2.table", "6S", "7H")])


def test_leftovers_are_mended_wherever_they_were_put_and_one_twin_at_a_time():
    lines = [
        *GONE_OUT,
        view("p2", p2="2H 2H 3H 4D 5H 6D 7H"),
        view("p3", discard="KD"),
        view("p3", p3="AH AD 2D 3D 4H"),
    ]
    lines += [view("p3", melds=f"{RUN} | QC"), view(draw="", discard="", melds="", p2="", p3="")]
    south, east, strays = last_round(lines, "rummy", 3).hands
    assert [(hand.seat, hand.total) for hand in (south, east, strays)] == [(1, 29), (2, 11), (None, 20)]
    lines += [mend(strays.pile_of("KD"), "KD", "9D"), mend(strays.pile_of("QC"), "QC", "8C")]
    assert last_round([*lines, mend(south.pile, "2H", "9H")], "rummy", 3).points == (
        2 * (60 - 1 - 2 + 7),
        0,
        0,
    )


def test_every_edit_is_marked_with_the_first_value_until_it_is_undone():
    lines = [*KNOCKED, mend("p2.table", "6S", "9S"), sweep(), deal("4C"), score(1, p1=20), score(1, p1=20)]
    assert marks(lines) == [(0, "edited", (14, 0))] * 2
    assert str(refereed(lines)[0].position.sheet_marks()[1].text) == "Changed from North 17 to North 20."
    assert marks([*lines, UNDO, UNDO]) == [(0, "edited", (14, 0))]


def test_a_mend_that_leaves_the_score_alone_is_not_marked():
    assert marks([*KNOCKED, mend("p2.table", "6S", "6D")]) == []


@pytest.mark.parametrize(
    ("after", "overruled"),
    [
        ([{"press": "no"}], 1),
        (turn("p2", "4C"), 1),
        ([view("p1", discard="")], 0),
        ([{"press": "no"}, UNDO], 0),
    ],
)
def test_an_overruled_foul_is_marked_and_one_that_is_put_back_is_not(after, overruled):
    assert marks([*THROWN_BACK, *after]) == [(0, "overruled", None)] * overruled


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ([], []),
        ([deal("4C")], [(0, "assumed", None)]),
        ([deal("4C"), UNDO], []),
        ([{"press": "ok"}, deal("4C")], []),
        ([deal("4C"), score(1, p2=9)], [(0, "edited", (0, 0))]),
    ],
)
def test_a_question_that_passes_unanswered_is_marked(after, expected):
    assert marks([*UNSEEN, *after]) == expected


def test_the_winner_follows_an_edit_of_an_earlier_round():
    won = [*KNOCKED, sweep(), deal("4C"), *knock("p1", KNOCK_4, DEFENCE_18), sweep()]
    edits = ([], [score(1, p1=1)], [score(1, p2=20)], [score(1, p2=20), score(1, p1=14)])
    summaries = [refereed([*won, *edit], target=20)[1][-1] for edit in edits]
    assert [(s["winner"], s["rounds"]) for s in summaries] == [
        ("North", 2),
        (None, 2),
        ("South", 1),
        ("North", 2),
    ]


def test_points_that_were_entered_go_with_their_misdeal():
    lines = [*UNSEEN, score(1, p2=9), {"set": "misdeal"}, *KNOCKED]
    assert scores(refereed(lines)[1]) == (14, 0)


@pytest.mark.parametrize(
    ("game", "players", "rules", "text"),
    [
        ("gin", 2, {}, "South deals 10 cards each from 1 deck with no jokers."),
        ("rummy", 2, {}, "South deals 10 cards each from 1 deck with 1 joker."),
        ("rummy", 5, {"jokers": 3}, "Fifth deals 6 cards each from 2 decks with 3 jokers."),
        ("skipbo", 3, {}, "East deals stocks of 30 cards each from 1 Skip-Bo deck."),
        (
            "skipbo",
            2,
            {"stock_size": "10,5"},
            "South deals stocks of 10 to North and 5 to South from 1 Skip-Bo deck.",
        ),
    ],
)
def test_the_deal_is_announced(game, players, rules, text):
    outlook = outlook_after([], game, players, **rules)
    assert (outlook.deal, outlook.prompt) == (text, f"{text.split()[0]} deals")
    assert (
        "deck" in outlook.legal[0]
        and next(word for word in text.split() if word.isdigit()) in outlook.legal[1]
    )


@pytest.mark.parametrize(
    ("game", "dealt"), [("rummy", deal()), ("skipbo", view(p1_stock="9", p2_stock="8", p3_stock="7"))]
)
def test_the_deal_moves_on_but_not_after_a_misdeal_nor_to_who_is_away(game, dealt):
    ends = (
        [{"set": "stalemate"}],
        [{"set": "misdeal"}],
        [{"set": "misdeal"}, {"set": "away", "player": "p3"}],
    )
    dealers = [outlook_after([dealt, *end], game, 3).turn for end in ends]
    assert dealers[:2] == [0, 2] and dealers[2] != 2
    assert outlook_after([dealt], game, 3).deal == ""

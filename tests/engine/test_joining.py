"""The camera is switched on when the cards are already on the table."""

from random import Random

import pytest

from noisy import joined_at, played, with_open_hands
from scripted import (
    DEFENCE_18,
    KNOCK_4,
    NAMES,
    again,
    calls,
    deal,
    knock,
    of_kind,
    referee_events,
    refereed,
    scores,
    sweep,
    turn,
    view,
)
from tableside_engine.formats.views import make_header

DEFENCE_9 = "3C 4C 5C | TD JD QD | AS AH 3H 4S"
TEN_MELDED = "2S 3S 4S 5S | 9H 9D 9C | JD QD KD"


def first(**piles):
    return view(draw="XX", **piles) | {"after_gap": True}


def result(events):
    return scores(events), events[-1]["fouls"], events[-1]["questions"]


def without_sides(lines):
    return [{key: value for key, value in line.items() if key != "by"} for line in lines]


@pytest.mark.parametrize("seed", range(16))
def test_gin_is_scored_from_any_moment(seed):
    rng, hand = Random(seed), played(seed, 1)[0]
    knocked = max(at for at, reach in enumerate(hand.reaches) if "discard" in reach.places)
    lines = joined_at(hand, rng.randint(1, knocked + 1), rng if seed % 2 else None)
    assert result(referee_events(lines if seed % 4 else without_sides(lines))) == (hand.points, 0, 0)


@pytest.mark.parametrize("gap", [True, False])
@pytest.mark.parametrize("top", ["XX", "QH"])
@pytest.mark.parametrize(
    ("north", "south", "points"),
    [
        (KNOCK_4, DEFENCE_18, (14, 0)),
        (DEFENCE_18, KNOCK_4, (0, 14)),
        (KNOCK_4.replace("9H", "9H TH"), "3C 4C 5C | TD JD QD | AS AH 3H", (1, 0)),
    ],
)
def test_the_knocker_follows_from_the_limit_or_a_lay_off(north, south, points, top, gap):
    showdown = first(discard=top, p1=north, p2=south) | {"after_gap": gap}
    assert result(referee_events([showdown])) == (points, 0, 0)
    assert result(referee_events([showdown, sweep(), deal()])) == (points, 0, 0)


def test_it_asks_who_knocked_only_if_that_changes_the_score():
    assert result(referee_events([first(discard="XX", p1=KNOCK_4, p2=DEFENCE_9)]))[1:] == (0, 1)
    gin = first(discard="XX", p1="7H 8H 9H TH | KS KD KC | 2C 2D 2S", p2=DEFENCE_9)
    assert result(referee_events([gin])) == ((34, 0), 0, 0)


def test_a_showdown_with_both_hands_over_the_limit_is_a_question():
    hands = {"p1": KNOCK_4.replace("2S", "JS"), "p2": DEFENCE_18}
    assert result(referee_events([first(discard="XX", **hands), again(**hands)]))[1:] == (0, 1)


@pytest.mark.parametrize("rules", [{"spades_double": "yes"}, {"knock_limit": "oklahoma"}])
def test_it_asks_where_the_first_open_card_counts(rules):
    lines = [first(discard="2H"), *knock("p2", KNOCK_4, DEFENCE_18), again(p2=KNOCK_4)]
    assert result(referee_events(lines, **rules)) == ((0, 14), 0, 1)


@pytest.mark.parametrize(("game", "rule"), [("gin", "GR-6"), ("rummy", "RU-13")])
def test_fouls_are_called_in_a_fresh_deal_that_was_not_seen_dealt(game, rule):
    lines = [first(discard="JC"), view("p1", discard=""), view("p1", discard="JC"), again(discard="JC")]
    assert calls(referee_events(lines, game)) == [("foul", "North", rule)]


def rummy(seed):
    players = 2 + seed % 3
    header = make_header("rummy", NAMES[:players], {})
    hand = played(seed, 1, 70, header)[0]
    takes = [at for at, reach in enumerate(hand.reaches) if reach.seat != hand.reaches[at - 1].seat]
    return header, hand, max(at for at in takes if hand.reaches[at].hands)


@pytest.mark.parametrize("seed", range(12))
def test_rummy_needs_no_question_when_the_last_turn_is_seen(seed):
    (header, hand, last_turn), rng = rummy(seed), Random(seed)
    lines = joined_at(hand, rng.randint(1, last_turn - 1), rng if seed % 2 else None, header)
    assert result(referee_events(lines, "rummy", len(header.players))) == (hand.points, 0, 0)


@pytest.mark.parametrize("seed", range(4))
def test_rummy_is_followed_with_open_hands(seed):
    header, hand, last_turn = rummy(seed)
    hand = with_open_hands(hand)
    rests = [at for at, reach in enumerate(hand.reaches) if at and reach.hands][: last_turn - 2]
    lines = joined_at(hand, Random(seed).choice(rests), None, header)
    assert result(referee_events(lines, "rummy", len(header.players))) == (hand.points, 0, 0)


def test_at_a_rummy_showdown_only_going_rummy_is_in_question():
    showdown = first(discard="8C", melds=f"{TEN_MELDED} | 6H 6C 6D 6S | AH 2H 3H", p1="KS 7D 4C")
    events = referee_events([showdown], "rummy")
    assert result(events) == ((0, 21), 0, 1)
    assert "rummy" in of_kind(events, "question")[0]["text"]
    assert result(referee_events([showdown], "rummy", rummy_bonus="off")) == ((0, 21), 0, 0)


def test_going_rummy_is_seen_after_a_join():
    lines = [first(discard="8C", melds="6H 6C 6D"), *turn("p1", "7C"), view("p2", draw="XX")]
    lines += [view("p2", melds=f"6H 6C 6D | {TEN_MELDED}"), view("p2", discard="8H")]
    lines += [view("p1", p1="AS AC 2H 2C 3D 4H 7S")]
    assert result(referee_events(lines, "rummy")) == ((0, 40), 0, 0)


@pytest.mark.parametrize("by", ["p1", None])
def test_leftovers_that_look_like_a_meld_end_a_joined_deal(by):
    melds = f"{TEN_MELDED} | 6H 6C 6D 6S | AH 2H 3H"
    lines = [first(discard="8C", melds=melds), *turn("p1", "7C"), view("p2", draw="XX")]
    lines += [
        view("p2", melds=f"{melds} 4H"),
        view("p2", discard="8H"),
        view(by, melds=f"{melds} 4H | KS KC"),
    ]
    assert result(referee_events(lines, "rummy")) == ((0, 20), 0, 0)


@pytest.mark.parametrize("seed", range(8))
def test_skipbo_finds_the_winner_and_asks_for_the_stocks(seed):
    players, rng = 2 + seed % 2, Random(seed)
    header = make_header("skipbo", NAMES[:players], {"stock_size": 5})
    hand = played(seed, 1, 90, header)[0]
    lines = joined_at(hand, rng.randrange(8, len(hand.reaches)), None, header)
    winner = hand.points.index(max(hand.points))
    events = referee_events(lines, "skipbo", players)
    assert ([event["player"] for event in of_kind(events, "round")], *result(events)[1:]) == (
        [NAMES[winner]],
        0,
        1,
    )

    stocks = {
        name: groups for reach in hand.reaches for name, groups in reach.places.items() if "stock" in name
    }
    counts = [{"set": "count", "pile": name, "count": len(left[0])} for name, left in stocks.items() if left]
    assert scores(referee_events([*lines, *counts], "skipbo", players)) == hand.points


SKIPBO = first(build1="3", build2="W", p1_stock="4", p1_discard1="9", p2_stock="12")


def test_no_foul_rests_on_a_guess_at_the_stock():
    lines = [
        view("p1", draw="XX"),
        view("p1", p1_discard2="7"),
        again(p1_discard2="7", p1_stock="4", build1="3"),
    ]
    assert calls(referee_events([SKIPBO, *lines], "skipbo")) == []
    counted = {"set": "count", "pile": "p1.stock", "count": 9}
    assert calls(referee_events([SKIPBO, counted, *lines], "skipbo")) == [("foul", "North", "SB-9")]


def test_any_number_may_follow_a_wild_of_unknown_height():
    lines = [SKIPBO, view("p1", draw="XX"), view("p1", build2="W"), view("p1", build2="9"), again(build2="9")]
    referee, events = refereed(lines, "skipbo", one_card_at_a_time="yes")
    assert (calls(events), referee.position.story.belief.builds[1].height) == ([], 9)


def test_a_stock_of_unknown_size_wins_only_when_it_is_seen_empty():
    lines = [SKIPBO, view("p1", draw="XX")]
    lines += [view("p1", build1=str(number), p1_stock=str(number + 1)) for number in range(4, 11)]
    assert of_kind(referee_events(lines, "skipbo", stock_size=5), "round") == []
    events = referee_events([*lines, view("p1", build1="11", p1_stock="")], "skipbo", stock_size=5)
    assert [event["player"] for event in of_kind(events, "round")] == ["North"]


def test_a_win_is_withdrawn_when_another_pile_turns_out_to_be_the_stock():
    lines = [SKIPBO, view("p1", draw="XX"), view("p1", build1="4", p1_stock="")]
    lines += [first(build1="4", build2="W", p1_stock="9", p1_discard1="", p2_stock="12")]
    assert result(referee_events(lines, "skipbo"))[:2] == ((0, 0), 0)

import json
from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scripted import DEFENCE_18, KNOCK_4
from tableside_engine.core.cards import FIFTY_TWO, value
from tableside_engine.core.errors import BadInput
from tableside_engine.games.game import TypedKnock
from tableside_engine.games.gin.scoring import best_arrangements, is_meld, with_most_laid_off
from tableside_engine.games.gin.typed_hands import score_typed

GIN = "7H 8H 9H | KS KD KC | 2C 2D 2S 2H"
BIG_GIN = "7H 8H 9H TH | KS KD KC | 2C 2D 2S 2H"
OVER = "7H 8H 9H | KS KD KC | 2C 2D 9S 4D"


def outcome(knocker, defender=DEFENCE_18, first_card=None, **rules):
    return tuple(score_typed(TypedKnock(knocker, defender, rules, first_card))[0].values())[:3]


@pytest.mark.parametrize(
    ("knocker", "defender", "rules", "expected"),
    [
        (KNOCK_4, DEFENCE_18, {}, ("knock", "knocker", 14)),
        (KNOCK_4, "3C 4C 5C TD JD QD 6S 7S 8S 4H", {}, ("undercut", "defender", 25)),
        (KNOCK_4, "3C 4C 5C TD JD QD 6S 7S 8S AH", {"undercut_bonus": 10}, ("undercut", "defender", 13)),
        (GIN, DEFENCE_18, {}, ("gin", "knocker", 43)),
        (GIN, DEFENCE_18, {"gin_bonus": 20}, ("gin", "knocker", 38)),
        (GIN, "3C 4C 5C TD JD QD 6S 7S 8S KH", {}, ("gin", "knocker", 35)),  # no lay-off on gin
        (GIN, "3C 4C 5C TD JD QD 6S 7S 8S 9S", {}, ("gin", "knocker", 25)),  # and no undercut
        (BIG_GIN, DEFENCE_18, {}, ("big_gin", "knocker", 49)),
        (BIG_GIN, DEFENCE_18, {"big_gin_bonus": "off"}, ("gin", "knocker", 43)),
        (OVER, DEFENCE_18, {}, ("illegal_knock", None, 0)),
        (OVER, DEFENCE_18, {"illegal_knock": 15}, ("illegal_knock", "defender", 15)),
        (KNOCK_4, DEFENCE_18, {"knock_limit": 3}, ("illegal_knock", None, 0)),
        (
            "QH KH AH | 7S 7H 7C | 2C 2D 2S | 4D",
            DEFENCE_18.replace("AH", "AC"),
            {},
            ("illegal_knock", None, 0),
        ),
        (KNOCK_4.replace("|", ""), DEFENCE_18, {}, ("knock", "knocker", 14)),
        # A run grows as cards are laid off on it.
        ("7C 8C 9C | 4S 4H 4D | JH QH KH | 6D", "5C 6C 2S 2H 2D TS JS QS 9D AD", {}, ("knock", "knocker", 4)),
    ],
)
def test_a_knock_is_scored_by_the_rule_book(knocker, defender, rules, expected):
    assert outcome(knocker, defender, **rules) == expected


def test_the_first_open_card_sets_the_oklahoma_limit_and_doubles_spades():
    assert outcome(KNOCK_4, first_card="4H", knock_limit="oklahoma")[0] == "knock"
    assert outcome(KNOCK_4, first_card="3H", knock_limit="oklahoma")[0] == "illegal_knock"
    assert outcome(KNOCK_4.replace("4D", "AD"), first_card="AC", knock_limit="oklahoma")[0] == "illegal_knock"
    assert outcome(KNOCK_4, first_card="9S", spades_double="yes")[2] == 28
    assert outcome(KNOCK_4, first_card="9D", spades_double="yes")[2] == 14


def test_cards_and_rules_are_taken_as_people_type_them():
    typed = "7♥,8♥️, 9h | ks Kd kc|2c 2d 2s | 4♦"
    assert outcome(typed, DEFENCE_18.replace("TD", "10d"), **{" Knock-Limit ": " 10"}) == (
        "knock",
        "knocker",
        14,
    )


@pytest.mark.parametrize(
    ("knocker", "rules", "cause"),
    [
        (KNOCK_4.replace("4D", "1X"), {}, "'1X' is no card"),
        (KNOCK_4.replace("4D", "joker"), {}, "'joker' is no card"),
        (KNOCK_4.replace("4D", "XX"), {}, "face-down"),
        (KNOCK_4.replace("4D", "AS"), {}, "AS is there 2 times"),
        (KNOCK_4.replace("4D", ""), {}, "not 9"),
        (KNOCK_4 + " 9C", {}, "11 cards that do not all meld"),
        (KNOCK_4, {"knok_limit": 5}, "did you mean knock_limit"),
        (KNOCK_4, {"knock_limit": 11}, "0 to 10 or oklahoma"),
        (KNOCK_4, {"knock_limit": "oklahoma"}, "--upcard"),
    ],
)
def test_an_impossible_hand_names_its_cause(knocker, rules, cause):
    with pytest.raises(BadInput, match=cause):
        outcome(knocker, **rules)


def least_deadwood(cards):
    melds = (meld for size in (3, 4, 5) for meld in combinations(cards, size) if is_meld(meld, False))
    return min(
        [sum(map(value, cards)), *(least_deadwood([c for c in cards if c not in meld]) for meld in melds)]
    )


DENSE = [card for card in FIFTY_TWO if card[0] in "A2345"]


@given(st.lists(st.sampled_from(DENSE), min_size=10, max_size=10, unique=True))
def test_the_best_arrangement_agrees_with_brute_force(cards):
    assert best_arrangements(frozenset(cards), False)[0].total == least_deadwood(cards)


def test_a_card_that_fits_a_set_and_a_run_goes_where_more_follows():
    melds = [frozenset(["5S", "5D", "5C"]), frozenset(["6H", "7H", "8H"])]
    for order in permutations(melds):
        assert with_most_laid_off(order, frozenset(["5H", "4H", "KS"]), False).deadwood == {"KS"}


def test_every_outside_showdown_is_exact(shared):
    for case in map(json.loads, (shared / "gin-showdowns.jsonl").read_text().splitlines()):
        score = score_typed(TypedKnock(case["knocker"], case["defender"], {}, None))[0]
        assert len(score) == 5 and score.items() <= case.items()

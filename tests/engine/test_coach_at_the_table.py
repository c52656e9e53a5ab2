"""Tracking a hand, arrows, and the review after a round."""

import json
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from noisy import played, views_of
from scripted import NAMES, deal, turn, view
from tableside_engine.coach.arrows import Arrow, arrows_of, public_arrows
from tableside_engine.coach.at_the_table import position_at
from tableside_engine.coach.positions import advise
from tableside_engine.coach.review import Moment, review
from tableside_engine.coach.rules_cards import rules_card
from tableside_engine.coach.tracking import Hands, hand_size, with_shown
from tableside_engine.referee.referee import Referee
from tableside_engine.views_format import make_header, parse_line

TABLES = [("gin", 2, {}), ("rummy", 2, {}), ("rummy", 4, {}), ("skipbo", 3, {"stock_size": 6})]
GIN_HAND = "JH JD 2S 5D 9C KS 7H 4C 8D QS".split()
STOCKS = view(draw="XX", p1_stock="3", p2_stock="9")


class Table:
    def __init__(self, game, players=2, hand=None, **rules):
        self.referee, self.hands = Referee(make_header(game, NAMES[:players], rules)), Hands()
        self.game, self.moments, self._hand = self.referee.game, [], hand

    @property
    def state(self):
        return self.referee.position.story.state

    def feed(self, *lines):
        for line in lines:
            before = self.state
            self.referee.feed(parse_line(json.dumps(line), self.game))
            self.hands.follow(before, self.state)
            if self._hand:
                self.hands.hold(0, self._hand)
                self._hand = None
            self.moments.append(Moment(self.state, self.hands.of(0)))
        return self

    def review(self):
        return review(self.game.header, 0, self.moments)


@pytest.mark.parametrize(("game", "players", "rules"), TABLES)
@settings(max_examples=6)
@given(seed=st.integers(0, 10_000))
def test_only_drawn_cards_need_showing_and_every_arrow_joins_real_places(game, players, rules, seed):
    table = Table(game, players, **rules)
    (hand,) = played(seed, 1, header=table.game.header)
    places = {*table.game.places, *(f"p{seat + 1}.hand" for seat in range(players))}
    for reach, line in zip(hand.reaches, views_of([hand], header=table.game.header), strict=True):
        table.feed(line)
        if not reach.hands or table.game.outcome(table.state) or line["piles"].get("discard") == ["XX"]:
            break
        for seat, truth in enumerate(reach.hands):
            if "draw" in reach.places and (seat == reach.seat or seat not in table.hands.entered):
                assert not Counter(table.hands.of(seat)) - Counter(truth)
                table.hands.hold(seat, truth)
            assert sorted(table.hands.of(seat)) == sorted(truth)
        assert all({arrow.source, arrow.target} <= places for arrow in public_arrows(table.game, table.state))
    assert isinstance(table.review().good, str)


def test_an_undone_or_misread_discard_returns_to_the_hand():
    table = Table("gin", hand=GIN_HAND).feed(deal("JC"), view("p1", discard=""), view("p1", discard="KS"))
    assert set(table.hands.of(0)) == {*GIN_HAND, "JC"} - {"KS"}
    table.feed({"set": "card", "pile": "discard", "card": "QS"})
    assert set(table.hands.of(0)) == {*GIN_HAND, "JC"} - {"QS"}
    table.feed({"press": "undo"}, {"press": "undo"})
    assert (set(table.hands.of(0)), hand_size(table.state, 0)) == ({*GIN_HAND, "JC"}, 11)


def test_a_few_shown_cards_are_added_and_a_whole_fan_replaces_the_hand():
    assert with_shown(["3", "4", "W"], ["4", "9"], 5, twins=True) == ("3", "4", "W", "4", "9")
    assert with_shown(["3", "4", "W"], list("12567"), 5, twins=True) == tuple("12567")
    assert with_shown(GIN_HAND, ["KS"], 11, twins=False) == tuple(GIN_HAND)


def discarded_1_and_2():
    ends = [
        ("p1", "discard1", "2"),
        ("p2", "discard1", "7"),
        ("p1", "discard2", "1"),
        ("p2", "discard2", "8"),
    ]
    turns = ([view(by, draw="XX"), view(by, **{f"{by}_{pile}": card})] for by, pile, card in ends)
    return Table("skipbo").feed(STOCKS, *(line for lines in turns for line in lines))


def test_a_beginner_is_pointed_to_the_stock_card_with_no_hand_entered():
    table = discarded_1_and_2()
    assert public_arrows(table.game, table.state) == (Arrow("draw", "p1.hand"),)
    table.feed(view("p1", draw="XX"))
    assert public_arrows(table.game, table.state) == (
        Arrow("p1.discard2", "build1", ("1",), 1),
        Arrow("p1.discard1", "build1", ("2",), 2),
        Arrow("p1.stock", "build1", ("3",), 3),
    )


def test_a_line_becomes_numbered_arrows_to_the_right_meld():
    melds = view("p1", melds="2H 3H 4H | 8S 8D 8C")
    table = Table("rummy").feed(deal(), view("p1", draw="XX"), melds, view("p1", discard="8H"))
    assert public_arrows(table.game, table.state) == (
        Arrow("discard", "p2.hand", ("8H",), 1),
        Arrow("p2.hand", "melds", ("8H",), 2, group=1),
    )
    table.feed(view("p2", discard="JC"))
    steps = advise(position_at(table.game, table.state, ["8H", "KD"])).steps
    assert arrows_of(steps, table.game, table.state, 1) == (
        Arrow("p2.hand", "melds", ("8H",), 1, group=1),
        Arrow("p2.hand", "discard", ("KD",), 2),
    )


def test_a_skipbo_review_names_the_way_to_the_stock_that_was_missed_or_found():
    table = discarded_1_and_2().feed(view("p1", draw="XX"), view("p1", p1_discard3="12"))
    assert table.review() == ("", "Your stock card, a 3, could have gone: your 1 and 2 led up to it.")
    table.feed(view("p2", draw="XX"), view("p2", p2_discard3="5"), view("p1", draw="XX"))
    table.feed(view("p1", build1="1", p1_discard2=""), view("p1", build1="2", p1_discard1=""))
    table.feed(view("p1", build1="3", p1_stock="11"))
    assert table.review().good == "You played 2 cards to reach your stock card, a 3."


def test_a_gin_review_needs_the_hand_to_blame_a_draw():
    lines = [deal("3H"), *turn("p1", "6C"), *turn("p2", "JC"), *turn("p1", "6S")]
    assert Table("gin", hand=GIN_HAND).feed(*lines).review().missed.startswith("You could have taken J♣")
    assert Table("gin").feed(*lines).review() == ("", "")


def test_a_rummy_review_works_from_public_cards_alone():
    table = Table("rummy").feed(deal(), view("p1", draw="XX"), view("p1", melds="8S 8D 8C"))
    table.feed(view("p1", discard="8H"))
    assert table.review() == ("You laid 8♠ 8♦ 8♣.", "You threw 8♥, which you could have laid off on a meld.")


@pytest.mark.parametrize(
    ("game", "rule", "words"),
    [
        ("skipbo", {"target": 500}, "first to 500"),
        ("gin", {"knock_limit": 5}, "deadwood of 5 or less"),
        ("rummy", {"ace": "high_or_low"}, "high or low"),
    ],
)
def test_a_rules_card_follows_the_house_rules(game, rule, words):
    usual, changed = (str(rules_card(make_header(game, NAMES[:2], rules))) for rules in ({}, rule))
    assert (words in usual, words in changed) == (False, True)

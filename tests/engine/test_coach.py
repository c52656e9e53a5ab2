import json
from dataclasses import replace
from functools import cache
from itertools import combinations, permutations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tableside_engine.cards import FIFTY_TWO
from tableside_engine.coach.positions import advise, parse_position
from tableside_engine.errors import BadInput
from tableside_engine.games.common import put, without
from tableside_engine.games.gin.scoring import best_arrangements
from tableside_engine.games.rummy.layout import layout_of, less
from tableside_engine.games.rummy.melds import as_laid, grown, swapped
from tableside_engine.games.skipbo.rules import ALL_CARDS, fits

SEEDS = st.integers(0, 100_000)


def position(game, **fields):
    return parse_position(json.dumps({"game": game, **fields}))


def legal(do, game, **fields):
    return [step for step in advise(position(game, **fields)).legal if step.do == do]


def player(top, *discards):
    return {"stock_top": top, "stock_count": 5, "discards": list(discards)}


def test_a_wild_on_a_discard_pile_is_still_wild():
    plays = legal(
        "play", "skipbo", hand="5 9", builds=[11, 2, 0, 6], players=[player(10, [4, "W"]), player(3)]
    )
    assert [(step.cards, step.source, step.to) for step in plays] == [
        (("W",), "discard1", f"build{n}") for n in "1234"
    ]


def test_the_stock_card_is_reached_with_the_fewest_wilds():
    asked = position("skipbo", hand="5 6 W", builds=[3, 0, 7, 11], players=[player(6, [9, 4]), player(8)])
    advice = advise(asked)
    assert [(step.cards[0], step.source) for step in advice.steps] == [
        ("4", "discard1"),
        ("5", "hand"),
        ("6", "stock"),
    ]
    assert advice.why == "Your 4 and 5 lead up to your stock card."


def after_a_play(asked, step):
    me, build = asked.players[0], int(step.to[-1]) - 1
    builds = put(asked.builds, build, (asked.builds[build] + 1) % 12)
    if step.source == "hand":
        return replace(asked, builds=builds, hand=tuple(sorted(without(asked.hand, step.cards[0]))))
    pile = int(step.source[-1]) - 1
    me = me._replace(discards=put(me.discards, pile, me.discards[pile][:-1]))
    return replace(asked, builds=builds, players=put(asked.players, 0, me))


@cache
def fewest_wilds(asked):
    if any(fits(asked.players[0].stock_top, height) for height in asked.builds):
        return 0
    plays = [step for step in asked.legal() if step.do == "play"]
    return min([(step.cards == ("W",)) + fewest_wilds(after_a_play(asked, step)) for step in plays] + [99])


@settings(max_examples=150)
@given(SEEDS)
def test_a_skipbo_line_is_legal_and_agrees_with_brute_force(seed):
    rng = Random(seed)
    cards = iter(rng.sample(ALL_CARDS[:30] + ALL_CARDS[-5:], 35))
    players = [
        player(next(cards), *([next(cards) for _ in range(rng.randrange(3))] for _ in range(4))) for _ in "ab"
    ]
    hand = [next(cards) for _ in range(rng.randint(1, 5))]
    now = asked = position("skipbo", hand=hand, builds=[rng.randrange(12) for _ in range(4)], players=players)
    *plays, last = advise(asked).steps
    for step in plays:
        assert step in now.legal()
        now = after_a_play(now, step)
    assert last in now.legal()
    wilds = sum(step.cards == ("W",) for step in plays) if last.source == "stock" else 99
    assert wilds == min(99, fewest_wilds(asked))


@settings(max_examples=60)
@given(SEEDS)
def test_gin_knocks_are_those_that_the_referee_allows(seed):
    *hand, top = Random(seed).sample([card for card in FIFTY_TWO if card[0] in "A234567"], 12)
    advice = advise(position("gin", hand=hand, discards=[top], phase="discard", taken=hand[0]))
    allowed = {(c,) for c in hand[1:] if best_arrangements(frozenset(hand) - {c})[0].total <= 10}
    assert {step.cards for step in advice.legal if step.do == "knock" and step.cards} == allowed
    assert advice.steps[0] in advice.legal and advice.steps[0].cards != (hand[0],)


def test_gin_takes_a_card_that_melds_and_goes_gin():
    hand = "AS 2S 3S 7H 7D 9C TC JC QC KH"
    assert advise(position("gin", hand=hand, discards="4D 7C", phase="draw")).steps[0].do == "take"
    assert advise(position("gin", hand=hand, discards="QD", phase="offer")).steps[0].do == "pass"
    assert advise(position("gin", hand=hand + " 7C", phase="discard")).steps[0][:2] == ("knock", ("KH",))


@pytest.mark.parametrize(("ace", "melds"), [("high_or_low", [("QH", "KH", "AH")]), ("low", [])])
def test_a_high_ace_never_goes_round_the_corner(ace, melds):
    steps = legal(
        "meld", "rummy", hand="QH KH AH 2H KS 7C 3D 5S 9D TC 4C", phase="discard", rules={"ace": ace}
    )
    assert [step.cards for step in steps] == melds


def test_twins_are_equal_cards():
    fields = {"hand": "QD QH 5S 5S 5H 6S 2C 9D", "melds": [["QD", "QS", "QC"]], "hand_counts": [8, 7, 4]}
    assert [step.cards for step in legal("lay_off", "rummy", phase="discard", **fields)] == [("QH",)]
    assert legal("meld", "rummy", phase="discard", **fields) == []


def after_laying(asked, step):
    hand, melds, ace = less(asked.hand, step.cards), asked.melds, asked.table.ace_high
    if step.do == "meld":
        return [replace(asked, hand=hand, melds=(*melds, step.cards), has_melded=True)]
    if step.do == "swap_joker":
        return [
            replace(
                asked,
                hand=(*hand, "JK"),
                melds=put(melds, step.to, swapped(melds[step.to], step.cards[0], ace)),
            )
        ]
    return [
        replace(asked, hand=hand, melds=put(melds, step.to, m))
        for m in grown(melds[step.to], step.cards[0], ace)
    ]


@cache
def can_go_out(asked):
    steps = [step for step in asked.legal() if "discard" not in step.do]
    return len(asked.hand) <= 1 or any(
        can_go_out(after) for step in steps for after in after_laying(asked, step)
    )


@settings(max_examples=120)
@given(
    SEEDS,
    st.sampled_from(["ace=high_or_low", "swap_joker=yes", "must_discard=yes", "meld_before_lay_off=yes"]),
)
def test_a_rummy_line_is_legal_and_agrees_with_brute_force(seed, rule):
    rng = Random(seed)
    hand = rng.sample(
        [rank + suit for rank in "A234567QK" for suit in "HS"] + ["JK", "3D", "7D"], rng.randint(2, 6)
    )
    melds = [["3H", "JK", "5H"], ["7S", "7D", "7C"]]
    fields = {"hand_counts": [6, 2, 2], "phase": "discard", "has_melded": seed % 2 == 0}
    now = asked = position("rummy", hand=hand, melds=melds, rules=dict([rule.split("=")]), **fields)
    ace, most = asked.table.ace_high, len(hand) - asked.table.must_discard
    orders = (
        order
        for size in range(3, min(5, most) + 1)
        for cards in combinations(hand, size)
        for order in permutations(cards)
    )
    every_meld = {tuple(sorted(order)) for order in orders if as_laid(order, ace)}
    assert {
        tuple(sorted(s.cards)) for s in asked.legal() if s.do == "meld" and len(s.cards) < 6
    } == every_meld
    for step in advise(asked).steps:
        assert step._replace(low_end=False) in now.legal()
        now = (
            replace(now, hand=less(now.hand, step.cards))
            if step.do == "discard"
            else after_laying(now, step)[step.low_end]
        )
    assert not layout_of(now.melds, asked.melds, ace).misfits
    assert (not now.hand) == can_go_out(asked)


@pytest.mark.parametrize(
    ("game", "fields", "cause"),
    [
        ("gin", {"hand": "AS AS 3S 7H 7D 9C TC JD QH KH"}, "AS is there 2 times"),
        ("gin", {"hand": FIFTY_TWO[:14]}, "not 14"),
        ("gin", {"hand": FIFTY_TWO[:11], "taken": "KC"}, "must be in the hand"),
        ("rummy", {"hand": "2H", "melds": [["4H", "5H", "7H"]]}, "4H 5H 7H is no meld"),
        ("rummy", {"hand": "JK JK"}, "JK is there 2 times"),
        ("skipbo", {"hand": "1 2 3 4 5 6", "players": []}, "at most 5"),
        ("skipbo", {"hand": "1", "builds": [13], "players": []}, "from 0 to 12"),
        ("skipbo", {"hand": "1"}, 'needs "players"'),
    ],
)
def test_an_impossible_position_names_its_cause(game, fields, cause):
    with pytest.raises(BadInput, match=cause):
        position(game, **fields)

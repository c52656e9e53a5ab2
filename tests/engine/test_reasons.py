"""Values and reasons, on positions from real rounds under random house rules."""

import re
from collections import Counter
from itertools import combinations, islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from any_table import any_table
from tableside import advise
from tableside_engine.core.cards import FIFTY_TWO, without
from tableside_engine.core.house_rules import LEVELS
from tableside_engine.core.messages import card_name
from tableside_engine.core.moves import Do
from tableside_engine.core.play import play, shuffled_and_dealt
from tableside_engine.games import GAMES
from tableside_engine.games.gin.scoring import is_meld
from tableside_engine.games.skipbo.state import needs

SEEDS = st.integers(0, 100_000)
CODES = {card_name(card): card for card in FIFTY_TWO}


def positions(rules, rng, count):
    """Some of one round, in which a fifth of the moves are random."""
    plain = GAMES[rules.name].self_play(rules).plain
    players = [lambda state: [rng.choice(rules.legal(state))] if rng.random() < 0.2 else plain(state)] * 8
    moves = islice(play(rules, players, shuffled_and_dealt(rules, rng, rules.start())), 150)
    states = [rules.seen_by(state, state.turn) for state, _, _ in moves]
    return rng.sample(states, min(count, len(states)))


def usual(game):
    rules = GAMES[game].rules.for_players(("Ann", "Ben"), {})
    return rules, GAMES[game].coach(rules)


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=10)
@given(seed=SEEDS)
def test_every_legal_move_has_a_value_and_the_advised_one_has_the_highest(game, seed):
    rules = any_table(game, rng := Random(seed))
    coach = GAMES[game].coach(rules)
    for state in positions(rules, rng, 6):
        advice, now = coach.advise(state), state
        assert advice == GAMES[game].coach(rules).advise(state)
        assert list(advice.legal) == rules.legal(state)
        assert advice.ranked[0].value == coach.planner.best(state).value
        assert all(0 <= option.value <= 1 for option in advice.options if game == "skipbo")
        assert all(
            str(text)[-1] in ".!?" for text in (advice.why, *(option.why for option in advice.options))
        )
        for move in advice.moves:
            assert rules.violation(now, move) is None
            now = rules.after(now, move)
        assert all(rules.violation(state, coach.move_at(level, state)) is None for level in LEVELS)


@pytest.mark.parametrize("game", GAMES)
def test_a_typed_position_gets_the_same_advice_in_any_order_of_the_hand(game):
    rules, coach = usual(game)
    for state in (state for state in positions(rules, Random(1), 12) if not state.must_draw):
        position = {"game": game, **coach.position_type.fields_for(state)}
        answers = [
            advise(position | {"hand": sorted(state.hand.cards, reverse=way)}) for way in (True, False)
        ]
        assert answers[0]["moves"] == answers[1]["moves"]
        assert len(answers[0]["margins"]) == len(answers[0]["why_not"]) == len(answers[0]["legal"])


@settings(max_examples=15)
@given(SEEDS)
def test_every_figure_in_a_gin_reason_is_true(seed):
    rules, coach = usual("gin")
    for state in positions(rules, Random(seed), 8):
        advice, held = coach.advise(state), state.hand.cards
        why, move = str(advice.why), advice.moves[0]
        unseen = set(FIFTY_TWO) - {*held, *state.open_pile, *state.hands[1 - state.turn].public}
        thrown = CODES.get("".join(re.findall(r"[Tt]hrow (\w+[♠♥♦♣])", why)))
        kept = without(held + move.cards * (move.do is Do.TAKE), thrown)
        assert set(re.findall(r"deadwood (?:is|stays at|goes from \d+ to) (\d+)", why)) <= {
            str(rules.best(kept).total)
        }
        assert set(re.findall(r"deadwood goes from (\d+)", why)) <= {str(rules.best(held).total)}
        assert set(re.findall(r"knock with (\d+)", why)) <= {str(rules.best(kept).total)}
        hand = coach.sorted_hand(kept)
        groups = [*hand.melds, *combinations(hand.loose, 2)]
        outs = {card for card in unseen if any(is_meld((*group, card), False) for group in groups)}
        for total, count, named in re.findall(r"Of the (\d+) unseen cards, (\d+) would meld([^.]*)", why):
            assert (int(count), int(total)) == (len(outs), len(unseen))
            assert not named or {CODES[card] for card in named[1:].split()} == outs
        for named in re.findall(r"give you gin: ([^.]*)", why):
            for card in named.split():
                assert min(rules.best(without((*kept, CODES[card]), each)).total for each in kept) == 0
        for option in advice.options:
            for own, its, card in re.findall(
                r"leaves (\d+) deadwood, against (\d+) for (\w+.)", str(option.why)
            ):
                left = (
                    rules.best(without(held, each)).total
                    for each in (option.choice.move.cards[0], CODES[card])
                )
                assert (int(own), int(its)) == tuple(left)
            for points in re.findall(r"costs about ([\d.]+) point", str(option.why)):
                assert float(points) == pytest.approx(advice.ranked[0].value - option.value, abs=0.51)


@pytest.mark.parametrize("game", ["rummy", "rummy500"])
@settings(max_examples=8)
@given(seed=SEEDS)
def test_every_figure_in_a_rummy_reason_is_true(game, seed):
    rules, coach = usual(game)
    for state in positions(rules, Random(seed), 8):
        advice, end, seat = coach.advise(state), state, state.turn
        why, turn = str(advice.why), advice.moves
        if turn[0].do is Do.TAKE:
            turn += tuple(coach.line(rules.after(state, turn[0])))
        for move in turn:
            end = rules.after(end, move)
        laid = [card for move in turn if move.do in (Do.MELD, Do.LAY_OFF) for card in move.cards]
        facts = {
            r"holds (\d+) card": state.hands[1 - seat].size,
            r"That is (\d+) point": rules.points(laid),
            r"leaves (\d+) points? in your hand": rules.points(end.hands[seat].cards),
            r"Of the (\d+) unseen": len(state.draw)
            + state.hands[1 - seat].size
            - len(state.hands[1 - seat].public),
        }
        if game == "rummy500":
            facts[r"(?:scores|then lay) (\d+) point"] = rules.on_the_table(end, seat) - rules.on_the_table(
                state, seat
            )
        for pattern, fact in facts.items():
            assert set(re.findall(pattern, why)) <= {str(fact)}
        assert ("go out" in why) == (end.hands[seat].size == 0)


@settings(max_examples=8)
@given(SEEDS)
def test_every_figure_in_a_skipbo_reason_is_true(seed):
    rules, coach = usual("skipbo")
    for state in (state for state in positions(rules, Random(seed), 15) if not state.must_draw):
        advice, end, stock = coach.advise(state), state, state.piles[5 * state.turn]
        for move in advice.moves:
            end = rules.after(end.but(draw=(), aside=()), move)
        why, hand = str(advice.why), end.hands[state.turn]
        assert set(re.findall(r"our stock card, an? (\w+)", why)) <= {stock[-1].replace("W", "wild")}
        assert set(re.findall(r"leaves (\d+) in the stock", why)) <= {str(len(stock) - 1)}
        assert set(re.findall(r"you draw (\d) card", why)) <= {str(5 - hand.size)}
        for named, pile in re.findall(r"still lack ([\d, and]+) on pile (\d)", why):
            height = end.heights[int(pile) - 1]
            between = [str(needs(height + step)) for step in range((int(stock[-1]) - 1 - height) % 12)]
            lacking = re.findall(r"\d+", named)
            assert not Counter(lacking) - Counter(between) and not set(lacking) & set(hand.cards)


def test_a_rummy_hint_keeps_a_meld_and_a_lay_off_apart():
    position = {
        "hand": "8H 4C 5C 6C KD 2S 9D",
        "melds": ["8S 8D 8C"],
        "hand_counts": [7, 1],
        "phase": "discard",
    }
    assert "Meld 4♣ 5♣ 6♣. Lay off 8♥ on 8♠ 8♦ 8♣." in advise({"game": "rummy", **position})["why"]


def test_the_next_players_last_stock_card_is_not_fed():
    players = [{"stock_top": 11, "stock_count": 3}, {"stock_top": 5, "stock_count": 1}]
    advice = advise({"game": "skipbo", "hand": "4 9 9 12", "builds": [3, 0, 0, 0], "players": players})
    assert [move["do"] for move in advice["moves"]] == ["discard"] and "last stock card, a 5" in advice["why"]
    assert advice["legal"][0]["do"] == "play" and advice["legal"][0]["value"] < 0.02


def test_ending_the_turn_with_a_last_stock_card_ready_is_named_before_a_missed_stock_card():
    players = [{"stock_top": 12, "stock_count": 11}, {"stock_top": 4, "stock_count": 1}]
    advice = advise({"game": "skipbo", "hand": "10 10 11 12", "builds": [0, 3, 9, 1], "players": players})
    reasons = [
        why for move, why in zip(advice["legal"], advice["why_not"], strict=True) if move["do"] == "discard"
    ]
    assert reasons and all("last stock card, a 4" in why for why in reasons)

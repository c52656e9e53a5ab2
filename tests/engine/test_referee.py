import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from noisy import played, totals, views_of
from scripted import header, of_kind, referee_events, scores
from tableside_engine.cards import FIFTY_TWO
from tableside_engine.errors import BadInput
from tableside_engine.games import game_for
from tableside_engine.referee.referee import Referee
from tableside_engine.views_format import format_line, parse_header, parse_line

GAME = game_for(parse_header(json.dumps(header())))
SEEDS = st.integers(0, 10_000)

codes = st.sampled_from([*FIFTY_TWO[:16], "XX"])
cards = codes | st.dictionaries(codes, st.sampled_from([0.1, 0.4, 0.6]), min_size=1, max_size=3)
stacks, spreads = st.lists(cards, max_size=2), st.lists(st.lists(cards, max_size=6), max_size=4)
piles = st.fixed_dictionaries(
    {}, optional={"draw": stacks, "discard": stacks, "p1.table": spreads, "p2.table": spreads}
)
extras = {
    "moved": st.lists(st.sampled_from(list(GAME.places))),
    "by": st.sampled_from(["p1", "p2"]),
    "t": st.floats(0, 100),
}
presses = st.fixed_dictionaries({"press": st.sampled_from(["ok", "no", "undo", "knock", "pass", "hint"])})
any_line = st.fixed_dictionaries({"piles": piles}, optional=extras) | presses


@settings(max_examples=20)
@given(SEEDS)
def test_legal_play_under_noise_is_scored_exactly_with_no_foul_or_question(seed):
    hands = played(seed, 2)
    events = referee_events(views_of(hands, Random(seed)), target=9999)
    assert (scores(events), events[-1]["fouls"], events[-1]["questions"]) == (totals(hands), 0, 0)


@settings(max_examples=10)
@given(SEEDS, st.integers(1, 6))
def test_undo_and_replay_give_the_same_score(seed, steps):
    hands = played(seed, 1)
    lines = list(views_of(hands))
    assert scores(referee_events([*lines, *[{"press": "undo"}] * steps, *lines[-steps:]])) == totals(hands)


@given(st.integers(0, 30), st.lists(any_line, max_size=20))
def test_no_list_of_views_crashes_the_referee(start, lines):
    events = referee_events([*list(views_of(played(1, 1, 20)))[:start], *lines])
    assert [event["event"] for event in events].index("summary") == len(events) - 1
    assert len(of_kind(events, "cleared")) <= len(of_kind(events, "foul")) == events[-1]["fouls"]


@given(any_line)
def test_a_line_survives_being_written_and_read(data):
    line = parse_line(json.dumps(data), GAME)
    assert parse_line(format_line(line, GAME), GAME) == line


junk = st.recursive(
    st.none()
    | st.booleans()
    | st.floats()
    | st.integers()
    | st.sampled_from(["7h", "p1", "draw", "gin", "score", ""]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["draw", "p1.table", "7H", "p1"]), inner)
    ),
)
KEYS = ["piles", "moved", "by", "t", "press", "set", "round", "points", "game", "players", "rules", "version"]


@settings(max_examples=200)
@given(st.dictionaries(st.sampled_from(KEYS), junk, max_size=4))
def test_junk_is_read_or_refused_in_one_sentence(data):
    for parse in (parse_header, lambda text: parse_line(text, GAME)):
        try:
            assert parse(json.dumps(data)) is not None
        except BadInput as error:
            assert "\n" not in str(error) and str(error)[-1] in ".?"


@pytest.mark.parametrize("kind", ["steady", "fouls", "rough"])
def test_the_outside_games_are_exact(shared, kind):
    games = [json.loads(line) for line in (shared / "games/expected.jsonl").read_text().splitlines()]
    games = [game for game in games if game["file"].startswith(f"gin-{kind}")]
    assert games
    for game in games:
        first, *lines = (shared / "games" / game["file"]).read_text().splitlines()
        referee = Referee(parse_header(first))
        events = [
            e for line in lines for e in referee.feed(parse_line(line, referee.game))
        ] + referee.finish()
        summary = events[-1].more
        assert (summary["scores"], summary["winner"], summary["questions"]) == (
            game["scores"],
            game["winner"],
            0,
        )
        expected = [(foul["lines"][1], foul["player"]) for foul in game["fouls"]]
        assert [(event.line, event.player) for event in events if event.kind == "foul"] == expected
        assert [event.line for event in events if event.kind == "cleared"] == [
            line + 1 for line, _ in expected
        ]

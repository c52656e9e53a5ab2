import json
from contextlib import nullcontext, suppress
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from noisy import played, totals, views_of
from scripted import NAMES, header, of_kind, referee_events, refereed, scores
from tableside_engine.core.errors import BadInput
from tableside_engine.formats.views import format_header, format_line, make_header, parse_header, parse_line
from tableside_engine.games import GAMES, rules_for
from tableside_engine.referee.referee import Referee

GAME = rules_for(parse_header(json.dumps(header())))
SEEDS = st.integers(0, 10_000)
TABLES = [
    ("gin", 2, {"target": 9999}),
    ("rummy", 2, {"target": 9999}),
    ("rummy", 4, {"target": 9999}),
    ("rummy500", 3, {"target": 9999}),
    ("skipbo", 2, {"target": 9999, "stock_size": 5}),
    ("skipbo", 5, {"target": 9999, "stock_size": 5}),
]
every_table = pytest.mark.parametrize(("game", "players", "rules"), TABLES)


def self_played(game, players, rules, seed, rounds, noise=False):
    head = make_header(game, NAMES[:players], rules)
    hands = played(seed, rounds, header=head)
    return hands, list(views_of(hands, Random(seed) if noise else None, head))


def any_line(game):
    codes = st.sampled_from([*sorted(game.deck.codes)[:16], "XX", max(game.deck.codes)])
    cards = codes | st.dictionaries(codes, st.sampled_from([0.1, 0.4, 0.6]), min_size=1, max_size=3)
    stacks, spreads = st.lists(cards, max_size=2), st.lists(st.lists(cards, max_size=6), max_size=4)
    names, seats = st.sampled_from(list(game.places)), st.sampled_from(game.players)
    pile = names.flatmap(
        lambda name: st.tuples(st.just(name), spreads if game.places[name].spread else stacks)
    )
    extras = {
        "moved": st.lists(names, max_size=4),
        "by": seats,
        "t": st.floats(0, 100),
        "after_gap": st.booleans(),
    }
    countable = names | st.just("p1.hand")
    kinds = [
        {"press": st.sampled_from(["ok", "no", "undo", "knock", "pass", "hint"])},
        {"set": st.just("card"), "pile": names, "card": codes},
        {"set": st.just("count"), "pile": countable, "count": st.integers(0, 13)},
        {"set": st.sampled_from(["turn", "away", "beginner", "misdeal", "stalemate"]), "player": seats},
    ]
    views = st.fixed_dictionaries({"piles": st.lists(pile, max_size=5).map(dict)}, optional=extras)
    return views | st.sampled_from(kinds).flatmap(st.fixed_dictionaries)


@every_table
@settings(max_examples=5)
@given(seed=SEEDS)
def test_legal_play_under_noise_draws_no_foul_and_no_wrong_score_unasked(game, players, rules, seed):
    hands, lines = self_played(game, players, rules, seed, 2, noise=True)
    events = referee_events(lines, game, players, **rules)
    assert events[-1]["fouls"] == 0
    rounds = {event["round"]: tuple(event["points"].values()) for event in of_kind(events, "round")}
    wrong = [number for number, hand in enumerate(hands, 1) if rounds[number] != hand.points]
    assert len(wrong) <= (game == "skipbo") * events[-1]["questions"]
    assert all(min(rounds[n]) == min(hands[n - 1].points) and max(rounds[n]) > 0 for n in wrong)


@every_table
@settings(max_examples=5)
@given(seed=SEEDS, steps=st.integers(1, 6))
def test_undo_and_replay_give_the_same_state(game, players, rules, seed, steps):
    hands, lines = self_played(game, players, rules, seed, 1)
    straight = refereed(lines, game, players, **rules)[0]
    again, events = refereed([*lines, *[{"press": "undo"}] * steps, *lines[-steps:]], game, players, **rules)
    assert again.position.story.belief == straight.position.story.belief
    assert (scores(events), events[-1]["questions"]) == (totals(hands), 0)


@pytest.mark.parametrize(("game", "players", "rules"), TABLES[1:])
@settings(max_examples=4)
@given(seed=SEEDS)
def test_cards_are_conserved(game, players, rules, seed):
    referee = Referee(make_header(game, NAMES[:players], rules))
    whole_deck = {"skipbo": 162, "rummy": 53 * min(2, players - 1), "rummy500": 54}[game]
    sums = []
    for line in self_played(game, players, rules, seed, 1)[1]:
        referee.feed(parse_line(json.dumps(line), referee.rules))
        belief = referee.position.story.belief
        uncounted = len(belief.state.aside) if game == "skipbo" else sum(map(len, belief.table))
        if counts := referee.evidence.outlook(belief).counts:
            sums.append(sum(counts.values()) + uncounted)
    assert len(sums) > 5 and set(sums) == {whole_deck}


@every_table
@settings(max_examples=20)
@given(data=st.data())
def test_no_list_of_lines_crashes_the_referee(game, players, rules, data):
    referee = Referee(make_header(game, NAMES[:players], rules))
    start = self_played(game, players, rules, 1, 1)[1][: data.draw(st.integers(0, 25))]
    events = []
    for fields in [*start, *data.draw(st.lists(any_line(referee.rules), max_size=15))]:
        line = parse_line(json.dumps(fields), referee.rules)
        assert parse_line(format_line(line, referee.rules), referee.rules) == line
        with suppress(BadInput) if "set" in fields else nullcontext():
            events += [event.as_json() for event in referee.feed(line)]
        assert referee.evidence.outlook(referee.position.story.belief).prompt
    assert (
        len(of_kind(events, "cleared")) <= len(of_kind(events, "foul")) == referee.finish()[-1].more["fouls"]
    )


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
            read = parse(json.dumps(data))
        except BadInput as error:
            assert "\n" not in str(error) and str(error)[-1] in ".?"
        else:
            assert parse(format_header(read) if parse is parse_header else format_line(read, GAME)) == read


@pytest.mark.parametrize(
    ("name", "kind"), [*product(GAMES, ["steady", "rough"]), *product(["gin", "rummy", "skipbo"], ["fouls"])]
)
def test_the_outside_games_are_exact(shared, thorough, name, kind):
    games = [json.loads(line) for line in (shared / "games/expected.jsonl").read_text().splitlines()]
    games = [game for game in games if game["file"].startswith(f"{name}-{kind}")]
    assert games
    for game in games[:: 1 if thorough else 15]:
        first, *lines = (shared / "games" / game["file"]).read_text().splitlines()
        referee = Referee(parse_header(first))
        events = [
            e for line in lines for e in referee.feed(parse_line(line, referee.rules))
        ] + referee.finish()
        summary = events[-1].more
        assert (summary["scores"], summary["winner"]) == (game["scores"], game["winner"])
        assert summary["questions"] <= (kind == "rough")
        expected = [(foul["lines"][1], foul["player"]) for foul in game["fouls"]]
        assert [(event.line, event.player) for event in events if event.kind == "foul"] == expected
        assert [event.line for event in events if event.kind == "cleared"] == [
            line + 1 for line, _ in expected
        ]

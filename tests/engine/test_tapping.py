"""Whole games by touch alone, random taps, and taps in the middle of a camera game."""

from contextlib import suppress
from functools import cache
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from noisy import played, views_of
from scripted import NAMES, of_kind
from tableside_engine.core.errors import BadInput
from tableside_engine.core.places import hand_of
from tableside_engine.formats.lines import EndRound, Press, SetAway, SetCard, SetCount, SetScore, SetTurn
from tableside_engine.formats.views import format_header, make_header, parse_header, parse_line
from tableside_engine.games import play_rounds
from tableside_engine.referee.referee import Referee
from tableside_engine.touch.tapping import MODES, Tapping
from tapped import TouchTable, taps_of

SEEDS = st.integers(0, 10_000)
SIZES = [("gin", 2), *(("rummy", n) for n in range(2, 6)), *(("skipbo", n) for n in range(2, 7))]
SIZES += [("rummy500", 2), ("rummy500", 8)]
LONG = {"gin": {"target": 9999}, "rummy": {"target": 9999}, "skipbo": {"target": 9999, "stock_size": 5}}
LONG["rummy500"] = {"target": 9999}
HOUSES = [
    ("gin", 2, {}),
    ("gin", 2, {"knock_limit": "oklahoma", "lay_offs": "as_laid", "illegal_knock": 10}),
    ("rummy", 2, {"swap_joker": "yes", "jokers": 4, "must_discard": "yes", "ace": "high_or_low"}),
    ("rummy", 5, {"knock_limit": 30, "meld_before_lay_off": "yes", "jokers": 0}),
    ("skipbo", 3, {"must_play_stock": "wilds_too"}),
    ("skipbo", 6, {"partners": "yes"}),
    ("rummy500", 2, {"top_card": "play", "must_discard": "yes", "values": "simple"}),
    ("rummy500", 5, {"call_rummy": "yes", "meld_before_lay_off": "yes"}),
]


@cache
def rounds_of(game, players, seed, rounds=2):
    return played(seed, rounds, header=make_header(game, NAMES[:players], LONG[game]))


def points_of(rounds):
    return [outcome.points for outcome in rounds]


def replayed(table):
    referee = Referee(table.header)
    for text in table.journal:
        referee.feed(parse_line(text, referee.rules))
    return referee


@pytest.mark.parametrize(("game", "players"), SIZES)
@settings(max_examples=2)
@given(seed=SEEDS)
def test_self_played_rounds_score_exactly_in_every_mode(game, players, seed):
    rounds, dealers = rounds_of(game, players, seed), set()
    for mode in MODES:
        table = TouchTable(game, players, mode, **LONG[game])
        for one in rounds:
            table.play(one)
        assert points_of(table.rounds) == points_of(rounds)
        assert {event["event"] for event in table.events} <= {"move", "round"}
        assert (len(table.referee.position.stories), table.referee.position.sheet_marks()) == (1, [])
        assert replayed(table).position == table.referee.position
        dealers.add(table.outlook.turn)
    assert len(dealers) == 1


def test_a_whole_game_of_gin_ends_the_same_by_points_as_by_camera():
    by_touch, by_camera, rounds = TouchTable(mode="points", target=30), TouchTable(target=30), []
    for one in play_rounds(by_touch.header, Random(3)):
        if not by_touch.prompt.keys:
            break
        by_touch.play(one)
        rounds.append(one)
    by_camera.see(*views_of(rounds))
    summary = by_touch.referee.finish()[-1]
    assert summary.more["winner"] and summary.more == by_camera.referee.finish()[-1].more


@pytest.mark.parametrize("game", LONG)
def test_one_undo_takes_back_one_tapped_move(game):
    table, before = TouchTable(game, **LONG[game]), []
    for tap in taps_of(rounds_of(game, 2, 1)[0], table.header, "moves", lambda: table.prompt):
        if len(before) == len(table.journal):
            before.append((table.referee.position.story.belief, table.referee.position.seen, table.prompt))
        table.tap(*tap)
    for expected in reversed(before):
        table.feed(Press.UNDO)
        assert (table.referee.position.story.belief, table.referee.position.seen, table.prompt) == expected
    assert table.rounds == ()


RUN_AND_SET = "KD, draw, Meld, 2H 3H 4H, Done, Discard, QC, draw, Meld, AS AD AC, Done"


@pytest.mark.parametrize(
    ("taps", "caption"),
    [
        ("Lay off, AH, A♠ A♦ A♣", "60 points"),
        ("Lay off, AH, 2♥ 3♥ 4♥", "46 points"),
        ("p1.melds, 5H", "50 points"),
        ("p1.melds 0, AH", "46 points"),
    ],
)
def test_a_lay_off_begins_with_the_card_or_the_meld_and_lies_with_its_player(taps, caption):
    table = TouchTable("rummy500").script(f"{RUN_AND_SET}, {taps}")
    captions = {pile.place.name: str(pile.caption) for pile in table.referee.view_for(None).piles}
    assert (captions["p1.melds"], captions["p2.melds"]) == ("9 points", caption)


@pytest.mark.parametrize("taps", ["discard 1", "discard, QC", "discard, -QC"])
def test_a_fanned_pile_is_taken_from_the_card_that_is_tapped(taps):
    table = TouchTable("rummy500").script(f"{RUN_AND_SET}, Discard, 9S")
    pile = next(pile for pile in table.referee.view_for(None).piles if pile.place.fanned)
    assert [(card.code, card.sure) for card in pile.groups[0]] == [("KD", True), ("QC", True), ("9S", True)]
    assert table.script(taps).prompt.text == "North: meld Q♣, or lay it off."


def any_tap(rng, table):
    """Mostly one that the prompt offers."""
    prompt, game = table.prompt, table.referee.rules
    offered = [
        *(("key", index) for index in range(len(prompt.keys)) if index == 0 or rng.random() < 0.3),
        *(("card", card) for card in rng.sample(sorted(prompt.cards), min(8, len(prompt.cards)))),
        *(("pile", pile, rng.choice([None, 0, 0, 1, 2])) for pile in sorted(prompt.piles) * 3),
        *[("digit", str(rng.randrange(10)))] * prompt.digits,
    ]
    card, pile = rng.choice(sorted(game.deck.codes)), rng.choice([*game.places, "p1.hand", "p9.hand"])
    chosen = [card for group in prompt.chosen for card in group] or [card]
    stray = [("card", card), ("unchoose", rng.choice(chosen)), ("pile", pile, rng.choice([None, -1, 0, 9]))]
    stray += [("key", rng.randrange(-1, 7)), ("digit", rng.choice(["", "x", "99999999"]))]
    return rng.choice(offered if offered and rng.random() < 0.85 else stray)


def any_correction(rng, table):
    game = table.referee.rules
    seat, pile = rng.randrange(len(game.players)), rng.choice(list(game.places))
    shown = [
        (hand.pile_of(c), c) for outcome in table.rounds[-1:] for hand in outcome.hands for c in hand.cards
    ]
    melded = [
        (pile.place.name, card.code)
        for pile in table.referee.view_for(None).piles
        for group in pile.groups * (pile.place.name in getattr(game, "meld_piles", ()))
        for card in group
    ]
    place, was = rng.choice(shown + melded or [(pile, None)])
    return rng.choice(
        [
            *(Press.UNDO, Press.KNOCK, Press.PASS, Press.NO, rng.choice(list(EndRound))),
            SetTurn(seat),
            SetAway(seat, rng.random() < 0.6),
            SetCount(rng.choice([pile, "draw", hand_of(seat)]), rng.randrange(4)),
            SetScore(len(table.rounds), tuple(rng.randrange(2) for _ in game.players)),
            SetCard(place, rng.choice(sorted(game.deck.codes)), was),
        ]
    )


def is_won(table):
    return table.referee.position.standing(table.referee.evidence).winner is not None


def tap_at_random(table, rng, taps, corrections):
    for _ in range(taps):
        prompt, said = table.prompt, len(table.events)
        keypad = bool(prompt.cards) + prompt.digits
        assert prompt.text and len(prompt.keys) <= (3 if keypad else 6) and keypad + bool(prompt.piles) <= 1
        assert bool(keypad or prompt.keys or prompt.piles) != is_won(table)
        if rng.random() < corrections:
            with suppress(BadInput):
                table.feed(any_correction(rng, table))
            continue
        kind, *values = any_tap(rng, table)
        try:
            lines = getattr(table.tapping, kind)(*values)
        except BadInput as refusal:
            assert str(refusal).endswith(".") and table.prompt == prompt
            continue
        table.feed(*lines)
        assert not of_kind(table.events[said:], "foul")
        assert not lines or table.referee.evidence.fault(table.referee.position.story.belief) is None


def assert_the_round_can_be_ended(table):
    table.tapping.back()
    while is_won(table):
        table.feed(Press.UNDO)
    rounds = len(table.rounds)
    if table.mode != "moves" and table.referee.rules.all_score:  # no key says that nobody scores
        table.tapping = Tapping(table.referee, "points")
        table.script(", ".join(["#0, OK"] * len(table.referee.position.story.belief.state.seats)))
    elif table.mode == "moves":
        table.script(f"{table.prompt.keys[-1]}, Nobody scores")
    else:
        table.script("Nobody" if "Nobody" in table.prompt.keys else "More, Nobody")
    assert len(table.rounds) == rounds + 1 and not any(table.rounds[-1].points) and table.outlook.deal


@pytest.mark.parametrize(("game", "players", "rules"), HOUSES)
@settings(max_examples=4)
@given(seed=SEEDS, mode=st.sampled_from(["moves", *MODES]), corrections=st.sampled_from([0.05, 0]))
def test_random_taps_are_taken_or_refused_and_never_get_stuck(game, players, rules, seed, mode, corrections):
    table = TouchTable(game, players, mode, **LONG[game] | rules | {"target": 100_000})
    tap_at_random(table, Random(seed), 120, corrections)
    assert corrections or not of_kind(table.events, "question")
    assert_the_round_can_be_ended(table)
    assert replayed(table).position == table.referee.position


@pytest.mark.parametrize("game", LONG)
@settings(max_examples=6)
@given(seed=SEEDS)
def test_taps_can_take_over_from_a_poor_camera_at_any_moment(game, seed):
    table, rng = TouchTable(game, **LONG[game]), Random(seed)
    views = list(views_of(rounds_of(game, 2, 1), rng, table.header))
    table.see(*views[: rng.randrange(min(40, len(views)))])
    tap_at_random(table, rng, 30, 0)
    assert_the_round_can_be_ended(table)


def is_between_turns(view, following):
    threw = any("discard" in pile for pile in view["piles"]) and view.get("by")
    return threw and following.get("by") not in (None, view["by"]) and view["piles"].get("discard") != ["XX"]


def lose_the_camera(game, players, seed, lost, found):
    """The camera sees the turns before `lost` and from `found` on, and those between are tapped in."""
    table, shadow = TouchTable(game, players, **LONG[game]), TouchTable(game, players, **LONG[game])
    rounds = rounds_of(game, players, seed)
    views = list(views_of(rounds, header=table.header))
    first = len(rounds[0].reaches)
    ends = [at + 1 for at in range(first - 1) if is_between_turns(*views[at : at + 2])]
    table.see(*views[: ends[lost]] if lost >= 0 else [])
    turns = 0
    for tap in taps_of(rounds[0], shadow.header, "moves", lambda: shadow.prompt):
        lines = len(shadow.journal)
        shadow.tap(*tap)
        if turns > lost:
            table.tap(*tap)
        turns += any('"discard"' in line.split(",")[0] for line in shadow.journal[lines:])
        if found is not None and turns > found:
            break
    resumed = first if found is None else ends[found]
    lying = {pile: cards for view in views[:resumed] for pile, cards in view["piles"].items()}
    table.see({"piles": lying, "moved": list(lying), "after_gap": True}, *views[resumed:])
    return table, rounds


@pytest.mark.parametrize(("game", "players"), [("gin", 2), ("rummy", 3), ("skipbo", 3)])
@pytest.mark.parametrize(("lost", "found"), [(-1, 1), (0, 3), (1, None)])
def test_the_camera_takes_over_again_after_tapped_turns(game, players, lost, found):
    table, rounds = lose_the_camera(game, players, 1, lost, found)
    assert any('"do"' in line for line in table.journal)
    assert points_of(table.rounds) == points_of(rounds)
    assert {event["event"] for event in table.events} == {"move", "round"}


@pytest.mark.parametrize("game", LONG)
@pytest.mark.parametrize("mode", ["cards", "points"])
def test_a_round_that_is_ended_by_touch_stands_when_the_camera_finds_its_cards(game, mode):
    table, rounds = TouchTable(game, 2, mode, **LONG[game]), rounds_of(game, 2, 1)
    views, first = list(views_of(rounds, header=table.header)), len(rounds[0].reaches)
    table.see(*views[:5]).play(rounds[0])
    lying = {pile: cards for view in views[:first] for pile, cards in view["piles"].items()}
    table.see({"piles": lying, "moved": list(lying), "after_gap": True}, {"piles": lying}, *views[first:])
    assert points_of(table.rounds) == points_of(rounds)
    assert not of_kind(table.events, "foul") + of_kind(table.events, "question")


def test_the_command_replays_a_tapped_game_word_for_word(tableside):
    table = TouchTable("rummy", 3, **LONG["rummy"])
    table.play(rounds_of("rummy", 3, 1)[0])
    result = tableside(
        "referee", "-", "--json", stdin="\n".join([format_header(table.header), *table.journal])
    )
    assert result.lines == [*table.events, table.referee.finish()[-1].as_json()]


@pytest.mark.parametrize(("game", "scores"), [("gin", [14, 30]), ("rummy", [0, 82]), ("skipbo", [40, 45])])
def test_the_samples_of_tapped_lines_still_open(samples, game, scores):
    first, *lines = (samples / f"views-1-taps-{game}.jsonl").read_text().splitlines()
    referee = Referee(parse_header(first))
    for text in lines:
        referee.feed(parse_line(text, referee.rules))
    assert list(referee.finish()[-1].more["scores"].values()) == scores


FIELDS = [
    "player",
    "cards",
    "from",
    "to",
    "end",
    "turned",
    "how",
    "hands",
    "laid_off",
    "upcard",
    "stocks",
    "points",
]
WORDS = [
    "7h",
    "7H 8H 9H",
    "JK",
    "1",
    "W",
    "XX",
    "p1",
    "p2",
    "p1.stock",
    "p1.discard1",
    "build1",
    "draw",
    "knock",
    "",
]
junk = st.recursive(
    st.sampled_from([*WORDS, 0, 1, -1, 1.5, True]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["p1", "p2"]), inner),
    max_leaves=4,
)
MOVES = "deal draw take pass discard play meld lay_off swap_joker take_back show score".split()


@pytest.mark.parametrize("game", LONG)
@settings(max_examples=30)
@given(
    do=st.sampled_from(MOVES),
    fields=st.dictionaries(st.sampled_from(FIELDS), junk, max_size=3),
    taps=st.integers(0, 4),
)
def test_a_written_move_is_taken_or_refused_in_one_sentence(game, do, fields, taps):
    table = TouchTable(game, **LONG[game])
    for tap in islice(taps_of(rounds_of(game, 2, 1)[0], table.header, "moves", lambda: table.prompt), taps):
        table.tap(*tap)
    before = table.referee.position
    try:
        table.see({"do": do, **fields})
    except BadInput as error:
        assert str(error)[-1] in ".?" and table.referee.position is before
    else:
        assert table.referee.position != before


def test_an_unknown_mode_is_refused():
    with pytest.raises(BadInput, match="did you mean moves"):
        Tapping(TouchTable().referee, "move")

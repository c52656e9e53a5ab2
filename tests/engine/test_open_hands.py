"""Gin with the hands lying open."""

from itertools import permutations
from random import Random

import pytest

from noisy import joined_at, played, totals, views_of, with_open_hands
from scripted import again, calls, deal, of_kind, referee_events, scores, sweep, turn, view

MINE, MELDS = "2H | 3S 3C 3H | 6D 6S 6C | 8S 9S TS", "7C 7S 7D | 9H TH JH"
THEIRS, DRAWN = f"AD 2C 2S 5H | {MELDS}", f"AD 2C 2S 2D | {MELDS}"
FIRST = view(draw="XX", discard="JS", p1=MINE, p2=THEIRS) | {"after_gap": True}
STEPS = [
    {"draw": "XX"},
    {"p2": DRAWN},
    {"discard": "XX"},
    {"p2": f"AD | 2C 2S 2D | {MELDS}"},
    {"p1": MINE.removeprefix("2H |")},
    {"p2": f"AD | 2C 2S 2D 2H | {MELDS}"},
]
FAR_OFF = "KS QH JD 9C 8D | 6H 5S 4C AH KD"


def points_told(events):
    return [tuple(event["points"].values()) for event in of_kind(events, "round")]


def complaints(events):
    return [event["text"] for event in events if event["event"] in ("foul", "question")]


def orders(every):
    """The second player's hand changes in its own order, and the other piles at any time."""
    possible = [
        order for order in permutations(range(len(STEPS))) if [s for s in order if s % 2] == [1, 3, 5]
    ]
    return [[STEPS[step] for step in order] for order in possible[::every]]


@pytest.mark.parametrize("by", ["p1", None])
def test_an_undercut_is_scored_once_in_whatever_order_it_is_seen(by):
    for steps in orders(every=5):
        events = referee_events([FIRST, *(view(by, **step) for step in steps)])
        assert (points_told(events), complaints(events)) == ([(26, 0)], []), steps


@pytest.mark.parametrize("by", ["p1", None])
def test_views_may_be_merged_left_out_or_a_card_off(by):
    rng = Random(1)
    halfway = [[], [{"p2": f"AD 2C 2S | {MELDS}"}], [{"p2": f"AD 2C 2S 2D 5H | {MELDS}"}]]
    for steps in orders(every=7):
        at = steps.index(STEPS[1])
        steps = [*steps[:at], *rng.choice(halfway), *steps[at:]]
        merged = [{}]
        for step in steps:
            if step in (STEPS[2], STEPS[5]) or rng.random() < 0.8:
                merged += [step] if rng.random() < 0.7 else [merged.pop() | step]
        events = referee_events([FIRST, *(view(by, **step) for step in merged if step)])
        assert (points_told(events), complaints(events)) == ([(26, 0)], []), merged


def test_a_lay_off_shows_a_knock_that_was_not_seen():
    events = referee_events([FIRST, *(view("p1", **step) for step in STEPS if "discard" not in step)])
    assert (scores(events), complaints(events)) == ((26, 0), [])


def test_the_knock_key_ends_a_hand_with_a_face_up_discard():
    lines = [FIRST, view(draw="XX"), view(p2=DRAWN), view(discard="5H")]
    assert points_told(referee_events(lines)) == []
    events = referee_events([*lines, {"press": "knock"}])
    assert (points_told(events), complaints(events)) == ([(26, 0)], [])
    assert "no knock" in complaints(referee_events([*lines, sweep()]))[0]


@pytest.mark.parametrize("gap", [False, True])
def test_hands_that_are_laid_open_after_the_deal_are_no_knock(gap):
    lines = [deal("JS") | {"after_gap": gap}]
    for seat, hand in (("p1", FAR_OFF), ("p2", THEIRS)):
        cards = hand.replace("|", "").split()
        lines += [view(seat, **{seat: " ".join(cards[:count])}) for count in (2, 5, 8, 10)]
    lines += [again(p1=FAR_OFF), *turn("p1", "QC"), again(p1=FAR_OFF), *turn("p2", "QD")]
    events = referee_events(lines)
    assert not any("knock" in event["text"] for event in events)
    assert [event["player"] for event in of_kind(events, "move")[1:] if "discards" in event["text"]] == [
        "North",
        "South",
    ]


def test_a_knock_over_the_limit_is_a_foul_with_open_hands_too():
    lines = [deal("JS"), view(p1=FAR_OFF, p2=THEIRS), view("p1", draw="XX")]
    lines += [view("p1", p1=FAR_OFF.replace("KS", "2D")), view("p1", discard="XX")]
    assert calls(referee_events(lines)) == []
    events = referee_events([*lines, again(discard="XX"), view("p1", discard="KS")])
    assert calls(events) == [("foul", "North", "GR-8"), ("cleared", "North", "GR-8")]


def test_a_closed_hand_may_knock_against_an_open_one():
    lines = [deal("JS"), view(p2=THEIRS), *turn("p1", "QC"), view("p1", p1=MINE)]
    events = referee_events(lines)
    assert (points_told(events), complaints(events)) == ([(8, 0)], [])


@pytest.mark.parametrize("seed", range(12))
def test_self_played_open_hands_are_followed_from_any_moment(seed):
    rng = Random(seed)
    hands = [with_open_hands(hand) for hand in played(seed, 2)]
    knock = max(at for at, reach in enumerate(hands[0].reaches) if "discard" in reach.places)
    noise = rng if seed % 2 else None
    lines = [*joined_at(hands[0], rng.randrange(3, knock), noise), *views_of(hands[1:], noise)]
    events = referee_events([line | {"by": "p1"} for line in lines], target=1000)
    assert (scores(events), complaints(events)) == (totals(hands), [])

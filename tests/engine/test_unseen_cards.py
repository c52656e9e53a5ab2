"""Cards that are covered or never shown, and a camera that is waiting."""

import json

import pytest

from scripted import (
    DEFENCE_18,
    KNOCK_4,
    again,
    calls,
    deal,
    of_kind,
    referee_events,
    refereed,
    scores,
    turn,
    view,
)
from tableside_engine.core.errors import BadInput
from tableside_engine.formats.lines import Reason, Waiting
from tableside_engine.formats.views import format_line, parse_line
from tableside_engine.referee.waiting import waiting_text

SEVEN = "2S 3S 4S 5S | JD QD KD"
LEFT = "AS AC 2H 2C 3D 4H 7S 8D TC QS"  # 48 points


def result(events):
    return scores(events), events[-1]["fouls"], events[-1]["questions"]


def melding(by, melds, card):
    return [view(by, draw="XX"), view(by, melds=melds), view(by, discard=card), again(melds=melds)]


@pytest.mark.parametrize(
    "group", ["9H 9C", "6H 8H", "6H JK", "JK JK 5H", "5H 7H 9H", "5H 6H 9H TH", "6H 6C 6D 9H 9C"]
)
def test_a_meld_with_a_covered_card_gets_one_note(group):
    events = referee_events([deal(), *melding("p1", group, "KS"), *turn("p2", "QH")], "rummy")
    assert calls(events) == []
    assert sum("covered" in event["text"] for event in of_kind(events, "note")) == 1


def test_an_odd_card_in_a_meld_that_was_never_seen_whole_is_no_foul():
    lines = [deal(), *melding("p1", "7S 9S", "KS"), *melding("p2", "7S AS 9S", "QH"), *turn("p1", "2D")]
    assert calls(referee_events(lines, "rummy")) == []


@pytest.mark.parametrize("group", ["9H 8C", "5H 6H 9H", "9H 9C 4D"])
def test_a_group_that_no_covered_card_explains_is_a_foul(group):
    assert len(calls(referee_events([deal(), *melding("p1", group, "KS")], "rummy"))) == 1


@pytest.mark.parametrize("later", ["6H 8H", "6H 7H 8H"])
def test_the_leftovers_or_the_card_itself_settle_the_count(later):
    lines = [deal(), *melding("p1", "6H 8H", "KS"), *melding("p2", later, "QH")]
    lines += [*melding("p1", f"{later} | {SEVEN}", "KC"), view("p2", p2=LEFT)]
    assert result(referee_events(lines, "rummy")) == ((48, 0), 0, 0)


def test_a_pair_that_hid_nothing_brings_a_question():
    lines = [deal(), *melding("p1", "9H 9C 9D", "KS"), *melding("p2", "9H 9C 9D | 6H 6C", "QH")]
    lines += [*melding("p1", f"9H 9C 9D | 6H 6C | {SEVEN}", "KC"), view("p2", p2=LEFT[:-6])]
    assert result(referee_events(lines, "rummy")) == ((28, 0), 0, 1)


@pytest.mark.parametrize(
    ("group", "taken"), [("9H 9C", True), ("2S 3S 4S 9H 9C 9D", True), ("9H", False), (LEFT, False)]
)
def test_the_melds_take_only_what_could_be_melds(group, taken):
    assert refereed([], "rummy")[0].rules.places["melds"].takes(group.split()) is taken


KNOCKED = [deal(), *turn("p1", "XX")]
DEFENCE = "3C 4C 5C | TD JD QD | AS AH 6S"


def test_a_lay_off_does_not_pass_for_the_knockers_covered_card():
    short = KNOCK_4.replace("KD ", "")
    laid_off = short.replace("9H", "9H TH")
    lines = [
        *KNOCKED,
        view("p1", p1=short),
        view("p2", p2=DEFENCE),
        view("p2", p1=laid_off),
        again(p1=laid_off),
    ]
    assert result(referee_events(lines)) == ((0, 0), 0, 1)
    assert result(referee_events([*lines, view(p1=KNOCK_4.replace("9H", "9H TH"))])) == ((4, 0), 0, 0)


@pytest.mark.parametrize("lay_offs", ["best", "as_laid"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_lay_off_may_show_on_both_tables_or_on_neither(order, lay_offs):
    across = [view("p2", p1=KNOCK_4.replace("9H", "9H TH")), view("p2", p2=DEFENCE)][::order]
    lines = [*KNOCKED, view("p1", p1=KNOCK_4), view("p2", p2=f"{DEFENCE} TH"), *across]
    assert result(referee_events(lines, lay_offs=lay_offs)) == ((4, 0), 0, 0)


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("gin", [*KNOCKED, view("p1", p1=KNOCK_4), view("p2", p2=DEFENCE_18[:-3])]),
        ("rummy", [deal(), *melding("p1", f"9H 9C 9D | {SEVEN}", "KS")]),
    ],
)
def test_input_that_ends_with_cards_still_to_be_shown_brings_a_question(game, lines):
    referee, events = refereed(lines, game)
    assert referee.expectation.awaited == {"p2.table"}
    assert [(event["round"], "South" in event["text"]) for event in of_kind(events, "question")] == [
        (1, True)
    ]


@pytest.mark.parametrize("game", ["gin", "rummy", "skipbo"])
@pytest.mark.parametrize("reason", Reason)
def test_waiting_is_said_and_recorded(game, reason):
    line = {"waiting": reason.value, "pile": "draw", "t": 2.5}
    referee, events = refereed([line], game)
    text = str(waiting_text(referee.evidence.words, Waiting(reason, "draw")))
    assert events[0] == {"event": "waiting", "line": 2, "text": text, "pile": "draw", "reason": reason.value}
    assert json.loads(format_line(parse_line(json.dumps(line), referee.rules), referee.rules)) == line


def test_undo_passes_over_waiting():
    lines = [deal(), view("p1", draw="XX"), {"waiting": "covered"}, {"press": "undo"}]
    assert refereed(lines)[0].position.story.belief == refereed(lines[:1])[0].position.story.belief


def test_nothing_waits_once_the_game_is_over():
    lines = [*KNOCKED, view("p1", p1=KNOCK_4), view("p2", p2=DEFENCE_18), {"waiting": "no_deal"}]
    assert of_kind(referee_events(lines, target=10), "waiting") == []


def test_an_unknown_reason_is_bad_input():
    with pytest.raises(BadInput, match="no reason"):
        refereed([{"waiting": "bored"}])

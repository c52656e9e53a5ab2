"""Clips of real people at real tables, from ../shared/footage."""

import json

import cv2
import pytest

from filmed import follow
from scripted import of_kind, scores
from tableside_engine.formats.lines import likeliest
from tableside_hardware.frames import Frame
from tableside_hardware.video import Video

CHANGES = {
    "as filmed": lambda picture: picture,
    "upside down": lambda picture: cv2.rotate(picture, cv2.ROTATE_180),
    "smaller": lambda picture: cv2.resize(picture, None, fx=0.66, fy=0.66, interpolation=cv2.INTER_AREA),
    "darker": lambda picture: cv2.convertScaleAbs(picture, alpha=0.55),
}


def filmed_or_slow(changes):
    return [pytest.param(each, marks=[] if each == "as filmed" else pytest.mark.slow) for each in changes]


def changed(path, change):
    return (Frame(CHANGES[change](frame.picture), frame.t) for frame in Video(path).frames())


@pytest.mark.parametrize("change", filmed_or_slow(CHANGES))
def test_a_knock_and_a_lay_off_are_scored_with_no_layout_or_press(shared, change):
    truth = json.loads((shared / "footage/gin-undercut.json").read_text())["scores"]
    seats = ("North", "South") if change == "upside down" else ("South", "North")
    _, events = follow(changed(shared / "footage/gin-undercut.mp4", change))
    assert scores(events) == tuple(truth[seat] for seat in seats)
    assert events[-1]["fouls"] == 0
    # When it is smaller, a seven is read only after the knock, so either player may have knocked.
    assert events[-1]["questions"] <= (change == "smaller")


@pytest.mark.parametrize("change", filmed_or_slow(["as filmed", "smaller"]))
def test_another_game_gives_no_round_names_no_card_and_says_that_it_waits(shared, change):
    views, events = follow(changed(shared / "footage/speed.mp4", change))
    assert {event["event"] for event in events} == {"waiting", "summary"}
    assert of_kind(events, "waiting")[-1]["reason"] == "too_many_piles"
    assert [likeliest(groups) for view in views for groups in view.piles.values()] == []

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from filmed import HEADER, PLACES
from scripted import DEFENCE_18, KNOCK_4, deal, knock, scores
from tableside.match import Match
from tableside.store import Store, StoreTrouble
from tableside_engine.views_format import make_header, parse_line
from tableside_vision.table.layout import parse_layout

HAND = [deal(), *knock("p1", KNOCK_4, DEFENCE_18)]


def feed(match, lines):
    for line in lines:
        match.step(parse_line(json.dumps(line), match.referee.game))


def journalled(store, lines, header=HEADER):
    match = Match(header)
    match.journal_in(store)
    feed(match, lines)
    return match


def resumed():
    store = Store()
    return Match.resumed(store, store.games()[-1])


@pytest.mark.parametrize("cut", range(len(HAND)))
def test_a_game_resumes_from_any_line(cut):
    journalled(Store(), HAND[:cut])
    match = resumed()
    feed(match, HAND[cut:])
    assert match.sheet.totals == resumed().sheet.totals == (14, 0)


def test_a_killed_game_goes_on_where_it_stood(tableside, short_film):
    video, points = short_film
    play = ["play", "gin", "--players", "South,North", "--headless", "--json", "--source", str(video)]
    with subprocess.Popen(
        [sys.executable, "-m", "tableside", *play], stdout=subprocess.PIPE, text=True
    ) as process:
        next(line for line in process.stdout if json.loads(line)["event"] == "round")
        process.kill()
    assert scores(tableside(*play, "--resume").lines) == (2 * points[0], 2 * points[1])
    assert len(tableside("history", "--json").lines) == 1


def test_stored_points_stand_even_if_the_referee_would_count_otherwise():
    store = Store()
    journalled(store, HAND)
    with closing(sqlite3.connect(store.path)) as db, db:
        db.execute("UPDATE games SET rounds = '[[20, 0]]'")
    assert resumed().sheet.totals == (20, 0)


def test_names_stay_text():
    names = ("Robert'); DROP TABLE games;--", "[b]Zoë")
    journalled(Store(), HAND, make_header("gin", names, {}))
    assert resumed().referee.game.players == names


def test_lines_that_could_not_be_saved_are_saved_later(monkeypatch):
    def full(*_):
        raise StoreTrouble("The disk is full.")

    store = Store()
    match = journalled(store, HAND[:1])
    with monkeypatch.context() as patch:
        patch.setattr(store, "append", full)
        feed(match, HAND[1:3])
    assert match.trouble == "The disk is full."
    feed(match, HAND[3:])
    assert (match.trouble, resumed().sheet.totals) == ("", (14, 0))


def test_a_version_1_store_opens_whole(samples, home):
    home.mkdir()
    shutil.copy(samples / "store-1.sqlite3", home / "tableside.sqlite3")
    match = resumed()
    assert (match.referee.game.players, match.referee.game.header.rules["target"]) == (("Zoë", "North"), 50)
    assert (match.sheet.rounds, set(match.layout.piles)) == (((29, 0),), {"draw", "discard"})


def test_version_1_views_and_layouts_open_whole(samples, tableside):
    summary = tableside("referee", samples / "views-1.jsonl", "--json").lines[-1]
    assert summary["scores"] == {"Zoë": 29, "North": 0}
    layout = parse_layout((samples / "layout-1.json").read_text(), 2, PLACES.values())
    assert (layout.seats, layout.piles["discard"]) == (((0.5, 1), (0.5, 0)), (0.57, 0.5))


def test_the_sample_of_corrections_still_opens(samples, tableside):
    sample = samples / "views-1-corrections.jsonl"
    assert tableside("referee", sample, "--json").lines[-1]["scores"] == {"Ann": 50, "Ben": 0, "Cy": 0}

import json
import threading

import pytest

from filmed import HEADER, SIZE, Recorded
from scripted import DEFENCE_18, KNOCK_4, again, deal, knock, refereed, sweep, turn, view
from tableside import runtime as runtime_module
from tableside.match import Match
from tableside.presenter import Presenter
from tableside.runtime import CAMERA_LOST, Runtime
from tableside_engine.lines import Press
from tableside_engine.views_format import make_header, parse_line
from tableside_hardware.live import LiveFeed
from tableside_models.render.table_set import TableSet
from waiting import until

FOUL = [deal(), view("p1", discard=""), view("p1", discard="JC"), again(discard="JC")]


class StallingCamera:
    def __init__(self, picture):
        self.picture, self.flowing = picture, threading.Event()
        self.flowing.set()

    def open(self):
        pass

    def grab(self):
        threading.Event().wait(0.02)
        self.flowing.wait()
        return self.picture

    def close(self):
        pass


def test_a_camera_that_stalls_is_reported_and_the_round_is_kept(monkeypatch):
    monkeypatch.setattr(runtime_module, "LOST_SECONDS", 0.5)
    camera = StallingCamera(
        TableSet.for_demo(HEADER, 0, SIZE).picture({"draw": (("XX",),), "discard": (("9C",),)})
    )
    events = []
    runtime = Runtime(Match(HEADER), LiveFeed(camera), events.extend, on_screen=True)
    until(lambda: "Take 9♣" in runtime.state.legal)
    camera.flowing.clear()
    until(lambda: runtime.state.notice == CAMERA_LOST)
    runtime.press(Press.PASS)
    until(lambda: runtime.state.turn == 1)
    camera.flowing.set()
    until(lambda: not runtime.state.notice)
    runtime.stop()
    assert [event.kind for event in events] == ["move", "move", "summary"]


def test_a_workers_failure_reaches_the_screen():
    def failing():
        raise RuntimeError("out of film")
        yield

    runtime = Runtime(Match(HEADER), Recorded(failing()), lambda events: None, on_screen=True)
    until(lambda: "out of film" in runtime.state.notice)
    runtime.stop()


def presented(lines, **rules):
    match = Match(make_header("gin", ["South", "North"], rules))
    presenter = Presenter(match.referee)
    sounds = [presenter.hear(match.step(parse_line(json.dumps(line), match.referee.game))) for line in lines]
    return presenter, [sound for sound in sounds if sound]


@pytest.mark.parametrize(
    ("fouls", "alert", "light", "sounds"),
    [("call", "foul", "foul", ["foul"]), ("gentle", "reminder", "question", [])],
)
def test_a_foul_sounds_unless_it_is_gentle(fouls, alert, light, sounds):
    presenter, heard = presented(FOUL, fouls=fouls)
    assert (presenter.state(0, "").alert.kind, presenter.light, heard) == (alert, light, sounds)
    assert presenter.takes(Press.OK, 0)
    assert presenter.light == "ready"


def test_a_hint_shows_public_facts_for_a_while_unless_assist_is_off():
    lines = [deal(), view("p1", discard=""), view("p1", discard="5D")]
    presenter, _ = presented(lines)
    presenter.takes(Press.HINT, now=100)
    assert "South took J♣" in presenter.state(101, "").hint
    assert not presenter.state(200, "").hint
    presenter, _ = presented(lines, assist="no")
    presenter.takes(Press.HINT, now=100)
    assert (presenter.state(101, "").hint, presenter.state(101, "").legal) == (
        "Hints are off at this table.",
        (),
    )


def test_no_to_a_question_opens_the_keypad_for_that_round():
    presenter, sounds = presented(
        [deal(), *knock("p1", KNOCK_4, DEFENCE_18), sweep(), deal(), *turn("p1", "XX"), sweep()]
    )
    assert sounds == ["round", "question"]
    presenter.takes(Press.NO, 0)
    assert (presenter.state(0, "").page, presenter.state(0, "").focus.number) == ("points", 1)


@pytest.mark.parametrize("game", ["gin", "rummy"])
def test_a_tapped_in_hand_is_shown_only_on_its_owners_turn(game):
    referee = refereed([deal("JC")], game)[0]
    presenter = Presenter(referee)
    presenter.turn_to("hand")
    presenter.coaching.hold("JH JD 2S 5D 9C KS 7H 4C 8D QS".split())
    presenter.coaching.ask("line", 0)
    assert presenter.state(1, "").advice.startswith("Take J♣") and not presenter.state(60, "").advice
    for line in turn("p1", "KS"):
        presenter.hear(referee.feed(parse_line(json.dumps(line), referee.game)))
    assert presenter.state(1, "").page == "table"
    presenter.turn_to("hand")
    assert (presenter.state(1, "").hand, presenter.state(1, "").advice) == ((), "")

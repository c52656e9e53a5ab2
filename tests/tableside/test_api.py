"""The Python interface, and the page that describes it."""

import doctest
import json
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest

import tableside
from filmed import HEADER, SIZE
from scripted import DEFENCE_18, KNOCK_4, deal, knock, referee_events
from tableside_models.render.table_set import TableSet

PAGE = Path(__file__).parents[2] / "docs/python.md"


def test_the_examples_in_the_manual():
    failed, tried = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (failed, tried > 10) == (0, True)


def test_it_offers_five_names_and_loads_no_camera_or_screen_library():
    program = (
        "import sys, tableside; tableside.Referee('gin', ['A', 'B']).see({'press': 'ok'});"
        "heavy = {'cv2', 'numpy', 'kivy', 'onnxruntime', 'gpiozero', 'ssl'};"
        "print(*tableside.__all__, *heavy & set(sys.modules))"
    )
    said = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert said.split() == ["BadInput", "Referee", "advise", "games", "read_cards"]


def test_asking_for_the_summary_changes_nothing():
    lines, referee, events = (
        [deal(), *knock("p1", KNOCK_4, DEFENCE_18)],
        tableside.Referee("gin", ["North", "South"]),
        [],
    )
    for line in lines:
        events += referee.see(line)
        summary = referee.summary()
    assert [*events, summary] == json.loads(json.dumps(referee_events(lines)))


def test_a_photo_reads_the_same_from_a_file_an_array_and_the_command(tmp_path, request):
    picture = TableSet.for_demo(HEADER, 0, SIZE).picture({"discard": (("9C",),)})
    cv2.imwrite(str(path := tmp_path / "table.png"), picture)
    cards = tableside.read_cards(picture)
    assert [card["code"] for card in cards] == ["9C"] and tableside.read_cards(path) == cards
    assert request.getfixturevalue("tableside")("read", path, "--json").lines[0]["cards"] == cards


@pytest.mark.parametrize(
    "call",
    [
        lambda: tableside.Referee("bridge", ["A", "B"]),
        lambda: tableside.Referee("gin", ["A"]),
        lambda: tableside.Referee("gin", None),
        lambda: tableside.Referee("gin", ["A", "B"], rules=[1]),
        lambda: tableside.Referee("gin", ["A", "B"]).see("7H"),
        lambda: tableside.Referee("gin", ["A", "B"]).see({"piles": object()}),
        lambda: tableside.advise({"game": "gin", "hand": "7H"}),
        lambda: tableside.advise(None),
        lambda: tableside.read_cards("no such photo.jpg"),
        lambda: tableside.read_cards(np.zeros((0, 0, 3), np.uint8)),
        lambda: tableside.read_cards(np.zeros((9, 9, 3), np.uint8), deck="no such deck"),
        lambda: tableside.read_cards(7),
    ],
)
def test_bad_input_is_refused_in_a_sentence(call):
    with pytest.raises(tableside.BadInput, match=r"[.?]$"):
        call()

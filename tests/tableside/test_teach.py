import shutil
from functools import cache
from random import Random

import cv2
import numpy as np
import pytest

from stills import deck, in_rows, still
from tableside_engine.core.letterings import LETTERINGS
from tableside_models.render.art import Art
from tableside_models.render.novelty import NoveltyDeck
from tableside_vision.taught.deck import code_from_file_name

NAMES = ["dragon", "Drache ß", "moon3", "skip"]


class Invented:
    """A deck of another game, or the demo's deck with some faces from it."""

    def __init__(self, names):
        novelty = NoveltyDeck(Random(1), Art(), 220)
        self._faces = {name: novelty.any_face() for name in names}

    def face(self, code):
        return self._faces.get(code) or deck().face(code)


def photograph(folder, of, codes):
    folder.mkdir(exist_ok=True)
    for code in codes:
        cv2.imwrite(
            str(folder / f"{code}.jpg"),
            still([(code, 500, 350, 4)], of, ground=(60, 70, 90))[130:570, 250:750],
        )


def read(tableside, tmp_path, of, codes, *options):
    placings = [(code, 150 + 235 * number, 350, 25 + 70 * number) for number, code in enumerate(codes)]
    cv2.imwrite(str(tmp_path / "table.jpg"), still(placings, of))
    return sorted(
        card["code"] for card in tableside("read", "table.jpg", "--json", *options).lines[0]["cards"]
    )


def test_any_deck_is_read_after_one_photo_of_each_card(tableside, tmp_path, home):
    invented = Invented(NAMES)
    photograph(tmp_path / "photos", invented, NAMES)
    assert tableside("teach", "../My Deck", "photos", "--json").lines[0]["cards"] == sorted(NAMES)
    shown = [*NAMES[:3], NAMES[0]]
    assert read(tableside, tmp_path, invented, shown, "--deck", "../my deck") == sorted(shown)
    assert [path.parent.name for path in home.rglob("*.zip")] == ["decks"]
    refused = tableside("play", "gin", "--players", "A,B", "--deck", "../my deck")
    assert (refused.returncode, "has others" in refused.stderr) == (2, True)


def test_an_odd_face_sharpens_the_standard_deck(tableside, tmp_path):
    odd, shown = Invented(["AS"]), ["AS", "7H", "KC"]
    assert "AS" not in read(tableside, tmp_path, odd, shown)
    photograph(tmp_path / "photos", odd, ["AS"])
    assert tableside("teach", "standard", "photos").returncode == 0
    assert read(tableside, tmp_path, odd, shown) == sorted(shown)


@pytest.mark.parametrize(
    ("letters", "taught"),
    [(LETTERINGS["dutch"], "QK"), (LETTERINGS["russian"], "A"), ({"Q": "E", "K": "T"}, "QK")],
    ids=["dutch", "russian", "misread"],
)
def test_teaching_a_few_faces_spoils_no_other(tableside, tmp_path, letters, taught):
    cards, codes = deck(letters=letters), sorted(rank + suit for rank in "A78JQK" for suit in "SHDC")
    cards.face = cache(cards.face)
    photograph(tmp_path / "photos", cards, [code for code in codes if code[0] in taught])
    assert tableside("teach", "mine", "photos").returncode == 0
    cv2.imwrite(str(tmp_path / "all.jpg"), still(in_rows(codes, 8), cards, size=(1600, 850)))
    (line,) = tableside("read", "all.jpg", "--json", "--deck", "mine").lines
    assert sorted(card["code"] for card in line["cards"]) == codes


@pytest.mark.parametrize("trouble", ["slant", "white", "fingers", "cast"])
def test_a_taught_deck_is_read_in_other_conditions(tableside, tmp_path, trouble):
    invented = Invented(NAMES)
    photograph(tmp_path / "photos", invented, NAMES)
    tableside("teach", "mine", "photos")
    placings = [(code, 150 + 235 * number, 350, 10 * number) for number, code in enumerate(NAMES)]
    picture = still(placings, invented, ground=(245, 245, 245) if trouble == "white" else (60, 110, 40))
    if trouble == "slant":
        lean = np.array([[1, 0.35, 0], [0, 0.8, 0], [0, 0.0005, 1]])
        picture = cv2.warpPerspective(picture, lean, (1000, 500), borderMode=cv2.BORDER_REPLICATE)
    if trouble == "cast":
        picture = cv2.transform(picture, np.diag([0.45, 0.8, 1]))
    for _, x, y, _ in placings if trouble == "fingers" else ():
        cv2.line(picture, (x + 35, y + 60), (x + 70, y + 300), (130, 165, 215), 48, cv2.LINE_AA)
    cv2.imwrite(str(tmp_path / "table.jpg"), picture)
    (line,) = tableside("read", "table.jpg", "--json", "--deck", "mine").lines
    assert sorted(card["code"] for card in line["cards"]) == sorted(NAMES)


def test_teaching_again_adds_to_the_deck_and_a_bad_photo_loses_nothing(tableside, tmp_path):
    invented = Invented(NAMES)
    photograph(tmp_path / "first", invented, NAMES[:2])
    photograph(tmp_path / "second", invented, NAMES[2:3])
    (tmp_path / "second/broken.jpg").write_text("no photo")
    tableside("teach", "mine", "first")
    result = tableside("teach", "mine", "second", "--json")
    assert (result.returncode, result.lines[0]["cards"]) == (2, sorted(NAMES[:3]))
    assert "broken.jpg" in result.stderr
    assert tableside("teach", "mine", "second", "--replace", "--json").lines[0]["cards"] == NAMES[2:3]


@pytest.mark.parametrize(
    ("stem", "code"),
    [
        ("7-2", "7"),
        ("10h", "TH"),
        ("qh (2)", "QH"),
        ("wild", "W"),
        ("xx", "XX"),
        ("blue0", "blue0"),
        ("draw2-3", "draw2"),
    ],
)
def test_file_names_give_codes(stem, code):
    assert code_from_file_name(stem) == code


def test_a_version_1_deck_opens_whole(tableside, tmp_path, samples, home):
    shutil.copytree(samples / "decks-1", home / "decks")
    result = tableside("read", samples / "deck-1-table.jpg", "--deck", "sample", "--json")
    assert sorted(card["code"] for card in result.lines[0]["cards"]) == ["dragon", "skip"]

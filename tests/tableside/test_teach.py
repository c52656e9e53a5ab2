import shutil
from random import Random

import cv2
import pytest

from stills import deck, still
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

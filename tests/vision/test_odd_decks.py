"""Decks with other letters and colours, and pictures with no colour."""

from random import Random

import cv2
import pytest

from stills import deck, in_rows, still
from tableside_engine.core.letterings import LETTERINGS
from tableside_models.render.odd_decks import darken
from tableside_models.render.strokes import Pen
from tableside_models.weights import FOLDER
from tableside_vision.reading import SURE, CardReader
from tableside_vision.shapes import Box

LETTERED = sorted(rank + suit for rank in "AJQK" for suit in "SHDC")


@pytest.fixture(scope="module")
def reader():
    return CardReader(FOLDER)


def laid_out(codes, of):
    return still(in_rows(codes, 6), of, size=(1250, 850))


@pytest.mark.parametrize("letters", [*LETTERINGS.values(), LETTERINGS["swedish"] | {"A": "1"}], ids=str)
def test_each_countrys_aces_and_courts_are_read_for_certain(reader, letters):
    sight = reader.read_photo(laid_out(LETTERED, deck(letters=letters)))
    assert sorted(card.code for card in sight.cards if card.p > SURE) == LETTERED
    assert (len(sight.cards), sight.backs, reader.indices.lettering.is_in_doubt) == (16, [], False)


def test_a_v_by_itself_is_unsure_until_the_lettering_is_given(tableside, tmp_path):
    cv2.imwrite(str(tmp_path / "v.png"), still([("QH", 500, 350, 0)], deck(letters=LETTERINGS["dutch"])))
    (unsure,) = tableside("read", "v.png", "--json").lines
    assert (unsure["cards"][0]["p"] < 0.75, "--lettering" in unsure["note"]) == (True, True)
    for lettering, code in (("Dutch", "QH"), ("french", "JH")):
        (line,) = tableside("read", "v.png", "--json", "--lettering", lettering).lines
        assert ([card["code"] for card in line["cards"] if card["p"] > SURE], "note" in line) == (
            [code],
            False,
        )
    refused = tableside("read", "v.png", "--lettering", "klingon")
    assert (refused.returncode, "swedish" in refused.stderr) == (2, True)


@pytest.mark.parametrize(("lettering", "v"), [("dutch", "QH"), ("french", "JH")])
def test_a_card_seen_earlier_in_a_game_settles_a_v_and_one_in_another_photo_does_not(lettering, v):
    reader, cards = CardReader(FOLDER), deck(letters=LETTERINGS[lettering])
    for code in ("KS", v):
        picture = still([(code, 500, 350, 0)], cards)
        (card,) = reader.sight(*reader.look(picture, 0.55, Box.of(picture))).cards
    assert (card.code, card.p > SURE) == (v, True)
    assert reader.read_photo(picture).cards[0].p < 0.75


@pytest.mark.parametrize("seed", range(3))
def test_dark_faces_are_faces(reader, seed):
    darken(Random(seed), cards := deck())
    codes = ["2C", "7D", "AS", "JH", "KS", "TH"]
    sight = reader.read_photo(laid_out(codes, cards))
    assert (sorted(card.code for card in sight.cards), sight.backs) == (codes, [])


def test_a_small_square_ace_is_no_king_or_eight(reader):
    pen = Pen(weight=0.2, width=0.6, serif=0, boxiness=0.7, arch=0.2)
    codes = sorted(rank + suit for rank in "8AK" for suit in "SHDC")
    sight = reader.read_photo(laid_out(codes, deck(pen=pen, font=None, rank_height=0.07)))
    assert sorted(card.code for card in sight.cards if card.p > SURE) == codes


def test_four_colours(reader):
    inks = {"S": (30, 25, 25), "H": (45, 30, 205), "D": (200, 80, 25), "C": (50, 135, 25)}
    codes = ["8C", "8D", "8H", "8S"]
    assert sorted(card.code for card in reader.read_photo(laid_out(codes, deck(inks=inks))).cards) == codes


def in_grey(picture):
    return cv2.merge([cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)] * 3)


def test_in_grey_a_suit_is_read_by_its_shape(reader):
    codes = sorted(rank + suit for rank in "5Q" for suit in "SHDC")
    assert sorted(card.code for card in reader.read_photo(in_grey(laid_out(codes, deck()))).cards) == codes


def test_a_real_photo_in_grey_has_no_sure_mistake(reader, shared):
    photo = cv2.imread(str(shared / "photos/standard/dev/bridge-1.jpg"))
    in_colour, grey = (reader.read_photo(each).cards for each in (photo, in_grey(photo)))
    sure = [card.code for card in grey if card.p > SURE]
    assert len(sure) == len(set(sure)) > len(in_colour) / 2
    for card in (card for card in grey if card.p > SURE):
        assert min(in_colour, key=lambda other: abs(other.at - card.at).sum()).code == card.code

from random import Random

import cv2
import numpy as np
import pytest

from stills import GREEN, deck, still
from tableside_engine.core.cards import FIFTY_TWO
from tableside_models.evaluate import evaluate
from tableside_models.render.art import Art
from tableside_models.render.ink import filled
from tableside_models.render.skipbo import SkipBoDeck
from tableside_models.weights import FOLDER
from tableside_vision.reading import CardReader, grouped


@pytest.fixture(scope="module")
def reader():
    return CardReader(FOLDER)


def codes(sight):
    return sorted(card.code for card in sight.cards)


def row(cards, turn=0, step=230):
    return [(code, 150 + step * number, 350, turn) for number, code in enumerate(cards)]


@pytest.mark.parametrize("four_indices", [False, True])
@pytest.mark.parametrize("turn", [0, 37, 90, 180])
def test_look_alikes_give_one_entry_for_each_card_at_any_turn(reader, four_indices, turn):
    cards = ["3D", "6H", "9S", "KC"]
    assert codes(reader.read_photo(still(row(cards, turn), deck(four_indices=four_indices)))) == cards


def test_framed_kings_on_a_pale_table(reader):
    kings = ["KC", "KD", "KH", "KS"]
    assert codes(reader.read_photo(still(row(kings), ground=(232, 236, 238)))) == kings


@pytest.mark.parametrize("four_indices", [False, True])
@pytest.mark.parametrize("step", [45, 165, 300])
def test_twins_from_two_decks_are_two_entries(reader, four_indices, step):
    picture = still(row(["7H", "7H"], step=step), deck(four_indices=four_indices))
    assert codes(reader.read_photo(picture)) == ["7H", "7H"]


def test_fans_are_groups_in_the_order_laid(reader):
    fans = [
        (code, 150 + 38 * n + 250 * (n // 3), 350, 0) for n, code in enumerate("4S 5S 6S QH QD QC".split())
    ]
    groups = grouped(reader.read_photo(still(fans)).cards)
    assert [[card.code for card in group] for group in groups] == [["4S", "5S", "6S"], ["QH", "QD", "QC"]]


@pytest.mark.parametrize("zoom", [0.55, 3.5])
def test_far_and_near_cards_are_read(reader, zoom):
    picture = cv2.resize(still(row(["2C", "TD"])), None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    assert codes(reader.read_photo(picture)) == ["2C", "TD"]


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (640, 480)])
def test_a_bare_picture_of_any_shape_holds_no_card(reader, size):
    assert codes(reader.read_photo(filled(*size, GREEN))) == []


def test_noise_holds_no_card(reader):
    assert codes(reader.read_photo(np.random.default_rng(0).integers(0, 256, (500, 700, 3), np.uint8))) == []


def test_a_card_that_the_game_lacks_is_never_reported(reader):
    picture = still(row(["JK", "5D"]))
    assert codes(reader.read_photo(picture)) == ["5D", "JK"]
    assert codes(CardReader(FOLDER, "standard", FIFTY_TWO).read_photo(picture)) == ["5D"]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("cards", [["1", "11", "6", "9"], ["10", "12", "7", "W"]])
def test_skipbo_look_alikes_upside_down(seed, cards):
    picture = still(row(cards, 180), SkipBoDeck(Random(seed), Art(), 220))
    assert codes(CardReader(FOLDER, "skipbo").read_photo(picture)) == cards


@pytest.mark.slow
def test_the_real_dev_photos(shared, reader):
    tally = evaluate(shared / "photos/standard/dev", reader)["all"]
    assert tally.right / tally.cards >= 0.99
    assert tally.right / tally.reported >= 0.99


def test_reading_leaves_no_usage_report_behind(tableside, tmp_path, monkeypatch):
    folder = tmp_path / "user"
    folder.mkdir()
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    for name in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(folder))
    cv2.imwrite(str(tmp_path / "card.jpg"), still([("7H", 500, 350, 0)]))
    assert tableside("read", "card.jpg", "--json").lines[0]["cards"][0]["code"] == "7H"
    assert list(folder.iterdir()) == []

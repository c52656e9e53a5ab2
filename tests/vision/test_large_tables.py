"""Deals for two to six seats, and a full table at the camera's full size."""

from collections import Counter
from random import Random

import cv2
import numpy as np
import pytest

from filmed import Table
from scripted import NAMES
from stills import GREEN, deck
from tableside_engine.core.cards import FIFTY_TWO
from tableside_engine.formats.lines import likeliest
from tableside_engine.formats.views import make_header
from tableside_models.render.art import Art
from tableside_models.render.ink import filled
from tableside_models.render.skipbo import SkipBoDeck
from tableside_models.render.sprites import Canvas, card_sprite, pose
from tableside_models.weights import FOLDER
from tableside_vision.reading import CardReader

FULL_SIZE = np.array([4608, 2592])


@pytest.mark.parametrize(("seats", "clockwise"), [(2, True), (3, True), (4, False), (5, True), (6, False)])
def test_the_deal_shows_the_draw_pile_and_whose_stock_is_whose(seats, clockwise):
    size = FULL_SIZE if seats > 3 else FULL_SIZE // 2
    cards, canvas = SkipBoDeck(Random(seats), Art(), 240), Canvas(filled(*size, GREEN))
    for spot in ((0.55, 0.5), (0.06, 0.9)):  # the second is a hand, put down
        canvas.lay(cards.back(), pose(cards.back(), size * spot, 3))
    for seat in range(seats):
        angle = 100 + (360 if clockwise else -360) * seat / seats
        spot = size * (0.5 + 0.37 * np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))]))
        canvas.lay(face := cards.face(str(seat + 2)), pose(face, spot, angle - 90))
    table = Table(make_header("skipbo", NAMES[:seats], {}), clockwise)
    (view,) = table.see([canvas.picture] * 15)
    tops = {name: likeliest(groups)[0][0] for name, groups in view.piles.items()}
    assert tops == {"draw": "XX", **{f"p{n + 1}.stock": str(n + 2) for n in range(seats)}}
    assert table.pipeline.layout.piles["draw"] == pytest.approx((0.55, 0.5), abs=0.02)


def lay_fans(sprites, size, step):
    canvas, rng = Canvas(filled(*size, GREEN), shadow=0.4), Random(0)
    columns = size[0] // 720
    for number, sprite in enumerate(sprites):
        fan, place = divmod(number, 4)
        turn = Random(fan).uniform(0, 360)
        along = np.array([np.cos(np.radians(turn)), np.sin(np.radians(turn))])
        centre = np.array([420 + fan % columns * 720, 290 + fan // columns * 500]) + along * step * (
            place - 1.5
        )
        canvas.lay(sprite, pose(sprite, centre, turn + rng.gauss(0, 2)))
    return canvas.picture


def test_120_cards_of_several_decks_at_full_size():
    codes, cards = Random(0).choices(FIFTY_TWO, k=120), deck()
    sight = CardReader(FOLDER).read_photo(lay_fans(map(cards.face, codes), FULL_SIZE, 42))
    assert Counter(card.code for card in sight.cards) == Counter(codes)


def test_real_skipbo_scans_laid_in_fans(shared):
    scans = {path.stem: cv2.imread(str(path)) for path in (shared / "photos/skipbo/noubz").glob("*.png")}
    codes = Random(0).sample(sorted(scans) * 4, 52)
    picture = lay_fans((card_sprite(scans[code], "face", [], []) for code in codes), FULL_SIZE, 62)
    read = Counter(card.code for card in CardReader(FOLDER, "skipbo").read_photo(picture).cards)
    right = (read & Counter(codes)).total()
    assert right / len(codes) >= 0.95
    assert right / read.total() >= 0.98

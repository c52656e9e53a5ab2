"""The set-up picture: what is read, advice, and drags."""

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from filmed import HEADER, SMALL, Table
from scripted import NAMES, of_kind
from tableside_engine.core.errors import BadInput
from tableside_engine.formats.lines import likeliest
from tableside_engine.formats.views import make_header
from tableside_models.render.table_set import TableSet
from tableside_vision import advice
from tableside_vision.naming.layout import parse_layout

GIN = TableSet.for_demo(HEADER, 2, SMALL)
DEALT = GIN.picture({"draw": (("XX",) * 3,), "discard": (("9C",),)})
SKIPBO_HEADER = make_header("skipbo", NAMES[:2], {})
SKIPBO = TableSet.for_demo(SKIPBO_HEADER, 1, SMALL)
SKIPBO_DEAL = {"draw": "XX", "p1.stock": "7", "p2.stock": "8"}
UNDER_WAY = SKIPBO_DEAL | {"build1": "3", "p1.discard1": "12", "p2.discard1": "5"}


def skipbo(tops):
    return SKIPBO.picture({name: ((code,),) for name, code in tops.items()})


def tops_in(view):
    return {name: likeliest(groups)[0][0] if groups else None for name, groups in view.piles.items()}


def glaring(picture):
    y, x = np.indices(picture.shape[:2])
    glare = 350 * np.exp(-((x - 700) ** 2 + (y - 300) ** 2) / 9000)
    return (picture + glare[..., None]).clip(0, 255).astype(np.uint8)


def far(picture):
    small = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.copyMakeBorder(small, 180, 180, 320, 320, cv2.BORDER_REPLICATE)


@pytest.mark.parametrize(
    ("spoilt", "sentences"),
    [
        (lambda picture: picture, ()),
        (lambda picture: GIN.ground, ()),
        (lambda picture: picture // 7, (advice.TOO_DARK,)),
        (glaring, (advice.GLARE,)),
        (far, (advice.TOO_FAR,)),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 2.2), (advice.BLURRED,)),
        (lambda picture: cv2.blur(picture, (21, 21)), (advice.BLURRED,)),
        (lambda picture: picture[:425], (advice.OUT_OF_VIEW,)),
    ],
)
def test_advice_names_the_one_fault(spoilt, sentences):
    table = Table()
    table.see([spoilt(DEALT)])
    assert table.preview().advice == sentences


def test_cards_are_shown_before_any_deal_and_piles_once_they_are_found():
    table = Table()
    lone = GIN.picture({"discard": (("KH",),)})
    table.see([lone] * 8)
    before = table.preview()
    (card,) = (card for card in before.cards if card.sure)
    assert (card.name, before.picture.shape[1]) == ("KH", 640)
    assert card[1:3] == pytest.approx(GIN.centre_of("discard") / SMALL, abs=0.02)
    assert [(pile.name, pile.sure) for pile in before.piles] == [("draw", False), ("discard", False)]
    table.see([DEALT])
    assert table.pipeline.busy
    table.see([DEALT] * 30)
    after = table.preview()
    assert [(pile.name, pile.sure) for pile in after.piles] == [("draw", True), ("discard", True)]
    assert [(seat.name, seat.y > 0.5) for seat in after.seats] == [("p1", True), ("p2", False)]
    assert not table.pipeline.busy


def test_a_game_under_way_is_joined_by_placing_its_piles():
    table, picture = Table(SKIPBO_HEADER), skipbo(UNDER_WAY)
    for name in SKIPBO_DEAL:
        assert table.see([picture]) == []
        table.pipeline.move(name, *SKIPBO.centre_of(name) / SMALL + 0.01)
    assert tops_in(table.see([picture] * 15)[0]) == UNDER_WAY
    assert "had begun already" in table.events[0]["text"]


def test_a_pile_dropped_on_another_swaps_their_roles():
    table, picture = Table(SKIPBO_HEADER), skipbo(SKIPBO_DEAL)
    table.see([picture] * 15)
    table.pipeline.move("p1.stock", *table.pipeline.layout.piles["p2.stock"])
    view, *_ = table.see([picture] * 45)
    assert (tops_in(view), view.after_gap) == ({"p1.stock": "8", "p2.stock": "7"}, True)
    assert not of_kind(table.finish(), "foul")


def test_swapped_seats_take_their_piles_along_and_hold_for_the_next_deal():
    table, picture = Table(SKIPBO_HEADER), skipbo(SKIPBO_DEAL | {"p1.discard1": "12"})
    table.see([skipbo(SKIPBO_DEAL)] * 15 + [picture] * 30)
    table.pipeline.move("p1", *table.preview().seats[1][1:3])
    view, *_ = table.see([picture] * 3)
    assert tops_in(view) == {"p1.stock": "8", "p2.stock": "7", "p1.discard1": None, "p2.discard1": "12"}
    views = table.see([SKIPBO.ground] * 8 + [skipbo(SKIPBO_DEAL)] * 30)
    assert [tops_in(views[-1])[name] for name in ("p1.stock", "p2.stock")] == ["8", "7"]


SHARES = st.sampled_from([-1, 0, 0.1, 0.3, 0.5, 0.88, 1, 7])
NAMED = st.sampled_from(["p1", "p2", "draw", "p1.stock", "p2.stock", "build1", "p2.discard3"])


@settings(max_examples=3)
@given(st.booleans(), st.lists(st.tuples(NAMED, SHARES, SHARES), min_size=6, max_size=10))
def test_any_drags_leave_a_layout_that_can_be_stored(is_dealt, drags):
    table, picture = Table(SKIPBO_HEADER), skipbo(SKIPBO_DEAL if is_dealt else {})
    table.see([picture])
    for drag in drags:
        table.pipeline.move(*drag)
        layout = table.pipeline.layout
        assert parse_layout(layout.as_json(), 2, SKIPBO.places.values()) == layout


def test_only_stacks_and_seats_can_be_dragged():
    with pytest.raises(BadInput, match="did you mean discard"):
        Table().pipeline.move("discrad", 0.5, 0.5)

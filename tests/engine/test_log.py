"""Packing the log's old entries must change nothing that the players hear."""

from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tableside_engine.formats.lines import Press, SetCard, View, surely
from tableside_engine.formats.views import make_header
from tableside_engine.games import play_rounds, rules_for
from tableside_engine.referee import log
from tableside_engine.referee.referee import Referee


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 150), st.integers(0, 150)), max_size=5))
def test_entries_behave_as_a_list(changes):
    entries, plain = log.Entries(), []
    for added, dropped in changes:
        for _ in range(added):
            plain.append(log.Entry(Press.OK, len(plain)))
            entries.append(plain[-1])
        assert list(entries) == plain
        plain = plain[: max(0, len(plain) - dropped)]
        entries = entries.first(len(plain))
        assert entries[-60:] == plain[-60:]


def views_of(header):
    places = rules_for(header).places
    for played in play_rounds(header, Random(1)):
        for reach in played.reaches:
            piles = {
                name: tuple(tuple(map(surely, g if places[name].spread else g[-1:])) for g in groups)
                for name, groups in reach.places.items()
            }
            yield View(piles, frozenset(piles), reach.seat)


@pytest.mark.parametrize(
    ("game", "mend"),
    [
        ("gin", SetCard("discard", "KS")),
        ("rummy", SetCard("discard", "KS")),
        ("skipbo", SetCard("p1.stock", "12")),
    ],
)
def test_undo_and_mends_reach_back_through_packed_pages(game, mend, monkeypatch):
    header = make_header(game, ["Ann", "Ben"], {"target": 100_000})
    views = list(islice(views_of(header), 50))
    lines = [*views[:20], mend, *views[20:35], *[Press.UNDO] * 30, *views[6:]]

    def heard(lines_a_page):
        monkeypatch.setattr(log, "LINES_A_PAGE", lines_a_page)
        referee = Referee(header)
        return [(referee.feed(line), referee.position) for line in lines]

    assert heard(3) == heard(10_000)

"""The fuzzer's seeds and what it has found, through the same checks, without the fuzzer."""

import pytest

from fuzz_seeds import seeds
from fuzz_targets import TARGETS
from tableside.store.settings_format import parse_settings
from tableside_engine.core.errors import BadInput
from tableside_engine.formats.fields import json_fields
from tableside_engine.formats.positions import read_position


@pytest.mark.parametrize("target", TARGETS)
def test_the_seeds_are_taken(tmp_path, target):
    texts = seeds(target)
    assert texts
    for text in texts:
        (tmp_path / "seed").write_text(text, encoding="utf-8")
        assert TARGETS[target](str(tmp_path / "seed")) == []


@pytest.mark.parametrize("target", TARGETS)
def test_a_refusal_is_noticed(tmp_path, target):
    (tmp_path / "seed").write_text("{")
    assert TARGETS[target](str(tmp_path / "seed"))


def test_the_seeds_reach_every_coach():
    assert len({type(read_position(json_fields(text))[1]) for text in seeds("positions")}) == 3


def test_a_section_that_is_there_twice_among_others():
    with pytest.raises(BadInput, match="already exists"):
        parse_settings("[a.b.c.d]\n[x]\n[a.b.e]\n[a.b.c.d]")


def test_half_a_character_in_a_layout(tmp_path):
    (tmp_path / "layout").write_text(r'{"seats": ["\ud800 1", [0, 0]]}')
    assert "is [x, y]" in TARGETS["layout"](str(tmp_path / "layout"))[0]

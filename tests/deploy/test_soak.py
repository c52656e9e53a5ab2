import math

import pytest

from tableside.device.memory import STATUS
from tableside.diagnostics.bench.soak import soak
from tableside_engine.core.errors import BadInput
from tableside_hardware.frames import FRAMES_A_SECOND
from tableside_hardware.video import Video


@pytest.mark.skipif(not STATUS.exists(), reason="memory is read from /proc")
@pytest.mark.slow
def test_a_soak_goes_on_refereeing_when_its_video_starts_again(short_film):
    seconds = sum(1 for _ in Video(short_film[0]).frames()) / FRAMES_A_SECOND
    figures = {figure.key: figure for figure in soak(short_film[0], 2 * seconds / 3600)}
    assert [" in 1 hand;" in figures[f"soak_delay_{part}"].note for part in (1, 2, 3, 4)] == [False, True] * 2
    assert figures["soak_lines"].value > 20


@pytest.mark.parametrize("hours", [0, -1, 101, math.nan])
def test_impossible_hours_are_refused(hours):
    with pytest.raises(BadInput, match="--hours"):
        next(soak(None, hours))

"""Benchmarks of vision alone, beside a stock detector."""

import statistics
import time
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from random import Random

import cv2
import numpy as np

from tableside.camera.pipeline import Pipeline
from tableside.diagnostics.bench.setting import HEADER, SIZE, Figure, refereed
from tableside.session.match import Match
from tableside_engine.core.cards import FIFTY_TWO
from tableside_engine.core.errors import BadInput
from tableside_engine.core.events import Event
from tableside_engine.core.house_rules import Header
from tableside_hardware.frames import Picture
from tableside_hardware.video import Video
from tableside_models.render.sprites import Canvas, pose
from tableside_models.render.table_set import TableSet
from tableside_models.weights import FOLDER
from tableside_vision.finder import STRIDE
from tableside_vision.network import Network
from tableside_vision.reading import CardReader

REPEATS = 9


def _median_ms(work: Callable[[], object]) -> float:
    work()
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def _table_of(count: int) -> tuple[Picture, list[str]]:
    """Fans of up to six cards, as melds lie."""
    table, rng = TableSet.for_demo(HEADER, 0, SIZE), Random(0)
    codes, canvas = rng.sample(FIFTY_TWO, count), Canvas(table.ground.copy(), shadow=0.4)
    for number, code in enumerate(codes):
        fan, place = divmod(number, 6)
        centre = np.array([520 + fan % 3 * 600 + place * 52, 250 + fan // 3 * 400])
        canvas.lay(table.sprite(code), pose(table.sprite(code), centre, rng.gauss(0, 2)))
    return canvas.picture, codes


def baseline(path: Path) -> Figure:
    """The network alone: preparing its input and sorting its output are not counted against it."""
    picture = _table_of(30)[0]
    batch = cv2.dnn.blobFromImage(cv2.copyMakeBorder(picture, 0, -SIZE[1] % STRIDE, 0, 0, 0), 1 / 255)
    try:
        network = Network(path, reuse_memory=True)
        network(batch)
    except Exception:  # ONNX Runtime's errors share no narrower class
        raise BadInput(f"{path} is no ONNX model for {batch.shape[3]}x{batch.shape[2]} pictures.") from None
    return Figure("baseline", "the baseline, on the whole frame", _median_ms(lambda: network(batch)))


def whole_table(count: int) -> Figure:
    reader, (picture, codes) = CardReader(FOLDER), _table_of(count)
    scale = reader.find_scale(picture) or 0.5

    def read() -> list[str]:
        return [card.code for card in reader.sight(*reader.look(picture, scale)).cards]

    note = f"{len(set(read()) & set(codes))} read right"
    return Figure(
        f"table_{count}", f"reading a whole table of {count} cards", _median_ms(read), "ms", True, note
    )


def _still_moments(video: Video) -> set[float]:
    small = ((frame.t, frame.picture[::24, ::24].copy()) for frame in video.frames())
    return {t for (_, before), (t, now) in pairwise(small) if (cv2.absdiff(now, before) > 25).mean() < 0.001}


def _decoding(video: Video) -> tuple[float, int]:
    start = time.process_time()
    frames = sum(1 for _ in video.frames())
    return time.process_time() - start, frames


def _followed(video: Video, match: Match) -> Iterator[tuple[float, float, list[Event]]]:
    """For each frame: its time, the milliseconds that it took, and its events."""
    pipeline = Pipeline(match)
    for frame in video.frames():
        began = time.perf_counter()
        events = refereed(pipeline.see(frame), pipeline, match)
        yield frame.t, 1000 * (time.perf_counter() - began), events


def _against_decoding(key: str, work: str, ratio: float, match: Match) -> Figure:
    return Figure(key, work, ratio, "times decoding", note=f"score {':'.join(map(str, match.sheet.totals))}")


def recorded_game(video: Video) -> Iterator[Figure]:
    (decoding, frames), still, match = _decoding(video), _still_moments(video), Match(HEADER)
    start = time.process_time()
    followed = list(_followed(video, match))
    following = time.process_time() - start
    kinds = {
        ("move", "updating after one move"): [
            took for _, took, events in followed if any(event.kind == "move" for event in events)
        ],
        ("idle", "a frame in which nothing happens"): [
            took for t, took, events in followed if t in still and not events
        ],
        ("busy", "a frame in which a hand moves"): [
            took for t, took, events in followed if not (t in still or events)
        ],
    }
    if not all(kinds.values()):
        raise BadInput("No move of Gin Rummy was seen in that video.")
    for (key, work), times in kinds.items():
        yield Figure(key, work, statistics.median(times), "ms", True, f"median of {len(times)}")
    yield Figure("decoding", "decoding a frame, in processor time", 1000 * decoding / frames)
    yield _against_decoding("following", "following a recorded game", following / decoding, match)


def lived_game(video: Video, header: Header) -> Figure:
    decoding, match, start = _decoding(video)[0], Match(header), time.process_time()
    list(_followed(video, match))
    ratio = (time.process_time() - start) / decoding
    return _against_decoding("following_lived", "following a lived-in film", ratio, match)

"""Benchmarks of the running program: its delay by the clock, and its memory with the screen up."""

import os
import statistics
import tempfile
import time
from bisect import bisect
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from tableside.device.memory import collect_seldom, resident_megabytes, share_one_heap
from tableside.diagnostics.bench.setting import HEADER, Figure
from tableside.session.controller import Controller
from tableside.session.match import Match
from tableside.session.threads import Runtime
from tableside.store import Store
from tableside_engine.events import Event
from tableside_hardware.frames import FRAMES_A_SECOND, Frame
from tableside_hardware.video import Video
from tableside_ui.display import draw_unseen_if_no_display


def delay(video: Path, rests: Sequence[float]) -> Figure:
    told: list[float] = []

    def tell(events: Sequence[Event]) -> None:
        if any(event.kind == "move" for event in events):
            told.append(time.monotonic())

    with tempfile.TemporaryDirectory() as scratch:
        match = Match(HEADER)
        match.journal_in(Store(Path(scratch)))
        runtime = Runtime(match, Video(video), tell, on_screen=True)
        runtime.ended.wait()
        runtime.stop()
    times = [at - runtime.started for at in told]
    delays = [1000 * (t - rests[bisect(rests, t) - 1]) for t in times]
    note = f"median of {len(delays)}; the longest took {max(delays):.0f} ms"
    return Figure(
        "delay", "from the card coming to rest to the verdict", statistics.median(delays), note=note
    )


class _Looped:
    def __init__(self, video: Path, minutes: float) -> None:
        self._video, self._frames = Video(video), round(minutes * 60 * FRAMES_A_SECOND)
        self.resident: list[float] = []
        self.over = False

    def frames(self) -> Iterator[Frame]:
        count = 0
        while count < self._frames:
            for frame in self._video.frames():
                yield Frame(frame.picture, count / FRAMES_A_SECOND)
                count += 1
                if count % 50 == 0:
                    self.resident.append(resident_megabytes())
        self.over = True


def _play_on_screen(video: Path, minutes: float) -> tuple[float, list[float], int]:
    share_one_heap()
    collect_seldom()
    draw_unseen_if_no_display()
    from tableside_ui.app import TablesideApp

    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TABLESIDE_HOME"] = scratch
        match, source, controller = Match(HEADER), _Looped(video, minutes), Controller(lambda events: None)
        match.journal_in(Store())
        controller.run(match, source, paced=False)
        TablesideApp(controller, until=lambda: source.over).run()
        controller.close()
    return resident_megabytes(peak=True), source.resident, len(match.sheet.rounds)


def memory(video: Path, minutes: float) -> Figure:
    """In a process of its own, which has done nothing else."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        peak, resident, rounds = pool.submit(_play_on_screen, video, minutes).result()
    quarter = max(1, len(resident) // 4)
    first, last = statistics.median(resident[:quarter]), statistics.median(resident[-quarter:])
    note = f"{rounds} hands; usually {first:.0f} MB in the first quarter and {last:.0f} in the last"
    return Figure("memory", f"most memory in {minutes:g} minutes, with the screen", peak, "MB", note=note)

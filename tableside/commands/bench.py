from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from tableside import bench
from tableside.output import Output


def _figures(args: Namespace) -> Iterator[bench.Figure]:
    if args.baseline:
        yield bench.baseline(Path(args.baseline))
    yield bench.whole_table(3)
    yield bench.whole_table(30)
    yield from bench.recorded_game(Path(args.video) if args.video else None)


def run(args: Namespace) -> int:
    output, baseline = Output(args.json), None
    for figure in _figures(args):
        baseline = figure.value if figure.key == "baseline" else baseline
        faster = round(baseline / figure.value, 1) if baseline and figure.against_baseline else None
        data = {
            "bench": figure.key,
            "value": round(figure.value, 3),
            "unit": figure.unit,
            "times_faster": faster,
        }
        remarks = ", ".join(filter(None, [faster and f"{faster} times faster", figure.note]))
        output.answer(
            data | {"note": figure.note}, f"{figure.work:<42}{figure.value:>8.2f} {figure.unit}  {remarks}"
        )
    return 0

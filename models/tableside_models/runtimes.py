"""Times the finder and the reader in NCNN beside ONNX Runtime, on the work of one whole table."""

import statistics
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import ncnn
import numpy as np

from tableside_vision.arrays import Array
from tableside_vision.crops import CROP_HEIGHT, CROP_WIDTH
from tableside_vision.network import THREADS, Network

TABLE, CORNERS = (576, 992), 46  # the finder's picture of 30 cards, and the crops that the reader gets


def _median_ms(work: Callable[[], object], repeats: int) -> float:
    return 1000 * statistics.median(timeit.repeat(work, number=1, repeat=repeats + 1)[1:])


def _in_ncnn(model: Path, inputs: Array) -> Callable[[], object]:
    """It takes no batches."""
    net = ncnn.Net()
    net.opt.num_threads = THREADS
    net.load_param(f"{model}.ncnn.param")
    net.load_model(f"{model}.ncnn.bin")

    def run() -> None:
        for each in inputs:
            with net.create_extractor() as extractor:
                extractor.input("in0", ncnn.Mat(each))
                if any(extractor.extract(name)[0] for name in net.output_names()):
                    raise SystemExit(f"NCNN cannot run {model}.")

    return run


def compare(weights: Path, converted: Path, repeats: int) -> Iterator[str]:
    rng = np.random.default_rng(0)
    table = rng.integers(0, 256, (1, *TABLE, 4), np.uint8)
    crops = 255 * rng.random((CORNERS, 3, CROP_HEIGHT, CROP_WIDTH), np.float32)
    planes = np.ascontiguousarray(table[..., :3].transpose(0, 3, 1, 2), np.float32) / 255
    for name, for_onnx, for_ncnn in (("finder", table, planes), ("reader", crops, crops)):
        onnx = _median_ms(partial(Network(weights / f"{name}.onnx"), for_onnx), repeats)
        other = _median_ms(_in_ncnn(converted / name, for_ncnn), repeats)
        yield f"{name}: ONNX Runtime {onnx:.1f} ms, NCNN {other:.1f} ms"

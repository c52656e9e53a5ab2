"""Exports trained weights to ONNX, which is all that the device needs."""

import shutil
import tempfile
from pathlib import Path

import cv2
import numpy as np
import onnx
import torch
from ultralytics.engine.exporter import Exporter
from ultralytics.nn.tasks import DetectionModel

from tableside_models.dataset import TILE_SIZE
from tableside_models.training.finder import Finder
from tableside_models.training.quantise import quantise_finder, quantise_reader
from tableside_models.training.reader import Reader
from tableside_models.training.squarer import Squarer
from tableside_vision.crops import CROP_HEIGHT, CROP_WIDTH, SQUARER_SIZE

OPSET = 17
CALIBRATION_TILES, CALIBRATION_CROPS = 200, 1000
BASELINE_SIZE = [1312, 2304]  # the whole frame, rounded up to the stride


def _save_clean(source: str | Path, target: Path) -> None:
    """Exporters note file paths of the machine that they ran on; only the licence is kept."""
    model = onnx.load(source)
    del model.metadata_props[:]
    model.metadata_props.add(key="license", value="AGPL-3.0")
    for node in model.graph.node:
        node.doc_string = ""
    onnx.save(model, target)


def export_baseline(target: Path) -> None:
    """Stock YOLO11n with 52 classes and random weights, which are as fast as trained ones."""
    with tempfile.TemporaryDirectory() as scratch:
        model = DetectionModel("yolo11n.yaml", nc=52, verbose=False)
        model.pt_path, model.task = f"{scratch}/baseline.pt", "detect"
        settings = {"format": "onnx", "imgsz": BASELINE_SIZE, "opset": OPSET, "batch": 1, "device": "cpu"}
        _save_clean(Exporter(overrides=settings)(model=model), target)


class _Undecoded(torch.nn.Module):
    """NCNN's converter cannot take the finder's last steps, so it is spared them."""

    def __init__(self, finder: Finder) -> None:
        super().__init__()
        self.finder = finder

    def forward(self, picture: torch.Tensor) -> tuple[torch.Tensor, ...]:
        raw = self.finder(picture)[1]
        return raw["boxes"], raw["scores"], raw["kpts"]


def export_for_ncnn(weights: Path, target: Path, table: tuple[int, int]) -> None:
    import pnnx

    target.mkdir(parents=True, exist_ok=True)
    finder = _Undecoded(Finder(weights / "finder.pt").fuse(verbose=False))
    pnnx.export(finder.eval(), str(target / "finder.pt"), torch.zeros(1, 3, *table), check_trace=False)
    crop = torch.zeros(1, 3, CROP_HEIGHT, CROP_WIDTH)
    pnnx.export(Reader(weights / "reader.pt").eval(), str(target / "reader.pt"), crop)


def _export_plain(model: torch.nn.Module, size: tuple[int, int], outputs: list[str], target: Path) -> None:
    torch.onnx.export(
        model.eval(),
        (torch.zeros(2, 3, *size[::-1]),),
        target,
        input_names=["crops"],
        output_names=outputs,
        dynamic_axes={name: {0: "count"} for name in ("crops", *outputs)},
        opset_version=OPSET,
        dynamo=False,
    )
    _save_clean(target, target)


def export(work: Path, target: Path) -> None:
    """Writes the networks to `target`, each beside the checkpoint that later runs go on from."""
    target.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        finder = Finder(work / "finder.pt")
        finder.pt_path, finder.task = f"{scratch}/finder.pt", "pose"
        settings = {
            "format": "onnx",
            "imgsz": TILE_SIZE,
            "dynamic": True,
            "opset": OPSET,
            "batch": 1,
            "device": "cpu",
        }
        exact, quantised = Path(Exporter(overrides=settings)(model=finder)), Path(scratch) / "bytes.onnx"
        tiles = [
            np.asarray(cv2.imread(str(path)))
            for path in sorted((work / "images").iterdir())[-CALIBRATION_TILES:]
        ]
        quantise_finder(exact, quantised, tiles)
        _save_clean(quantised, target / "finder.onnx")
    outputs = ["rank", "suit", "grey_suit", "shift"]
    _export_plain(Reader(work / "reader.pt"), (CROP_WIDTH, CROP_HEIGHT), outputs, target / "reader.onnx")
    patches = np.load(min(work.glob("patches/*.pictures.npy")))[:CALIBRATION_CROPS]
    top, left = (np.array(patches.shape[1:3]) - (CROP_HEIGHT, CROP_WIDTH)) // 2
    quantise_reader(target / "reader.onnx", patches[:, top:-top, left:-left])
    _save_clean(target / "reader.onnx", target / "reader.onnx")
    _export_plain(Squarer(work / "squarer.pt"), SQUARER_SIZE, ["shift"], target / "squarer.onnx")
    if work.resolve() != target.resolve():
        for name in ("finder.pt", "reader.pt", "squarer.pt"):
            shutil.copyfile(work / name, target / name)

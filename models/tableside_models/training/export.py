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
from tableside_models.training.quantise import quantise_finder
from tableside_models.training.reader import Reader
from tableside_vision.crops import CROP_HEIGHT, CROP_WIDTH

OPSET = 17
CALIBRATION_TILES = 200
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


def export(work: Path, target: Path) -> None:
    """Writes both networks to `target`, each beside the checkpoint that later runs go on from."""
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
        torch.onnx.export(
            Reader(work / "reader.pt").eval(),
            (torch.zeros(2, 3, CROP_HEIGHT, CROP_WIDTH),),
            f"{scratch}/reader.onnx",
            input_names=["crops"],
            output_names=["rank", "suit", "shift"],
            dynamic_axes={name: {0: "count"} for name in ("crops", "rank", "suit", "shift")},
            opset_version=OPSET,
            dynamo=False,
        )
        _save_clean(f"{scratch}/reader.onnx", target / "reader.onnx")
    if work.resolve() != target.resolve():
        for name in ("finder.pt", "reader.pt"):
            shutil.copyfile(work / name, target / name)

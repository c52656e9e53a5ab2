"""Trains the finder, a small Ultralytics pose model."""

import json
from pathlib import Path
from typing import Any

import torch
from torch import nn
from ultralytics.models.yolo.pose import PoseTrainer
from ultralytics.nn.modules import Conv
from ultralytics.nn.tasks import PoseModel
from ultralytics.utils import USER_CONFIG_DIR

from tableside_models.dataset import TILE_SIZE
from tableside_models.training.runs import Run, Schedule, fast_arithmetic, load_weights, save_weights
from tableside_vision.crops import FINDER_CLASSES

RECIPE = Path(__file__).with_name("finder.yaml")
BATCH = 16


class _KeypointDistance(nn.Module):
    """Plain distance. The stock loss flattens out near zero, and a crop needs the last pixel."""

    def forward(
        self, found: torch.Tensor, true: torch.Tensor, _: torch.Tensor, area: torch.Tensor
    ) -> torch.Tensor:
        return ((found[..., :2] - true[..., :2]).abs().sum(-1) / (area + 1e-6).sqrt()).mean()


class Finder(PoseModel):
    def __init__(self, weights: Path | None = None) -> None:
        super().__init__(str(RECIPE), verbose=False)
        # The stock head spends most on classes, of which there are three, and least on keypoints.
        head: Any = self.model[-1]
        widths = [branch[0].conv.in_channels for branch in head.cv2]
        head.cv3 = nn.ModuleList(nn.Sequential(Conv(w, 32, 3), nn.Conv2d(32, head.nc, 1)) for w in widths)
        head.cv4 = nn.ModuleList(
            nn.Sequential(Conv(w, 32, 3), Conv(32, 32, 3), nn.Conv2d(32, head.nk, 1)) for w in widths
        )
        head.bias_init()
        self.names = dict(enumerate(FINDER_CLASSES))
        load_weights(self, weights)

    def init_criterion(self) -> Any:
        criterion = super().init_criterion()
        criterion.keypoint_loss = _KeypointDistance()
        return criterion

    def loss(self, batch: Any, preds: Any = None) -> Any:
        if preds is None:
            with fast_arithmetic():
                raw = self.forward(batch["img"].contiguous(memory_format=torch.channels_last))
            preds = {name: part if name == "feats" else part.float() for name, part in raw.items()}
        return super().loss(batch, preds)


class _Trainer(PoseTrainer):
    """Validation is left to `evaluate`, which counts cards in real photos."""

    def validate(self) -> tuple[dict[str, float], float]:
        return {}, 1.0

    def final_eval(self) -> None:
        pass

    def save_model(self) -> bool:
        assert self.ema is not None
        save_weights(self.ema.ema, Path(self.args.project) / "finder.pt")
        return True


def _describe_data(work: Path) -> Path:
    # Ultralytics insists on a validation list, and downloads a font for plots unless one is there.
    (USER_CONFIG_DIR / "Arial.ttf").touch()
    (work / "unused.txt").write_text("\n".join(map(str, sorted((work / "images").iterdir())[:BATCH])))
    data = {
        "path": str(work),
        "train": "images",
        "val": "unused.txt",
        "names": FINDER_CLASSES,
        "kpt_shape": [2, 2],
    }
    (work / "finder-data.yaml").write_text(json.dumps(data))
    return work / "finder-data.yaml"


def train_finder(run: Run) -> None:
    settings = {
        "model": str(RECIPE), "data": str(_describe_data(run.work)), "project": str(run.work),
        "name": "finder-log", "exist_ok": True, "device": "cpu", "imgsz": TILE_SIZE,
        "batch": BATCH, "nbs": BATCH, "epochs": 1000, "patience": 0, "optimizer": "AdamW",
        "momentum": 0.9, "weight_decay": 0.02, "warmup_epochs": 0, "amp": False, "val": False,
        "plots": False, "deterministic": False, "box": 4.0, "cls": 1.5, "pose": 8.0,
        # Cards are never mirrored, and the scenes bring their own shifts and scales.
        "fliplr": 0.0, "mosaic": 0.0, "close_mosaic": 0, "translate": 0.0, "scale": 0.0,
        "hsv_h": 0.02, "hsv_s": 0.3, "hsv_v": 0.3,
    }  # fmt: skip
    trainer = _Trainer(overrides=settings)
    trainer.model = Finder(run.start_from).to(memory_format=torch.channels_last)
    schedule = Schedule(run)

    def steer(trainer: Any) -> None:
        trainer.stop = not schedule.steer(trainer.optimizer)

    trainer.add_callback("on_train_start", lambda _: torch.set_num_threads(run.threads))
    trainer.add_callback("on_train_batch_start", steer)
    trainer.train()

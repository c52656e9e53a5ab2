"""Trains the reader: rank, suit and a better pair of keypoints from one upright crop."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from tableside_models.dataset import NO_SUIT, PATCH_SIZE
from tableside_models.training.runs import Run, Shards, fast_arithmetic, fit, load_weights
from tableside_vision.crops import CROP_HEIGHT, CROP_SPAN, CROP_WIDTH, RANK_LABELS, SUITS

BATCH = 128
GREY = 24  # crops of each batch
JITTER = 0.085  # of the span between the keypoints, for each of them
_TRUE_KEYPOINTS = torch.tensor([-0.5j, 0.5j])  # x + iy from the crop's centre, in spans


def block(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, 1, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Reader(nn.Module):
    def __init__(self, weights: Path | None = None) -> None:
        super().__init__()
        self.body = nn.Sequential(
            block(3, 32, stride=2, kernel=4),
            block(32, 32),
            block(32, 64, stride=2),
            block(64, 64),
            block(64, 96, stride=2),
            block(96, 96),
            nn.Flatten(),
            nn.Linear(96 * (CROP_HEIGHT // 8) * (CROP_WIDTH // 8), 128, bias=False),
            nn.BatchNorm1d(128),
            nn.ReLU(),
        )
        self.rank = nn.Linear(128, len(RANK_LABELS))
        self.suit = nn.Linear(128, len(SUITS))
        self.grey_suit = nn.Linear(128, len(SUITS))  # for pictures in which dark ink may be red
        self.shift = nn.Linear(128, 4)
        load_weights(self, weights)

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        features = self.body(balanced(crops))
        return self.rank(features), self.suit(features), self.grey_suit(features), self.shift(features)


def balanced(crops: Tensor) -> Tensor:
    """Takes B, G, R crops of 0 to 255. Dividing by each colour's mean undoes tinted light."""
    relative = crops / (crops.mean((2, 3), keepdim=True) + 4) - 1
    return relative / (relative.square().mean((1, 2, 3), keepdim=True).sqrt() + 0.03)


def _jittered(patches: Tensor) -> tuple[Tensor, Tensor]:
    """Crops as an imprecise finder would cut them, and how far its keypoints were off."""
    count = len(patches)
    error = torch.randn(count, 2, dtype=torch.cfloat) * JITTER * 2**0.5 * (0.3 + 1.2 * torch.rand(count, 1))
    found = _TRUE_KEYPOINTS + error
    centre, turn = found.mean(1), (found[:, 1] - found[:, 0]) / 1j
    shift = torch.view_as_real((_TRUE_KEYPOINTS - centre[:, None]) / turn[:, None] - _TRUE_KEYPOINTS)
    squeeze, shear = 1 + 0.08 * torch.randn(count), 0.06 * torch.randn(count)
    columns = [turn * squeeze * CROP_WIDTH, turn * (1j + shear) * CROP_HEIGHT, centre * 2 * CROP_SPAN]
    mapping = torch.view_as_real(torch.stack(columns, 1)).transpose(1, 2) / torch.tensor(PATCH_SIZE)[:, None]
    grid = functional.affine_grid(mapping, [count, 3, CROP_HEIGHT, CROP_WIDTH], align_corners=False)
    crops = functional.grid_sample(patches, grid, padding_mode="border", align_corners=False)
    gamma = (0.2 * torch.randn(count, 1, 1, 1)).exp()
    crops = (gamma * (crops / 255 + 1e-3).log()).exp() * 255
    mix = torch.rand(GREY, 3, 1, 1) * torch.tensor([0.5, 1, 0.7])[:, None, None] + 0.05
    crops[:GREY] = (crops[:GREY] * mix / mix.sum(1, keepdim=True)).sum(1, keepdim=True)
    return crops.contiguous(memory_format=torch.channels_last), shift.flatten(1)


def _loss(model: Reader, patches: Tensor, ranks: Tensor, suits: Tensor) -> Tensor:
    crops, true_shift = _jittered(patches)
    with fast_arithmetic():
        outputs = model(crops)
    rank, suit, grey_suit, shift = (output.float() for output in outputs)
    suit = torch.cat([grey_suit[:GREY], suit[GREY:]])
    suit_loss = functional.cross_entropy(suit, suits, ignore_index=NO_SUIT, reduction="sum") / len(suits)
    shift_loss = ((shift - true_shift).abs().mean(1) * (ranks > 0)).mean()
    return functional.cross_entropy(rank, ranks, label_smoothing=0.002) + suit_loss + 3 * shift_loss


def train_reader(run: Run) -> None:
    pictures, labels = Shards(run.work, "pictures"), Shards(run.work, "labels")
    model, rng = Reader(run.start_from), np.random.default_rng(0)

    def loss() -> Tensor:
        picks = rng.integers(len(labels), size=BATCH)
        return _loss(model, pictures[picks].permute(0, 3, 1, 2).float(), *labels[picks].long().T)

    fit(model, loss, run, run.work / "reader.pt")

"""Trains the squarer: the four corners of a card, from a crop that holds it roughly in the middle."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from tableside_models.dataset import CARD_PATCH_SIZE
from tableside_models.training.reader import balanced, block
from tableside_models.training.runs import Run, Shards, fast_arithmetic, fit, load_weights
from tableside_vision.crops import CLOCKWISE, SQUARER_CARD, SQUARER_SIZE

BATCH = 64
_CORNERS = torch.tensor(CLOCKWISE * SQUARER_CARD).float()
_PIXELS = torch.stack(
    torch.meshgrid(*(torch.arange(side) - (side - 1) / 2 for side in SQUARER_SIZE), indexing="xy"), -1
).reshape(-1, 2)


class Squarer(nn.Module):
    def __init__(self, weights: Path | None = None) -> None:
        super().__init__()
        self.body = nn.Sequential(
            block(3, 16, stride=2, kernel=4),
            block(16, 32, stride=2),
            block(32, 32),
            block(32, 64, stride=2),
            block(64, 64),
            block(64, 64, stride=2),
            block(64, 64),
            nn.Flatten(),
            nn.Linear(64 * (SQUARER_SIZE[0] // 16) * (SQUARER_SIZE[1] // 16), 128, bias=False),
            nn.BatchNorm1d(128),
            nn.ReLU(),
        )
        self.shift = nn.Linear(128, 8)
        load_weights(self, weights)

    def forward(self, crops: Tensor) -> Tensor:
        """How far each corner lies from its usual place, in the crop's pixels."""
        shifts: Tensor = 4 * self.shift(self.body(balanced(crops))).reshape(-1, 4, 2)
        return shifts


def _mapped(matrices: Tensor, points: Tensor) -> Tensor:
    moved = points @ matrices[:, :, :2].transpose(1, 2) + matrices[:, None, :, 2]
    return moved[..., :2] / moved[..., 2:]


def _askew(patches: Tensor) -> tuple[Tensor, Tensor]:
    """Some as the finder would cut a slanting card, and some as a first pass would leave it."""
    count = len(patches)
    spreads = torch.tensor([[0.15, 0.12, 3], [0.12, 0.15, 3], [0.002, 0.002, 0]])
    errors = torch.randn(count, 3, 3).clamp(-2.3, 2.3) * spreads
    errors[:, :2, :2] += 0.15 * torch.randn(count, 1, 1) * torch.tensor([[0, -1], [1, 0]])
    to_crop = torch.linalg.matrix_exp(errors * (0.12 + 1.1 * torch.rand(count, 1, 1) ** 1.5))
    grid = _mapped(torch.linalg.inv(to_crop), _PIXELS) * 2 / torch.tensor(CARD_PATCH_SIZE)
    grid = grid.reshape(count, *SQUARER_SIZE[::-1], 2)
    side = float(torch.rand(1) < 0.5) * 2 - 1  # a card's outline is the same in a mirror
    crops = functional.grid_sample(
        patches[:, torch.randperm(3)],
        grid * torch.tensor([side, 1]),
        padding_mode="border",
        align_corners=False,
    )
    return crops.contiguous(memory_format=torch.channels_last), _mapped(to_crop, _CORNERS) - _CORNERS


def train_squarer(run: Run) -> None:
    cards, model, rng = Shards(run.work, "cards"), Squarer(run.start_from), np.random.default_rng(0)

    def loss() -> Tensor:
        crops, shifts = _askew(cards[rng.integers(len(cards), size=BATCH)].permute(0, 3, 1, 2).float())
        with fast_arithmetic():
            found = model(crops)
        # The root spends the network on the last pixel, and not on cards that cannot be made out.
        return ((found.float() - shifts).abs().mean((1, 2)) + 0.2).sqrt().mean()

    fit(model, loss, run, run.work / "squarer.pt")

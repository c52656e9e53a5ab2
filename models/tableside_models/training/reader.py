"""Trains the reader: rank, suit and a better pair of keypoints from one upright crop."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from tableside_models.dataset import NO_SUIT, PATCH_SIZE
from tableside_models.training.runs import Run, Schedule, fast_arithmetic, load_weights, save_weights
from tableside_vision.crops import CROP_HEIGHT, CROP_SPAN, CROP_WIDTH, RANK_LABELS, SUITS

BATCH = 128
JITTER = 0.085  # of the span between the keypoints, for each of them
_TRUE_KEYPOINTS = torch.tensor([-0.5j, 0.5j])  # x + iy from the crop's centre, in spans


def _block(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, 1, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Reader(nn.Module):
    def __init__(self, weights: Path | None = None) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _block(3, 32, stride=2, kernel=4),
            _block(32, 32),
            _block(32, 64, stride=2),
            _block(64, 64),
            _block(64, 96, stride=2),
            _block(96, 96),
            nn.Flatten(),
            nn.Linear(96 * (CROP_HEIGHT // 8) * (CROP_WIDTH // 8), 128, bias=False),
            nn.BatchNorm1d(128),
            nn.ReLU(),
        )
        self.rank = nn.Linear(128, len(RANK_LABELS))
        self.suit = nn.Linear(128, len(SUITS))
        self.shift = nn.Linear(128, 4)
        load_weights(self, weights)

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Takes B, G, R crops of 0 to 255. Dividing by each colour's mean undoes tinted light."""
        balanced = crops / (crops.mean((2, 3), keepdim=True) + 4) - 1
        features = self.body(balanced / (balanced.square().mean((1, 2, 3), keepdim=True).sqrt() + 0.03))
        return self.rank(features), self.suit(features), self.shift(features)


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
    return crops.contiguous(memory_format=torch.channels_last), shift.flatten(1)


def _loss(model: Reader, patches: Tensor, ranks: Tensor, suits: Tensor) -> Tensor:
    crops, true_shift = _jittered(patches)
    with fast_arithmetic():
        outputs = model(crops)
    rank, suit, shift = (output.float() for output in outputs)
    suit_loss = functional.cross_entropy(suit, suits, ignore_index=NO_SUIT, reduction="sum") / len(suits)
    shift_loss = ((shift - true_shift).abs().mean(1) * (ranks > 0)).mean()
    return functional.cross_entropy(rank, ranks, label_smoothing=0.002) + suit_loss + 3 * shift_loss


def train_reader(run: Run) -> None:
    torch.set_num_threads(run.threads)
    torch.manual_seed(0)
    files = sorted((run.work / "patches").glob("*.labels.npy"))
    labels = [np.load(path) for path in files]
    pictures = [np.load(str(path).replace(".labels.", ".pictures."), mmap_mode="r") for path in files]
    every_patch = np.array([(shard, row) for shard, rows in enumerate(labels) for row in range(len(rows))])
    model = Reader(run.start_from).to(memory_format=torch.channels_last)
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule, rng = Schedule(run), np.random.default_rng(0)
    losses = []
    while schedule.steer(optimizer):
        picks = every_patch[rng.integers(len(every_patch), size=BATCH)]
        patches = torch.from_numpy(np.stack([pictures[shard][row] for shard, row in picks]))
        ranks, suits = torch.from_numpy(np.stack([labels[shard][row] for shard, row in picks])).long().T
        loss = _loss(model, patches.permute(0, 3, 1, 2).float(), ranks, suits)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
        if len(losses) % 1000 == 0:
            print(f"{len(losses) * BATCH} crops, loss {np.mean(losses[-1000:]):.4f}", flush=True)
            save_weights(model, run.work / "reader.pt")
    save_weights(model, run.work / "reader.pt")
    print(f"The reader saw {len(losses) * BATCH} crops.")

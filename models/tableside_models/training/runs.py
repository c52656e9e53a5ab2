"""What the trainings share: patches on disk, a schedule by the clock, fast arithmetic and checkpoints."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from tableside_vision.arrays import Array

WARM_UP = 0.03
REPORT_EVERY = 1000


@dataclass(frozen=True)
class Run:
    work: Path
    minutes: float
    threads: int
    learning_rate: float
    start_from: Path | None


class Schedule:
    """Warms up, then falls to nothing just as the run's minutes are up."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._start: float | None = None

    def steer(self, optimizer: torch.optim.Optimizer) -> bool:
        """Sets the rate for the next step. False once the time is up."""
        self._start = self._start or time.monotonic()
        progress = (time.monotonic() - self._start) / (60 * self._run.minutes)
        share = min(progress / WARM_UP + 0.01, (1 + math.cos(math.pi * min(progress, 1))) / 2 + 0.005)
        for group in optimizer.param_groups:
            group["lr"] = self._run.learning_rate * share
        return progress < 1


class Shards:
    """All the files of one kind of patch, as one array that stays on disk."""

    def __init__(self, work: Path, kind: str) -> None:
        self._files = [np.load(path, mmap_mode="r") for path in sorted(work.glob(f"patches/*.{kind}.npy"))]
        self._rows = np.array([(at, row) for at, rows in enumerate(self._files) for row in range(len(rows))])

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, picks: Array) -> torch.Tensor:
        return torch.from_numpy(np.stack([self._files[at][row] for at, row in self._rows[picks]]))


def fit(model: torch.nn.Module, batch_loss: Callable[[], torch.Tensor], run: Run, target: Path) -> None:
    torch.set_num_threads(run.threads)
    torch.manual_seed(0)
    model.to(memory_format=torch.channels_last)
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule, losses = Schedule(run), []
    while schedule.steer(optimizer):
        loss = batch_loss()
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
        if len(losses) % REPORT_EVERY == 0:
            print(f"{len(losses)} batches, loss {np.mean(losses[-REPORT_EVERY:]):.4f}", flush=True)
            save_weights(model, target)
    save_weights(model, target)


def fast_arithmetic() -> torch.autocast:
    """bfloat16 where the processor has it; elsewhere it would be emulated, and slower."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())


def save_weights(model: torch.nn.Module, path: Path) -> None:
    state = model.state_dict()
    torch.save({k: v.half().contiguous() if v.is_floating_point() else v for k, v in state.items()}, path)


def load_weights(model: torch.nn.Module, path: Path | None) -> None:
    if path:
        model.load_state_dict(torch.load(path, weights_only=True))

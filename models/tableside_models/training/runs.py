"""What the two trainings share: a schedule by the clock, fast arithmetic and checkpoints."""

import math
import time
from dataclasses import dataclass
from pathlib import Path

import torch

WARM_UP = 0.03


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


def fast_arithmetic() -> torch.autocast:
    """bfloat16 where the processor has it; elsewhere it would be emulated, and slower."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())


def save_weights(model: torch.nn.Module, path: Path) -> None:
    state = model.state_dict()
    torch.save({k: v.half().contiguous() if v.is_floating_point() else v for k, v in state.items()}, path)


def load_weights(model: torch.nn.Module, path: Path | None) -> None:
    if path:
        model.load_state_dict(torch.load(path, weights_only=True))

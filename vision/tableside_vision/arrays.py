"""Names for the arrays that pass between the stages."""

import math
from typing import Any, TypeAlias

import numpy as np
import numpy.typing as npt

Array: TypeAlias = npt.NDArray[Any]
Picture: TypeAlias = Array  # height x width x 3, uint8, in OpenCV's B, G, R order
Point: TypeAlias = Array  # x, y in pixels


def softmax(scores: Array, temperature: float = 1) -> Array:
    weights = np.exp((scores - scores.max(axis=-1, keepdims=True)) / temperature)
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def length(vector: Array) -> float:
    return math.hypot(*vector.tolist())

"""What every source of pictures gives."""

from collections.abc import Iterator
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy.typing as npt

Picture: TypeAlias = npt.NDArray[Any]  # uint8, in B, G, R order
FRAMES_A_SECOND = 10  # as many as following a game needs


class Frame(NamedTuple):
    picture: Picture
    t: float  # seconds on the source's own clock


class Recording(Protocol):
    """Frames that wait for their reader, so that a replay is exact."""

    def frames(self) -> Iterator[Frame]: ...


class CameraLost(Exception):
    pass


class Camera(Protocol):
    def open(self) -> None:
        """Raises CameraLost with the cause."""

    def grab(self) -> Picture:
        """Waits for the next frame, or raises CameraLost."""

    def close(self) -> None: ...

"""Focuses a Pi camera and then holds the lens still, a step with each frame, so that nothing waits."""

from collections.abc import Callable, Mapping
from typing import Any

from tableside_hardware.frames import Picture, is_black

# libcamera's AfMode, AfTrigger and AfState.
MANUAL, AUTO = 0, 1
START = 0
SCANNING, FOCUSED = 1, 2

LONGEST_SCAN = 300  # frames; the whole range, as over a bare table, takes about 116
USUAL_DIOPTRES = 1.4  # 70 cm
MOST_DIOPTRES = 4.0  # what is nearer than 25 cm is a head or a hand


class PiFocus:
    def __init__(self, set_controls: Callable[[dict[str, object]], None]) -> None:
        self._set_controls = set_controls
        self._found: float | None = None
        self._frames_left = 0  # of the scan under way
        self._wanted = True
        self._has_begun = self._was_black = False

    def again(self) -> None:
        """Waits for a scan that is under way, since libcamera would not hear the trigger."""
        self._wanted = True

    def step(self, picture: Picture, metadata: Mapping[str, Any]) -> None:
        if self._found is None:  # perhaps for want of light
            was_black, self._was_black = self._was_black, is_black(picture)
            self._wanted |= was_black and not self._was_black
        if self._frames_left:
            self._follow(metadata)
        elif self._wanted:
            self._wanted, self._has_begun, self._frames_left = False, False, LONGEST_SCAN
            self._set_controls({"AfMode": AUTO, "AfTrigger": START})

    def _follow(self, metadata: Mapping[str, Any]) -> None:
        # Controls act some frames late. Until the scan is seen, the state is that of the one before.
        state, position = metadata.get("AfState"), metadata.get("LensPosition")
        self._has_begun |= state == SCANNING
        self._frames_left = 0 if self._has_begun and state != SCANNING else self._frames_left - 1
        if self._frames_left:
            return
        if state == FOCUSED and position is not None and position <= MOST_DIOPTRES:
            self._found = position
        held = USUAL_DIOPTRES if self._found is None else self._found
        self._set_controls({"AfMode": MANUAL, "LensPosition": held})

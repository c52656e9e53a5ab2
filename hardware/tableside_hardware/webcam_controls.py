"""Keeps a webcam from changing its focus and its frame rate, and from showing the flicker of lamps."""

import struct
import sys
from contextlib import suppress
from pathlib import Path

import cv2

from tableside_hardware.frames import FRAMES_A_SECOND, Picture, is_black

FOCUS_SECONDS = 4  # a webcam does not say when it has found its focus

# OpenCV has no name for these two controls, so they go to the kernel (linux/videodev2.h).
_SET_CONTROL = 0xC008561C
_POWER_LINE_FREQUENCY, _MENU_ITEMS = 0x980918, {50: 1, 60: 2}
_EXPOSURE_MAY_LOWER_THE_RATE = 0x9A0903


def steady_exposure(device: Path, mains: int) -> None:
    """A control that the webcam lacks is passed over."""
    if sys.platform == "linux":
        import fcntl

        for control in ((_POWER_LINE_FREQUENCY, _MENU_ITEMS[mains]), (_EXPOSURE_MAY_LOWER_THE_RATE, 0)):
            with suppress(OSError), device.open("r+b", buffering=0) as file:
                fcntl.ioctl(file.fileno(), _SET_CONTROL, struct.pack("Ii", *control))


class WebcamFocus:
    """Lets the webcam focus for a while and then stops it, or it would follow each arm over the table."""

    def __init__(self, capture: cv2.VideoCapture) -> None:
        self._capture = capture
        self._frames = round(FOCUS_SECONDS * max(capture.get(cv2.CAP_PROP_FPS), FRAMES_A_SECOND))
        self.again()

    def again(self) -> None:
        has_motor = self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 1)
        self._frames_left = self._frames if has_motor else 0

    def step(self, picture: Picture) -> None:
        if not self._frames_left:
            return
        self._frames_left = self._frames if is_black(picture) else self._frames_left - 1
        if not self._frames_left:
            found = self._capture.get(cv2.CAP_PROP_FOCUS)
            self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 0)
            if self._capture.get(cv2.CAP_PROP_FOCUS) != found:  # it went back to its last manual focus
                self._capture.set(cv2.CAP_PROP_FOCUS, found)

    def let_go(self) -> None:
        """The webcam would keep the lock for the next program."""
        self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 1)

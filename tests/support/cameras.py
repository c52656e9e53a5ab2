"""Stand-ins for picamera2 and for a V4L2 webcam, which behave as their sources do. Frames are their clock."""

import struct
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from errno import EINVAL
from types import SimpleNamespace
from typing import Any

import cv2
import numpy as np

MANUAL, AUTO = 0, 1
IDLE, SCANNING, FOCUSED, FAILED = range(4)
BARE_SCAN = 116  # frames, with Module 3's tuning and nothing to focus on
S_CTRL, POWER_LINE, EXPOSURE_PRIORITY = 0xC008561C, 0x980918, 0x9A0903  # from linux/videodev2.h
RANDOM = np.random.default_rng(0)


def picture_of(brightness: int) -> Any:
    return RANDOM.integers(0, 9, (48, 64, 3), np.uint8) + brightness


class Module3:
    """As libcamera's af.cpp: controls act some frames late, and a trigger is not heard during a scan."""

    sensor_resolution = (4608, 2592)

    def __init__(self) -> None:
        names = "AfMode AfTrigger LensPosition AeFlickerMode AeFlickerPeriod FrameRate"
        self.camera_controls = dict.fromkeys(names.split())
        self.scan_frames, self.brightness = 20, 90
        self.sharp_at: float | None = 1.7  # dioptres; None is a table with nothing to focus on
        self.mode, self.state, self.lens = MANUAL, IDLE, 1.0
        self.scans = self.held = self._left = 0
        self.start_error: Exception | None = None
        self.capture_error: Exception | None = None
        self.calls: list[str] = []
        self._found: float | None = None
        self._queued: deque[dict[str, Any]] = deque([{}, {}, {}])

    def create_video_configuration(self, **wanted: Any) -> dict[str, Any]:
        return wanted

    def configure(self, wanted: dict[str, Any]) -> None:
        self.wanted = wanted
        self.set_controls(wanted["controls"])

    def start(self) -> None:
        if self.start_error:
            raise self.start_error

    def set_controls(self, controls: dict[str, Any]) -> None:
        for name in controls.keys() - self.camera_controls.keys():
            raise RuntimeError(f"Control {name} is not advertised by libcamera")
        self._queued[-1].update(controls)

    def capture_metadata(self, wait: float = 0) -> dict[str, Any]:
        controls = self._queued.popleft()
        self._queued.append({})
        if (mode := controls.get("AfMode", self.mode)) != self.mode:
            self.mode, self.state = mode, IDLE
        if self.mode == MANUAL:
            self.lens = controls.get("LensPosition", self.lens)
        elif self.state == SCANNING:
            self._left -= 1
            self.lens = 12 * (1 - self._left / self.scan_frames)
            if not self._left:
                self.state, self.lens = (FOCUSED, self._found) if self._found else (FAILED, 11.5)
        elif controls.get("AfTrigger") == 0:
            self.state, self._left, self._found = SCANNING, self.scan_frames, self.sharp_at
            self.scans += 1
        return {"AfState": self.state, "LensPosition": self.lens} if "AfMode" in self.camera_controls else {}

    def autofocus_cycle(self, wait: float) -> bool:
        self.set_controls({"AfMode": AUTO, "AfTrigger": 0})
        for _ in range(int(wait * self.wanted["controls"]["FrameRate"])):
            if self.capture_metadata()["AfState"] in (FOCUSED, FAILED):
                return self.state == FOCUSED
        raise TimeoutError

    @contextmanager
    def captured_request(self, wait: float) -> Iterator[SimpleNamespace]:
        if self.capture_error:
            raise self.capture_error
        self.held += 1
        arrays = {"main": picture_of(self.brightness)}
        yield SimpleNamespace(make_array=arrays.get, get_metadata=self.capture_metadata().copy)
        self.held -= 1

    def cancel_all_and_flush(self) -> None:
        self.calls.append("cancel_all_and_flush")

    def stop(self) -> None:
        self.calls.append("stop")

    def close(self) -> None:
        self.calls.append("close")


class UsbCamera:
    """OpenCV's capture and the device behind it, which keeps its controls when it is closed."""

    def __init__(self) -> None:
        self.properties = {cv2.CAP_PROP_AUTOFOCUS: 1, cv2.CAP_PROP_FOCUS: 0, cv2.CAP_PROP_FPS: 30}
        self.controls = {POWER_LINE: 2, EXPOSURE_PRIORITY: 1}
        self.rates, self.brightness = (5, 10, 15, 30), 90
        self.lens, self.sharp_at = 0, 20
        self.plugged, self.frozen, self.releases = True, False, 0
        self.opened: list[int | str] = []
        self.asked: list[int] = []

    def open(self, device: int | str, _: int) -> "UsbCamera":
        self.opened.append(device)
        return self

    def isOpened(self) -> bool:
        return True  # also after an unplug

    def get(self, name: int) -> float:
        if name == cv2.CAP_PROP_FOCUS and name in self.properties:
            return self.lens
        return self.properties.get(name, -1)

    def set(self, name: int, value: float) -> bool:
        self.asked.append(name)
        if name in (cv2.CAP_PROP_AUTOFOCUS, cv2.CAP_PROP_FOCUS) and name not in self.properties:
            return False
        automatic = self.properties.get(cv2.CAP_PROP_AUTOFOCUS)
        if name == cv2.CAP_PROP_FOCUS and automatic:
            return False
        if name == cv2.CAP_PROP_FPS:
            value = min(self.rates, key=lambda rate: abs(rate - value))
        self.properties[name] = int(value)
        if (
            name in (cv2.CAP_PROP_AUTOFOCUS, cv2.CAP_PROP_FOCUS)
            and not self.properties[cv2.CAP_PROP_AUTOFOCUS]
        ):
            self.lens = self.properties[cv2.CAP_PROP_FOCUS]  # the last manual focus, as some models do
        return True

    def ioctl(self, _: int, request: int, control: bytes) -> bytes:
        name, value = struct.unpack("Ii", control)
        if request != S_CTRL or name not in self.controls:
            raise OSError(EINVAL, "Invalid argument")
        self.controls[name] = value
        return control

    def read(self) -> tuple[bool, Any]:
        if self.properties.get(cv2.CAP_PROP_AUTOFOCUS) and self.brightness:
            self.lens += int(np.sign(self.sharp_at - self.lens))
        if not self.plugged:
            return False, None
        return True, np.full((48, 64, 3), 90, np.uint8) if self.frozen else picture_of(self.brightness)

    def release(self) -> None:
        self.releases += 1

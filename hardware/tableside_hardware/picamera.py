"""A Raspberry Pi camera, through picamera2."""

import os
from contextlib import suppress
from typing import Any

from tableside_hardware.frames import FRAMES_A_SECOND, CameraLost, Picture, is_black

WIDEST = 2304
BUFFERS = 3  # six large ones do not fit a Pi 4's camera memory
FULL_SIZE_BUFFERS = 2
WAIT_SECONDS = 2.0  # without a limit, a capture waits for ever
FOCUS_SECONDS = 8.0
MANUAL = 0  # libcamera's AfModeManual
FLICKER_MANUAL = 1
FLICKER_PERIOD = 10_000  # microseconds, for 50 Hz mains


class PiCamera:
    """Focus is locked. Exposure is left to the camera, since evening falls during a game."""

    def __init__(self, mains: int = 50, full_resolution: bool = False) -> None:
        self._mains, self._full_resolution = mains, full_resolution
        self._camera: Any = None
        self._focus_guessed = self._was_black = False

    def spare(self) -> "PiCamera":
        return PiCamera(self._mains, self._full_resolution)

    def open(self) -> None:
        os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:ERROR")
        try:
            from picamera2 import Picamera2
        except ImportError:
            raise CameraLost(
                "The Pi camera needs picamera2, which apt installs as python3-picamera2."
            ) from None
        try:
            # picamera2 lists webcams too, after the Pi's own cameras.
            if all("/usb" in found.get("Id", "") for found in Picamera2.global_camera_info()):
                raise CameraLost("No Pi camera is connected.")
            self._camera = Picamera2()
            self._start()
        except (RuntimeError, OSError) as error:
            raise CameraLost(f"The Pi camera does not start: {error}.") from None

    def _start(self) -> None:
        camera = self._camera
        width, height = camera.sensor_resolution
        # Half of a large sensor is its binned mode, which sees all of the table. Left to itself,
        # picamera2 may pick a mode that crops.
        large = width > 1.3 * WIDEST
        size = (width // 2, height // 2) if large and not self._full_resolution else (width, height)
        buffers = FULL_SIZE_BUFFERS if large and self._full_resolution else BUFFERS
        controls: dict[str, object] = {"FrameRate": FRAMES_A_SECOND}
        if "AeFlickerMode" in camera.camera_controls:
            period = FLICKER_PERIOD * 50 // self._mains
            controls |= {"AeFlickerMode": FLICKER_MANUAL, "AeFlickerPeriod": period}
        main = {"size": size, "format": "RGB888"}  # which is B, G, R in memory
        camera.configure(
            camera.create_video_configuration(
                main=main, sensor={"output_size": size}, buffer_count=buffers, controls=controls
            )
        )
        camera.start()
        if "AfMode" in camera.camera_controls:
            self._focus()

    def _focus(self) -> None:
        camera = self._camera
        self._focus_guessed = not camera.autofocus_cycle(wait=FOCUS_SECONDS)
        found = camera.capture_metadata(wait=WAIT_SECONDS)["LensPosition"]
        # A bare table may give nothing to focus on. 1.4 dioptres is the usual 70 cm.
        camera.set_controls({"AfMode": MANUAL, "LensPosition": 1.4 if self._focus_guessed else found})

    def grab(self) -> Picture:
        try:
            with self._camera.captured_request(wait=WAIT_SECONDS) as request:
                picture: Picture = request.make_array("main")
            if self._focus_guessed:  # perhaps for want of light
                was_black, self._was_black = self._was_black, is_black(picture)
                if was_black and not self._was_black:
                    self._focus()
        except (RuntimeError, OSError):  # TimeoutError is one
            raise CameraLost("The Pi camera gives no picture.") from None
        return picture

    def close(self) -> None:
        camera, self._camera = self._camera, None
        for step in ("cancel_all_and_flush", "stop", "close") if camera else ():
            with suppress(RuntimeError, OSError, AttributeError):  # older versions lack the first
                getattr(camera, step)()

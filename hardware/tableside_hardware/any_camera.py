"""Whichever camera is there each time that it is opened: the Pi's, or else a webcam."""

from tableside_hardware.frames import Camera, CameraLost, Picture
from tableside_hardware.picamera import PiCamera
from tableside_hardware.webcam import Webcam, webcam_numbers


class AnyCamera:
    def __init__(self, mains: int, full_resolution: bool) -> None:
        self._mains, self._full_resolution = mains, full_resolution
        self._camera: Camera = PiCamera(mains, full_resolution)

    def spare(self) -> "AnyCamera":
        return AnyCamera(self._mains, self._full_resolution)

    def open(self) -> None:
        cameras: list[Camera] = [PiCamera(self._mains, self._full_resolution)]
        cameras += [Webcam(number, self._full_resolution) for number in webcam_numbers()]
        for self._camera in cameras:
            try:
                return self._camera.open()
            except CameraLost:
                self._camera.close()
        raise CameraLost("No camera was found: connect a Pi camera or a USB webcam.")

    def grab(self) -> Picture:
        return self._camera.grab()

    def close(self) -> None:
        self._camera.close()

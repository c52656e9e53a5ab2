"""Keeps a camera's newest frame, and opens the camera again when it is lost."""

import threading
import time

from tableside_engine.errors import BadInput
from tableside_hardware.frames import Camera, CameraLost, Frame

REOPEN_SECONDS = 1.0


class LiveFeed:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._newest: Frame | None = None
        self._arrived = threading.Condition()
        self._started = time.monotonic()
        try:
            camera.open()
        except CameraLost as lost:
            camera.close()
            raise BadInput(str(lost)) from None

    def capture(self, stop: threading.Event) -> None:
        """Grabs without pause, because drivers queue frames and a slow reader would get old ones."""
        is_open = True
        while not stop.is_set():
            try:
                if not is_open:
                    self._camera.open()
                    is_open = True
                picture = self._camera.grab()
            except CameraLost:
                self._camera.close()
                is_open = False
                stop.wait(REOPEN_SECONDS)
                continue
            with self._arrived:
                self._newest = Frame(picture, time.monotonic() - self._started)
                self._arrived.notify()
        self._camera.close()

    def newest(self, timeout: float) -> Frame | None:
        """Each frame is given once. None if there is no new one in time."""
        with self._arrived:
            self._arrived.wait_for(lambda: self._newest is not None, timeout)
            frame, self._newest = self._newest, None
        return frame

"""Opens the source that the user named."""

import re
from pathlib import Path

from tableside_engine.errors import BadInput
from tableside_hardware.frames import Recording
from tableside_hardware.live import LiveFeed
from tableside_hardware.photos import SUFFIXES, Photos, photos_in
from tableside_hardware.picamera import PiCamera
from tableside_hardware.video import Video
from tableside_hardware.webcam import Webcam


def open_source(name: str | None) -> Recording | LiveFeed:
    """With no name: the Pi camera, or else the first webcam."""
    if name is None:
        return _any_camera()
    if name.strip().lower() in ("picamera", "picamera2"):
        return LiveFeed(PiCamera())
    if number := re.fullmatch(r"(?:/dev/video)?([0-9]{1,3})", name.strip()):
        return LiveFeed(Webcam(int(number[1])))
    path = Path(name).expanduser()
    if name and path.is_dir():
        return Photos(photos_in(path))
    if not path.is_file():
        raise BadInput(f"There is no video or folder {name!r}; a camera is a number or picamera.")
    return Photos([path]) if path.suffix.lower() in SUFFIXES else Video(path)


def _any_camera() -> LiveFeed:
    try:
        return LiveFeed(PiCamera())
    except BadInput:
        try:
            return LiveFeed(Webcam(0))
        except BadInput:
            raise BadInput("No camera was found: connect a Pi camera or a USB webcam.") from None

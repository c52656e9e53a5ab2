"""Video files, read and written."""

from collections.abc import Iterator
from pathlib import Path

import cv2

from tableside_engine.errors import BadInput
from tableside_hardware.frames import FRAMES_A_SECOND, Frame, Recording

_TEXT_AS_VIDEO = cv2.VideoWriter.fourcc(*"ansi")  # FFmpeg plays any text file as a terminal
_LINGER = (0.3, 0.9, 1.5)


class Video:
    def __init__(self, path: Path) -> None:
        self._path = path
        capture = self._open()
        is_video = capture.get(cv2.CAP_PROP_FOURCC) != _TEXT_AS_VIDEO and capture.grab()
        capture.release()
        if not is_video:
            raise BadInput(f"{path} is not a video that can be played.")

    def _open(self) -> cv2.VideoCapture:
        # Each further decoding thread would hold frames of its own.
        return cv2.VideoCapture(str(self._path.resolve()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])

    def frames(self) -> Iterator[Frame]:
        """About ten a second, always the same ones."""
        capture, frame, count = self._open(), None, 0
        rate = capture.get(cv2.CAP_PROP_FPS)
        rate = rate if 0 < rate < 1000 else FRAMES_A_SECOND
        every = max(1, round(rate / FRAMES_A_SECOND))
        try:
            while capture.grab():
                if count % every == 0 and (picture := capture.retrieve()[1]) is not None:
                    frame = Frame(picture, count / rate)
                    yield frame
                count += 1
        finally:
            capture.release()
        if frame:  # the last move may still have to settle
            yield from (Frame(frame.picture, frame.t + seconds) for seconds in _LINGER)


class SavedAsItPlays:
    """Passes a recording's frames on, and writes them to a video file."""

    def __init__(self, recording: Recording, path: Path, size: tuple[int, int]) -> None:
        codec = cv2.VideoWriter.fourcc(*("MJPG" if path.suffix.lower() == ".avi" else "mp4v"))
        self._recording = recording
        self._writer = cv2.VideoWriter(str(path.resolve()), cv2.CAP_FFMPEG, codec, FRAMES_A_SECOND, size)
        if not self._writer.isOpened():
            raise BadInput(f"{path} cannot be written; name an .mp4 or .avi file in a folder that exists.")

    def frames(self) -> Iterator[Frame]:
        try:
            for frame in self._recording.frames():
                self._writer.write(frame.picture)
                yield frame
        finally:
            self._writer.release()

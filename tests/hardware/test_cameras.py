"""The camera code against stand-ins that behave as the libraries' documentation says."""

import sys
import threading
from contextlib import contextmanager, nullcontext
from types import SimpleNamespace
from unittest.mock import MagicMock

import cv2
import numpy as np
import pytest

from tableside_engine.errors import BadInput
from tableside_hardware import webcam
from tableside_hardware.frames import CameraLost
from tableside_hardware.picamera import PiCamera
from tableside_hardware.sources import open_source
from tableside_hardware.webcam import MOST_REPEATS, Webcam
from waiting import until

PICTURE = np.zeros((48, 64, 3), np.uint8)


@pytest.fixture
def picamera2(monkeypatch):
    camera = MagicMock(
        sensor_resolution=(4608, 2592), camera_controls={"AfMode": 0, "AeFlickerMode": 0}, held=0
    )
    camera.capture_metadata.return_value = {"LensPosition": 1.7}

    @contextmanager
    def captured_request(wait):
        camera.held += 1
        yield SimpleNamespace(make_array={"main": PICTURE}.get)
        camera.held -= 1

    camera.captured_request.side_effect = captured_request
    library = MagicMock(return_value=camera, global_camera_info=lambda: [{"Model": "imx708"}])
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=library))
    return library


def test_the_pi_camera_sees_the_whole_table_in_opencvs_colours_with_focus_locked(picamera2):
    camera, device = PiCamera(), picamera2.return_value
    camera.open()
    wanted = device.create_video_configuration.call_args.kwargs
    assert wanted["main"] == {"size": (2304, 1296), "format": "RGB888"}
    assert (wanted["sensor"], wanted["buffer_count"]) == ({"output_size": (2304, 1296)}, 3)
    device.set_controls.assert_called_with({"AfMode": 0, "LensPosition": 1.7})
    assert camera.grab() is PICTURE
    assert device.held == 0


def test_a_pi_camera_with_no_focus_motor_is_not_focused(picamera2):
    picamera2.return_value.camera_controls = {}
    PiCamera().open()
    picamera2.return_value.autofocus_cycle.assert_not_called()


def test_a_stalled_pi_camera_is_lost_and_its_jobs_are_cancelled_before_it_stops(picamera2):
    camera, device = PiCamera(), picamera2.return_value
    camera.open()
    device.captured_request.side_effect = TimeoutError
    with pytest.raises(CameraLost):
        camera.grab()
    camera.close()
    assert [call[0] for call in device.method_calls[-3:]] == ["cancel_all_and_flush", "stop", "close"]


def test_no_pi_camera_is_bad_input(picamera2):
    picamera2.global_camera_info = list
    with pytest.raises(BadInput, match="No Pi camera"):
        open_source("picamera")


@pytest.fixture
def capture(monkeypatch):
    capture = MagicMock()
    capture.read.return_value = (True, PICTURE)
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: capture)
    return capture


def test_a_webcam_is_asked_for_mjpg_before_its_size(capture):
    Webcam(0).open()
    asked = [call.args[0] for call in capture.set.call_args_list]
    assert asked == [cv2.CAP_PROP_FOURCC, cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT]


def test_a_webcam_that_repeats_its_last_frame_is_lost(capture):
    camera = Webcam(0)
    camera.open()
    with pytest.raises(CameraLost, match="frozen"):
        for _ in range(MOST_REPEATS):
            camera.grab()


def test_an_unplugged_webcam_is_picked_up_again(capture):
    feed, stop = open_source("0"), threading.Event()
    capture.read.return_value = (False, None)
    thread = threading.Thread(target=feed.capture, args=[stop])
    thread.start()
    until(lambda: capture.release.called)
    assert feed.newest(0) is None
    capture.read.return_value = (True, PICTURE + 90)
    frame = feed.newest(60)
    stop.set()
    thread.join()
    assert frame.picture.max() == 90


def test_the_pi_camera_takes_the_mains_frequency_and_the_whole_sensor(picamera2):
    open_source("picamera", mains=60, full_resolution=True)
    wanted = picamera2.return_value.create_video_configuration.call_args.kwargs
    assert wanted["controls"]["AeFlickerPeriod"] == 8333
    assert (wanted["sensor"], wanted["buffer_count"]) == ({"output_size": (4608, 2592)}, 2)


def test_a_pi_camera_that_started_in_the_dark_focuses_when_there_is_light(picamera2):
    camera, device = PiCamera(), picamera2.return_value
    device.autofocus_cycle.side_effect = [False, True]
    camera.open()
    camera.grab()
    device.set_controls.assert_called_with({"AfMode": 0, "LensPosition": 1.4})
    lit = SimpleNamespace(make_array=lambda _: PICTURE + 90)
    device.captured_request.side_effect = lambda wait: nullcontext(lit)
    camera.grab()
    device.set_controls.assert_called_with({"AfMode": 0, "LensPosition": 1.7})


def test_with_no_pi_camera_a_webcam_is_found_by_its_stable_name(picamera2, capture, monkeypatch, tmp_path):
    picamera2.global_camera_info = lambda: [{"Id": "/base/axi/rp1/usb@200000-1:1.0-046d:0825"}]
    monkeypatch.setattr(webcam, "STABLE_NAMES", tmp_path)
    (tmp_path / "usb-Maker-video-index0").symlink_to("video8")
    (tmp_path / "usb-Maker-video-index1").symlink_to("video9")
    tried = []
    monkeypatch.setattr(cv2, "VideoCapture", lambda device, _: tried.append(device) or capture)
    open_source(None)
    assert tried == [8]
    picamera2.assert_not_called()

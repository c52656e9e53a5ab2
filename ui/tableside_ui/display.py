"""Asks Kivy's own SDL about the display, without importing Kivy."""

import ctypes
import os
import sys
from importlib.util import find_spec
from pathlib import Path

_INVISIBLE = (b"offscreen", b"dummy", b"evdev")
_DESKTOPS = (b"x11", b"wayland")


def _sdl() -> ctypes.CDLL | None:
    kivy = find_spec("kivy")
    modules = Path(kivy.origin).parent.glob("core/window/_window_sdl2*.so") if kivy and kivy.origin else ()
    try:
        return next((ctypes.CDLL(str(module)) for module in modules), None)
    except OSError:
        return None


def _driver_in_use(sdl: ctypes.CDLL) -> bytes | None:
    sdl.SDL_GetCurrentVideoDriver.restype = ctypes.c_char_p
    driver: bytes | None = sdl.SDL_GetCurrentVideoDriver()
    return driver


def has_display() -> bool:
    """With no display Kivy opens an invisible window, so ask its SDL which driver it would use."""
    if sys.platform != "linux":
        return True
    if not (sdl := _sdl()) or sdl.SDL_VideoInit(None) != 0:
        return False
    driver = _driver_in_use(sdl)
    sdl.SDL_VideoQuit()
    return driver not in _INVISIBLE


def sdl_without_desktop() -> ctypes.CDLL | None:
    """The SDL of the open window, if no desktop stands between that and the devices."""
    sdl = _sdl() if sys.platform == "linux" else None
    return sdl if sdl and _driver_in_use(sdl) not in _DESKTOPS else None


def draw_unseen_if_no_display() -> None:
    """Has effect only before Kivy is imported."""
    if not has_display():
        os.environ["SDL_VIDEODRIVER"] = "offscreen"


def is_unseen() -> bool:
    return os.environ.get("SDL_VIDEODRIVER") == "offscreen"

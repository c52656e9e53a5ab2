"""Finds out whether there is a display, without importing Kivy."""

import ctypes
import os
import sys
from importlib.util import find_spec
from pathlib import Path

_INVISIBLE = (b"offscreen", b"dummy", b"evdev")


def has_display() -> bool:
    """With no display Kivy opens an invisible window, so ask its SDL which driver it would use."""
    if sys.platform != "linux":
        return True
    kivy = find_spec("kivy")
    modules = Path(kivy.origin).parent.glob("core/window/_window_sdl2*.so") if kivy and kivy.origin else ()
    for module in modules:
        try:
            sdl = ctypes.CDLL(str(module))
        except OSError:
            return False
        if sdl.SDL_VideoInit(None) != 0:
            return False
        sdl.SDL_GetCurrentVideoDriver.restype = ctypes.c_char_p
        driver = sdl.SDL_GetCurrentVideoDriver()
        sdl.SDL_VideoQuit()
        return driver not in _INVISIBLE
    return False


def draw_unseen_if_no_display() -> None:
    """Has effect only before Kivy is imported."""
    if not has_display():
        os.environ["SDL_VIDEODRIVER"] = "offscreen"

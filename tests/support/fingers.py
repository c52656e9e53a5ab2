"""Puts events on the queue of Kivy's own SDL, laid out as in SDL_events.h."""

import ctypes
import struct

FINGER_DOWN, FINGER_UP, FINGER_MOTION = 0x700, 0x701, 0x702
MOUSE_MOTION, MOUSE_DOWN, MOUSE_UP = 0x400, 0x401, 0x402
TOUCH_AS_MOUSE = 0xFFFFFFFF


def real_sdl() -> ctypes.CDLL:
    from kivy.core.window import _window_sdl2

    return ctypes.CDLL(_window_sdl2.__file__)


def _push(layout: str, *fields: float) -> None:
    assert real_sdl().SDL_PushEvent(ctypes.create_string_buffer(struct.pack(layout, *fields), 56)) == 1


def finger(kind: int, x: float, y: float, number: int = 7, window: int = 0) -> None:
    """From 0 to 1, from the panel's top left. Under KMSDRM it has no window, and no click follows."""
    _push("IIqqfffffI", kind, 0, 3, number, x, y, 0, 0, 1, window)


def click(x: int, y: int, mouse: int = 0) -> None:
    _push("IIIIIiiii", MOUSE_MOTION, 0, 1, mouse, 0, x, y, 2, 2)
    for kind in (MOUSE_DOWN, MOUSE_UP):
        _push("IIIIBBBBii", kind, 0, 1, mouse, 1, kind == MOUSE_DOWN, 1, 0, x, y)


def find_on_panel(colour: tuple[float, float, float]) -> tuple[float, float]:
    """The middle of what is drawn in that colour, as a person sees it, whatever Kivy makes of rotation."""
    import numpy as np
    from kivy.core.window import Window
    from kivy.graphics.opengl import GL_RGBA, GL_UNSIGNED_BYTE, glReadPixels

    Window.dispatch("on_draw")
    width, height = Window.system_size
    pixels = np.frombuffer(glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE), np.uint8)
    picture = pixels.reshape(height, width, 4)[::-1, :, :3]
    rows, columns = np.nonzero(np.abs(picture - np.multiply(colour, 255)).max(axis=2) < 2)
    return float(np.median(columns)) / width, float(np.median(rows)) / height

"""Brings touches to the window where there is no desktop, as under KMSDRM.

There SDL makes no mouse events of a finger, and on Linux Kivy drops SDL's finger events. On a desktop
SDL does make them, so the fingers are left alone, or each touch would arrive twice.
"""

import ctypes
from collections import deque
from collections.abc import Callable
from typing import Any

from kivy.base import EventLoop
from kivy.core.window import Window
from kivy.core.window.window_sdl2 import SDL2MotionEventProvider

from tableside_ui.display import sdl_without_desktop

_ACTIONS = {0x700: "fingerdown", 0x701: "fingerup", 0x702: "fingermotion"}  # by SDL's type of event
_MOUSE_MOTION = 0x400


class _FingerEvent(ctypes.Structure):
    """The start of SDL_TouchFingerEvent. Every other event begins with its type too."""

    _fields_ = (
        ("type", ctypes.c_uint32),
        ("timestamp", ctypes.c_uint32),
        ("device", ctypes.c_int64),
        ("finger", ctypes.c_int64),
        ("x", ctypes.c_float),
        ("y", ctypes.c_float),
    )


_Watcher = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.POINTER(_FingerEvent))


class _Fingers(SDL2MotionEventProvider):
    """Feeds the provider that Kivy uses on phones. The pointer shows only while a mouse is in use."""

    def __init__(self, sdl: ctypes.CDLL) -> None:
        super().__init__("fingers", "")
        self.q: deque[tuple[object, ...]] = deque()
        self.touchmap: dict[object, object] = {}
        self._sdl, self._watcher, self._mouse_in_use = sdl, _Watcher(self._watch), False

    def start(self) -> None:
        # Should a later SDL make mouse events here too, they would double each touch.
        self._sdl.SDL_SetHint(b"SDL_TOUCH_MOUSE_EVENTS", b"0")
        self._sdl.SDL_AddEventWatch(self._watcher, None)

    def stop(self) -> None:
        self._sdl.SDL_DelEventWatch(self._watcher, None)

    def _watch(self, _: object, pointer: Any) -> int:
        """SDL calls this as each event joins its queue."""
        event = pointer.contents
        if action := _ACTIONS.get(event.type):
            self.q.appendleft((action, (event.device, event.finger), event.x, event.y, 1.0))
            self._mouse_in_use = False
        elif event.type == _MOUSE_MOTION:
            self._mouse_in_use = True
        return 0

    def update(self, dispatch_fn: Callable[[str, object], None]) -> None:
        Window.show_cursor = self._mouse_in_use
        super().update(dispatch_fn)


def forward_fingers() -> bool:
    """Call it while the app is built; it lasts until the app stops. False on a desktop."""
    if sdl := sdl_without_desktop():
        EventLoop.add_input_provider(_Fingers(sdl))
    return sdl is not None

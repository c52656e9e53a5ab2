"""Kivy's settings, which must be made before its window is imported."""

import os
import sys

from kivy.config import Config

from tableside_ui.display import is_unseen

# On a Pi with no desktop the app has the whole display.
_KIOSK = sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def configure() -> None:
    Config.set("kivy", "exit_on_escape", "0")
    Config.set("kivy", "keyboard_mode", "system")
    Config.set("graphics", "multisamples", "0")  # saves tens of megabytes
    Config.set("graphics", "maxfps", "60")
    Config.set("graphics", "vsync", "1")  # left alone, KMSDRM may show a frame while it is being sent
    Config.set("graphics", "width", os.environ.get("KCFG_GRAPHICS_WIDTH", "800"))
    Config.set("graphics", "height", os.environ.get("KCFG_GRAPHICS_HEIGHT", "480"))
    if _KIOSK and not is_unseen():
        Config.set("graphics", "fullscreen", "auto")
        Config.set("graphics", "show_cursor", "0")
    # SDL reports touches itself (touch.py). With Kivy's own device readers too, each would arrive twice.
    for provider in Config.options("input"):
        Config.remove_option("input", provider)
    Config.set("input", "mouse", "mouse,disable_multitouch")

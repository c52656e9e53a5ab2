"""Tells systemd that the program is up and still answers (sd_notify)."""

import os
import socket
import time
from collections.abc import Callable
from contextlib import suppress


class Watchdog:
    """Does nothing unless systemd started the program."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        address, period = os.environ.get("NOTIFY_SOCKET", ""), os.environ.get("WATCHDOG_USEC", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._clock = clock
        self._interval = int(period) / 2e6 if period.isdecimal() else 0.0
        self._due = 0.0

    @property
    def watching(self) -> bool:
        return bool(self._address)

    def ready(self) -> None:
        self._send(b"READY=1")

    def beat(self) -> None:
        """May be called on every frame."""
        if self._interval and self._clock() >= self._due and self._send(b"WATCHDOG=1"):
            self._due = self._clock() + self._interval

    def _send(self, message: bytes) -> bool:
        if self._address:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
                sender.sendto(message, socket.MSG_DONTWAIT, self._address)
                return True
        return False

"""The program's side of the service, against a socket and a logind of the test's own."""

import os
import socket
import sys
import tempfile
from contextlib import suppress

import pytest

from tableside.device.power import can_switch_off, switch_off
from tableside.device.watchdog import Watchdog
from tableside_engine.core.errors import BadInput

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")


@pytest.fixture(params=["path", "abstract"])
def heard(request, monkeypatch):
    """Gives the messages that have come since it was last asked."""
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        address = f"{folder}/notify" if request.param == "path" else f"@{folder}"
        systemd.bind(address.replace("@", "\0"))
        systemd.setblocking(False)
        monkeypatch.setenv("NOTIFY_SOCKET", address)
        monkeypatch.setenv("WATCHDOG_USEC", "30000000")

        def messages():
            got = []
            with suppress(BlockingIOError):
                while True:
                    got.append(systemd.recv(100))
            return got

        yield messages


def test_it_says_ready_and_then_beats_twice_a_period(heard):
    now, beats = 0, []
    watchdog = Watchdog(lambda: now)
    watchdog.ready()
    assert (watchdog.watching, heard()) == (True, [b"READY=1"])
    for now in range(100, 161):
        watchdog.beat()
        beats += [(now, message) for message in heard()]
    assert beats == [(at, b"WATCHDOG=1") for at in (100, 115, 130, 145, 160)]


def test_a_full_socket_does_not_block_and_the_beat_is_made_up(heard):
    watchdog = Watchdog(lambda: 0)
    for _ in range(2000):
        watchdog.ready()
    watchdog.beat()
    assert set(heard()) == {b"READY=1"}
    watchdog.beat()
    assert heard() == [b"WATCHDOG=1"]


@pytest.mark.parametrize("period", ["", "0", "soon"])
def test_with_no_period_there_is_no_beat(heard, monkeypatch, period):
    monkeypatch.setenv("WATCHDOG_USEC", period)
    Watchdog().beat()
    assert heard() == []


def test_without_systemd_nothing_is_sent(heard, monkeypatch):
    monkeypatch.delenv("NOTIFY_SOCKET")
    watchdog = Watchdog()
    watchdog.ready()
    watchdog.beat()
    assert (watchdog.watching, heard()) == (False, [])


@pytest.mark.parametrize(
    ("service", "logind", "allowed"),
    [
        ("1", """echo 's "yes"'""", True),
        ("", """echo 's "yes"'""", False),
        ("1", """echo 's "challenge"'""", False),
        ("1", "exit 1", False),
    ],
)
def test_only_a_service_that_logind_allows_switches_off(tmp_path, monkeypatch, service, logind, allowed):
    calls = tmp_path / "calls"
    calls.touch()
    (tmp_path / "busctl").write_text(f'#!/bin/sh\necho "$5 $6 $7" >>"{calls}"\n{logind}\n')
    (tmp_path / "busctl").chmod(0o755)
    monkeypatch.setenv("PATH", os.fspath(tmp_path))  # the real one is out of reach
    monkeypatch.setenv("TABLESIDE_SERVICE", service)
    assert can_switch_off() is allowed
    if allowed:
        switch_off()
    else:
        with pytest.raises(BadInput):
            switch_off()
    assert ("PowerOff b false" in calls.read_text()) is allowed

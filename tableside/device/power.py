"""Switches the Pi off, through logind. deploy/system/tableside.rules allows it."""

import os
import subprocess

from tableside_engine.core.errors import BadInput

_LOGIND = "busctl call org.freedesktop.login1 /org/freedesktop/login1 org.freedesktop.login1.Manager".split()
WAIT_SECONDS = 7  # polkit may have to start first


def can_switch_off() -> bool:
    """Only as the service: on a laptop, leaving a game must not end the owner's other work."""
    return os.environ.get("TABLESIDE_SERVICE") == "1" and _ask_logind("CanPowerOff") == 's "yes"'


def switch_off() -> None:
    """Returns at once. systemd then ends the program with SIGTERM."""
    if not can_switch_off() or _ask_logind("PowerOff", "b", "false") is None:
        raise BadInput("The system does not let Tableside switch it off.")


def _ask_logind(*call: str) -> str | None:
    try:
        done = subprocess.run(
            [*_LOGIND, *call], capture_output=True, text=True, timeout=WAIT_SECONDS, check=True
        )
    except (OSError, subprocess.SubprocessError):
        return None
    return done.stdout.strip()

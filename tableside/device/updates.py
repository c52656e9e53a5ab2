"""Finds update files on a stick, and hands one to the system. deploy/system/release installs it."""

import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from tableside_engine.core.errors import BadInput
from tableside_engine.core.messages import Message, say

REQUEST = Path("/var/cache/tableside/update")
OUTCOME = Path("/opt/tableside/outcome")
UNIT = Path("/etc/systemd/system/tableside-update.service")
WAIT_SECONDS = 25  # polkit may have to start first
# A browser adds " (1)" to a second download.
_NAME = re.compile(r"tableside-(\d{1,9}(?:\.\d{1,9})*)(?:[- ].*)?\.update", re.ASCII | re.IGNORECASE)
_OUTCOMES = {
    "working": say("The update is being installed. Leave the stick and the plug in."),
    "installed": say("The update is installed."),
    "damaged": say("The update file is damaged. Copy it to the stick again."),
    "unfit": say("This update does not fit this Tableside. Nothing was changed."),
    "full": say("There is no room for the update. Nothing was changed."),
    "failed": say("The update did not start, so the old version is back, with all your games."),
    "interrupted": say("The update was interrupted, so the old version is back, with all your games."),
}


@dataclass(frozen=True)
class Update:
    path: Path
    version: str


def updates_on(folder: Path) -> list[Update]:
    """The newest comes first. Only the names are read, and only at the top of the folder."""
    try:
        named = [(path, _NAME.fullmatch(path.name)) for path in sorted(folder.iterdir())]
        found = [Update(path, name[1]) for path, name in named if name and path.is_file()]
    except OSError:  # the stick has been pulled
        return []
    return sorted(found, key=lambda update: [int(part) for part in update.version.split(".")], reverse=True)


def can_update() -> bool:
    return os.environ.get("TABLESIDE_SERVICE") == "1" and UNIT.exists()


def install(update: Update) -> None:
    """Returns at once. Some minutes later the system restarts the program, unless it refuses the file."""
    if not can_update():
        raise BadInput("Only a Tableside that starts by itself can be updated from a stick.")
    if last_outcome() == _OUTCOMES["working"]:
        raise BadInput("An update is already being installed.")
    if not os.access(update.path, os.R_OK):
        raise BadInput("The update file cannot be read. Is the stick still in?")
    try:
        REQUEST.unlink(missing_ok=True)
        REQUEST.symlink_to(update.path.absolute())
        command = ["systemctl", "--no-ask-password", "start", UNIT.name]
        subprocess.run(command, capture_output=True, timeout=WAIT_SECONDS, check=True)
    except subprocess.TimeoutExpired:
        raise BadInput("The system did not answer. Try again.") from None
    except (OSError, subprocess.CalledProcessError):
        raise BadInput("The system does not let Tableside update itself.") from None


def last_outcome() -> Message | None:
    """How the last update went, or that it is under way. It is cheap enough to ask every second."""
    try:
        return _OUTCOMES.get(OUTCOME.read_text(errors="replace").strip())
    except OSError:
        return None

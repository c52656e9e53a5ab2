"""Finds a USB speaker. With no sound server, ALSA plays on card 0, which on a Pi is HDMI or the jack."""

import os
from contextlib import suppress
from pathlib import Path

SOUND = Path("/sys/class/sound")


def usb_speaker(sound: Path) -> str | None:
    """ALSA's name for its card, which outlasts the number. A webcam's card only records."""
    for card in sorted(sound.glob("card*")):
        plays = any(sound.glob(f"pcmC{card.name.removeprefix('card')}D*p"))
        if plays and any(part.startswith("usb") for part in card.resolve().parts):
            with suppress(OSError):  # it was unplugged just now
                return (card / "id").read_text(errors="replace").strip()
    return None


def speaking_environment() -> dict[str, str]:
    """ALSA_CARD moves only ALSA's default, so a desktop's sound server and the user's own choice hold."""
    name = usb_speaker(SOUND)
    return ({"ALSA_CARD": name} if name else {}) | dict(os.environ)

"""Sound cards as a Pi's kernel lists them."""

from pathlib import Path

HDMI = ("platform/soc/fef00700.hdmi", "vc4hdmi0", "p")
WEBCAM = ("platform/xhci-hcd.0/usb1/1-1/1-1:1.2", "C920", "c")
SPEAKER = ("platform/xhci-hcd.1/usb3/3-1/3-1:1.0", "UACDemoV10", "p")


def list_cards(root: Path, *cards: tuple[str, str, str]) -> Path:
    """Each is its place on the buses, its name, and whether it plays or captures. Gives /sys/class/sound."""
    sound = root / "sys/class/sound"
    sound.mkdir(parents=True, exist_ok=True)
    for number, (bus, name, way) in enumerate(cards):
        card = root / "sys/devices" / bus / f"sound/card{number}"
        stream = card / f"pcmC{number}D0{way}"
        if not stream.exists():
            stream.mkdir(parents=True)
            (card / "id").write_text(f"{name}\n")
            for folder in (card, stream):
                (sound / folder.name).symlink_to(folder)
    return sound

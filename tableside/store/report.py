"""Problem reports: a game's lines and a few crops, in one file (docs/storage.md)."""

import platform
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from tableside.store import StoredGame, data_folder
from tableside.store.archives import new_archive, opened_archive, read_part
from tableside.store.files import free_name
from tableside_engine.formats.views import format_header

if TYPE_CHECKING:  # `referee` reads reports, and must start without OpenCV
    from tableside.session.match import Match
    from tableside_vision.arrays import Picture

VERSION = 1
LARGEST_PART = 64_000_000
LONGEST_SIDE = 800  # of a crop, in pixels


def save_report(match: "Match", crops: Mapping[str, "Picture"]) -> Path:
    """Raises StoreTrouble when it cannot be saved, and then leaves nothing behind."""
    pictures = {name: _jpeg(crop) for name, crop in crops.items() if crop.size}
    return write_report(match.as_stored, [line.text for line in match.lines], pictures)


def write_report(
    game: StoredGame, lines: Iterable[str], pictures: Mapping[str, bytes], path: Path | None = None
) -> Path:
    path = path or free_name(data_folder() / "reports" / "report.zip")
    files = {name: f"crops/{number}.jpg" for number, name in enumerate(pictures, 1)}
    index = {
        "system": f"{platform.system()} {platform.machine()}, Python {platform.python_version()}",
        "started": game.started,
        "mode": game.mode,
        "deck": game.deck,
        "clockwise": game.clockwise,
        "rounds": game.sheet.rounds,
        "crops": files,
    }
    with new_archive(path, "report", VERSION, index) as archive:
        archive.writestr("views.jsonl", "".join(f"{line}\n" for line in (format_header(game.header), *lines)))
        if game.layout:
            archive.writestr("layout.json", game.layout)
        for name, picture in pictures.items():
            archive.writestr(files[name], picture)
    return path


def _jpeg(crop: "Picture") -> bytes:
    import cv2

    height, width = crop.shape[:2]
    if (scale := LONGEST_SIDE / max(height, width)) < 1:
        size = (max(1, round(width * scale)), max(1, round(height * scale)))
        crop = cv2.resize(crop, size, interpolation=cv2.INTER_AREA)
    return bytes(cv2.imencode(".jpg", crop, [cv2.IMWRITE_JPEG_QUALITY, 92])[1])


def report_lines(path: Path) -> Iterator[tuple[int, str]]:
    with opened_archive(path, "report", VERSION, LARGEST_PART) as archive:
        text = read_part(archive, "views.jsonl").decode("utf-8-sig")
    return ((number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip())

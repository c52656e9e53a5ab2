"""Photos as people save them, alone or as a folder that stands for a game."""

import re
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from tableside_engine.errors import BadInput
from tableside_hardware.frames import Frame, Picture

SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff")
MOST_MEGAPIXELS = 120
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "PPM")
# Each photo is shown for long enough to settle, to be read twice, and for a foul to be called.
_SHOWN_AT = (0.0, 0.3, 0.9, 1.5, 3.5, 4.1)
_SECONDS_A_PHOTO = 5.0


def load_photo(path: Path) -> Picture:
    too_large = BadInput(f"{path} has more than {MOST_MEGAPIXELS} megapixels.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as image:
            if image.width * image.height > MOST_MEGAPIXELS * 1e6:
                raise too_large
            return _as_picture(ImageOps.exif_transpose(image) or image)
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise BadInput(f"{path} is not a JPEG, PNG, WebP, BMP or TIFF image.") from None
    except FileNotFoundError:
        raise BadInput(f"There is no file {path}.") from None
    except IsADirectoryError:
        raise BadInput(f"{path} is a folder, not an image.") from None
    except BadInput:
        raise
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        cause = getattr(error, "strerror", None) or "the image is damaged or cut short"
        raise BadInput(f"{path} cannot be read: {cause.lower()}.") from None


def _as_picture(image: Image.Image) -> Picture:
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey, not scale it
        image = Image.fromarray((np.asarray(image) // 257).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "grey"), image.convert("RGBA"))
    return np.ascontiguousarray(np.asarray(image.convert("RGB"))[..., ::-1])


def _natural(path: Path) -> list[int | str]:
    parts = re.split(r"([0-9]+)", path.stem.casefold())
    return [int(part) if number % 2 else part for number, part in enumerate(parts)]


def photos_in(folder: Path) -> list[Path]:
    visible = (path for path in sorted(folder.iterdir()) if not path.name.startswith("."))
    photos = sorted((path for path in visible if path.suffix.lower() in SUFFIXES), key=_natural)
    if not photos:
        raise BadInput(f"The folder {folder} holds no photos.")
    return photos


class Photos:
    def __init__(self, paths: Sequence[Path]) -> None:
        self._paths = paths
        load_photo(paths[0])  # so that a wrong file is refused before a game is begun

    def frames(self) -> Iterator[Frame]:
        for number, path in enumerate(self._paths):
            picture = load_photo(path)
            for offset in _SHOWN_AT:
                yield Frame(picture, number * _SECONDS_A_PHOTO + offset)

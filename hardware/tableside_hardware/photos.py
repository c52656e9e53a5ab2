"""Photos as people save them, alone or as a folder that stands for a game."""

import io
import math
import re
import struct
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

import cv2
import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError

from tableside_engine.core.errors import BadInput, shown
from tableside_engine.core.messages import say
from tableside_hardware.frames import Frame, Picture
from tableside_hardware.video import for_opencv

SUFFIXES = tuple(".jpg .jpeg .jfif .png .webp .heic .heif .hif .bmp .tif .tiff".split())
MOST_MEGAPIXELS = 120
ENOUGH_PIXELS = 26e6  # more would show the reader nothing new
# It takes four bytes a pixel, seven for HEIF and sixteen for WebP, where three will do.
_TOO_MANY_FOR_PILLOW = {"PNG": 90e6, "BMP": 90e6, "TIFF": 90e6, "HEIF": 60e6, "WEBP": ENOUGH_PIXELS}
_BAND = 64  # rows of the reduced picture that are made at a time
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "PPM")
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
# Each photo is shown for long enough to settle, to be read twice, and for a foul to be called.
_SHOWN_AT = (0.0, 0.3, 0.9, 1.5, 3.5, 4.1)
_SECONDS_A_PHOTO = 5.0


class Photo(NamedTuple):
    picture: Picture
    reduced_by: float = 1


def load_photo(
    source: Path | bytes, enough_pixels: float = ENOUGH_PIXELS, most_megapixels: int = MOST_MEGAPIXELS
) -> Photo:
    name = shown(source) if isinstance(source, Path) else say("The photo")
    too_large = BadInput("{} has more than {} megapixels.", name, most_megapixels)
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            source.open("rb") if isinstance(source, Path) else io.BytesIO(source) as file,
            _opened(file) as image,
        ):
            width, pixels = image.width, image.width * image.height
            if pixels > most_megapixels * 1e6:
                raise too_large
            is_huge = pixels > _TOO_MANY_FOR_PILLOW.get(str(image.format), pixels)
            if is_huge and isinstance(source, Path) and (lean := _without_pillow(source, image)):
                return lean
            small = _reduced(image, enough_pixels)
            orientation, reduced_by = _orientation(image), width / small.width
            if small is not image:
                image.close()
            return Photo(
                _as_picture(small.transpose(_TURNS[orientation]) if orientation in _TURNS else small),
                reduced_by,
            )
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise BadInput(
            "{} is not a JPEG, PNG, WebP, HEIC, BMP or TIFF image, or it is damaged.", name
        ) from None
    except FileNotFoundError:
        raise BadInput("There is no file {}.", name) from None
    except IsADirectoryError:
        raise BadInput("{} is a folder, not an image.", name) from None
    except BadInput:
        raise
    except Exception as error:  # each decoder has errors of its own
        cause = (getattr(error, "strerror", None) or "").lower() or say("the image is damaged or cut short")
        raise BadInput("{} cannot be read: {}.", name, cause) from None


def _opened(file: BinaryIO) -> Image.Image:
    with suppress(UnidentifiedImageError):
        return Image.open(file, formats=_FORMATS)
    from pillow_heif import register_heif_opener  # only now, since it holds 8 MB

    register_heif_opener()
    return Image.open(file, formats=["HEIF"])


def _without_pillow(path: Path, image: Image.Image) -> Photo | None:
    if (image.format, image.mode) == ("HEIF", "RGB"):
        from pillow_heif import open_heif

        whole = np.asarray(open_heif(path, bgr_mode=True))
        return Photo(cv2.resize(whole, None, fx=1 / 3, fy=1 / 3, interpolation=cv2.INTER_AREA), 3)
    with for_opencv(path) as link:
        half = cv2.imread(link, cv2.IMREAD_REDUCED_COLOR_2)
    return None if half is None else Photo(half, 2)


def _reduced(image: Image.Image, enough_pixels: float) -> Image.Image:
    """A JPEG is decoded small. Any other is held once in full, so it is reduced a band at a time."""

    def factor() -> int:
        return math.ceil(math.sqrt(image.width * image.height / enough_pixels))

    halvings = 2 ** math.ceil(math.log2(factor()))
    image.draft(None, (image.width // halvings, image.height // halvings))
    image.load()
    if (by := factor()) == 1:
        return image
    mode = "RGBA" if image.has_transparency_data else "F" if image.mode.startswith(("I", "F")) else "RGB"
    small = Image.new(mode, (-(-image.width // by), -(-image.height // by)))
    for top in range(0, small.height, _BAND):
        band = image.crop((0, top * by, image.width, min(image.height, (top + _BAND) * by)))
        small.paste(band.convert(mode).reduce(by), (0, top))
    return small


def _orientation(image: Image.Image) -> object:
    """Pillow's exif_transpose writes the tags back, and fails on the odd ones of some cameras."""
    with suppress(SyntaxError, ValueError, struct.error):
        return image.getexif().get(ExifTags.Base.Orientation)
    return None


def _as_picture(image: Image.Image) -> Picture:
    if image.mode.startswith(("I", "F")):  # Pillow would clip deep grey, not scale it
        grey = np.nan_to_num(np.asarray(image)).clip(0)
        brightest = float(grey.max())
        white = next((level for level in (1, 255, 4095, 65535) if brightest <= level), brightest)
        image = Image.fromarray((grey * np.float32(255 / white)).round().astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "grey"), image.convert("RGBA"))
    return np.ascontiguousarray(np.asarray(image.convert("RGB"))[..., ::-1])


def _natural(path: Path) -> list[int | str]:
    parts = re.split(r"([0-9]+)", path.stem.casefold())
    return [int(part) if number % 2 else part for number, part in enumerate(parts)]


def photos_in(folder: Path) -> list[Path]:
    visible = (
        path for path in sorted(folder.iterdir()) if not path.name.startswith(".") and not path.is_dir()
    )
    photos = sorted((path for path in visible if path.suffix.lower() in SUFFIXES), key=_natural)
    if not photos:
        raise BadInput("The folder {} holds no photos.", shown(folder))
    return photos


class Photos:
    def __init__(self, paths: Sequence[Path]) -> None:
        self._paths = paths
        load_photo(paths[0])  # so that a wrong file is refused before a game is begun

    def frames(self) -> Iterator[Frame]:
        for number, path in enumerate(self._paths):
            picture = load_photo(path).picture
            for offset in _SHOWN_AT:
                yield Frame(picture, number * _SECONDS_A_PHOTO + offset)

"""The cards of one photo, as `tableside read` and `read_cards` give them."""

import numpy as np

from tableside_engine.core.errors import BadInput
from tableside_hardware.photos import MOST_MEGAPIXELS, Photo
from tableside_vision.reading import Sight, grouped


def checked_picture(given: object) -> Photo:
    if (
        not isinstance(given, np.ndarray)
        or given.dtype != np.uint8
        or given.shape[2:] != (3,)
        or not given.size
    ):
        raise BadInput("A picture is a path, or an array of height x width x 3 bytes in B, G, R order.")
    if given.size > 3e6 * MOST_MEGAPIXELS:
        raise BadInput("A picture may have at most {} megapixels.", MOST_MEGAPIXELS)
    return Photo(np.ascontiguousarray(given))


def cards_json(photo: Photo, sight: Sight) -> list[dict[str, object]]:
    far_corner = np.array(photo.picture.shape[1::-1]) - 1
    return [
        {
            "code": card.code,
            "p": card.p,
            "at": [round(n * photo.reduced_by) for n in card.at.clip(0, far_corner)],
            "group": number,
        }
        for number, group in enumerate(grouped(sight.cards))
        for card in group
    ]

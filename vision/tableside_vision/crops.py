"""The crops that the networks are shown, and their labels. Training shares these."""

import cv2
import numpy as np

from tableside_vision.arrays import Array, Picture, length

FINDER_CLASSES = ("index", "face", "back")

STANDARD_RANKS = tuple("A23456789TJQK")
SUITS = tuple("SHDC")
SKIPBO_CODES = (*(str(number) for number in range(1, 13)), "W")
# The reader names what is printed. The Russian letters that look like T, B and K count as those.
SIGNS = ("A", *"23456789", "10", *"JQKBDVRH1E", "Kn", "T", "Д")
RANK_LABELS = ("none", *SIGNS, "JK", *(f"skipbo-{code}" for code in SKIPBO_CODES))

CROP_WIDTH, CROP_HEIGHT = 40, 48
CROP_SPAN = 18.0  # pixels between the two keypoints in a crop

SQUARER_SIZE, SQUARER_CARD = (64, 80), (40, 56)  # its crop, and the card in the middle of it
CLOCKWISE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])


def crop_index(
    picture: Picture, keypoints: Array, size: tuple[int, int] = (CROP_WIDTH, CROP_HEIGHT)
) -> Picture:
    """Upright, round the keypoints of the rank and the suit."""
    rank, suit = (complex(*point) for point in keypoints.tolist())
    # A large index is sampled finely and then averaged, because a plain warp would alias.
    fine = min(max(round(abs(suit - rank) / CROP_SPAN), 1), 6)
    right = (suit - rank) / (1j * CROP_SPAN * fine)
    origin = (rank + suit - right * complex(size[0] * fine - 1, size[1] * fine - 1)) / 2
    crop = cv2.warpAffine(
        picture,
        np.array([(right.real, -right.imag, origin.real), (right.imag, right.real, origin.imag)]),
        (size[0] * fine, size[1] * fine),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return crop if fine == 1 else cv2.resize(crop, size, interpolation=cv2.INTER_AREA)


def corners_in_crop(card: tuple[int, int], size: tuple[int, int]) -> Array:
    return np.asarray(CLOCKWISE * card + (np.array(size) - 1) / 2)


def card_to_picture(corners: Array, card: tuple[int, int], size: tuple[int, int]) -> Array:
    """The 3x3 map from a crop of `size`, with the card in its middle, to the picture."""
    in_crop = corners_in_crop(card, size)
    return np.asarray(cv2.getPerspectiveTransform(in_crop.astype(np.float32), corners.astype(np.float32)))


def crop_card(picture: Picture, corners: Array, card: tuple[int, int], size: tuple[int, int]) -> Picture:
    """The card as if from straight above. Its corners go clockwise from the top left."""
    fine = int(np.clip(round(length(corners[2] - corners[0]) / np.hypot(*card)), 1, 5))
    large = (size[0] * fine, size[1] * fine)
    mapping = card_to_picture(corners, (card[0] * fine, card[1] * fine), large)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    crop = cv2.warpPerspective(picture, mapping, large, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return crop if fine == 1 else cv2.resize(crop, size, interpolation=cv2.INTER_AREA)

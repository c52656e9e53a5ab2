"""Upright crops of corner indices, and the labels of the two networks. Training shares these."""

import cv2
import numpy as np

from tableside_vision.arrays import Array, Picture, length

FINDER_CLASSES = ("index", "face", "back")

STANDARD_RANKS = tuple("A23456789TJQK")
SUITS = tuple("SHDC")
SKIPBO_CODES = (*(str(number) for number in range(1, 13)), "W")
RANK_LABELS = ("none", *STANDARD_RANKS, "JK", *(f"skipbo-{code}" for code in SKIPBO_CODES))

CROP_WIDTH, CROP_HEIGHT = 40, 48
CROP_SPAN = 18.0  # pixels between the two keypoints in a crop


def crop_to_picture(keypoints: Array, size: tuple[int, int] = (CROP_WIDTH, CROP_HEIGHT)) -> Array:
    """The 2x3 map from a crop's pixels to the picture's, for keypoints (rank, suit)."""
    down = (keypoints[1] - keypoints[0]) / CROP_SPAN
    axes = np.array([[down[1], down[0]], [-down[0], down[1]]])
    origin = keypoints.mean(axis=0) - axes @ ((np.array(size) - 1) / 2)
    return np.column_stack([axes, origin])


def crop_index(
    picture: Picture, keypoints: Array, size: tuple[int, int] = (CROP_WIDTH, CROP_HEIGHT)
) -> Picture:
    # A large index is sampled finely and then averaged, because a plain warp would alias.
    fine = int(np.clip(round(length(keypoints[1] - keypoints[0]) / CROP_SPAN), 1, 6))
    mapping = crop_to_picture(keypoints, size)
    mapping[:, 2] -= mapping[:, :2].sum(axis=1) * (fine - 1) / (2 * fine)
    mapping[:, :2] /= fine
    crop = cv2.warpAffine(
        picture,
        mapping,
        (size[0] * fine, size[1] * fine),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return crop if fine == 1 else cv2.resize(crop, size, interpolation=cv2.INTER_AREA)

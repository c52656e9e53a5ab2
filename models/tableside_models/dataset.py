"""Turns rendered scenes into the finder's tiles and the other networks' patches, on disk."""

from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path
from random import Random

import cv2
import numpy as np
from tqdm import tqdm

from tableside_models.render.art import Art, gather_art
from tableside_models.render.novelty import UNNAMED
from tableside_models.render.scenes import SCENE_SIZE, Scene, ShownCard, render_scene
from tableside_vision.arrays import Array, Picture, length
from tableside_vision.crops import FINDER_CLASSES, RANK_LABELS, SQUARER_CARD, SUITS, crop_card, crop_index

TILE_SIZE = SCENE_SIZE // 2
PATCH_SIZE = (64, 72)  # a crop, and room to jitter it
CARD_PATCH_SIZE = (112, 128)
GREY_TILES = 0.08
LEAST_CONTRAST = 5
NO_SUIT = -1
SHARD_SCENES = 500
READABLE = 0.5  # the share of a rank that must show


@dataclass
class Patches:
    pictures: list[Picture] = field(default_factory=list)
    labels: list[tuple[int, int]] = field(default_factory=list)

    def add(self, picture: Picture, keypoints: Array, rank: str = "none", suit: str | None = None) -> None:
        patch = crop_index(picture, keypoints, PATCH_SIZE)
        if rank != "none" and patch[18:54, 24:40].std(axis=(0, 1)).max() < LEAST_CONTRAST:
            return  # it would teach the reader to see cards in nothing
        self.pictures.append(patch)
        self.labels.append((RANK_LABELS.index(rank), SUITS.index(suit) if suit else NO_SUIT))

    def save(self, work: Path, name: str) -> None:
        folder = work / "patches"
        folder.mkdir(parents=True, exist_ok=True)
        np.save(folder / f"{name}.pictures.npy", np.array(self.pictures, np.uint8))
        np.save(folder / f"{name}.labels.npy", np.array(self.labels, np.int8))


def label_row(kind: str, outline: Array, keypoints: Array) -> str:
    low, high = outline.min(axis=0).clip(0, SCENE_SIZE), outline.max(axis=0).clip(0, SCENE_SIZE)
    numbers = np.hstack([(low + high) / 2, high - low, (keypoints + 0.5).ravel()]) / SCENE_SIZE
    return " ".join([str(FINDER_CLASSES.index(kind)), *(f"{n:.5f}" for n in numbers.clip(0, 1))])


def _card_keypoints(card: ShownCard) -> Array:
    """The centre, and a point at twice the card's angle: a card turned half round looks the same."""
    centre = card.outline.mean(axis=0)
    axis = card.outline[2:].mean(axis=0) - card.outline[:2].mean(axis=0)
    doubled = 2 * np.arctan2(axis[1], axis[0])
    return np.array([centre, centre + length(axis) / 4 * np.array([np.cos(doubled), np.sin(doubled)])])


def _finder_rows(scene: Scene) -> list[str]:
    indices = [i for i in scene.indices if i.rank_showing >= READABLE and i.suit_showing >= 0.2]
    return [label_row("index", index.outline, index.keypoints) for index in indices] + [
        label_row(card.kind, card.outline, _card_keypoints(card)) for card in scene.cards
    ]


def _add_patches(rng: Random, scene: Scene, patches: Patches) -> None:
    for index in scene.indices:
        if index.rank == UNNAMED:
            continue
        if index.rank_showing >= READABLE and index.suit_showing >= 0.15:
            patches.add(scene.picture, index.keypoints, index.rank, index.suit)
            if rng.random() < 0.07 and not index.rank.startswith("skipbo"):
                patches.add(scene.picture, index.keypoints[::-1])
        elif index.rank_showing < 0.2 and index.suit_showing > 0.5:
            patches.add(scene.picture, index.keypoints)
    anywhere = np.array([rng.random(), rng.random()]) * SCENE_SIZE
    centres = [index.keypoints.mean(axis=0) for index in scene.indices]
    for point in [*rng.sample(scene.decoys, min(2, len(scene.decoys))), anywhere]:
        angle, span = rng.uniform(0, 2 * np.pi), scene.glyph * rng.uniform(0.7, 2.4)
        down = span * np.array([np.cos(angle), np.sin(angle)])
        keypoints = point + np.array([-down, 0 * down]) + down * rng.choice([0, 0, 0.5, 1])
        if all(length(keypoints.mean(axis=0) - centre) > 0.6 * span for centre in centres):
            patches.add(scene.picture, keypoints)


def save_tile(work: Path, name: str, picture: Picture, rows: list[str]) -> None:
    for folder in ("images", "labels"):
        (work / folder).mkdir(parents=True, exist_ok=True)
    tile = cv2.resize(picture, (TILE_SIZE, TILE_SIZE), interpolation=cv2.INTER_AREA)
    cv2.imwrite(str(work / f"images/{name}.bmp"), tile)
    (work / f"labels/{name}.txt").write_text("\n".join(rows))


@cache
def _art(work: Path, train_photos: Path | None, plain: bool) -> Art:
    return Art() if plain else gather_art(work / "sheets", train_photos)


def _render_shard(work: Path, train_photos: Path | None, plain: bool, seeds: range) -> int:
    cv2.setNumThreads(1)
    patches, cards = Patches(), []
    for seed in seeds:
        scene, rng = render_scene(seed, _art(work, train_photos, plain)), Random(-seed)
        grey = cv2.merge([cv2.cvtColor(scene.picture, cv2.COLOR_BGR2GRAY)] * 3)
        save_tile(
            work, f"{seed:08}", grey if rng.random() < GREY_TILES else scene.picture, _finder_rows(scene)
        )
        _add_patches(rng, scene, patches)
        cards += [
            crop_card(scene.picture, c.outline - 0.5, SQUARER_CARD, CARD_PATCH_SIZE) for c in scene.cards
        ]
    patches.save(work, f"{seeds[0]:08}")
    np.save(work / f"patches/{seeds[0]:08}.cards.npy", np.array(cards, np.uint8))
    return len(seeds)


def render_dataset(work: Path, seeds: range, train_photos: Path | None, plain: bool, jobs: int) -> None:
    _art(work, train_photos, plain)  # renders the sheets once, before the workers need them
    shards = [seeds[start : start + SHARD_SCENES] for start in range(0, len(seeds), SHARD_SCENES)]
    pool = ProcessPoolExecutor(jobs, get_context("spawn"))  # OpenCV's threads hang after a fork
    with pool, tqdm(total=len(seeds), unit="scene", disable=None) as bar:
        for done in pool.map(partial(_render_shard, work, train_photos, plain), shards):
            bar.update(done)

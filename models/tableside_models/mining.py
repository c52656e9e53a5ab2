"""More patches for the reader, cut where the trained finder points: its mistakes teach most."""

import json
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

import cv2
import numpy as np
from tqdm import tqdm

from tableside_models.dataset import READABLE, Patches
from tableside_models.render.art import gather_art
from tableside_models.render.novelty import UNNAMED
from tableside_models.render.scenes import Scene, render_scene
from tableside_vision.arrays import Array, Picture, length
from tableside_vision.finder import Finder
from tableside_vision.indices import Index, IndexReader
from tableside_vision.reading import CardReader
from tableside_vision.shapes import Box

REPEATS_OF_REAL = 6  # each photo is degraded anew this often, since the photos are few
SURE = 0.8


def mine(work: Path, weights: Path, seeds: range, train_photos: Path | None) -> None:
    finder, art, patches = Finder(weights), gather_art(work / "sheets", train_photos), Patches()
    for seed in tqdm(seeds, unit="scene", disable=None):
        scene = render_scene(seed, art)
        # Photos are searched at several scales, and a wrong scale is where pips pass for indices.
        scale = Random(seed).choice([0.25, 0.35, 0.5, 0.5, 0.8])
        _add_rendered(scene, finder.find(scene.picture, scale).keypoints, patches)
    patches.save(work, f"mined-{seeds[0]:08}")
    if train_photos:
        _mine_real(weights, train_photos).save(work, "real")


def _add_rendered(scene: Scene, candidates: list[Array], patches: Patches) -> None:
    truths = [index for index in scene.indices if index.rank_showing > 0.2]
    for keypoints in candidates:
        errors = [
            np.linalg.norm(t.keypoints - keypoints, axis=1).mean() / length(t.keypoints[1] - t.keypoints[0])
            for t in truths
        ]
        nearest = truths[int(np.argmin(errors))] if truths else None
        if nearest is None or min(errors) > (2.0 if nearest.rank == "JK" else 0.65):
            patches.add(scene.picture, keypoints)
        elif min(errors) < 0.3 and nearest.rank_showing >= READABLE and nearest.rank != UNNAMED:
            patches.add(scene.picture, nearest.keypoints, nearest.rank, nearest.suit)


def _labelled_photos(folder: Path) -> Iterator[tuple[Picture, list[tuple[str, Box]]]]:
    for labels in sorted(folder.glob("*/labels.jsonl")):
        for label in map(json.loads, labels.read_text().splitlines()):
            picture = cv2.imread(str(labels.parent / label["file"]))
            if picture is not None:
                boxes: list[dict[str, Any]] = label.get("boxes") or [
                    {"code": label["cards"][0], "xyxy": Box.of(picture)}
                ]
                yield picture, [(box["code"], Box(*map(int, box["xyxy"]))) for box in boxes]


def _mine_real(weights: Path, folder: Path) -> Patches:
    """The finder gives the corners, and the labels say which readings to trust."""
    finder, reader, cards = Finder(weights), IndexReader(weights, "standard"), CardReader(weights)
    rng, patches = Random(0), Patches()
    for picture, boxes in tqdm(list(_labelled_photos(folder)), unit="photo", disable=None):
        scale = cards.find_scale(picture)
        if scale is None:
            continue
        candidates = [
            k for zoom in (0.5, 1, 1.5) for k in finder.find(picture, min(scale * zoom, 2.5)).keypoints
        ]
        read = reader.read(picture, candidates)
        trusted = [(index, code) for index in read if (code := _true_code(index, boxes, reader.codes))]
        strays = [k for k in candidates if _is_no_index(k, boxes, [index for index, _ in trusted])]
        for _ in range(REPEATS_OF_REAL):
            worn = _degraded(rng, picture, 1 / scale)
            for index, code in trusted:
                patches.add(worn, index.keypoints, code[0].replace("T", "10"), code[1])
            for keypoints in rng.sample(strays, min(len(strays), 5)):
                patches.add(worn, keypoints)
    return patches


def _true_code(index: Index, boxes: list[tuple[str, Box]], codes: tuple[str, ...]) -> str | None:
    """The one labelled card there that the reader thinks possible."""
    possible = [
        code
        for code, box in boxes
        if box.grown(4).holds(index.centre) and index.chances[codes.index(code)] > 0.05
    ]
    return possible[0] if len(set(possible)) == 1 and index.chances.sum() > SURE else None


def _is_no_index(keypoints: Array, boxes: list[tuple[str, Box]], trusted: list[Index]) -> bool:
    """Off every card, or in the middle of the only card there."""
    centre = keypoints.mean(axis=0)
    on = [box for _, box in boxes if box.grown(12).holds(centre)]
    inner = len(on) == 1 and on[0].grown(-0.3 * on[0].area ** 0.5).holds(centre)
    return (not on or inner) and all(length(index.centre - centre) > index.span for index in trusted)


def _degraded(rng: Random, picture: Picture, size: float) -> Picture:
    blurred = cv2.GaussianBlur(picture, (0, 0), 0.2 + 0.6 * size * rng.random() ** 2)
    tint = np.diag([rng.uniform(0.7, 1.1) for _ in range(3)])
    _, data = cv2.imencode(
        ".jpg", cv2.transform(blurred, tint), [cv2.IMWRITE_JPEG_QUALITY, rng.randint(45, 95)]
    )
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))

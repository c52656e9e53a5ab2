import json
import subprocess
import sys
from importlib.util import find_spec

import cv2
import numpy as np
import pytest

from stills import still
from tableside_models.evaluate import evaluate
from tableside_models.render.art import Art
from tableside_models.render.scenes import render_scene
from tableside_models.weights import FOLDER
from tableside_vision.crops import SIGNS
from tableside_vision.indices import IndexReader
from tableside_vision.reading import CardReader


@pytest.fixture
def labelled(tmp_path):
    """One card is labelled and absent, and one is there and not labelled."""
    cv2.imwrite(
        str(tmp_path / "a.png"), still([("7H", 200, 300, 0), ("KS", 500, 300, 0), ("2D", 800, 300, 0)])
    )
    (tmp_path / "labels.jsonl").write_text(json.dumps({"file": "a.png", "cards": ["7H", "7H", "KS", "9C"]}))
    return tmp_path


def test_a_scene_comes_from_its_seed_alone():
    first, again, other = (render_scene(seed, Art()).picture for seed in (5, 5, 6))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_a_scenes_labels_name_what_is_drawn_there():
    reader, agree = IndexReader(FOLDER, "standard"), []
    for scene in (render_scene(seed, Art()) for seed in range(5_000_000, 5_000_030)):
        for index in scene.indices:
            if index.suit and index.rank in SIGNS[:13] and min(index.rank_showing, index.suit_showing) > 0.9:
                read = reader.read(scene.picture, [index.keypoints])
                agree.append(
                    bool(read)
                    and reader.codes[read[0].chances.argmax()] == index.rank.replace("10", "T") + index.suit
                )
    assert len(agree) > 40
    assert np.mean(agree) > 0.85


def test_evaluation_counts_physical_cards(labelled):
    tally = evaluate(labelled, CardReader(FOLDER))["all"]
    assert (tally.cards, tally.reported, tally.right) == (4, 3, 2)


@pytest.mark.skipif(not find_spec("ultralytics"), reason="the train extra is not installed")
def test_a_tiny_run_of_render_train_export_and_evaluate(tmp_path, labelled, monkeypatch):
    monkeypatch.setenv("YOLO_CONFIG_DIR", str(tmp_path))
    work, made = tmp_path / "work", tmp_path / "made"
    brief = ["--minutes", "0.01", "--rate", "0.0001", "--start-from", FOLDER]
    for step in (
        ["render", work, "--scenes", "20", "--plain", "--jobs", "1"],
        ["train", "finder", work, *brief],
        ["train", "reader", work, *brief],
        ["train", "squarer", work, *brief],
        ["export", work, "--to", made],
        ["evaluate", labelled, "--weights", made],
    ):
        output = subprocess.check_output([sys.executable, "-m", "tableside_models", *step], encoding="utf-8")
    assert "| all | 1 | 2/4" in output
    for name in ("finder.pt", "reader.pt", "squarer.pt"):
        assert (made / name).read_bytes() != (FOLDER / name).read_bytes()

import os
from argparse import Namespace
from pathlib import Path

import cv2
from tqdm import tqdm

from tableside.camera.photo_cards import cards_json
from tableside.cli.output import Output, complain
from tableside.store.decks import open_reader
from tableside.store.files import free_name
from tableside_engine.core.errors import BadInput, shown
from tableside_hardware.photos import load_photo
from tableside_vision.annotate import annotated
from tableside_vision.arrays import Picture
from tableside_vision.reading import SURE, Sight, grouped

LONGEST_STEM = 240  # bytes, which leaves a name room for its number


def _report(name: str, picture: Picture, sight: Sight, output: Output) -> None:
    groups, cards, backs = grouped(sight.cards), cards_json(picture, sight), len(sight.backs)
    codes = " | ".join(" ".join(card.code + "?" * (card.p < SURE) for card in group) for group in groups)
    sentence = f"{shown(name)}: {codes or 'no face-up card'}" + (f", and {backs} face down" if backs else "")
    output.answer({"file": name, "cards": cards, "backs": backs}, sentence)


def _save(picture: Picture, folder: Path, photo: Path) -> None:
    """No file is overwritten: the folder may hold the photos themselves."""
    stem = os.fsdecode(os.fsencode(photo.stem)[:LONGEST_STEM])
    free_name(folder / f"{stem}.jpg").write_bytes(cv2.imencode(".jpg", picture)[1].tobytes())


def run(args: Namespace) -> int:
    reader, output, status = open_reader(args.deck), Output(args.json), 0
    if args.annotate:
        Path(args.annotate).mkdir(parents=True, exist_ok=True)
    for name in tqdm(args.images, unit="photo", delay=2, leave=False, disable=None):
        try:
            picture = load_photo(Path(name))
        except BadInput as error:
            if output.as_json:
                output.answer({"file": name, "error": str(error)}, "")
            complain(str(error))
            status = 2
            continue
        sight = reader.read_photo(picture)
        with tqdm.external_write_mode():
            _report(name, picture, sight, output)
        if args.annotate:
            _save(annotated(picture, sight), Path(args.annotate), Path(name))
    return status

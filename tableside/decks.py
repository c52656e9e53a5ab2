"""Keeps taught decks, one zip file each (docs/formats.md), and picks the reader for a deck's name."""

import hashlib
import json
import os
import unicodedata
import zipfile
from pathlib import Path

import cv2
import numpy as np

from tableside.store import StoreTrouble, data_folder
from tableside_engine.cards import Deck
from tableside_engine.errors import BadInput, quoted, unknown
from tableside_models.weights import FOLDER
from tableside_vision.indices import DECK_CODES
from tableside_vision.reading import CardReader
from tableside_vision.taught.deck import PORTRAIT_SIZE, TaughtCard, TaughtDeck
from tableside_vision.taught.reader import TaughtReader

VERSION = 1
LONGEST_NAME = 60


def deck_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", typed).strip().casefold()
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise BadInput(f"A deck's name needs 1 to {LONGEST_NAME} printable characters, not {quoted(typed)}.")
    return "skipbo" if name in ("skip-bo", "skip bo") else name


def _path(name: str) -> Path:
    """The name is hashed, so that no name can be a path."""
    return data_folder() / "decks" / f"{hashlib.sha256(name.encode()).hexdigest()[:24]}.zip"


def save_deck(deck: TaughtDeck) -> None:
    path = _path(deck.name)
    path.parent.mkdir(parents=True, exist_ok=True)
    index = {"version": VERSION, "name": deck.name, "codes": [card.code for card in deck.cards]}
    draft = path.with_suffix(".draft")
    with draft.open("wb") as file:
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr("deck.json", json.dumps(index))
            for number, card in enumerate(deck.cards):
                data = cv2.imencode(".jpg", card.portrait, [cv2.IMWRITE_JPEG_QUALITY, 95])[1]
                archive.writestr(f"{number}.jpg", data.tobytes())
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def load_deck(name: str) -> TaughtDeck | None:
    path = _path(name)
    if not path.exists():
        return None
    try:
        with zipfile.ZipFile(path) as archive:
            index = json.loads(archive.read("deck.json"))
            if index["version"] != VERSION:
                raise StoreTrouble(f"The deck {name} was taught to a newer Tableside, so upgrade this one.")
            cards = []
            for number, code in enumerate(index["codes"]):
                portrait = cv2.imdecode(
                    np.frombuffer(archive.read(f"{number}.jpg"), np.uint8), cv2.IMREAD_COLOR
                )
                if portrait is None or portrait.shape[1::-1] != PORTRAIT_SIZE:
                    raise ValueError
                cards.append(TaughtCard(code, portrait))
    except (zipfile.BadZipFile, KeyError, ValueError):
        raise StoreTrouble(f"The deck {name} in {path} is damaged; teach it again with --replace.") from None
    return TaughtDeck(name, cards)


def _taught_names() -> list[str]:
    names = []
    for path in sorted((data_folder() / "decks").glob("*.zip")):
        if zipfile.is_zipfile(path):
            names.append(json.loads(zipfile.Path(path, "deck.json").read_bytes())["name"])
    return names


def open_reader(typed: str, game_deck: Deck | None = None) -> CardReader:
    """With `game_deck`, the deck must be of that kind, and only the game's cards are reported."""
    name, in_play = deck_name(typed), game_deck.codes if game_deck else None
    taught = load_deck(name)
    if taught is None and name not in DECK_CODES:
        raise unknown("deck", typed, dict.fromkeys([*DECK_CODES, *_taught_names()]))
    if game_deck and (taught.base if taught else name) != game_deck.name:
        raise BadInput(f"This game needs cards like {game_deck.examples}, and the deck {name} has others.")
    return TaughtReader(FOLDER, taught, in_play) if taught else CardReader(FOLDER, name, in_play)

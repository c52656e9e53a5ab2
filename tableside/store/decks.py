"""Keeps taught decks, one zip file each (docs/formats.md), and picks the reader for a deck's name."""

import hashlib
import re
import unicodedata
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import cv2
import msgspec
import numpy as np

from tableside.store import StoreTrouble, data_folder
from tableside.store.archives import DAMAGE
from tableside.store.files import written_whole
from tableside_engine.core.deck import Deck
from tableside_engine.core.errors import BadInput, quoted, unknown
from tableside_models.weights import FOLDER
from tableside_vision.indices import DECK_CODES
from tableside_vision.reading import CardReader
from tableside_vision.taught.deck import PORTRAIT_SIZE, TaughtCard, TaughtDeck, base_of
from tableside_vision.taught.reader import TaughtReader

VERSION = 1
LONGEST_NAME = 60


class _Index(msgspec.Struct):
    version: int
    name: str
    codes: list[str]


def deck_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", typed).strip().casefold()
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise BadInput(f"A deck's name needs 1 to {LONGEST_NAME} printable characters, not {quoted(typed)}.")
    joined = re.sub("[ -]", "", name, count=1)
    return joined if joined in DECK_CODES else name


def _path(name: str) -> Path:
    """The name is hashed, so that no name can be a path."""
    return data_folder() / "decks" / f"{hashlib.sha256(name.encode()).hexdigest()[:24]}.zip"


def save_deck(deck: TaughtDeck) -> None:
    index = _Index(VERSION, deck.name, [card.code for card in deck.cards])
    with written_whole(_path(deck.name)) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr("deck.json", msgspec.json.encode(index))
        for number, card in enumerate(deck.cards):
            data = cv2.imencode(".jpg", card.portrait, [cv2.IMWRITE_JPEG_QUALITY, 95])[1]
            archive.writestr(f"{number}.jpg", data.tobytes())


def load_deck(name: str) -> TaughtDeck | None:
    path = _path(name)
    if not path.exists():
        return None
    try:
        with zipfile.ZipFile(path) as archive:
            fields = msgspec.json.decode(archive.read("deck.json"), type=dict)
            if fields["version"] != VERSION:
                raise StoreTrouble(f"The deck {name} was taught to a newer Tableside, so upgrade this one.")
            cards = []
            for number, code in enumerate(msgspec.convert(fields, _Index).codes):
                jpeg = np.frombuffer(archive.read(f"{number}.jpg"), np.uint8)
                portrait = cv2.imdecode(jpeg, cv2.IMREAD_COLOR)
                if portrait is None or portrait.shape[1::-1] != PORTRAIT_SIZE:
                    raise ValueError
                cards.append(TaughtCard(code, portrait))
    except (cv2.error, *DAMAGE):
        raise StoreTrouble(f"The deck {name} in {path} is damaged; teach it again with --replace.") from None
    return TaughtDeck(name, cards)


def add_to_deck(name: str, cards: Sequence[TaughtCard], earlier: TaughtDeck | None) -> list[str]:
    """Saves the cards in place of the earlier ones of their codes, and returns all of the deck's codes."""
    taught = {card.code for card in cards}
    kept = [card for card in earlier.cards if card.code not in taught] if earlier else []
    save_deck(TaughtDeck(name, [*kept, *cards]))
    return sorted(taught | {card.code for card in kept})


def _bases() -> dict[str, str | None]:
    """The built-in deck that each taught one belongs to. No picture is opened."""
    bases = {}
    for path in (data_folder() / "decks").glob("*.zip"):
        with suppress(*DAMAGE), zipfile.ZipFile(path) as archive:
            index = msgspec.json.decode(archive.read("deck.json"), type=_Index)
            if index.version == VERSION and path == _path(index.name):
                bases[index.name] = base_of(index.name, index.codes)
    return dict(sorted(bases.items()))


def taught_decks(game_deck: Deck) -> list[str]:
    """The names of those that a game with such cards can be played with."""
    return [name for name, base in _bases().items() if base == game_deck.name]


def open_reader(typed: str, game_deck: Deck | None = None) -> CardReader:
    """With `game_deck`, the deck must be of that kind, and only the game's cards are reported."""
    name, in_play = deck_name(typed), game_deck.codes if game_deck else None
    taught = load_deck(name)
    if taught is None and name not in DECK_CODES:
        raise unknown("deck", typed, dict.fromkeys([*DECK_CODES, *_bases()]))
    if game_deck and (taught.base if taught else name) != game_deck.name:
        raise BadInput(f"This game needs cards like {game_deck.examples}, and the deck {name} has others.")
    return TaughtReader(FOLDER, taught, in_play) if taught else CardReader(FOLDER, name, in_play)

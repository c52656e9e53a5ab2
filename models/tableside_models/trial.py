"""Labelled pictures of decks that played no part in training, for `evaluate`."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

import cv2
import numpy as np

from tableside_engine.core.letterings import LETTERINGS
from tableside_models.render import ink
from tableside_models.render.art import Art
from tableside_models.render.camera import photographed, slant
from tableside_models.render.distractions import hand
from tableside_models.render.odd_decks import darken
from tableside_models.render.sprites import Canvas, Sprite, card_sprite, pose
from tableside_models.render.standard import CODES, StandardDeck
from tableside_models.render.surfaces import SKIN_TONES, any_table
from tableside_vision.taught.deck import code_from_file_name

SIDE, CARD_HEIGHT, ACROSS = 1400, 300, 3
STYLES = (*LETTERINGS, "dark")
NEW_FONTS = (
    "LinLibertine_R[B.] LinBiolinum_R[B.] Vollkorn-[RB]???[.l] Go-[RB]???[.l] YanoneKaffeesatz-[RB]???[.l]"
)
Deal = Callable[[Random], Sequence[tuple[str, Sprite]]]


def drawn(style: str) -> Deal:
    """Five aces or court cards and four others, in a font that training never saw."""
    paths = (path for name in NEW_FONTS.split() for path in Path("/usr/share/fonts").rglob(f"{name}*tf"))
    if not (fonts := sorted(path for path in paths if "Italic" not in path.name)):
        raise SystemExit("Install the fonts in models/trial-packages.txt first.")

    def deal(rng: Random) -> list[tuple[str, Sprite]]:
        deck = StandardDeck.at_random(rng, Art(), CARD_HEIGHT)
        deck.font = rng.choice([font for font in fonts if ink.has_letter(font, "Д")])
        deck.letters = LETTERINGS.get(style, {})
        if style == "dark":
            darken(rng, deck)
        lettered, others = ([c for c in CODES if (c[0] in "AJQK") == side] for side in (True, False))
        return [(code, deck.face(code)) for code in rng.sample(lettered, 5) + rng.sample(others, 4)]

    return deal


def scanned(folder: Path) -> Deal:
    """From upright pictures that end at the card's edge, named as for `tableside teach`."""
    pictures = {code_from_file_name(path.stem): cv2.imread(str(path)) for path in sorted(folder.iterdir())}
    cards = [
        (code, card_sprite(ink.at_height(picture, CARD_HEIGHT), "face", [], []))
        for code, picture in pictures.items()
        if picture is not None and code != "XX"
    ]
    return lambda rng: rng.sample(cards, ACROSS**2)


def write_trial(folder: Path, deal: Deal, pictures: int, fingers: bool) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    labels = []
    for seed in range(pictures):
        rng = Random(f"trial {seed}")
        canvas, view = Canvas(any_table(rng, Art(), SIDE, SIDE), rng.uniform(0.15, 0.6)), slant(rng, SIDE)
        cards = deal(rng)
        for (_, card), place in zip(cards, np.ndindex(ACROSS, ACROSS), strict=True):
            centre, turn = SIDE / 2 + (np.array(place) - 1) * 1.22 * CARD_HEIGHT, rng.uniform(0, 360)
            canvas.lay(card, view @ pose(card, centre, turn))
            if fingers and rng.random() < 0.4:
                thumb = hand(rng, 0.8 * CARD_HEIGHT, rng.choice(SKIN_TONES), thumb_only=True)
                turn = rng.uniform(0, 2 * np.pi)
                beside = centre + 0.6 * CARD_HEIGHT * np.array([-np.sin(turn), np.cos(turn)])
                canvas.lay(thumb, view @ pose(thumb, beside, float(np.degrees(turn))))
        cv2.imwrite(str(folder / f"{seed}.jpg"), photographed(rng, canvas.picture, 0.06 * CARD_HEIGHT))
        labels.append(json.dumps({"file": f"{seed}.jpg", "cards": [code for code, _ in cards]}))
    (folder / "labels.jsonl").write_text("\n".join(labels))

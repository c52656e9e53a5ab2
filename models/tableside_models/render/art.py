"""Fonts, card sheets and photographs from Debian packages, for variety in training scenes."""

import json
import shutil
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from tableside_engine.core.letterings import LETTERINGS
from tableside_models.render.ink import MASK_HEIGHT, Mask, at_height, text_mask, trimmed
from tableside_vision.arrays import Array, Picture
from tableside_vision.crops import STANDARD_RANKS, SUITS

SHARE = Path("/usr/share")
# Sheets whose indices stand clear of the picture, so that their glyphs can be cut out.
LETTERED_SHEETS = """anglo anglo_poker anglo_modern gnomangelo tigullio plastic atlasnye paris
    neoclassical orell simplistic dondorf berlin lattmann rheinland ancient_french""".split()
FOREIGN_SHEETS = {"berlin": "german", "lattmann": "german", "rheinland": "german", "ancient_french": "french"}
PICTURE_SHEETS = ["bellot", "guyenne-classic", "slavic_costumes", "tarocco", "swiss-xvii", "tango"]
INDEX_FONTS = """RobotoSlab-* CharisSIL-[RB]* texgyre[bhpst]*-regular texgyre[bhpst]*-bold PT[FSNZ]*[57]5F
    LiberationS*-Regular LiberationS*-Bold BebasNeue-[RB]* OpenSans-CondBold OpenSans-Semibold
    Lato-Regular Lato-Bold ClearSans-Medium DejaVuSerifCondensed DejaVuSerifCondensed-Bold
    DejaVuSansCondensed DejaVuSans-Bold FreeSerifBold FreeMonoBold NotoSerif-Regular
    NotoSerif-Bold C059-Bold C059-Roman URWBookman-Demi URWBookman-Light""".split()
HEAVY_FONTS = """LeagueSpartan-B* LeagueSpartan-ExtraBold URWGothic-Demi BetecknaGS-Bold Quicksand-Bold
    Cabin-Bold Comfortaa-Bold Lato-Black Lato-Heavy OpenSans-ExtraBold texgyreadventor-bold""".split()
SUIT_FONTS = ["Symbola*", "NotoSansSymbols2-Regular", "FreeSerif", "FreeMono", "DejaVuSans"]
SHEET_CARD_WIDTH = 400


@dataclass
class Art:
    """What the renderer may draw on. With none of it, it uses its own curves and patterns."""

    fonts: list[Path] = field(default_factory=list)
    heavy_fonts: list[Path] = field(default_factory=list)
    letterings: list[dict[str, Mask]] = field(default_factory=list)
    suit_sets: list[dict[str, Mask]] = field(default_factory=list)
    courts: list[dict[str, Picture]] = field(default_factory=list)
    jokers: list[Picture] = field(default_factory=list)
    backs: list[Picture] = field(default_factory=list)
    photos: list[Picture] = field(default_factory=list)
    whole_faces: list[Picture] = field(default_factory=list)  # with no index, as in many regional decks


def gather_art(cache: Path, train_photos: Path | None) -> Art:
    """Whatever is installed of the packages in `models/art-packages.txt`."""
    art = Art(fonts=_fonts(INDEX_FONTS), heavy_fonts=_fonts(HEAVY_FONTS))
    for font in _fonts(SUIT_FONTS):
        art.suit_sets.append({s: text_mask(sign, font) for s, sign in zip(SUITS, "♠♥♦♣", strict=True)})
    for name in LETTERED_SHEETS + PICTURE_SHEETS:
        if cards := _sheet_cards(name, cache):
            _add_deck(art, cards, FOREIGN_SHEETS.get(name, "english") if name in LETTERED_SHEETS else None)
    for path in sorted((SHARE / "backgrounds").rglob("*")):
        if path.suffix in (".jpg", ".webp") and (photo := cv2.imread(str(path))) is not None:
            art.photos.append(at_height(photo, 900))
    if train_photos:
        scans = {path.stem: cv2.imread(str(path)) for path in train_photos.glob("dalnegro/*.jpg")}
        if scans:
            _add_deck(art, {code: scan for code, scan in scans.items() if scan is not None}, "english")
        art.photos += _without_cards(train_photos / "clutter")
    return art


def _fonts(patterns: Iterable[str]) -> list[Path]:
    roots = (SHARE / "fonts", SHARE / "texmf/fonts")
    found = {path for root in roots for name in patterns for path in root.rglob(f"{name}.[ot]tf")}
    return sorted(path for path in found if "Italic" not in path.name and "Thin" not in path.name)


def _sheet_cards(name: str, cache: Path) -> dict[str, Picture]:
    source, rendered = SHARE / f"aisleriot/cards/{name}.svgz", cache / f"{name}.png"
    if source.exists() and not rendered.exists() and shutil.which("rsvg-convert"):
        cache.mkdir(parents=True, exist_ok=True)
        size = str(13 * SHEET_CARD_WIDTH)
        subprocess.run(["rsvg-convert", "-b", "white", "-w", size, "-o", rendered, source], check=True)
    sheet = cv2.imread(str(rendered)) if rendered.exists() else None
    if sheet is None:
        return {}
    rows = [[rank + suit for rank in STANDARD_RANKS] for suit in "CDHS"] + [["JK", "JK2", "XX"]]
    return {
        code: card
        for codes, row in zip(rows, np.array_split(sheet, 5), strict=True)
        for code, card in zip(codes, np.array_split(row, 13, axis=1), strict=False)
    }


def _inside(card: Picture, side: float, end: float) -> Picture:
    height, width = card.shape[:2]
    part = card[
        round(end * height) : round((1 - end) * height), round(side * width) : round((1 - side) * width)
    ]
    paper = np.percentile(card.reshape(-1, 3)[::7], 90, axis=0)
    return np.asarray(at_height(part, 260) * (255 / np.maximum(paper, 200))).clip(0, 255).astype(np.uint8)


def _add_deck(art: Art, cards: dict[str, Picture], lettering: str | None) -> None:
    art.courts.append({r + s: _inside(cards[r + s], 0.19, 0.06) for r in "JQK" for s in SUITS})
    art.jokers += [_inside(cards[code], 0.2, 0.18) for code in ("JK", "JK2") if code in cards]
    if "XX" in cards:
        art.backs.append(at_height(cards["XX"][30:-30, 30:-30], 300))
    if lettering is None:
        art.whole_faces += [_inside(cards[r + s], 0.17, 0.05) for r in "A3579JQK" for s in SUITS]
        return
    signs = {"T": "10"} | LETTERINGS[lettering]
    indices = {rank: _cut_index(cards[rank + "S"], rank) for rank in STANDARD_RANKS}
    art.letterings.append({signs.get(rank, rank): index[0] for rank, index in indices.items() if index})
    small = {suit: index[1] for suit in SUITS if (index := _cut_index(cards["3" + suit], "3"))}
    if len(small) == len(SUITS):
        art.suit_sets.append(small)


def _cut_index(card: Picture, rank: str) -> tuple[Mask, Mask] | None:
    """The rank and the suit of the top left index, or None where they touch other ink."""
    height, width = card.shape[:2]
    darkest = card[: height * 2 // 5, : width // 3].min(axis=2).astype(np.float32)
    paper, full = np.percentile(darkest, 80), np.percentile(darkest, 2)
    ink = ((paper - darkest) / max(paper - full, 1) * 290 - 25).clip(0, 255).astype(np.uint8)
    count, labels, stats, centres = cv2.connectedComponentsWithStats((ink > 110).astype(np.uint8))
    parts = [
        part
        for part in range(1, count)
        if 0.04 * height < stats[part, 3] < 0.19 * height
        and stats[part, 2] < 0.22 * width
        and centres[part, 0] < 0.19 * width
        and stats[part, 4] > 0.0004 * width * height
    ]
    parts.sort(key=lambda part: centres[part, 1])
    top = [part for part in parts if centres[part, 1] - centres[parts[0], 1] < 0.03 * height]
    if len(top) == len(parts) or len(top) != (2 if rank == "T" else 1):
        return None
    return _only(ink, labels, top), _only(ink, labels, [parts[len(top)]])


def _only(ink: Mask, labels: Array, parts: list[int]) -> Mask:
    keep = cv2.dilate(np.isin(labels, parts).astype(np.uint8), np.ones((3, 3), np.uint8))
    glyph = at_height(trimmed(ink * keep), MASK_HEIGHT)
    return cv2.convertScaleAbs(glyph, alpha=255 / np.percentile(glyph[glyph > 110], 70))


def _without_cards(folder: Path) -> list[Picture]:
    """Real household clutter, with each labelled card painted out."""
    labels = folder / "labels.jsonl"
    photos = []
    for line in labels.read_text().splitlines() if labels.exists() else []:
        label = json.loads(line)
        photo = cv2.imread(str(folder / label["file"]))
        if photo is not None:
            colour = np.median(photo, axis=(0, 1))
            for box in label["boxes"]:
                x0, y0, x1, y1 = box["xyxy"]
                photo[max(0, y0 - 8) : y1 + 8, max(0, x0 - 8) : x1 + 8] = colour
            photos.append(photo)
    return photos

"""Counts the cards found and read right in labelled photos, one entry for each physical card."""

import json
import math
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

import cv2

from tableside_vision.reading import CardReader
from tableside_vision.taught.deck import TaughtCard, TaughtDeck, code_from_file_name
from tableside_vision.taught.locating import Locator
from tableside_vision.taught.reader import TaughtReader

CONFIDENT = 0.99
BANDS = (0.5, 0.7, 0.9, 0.97, CONFIDENT, 0.999)


@dataclass
class Tally:
    photos: int = 0
    cards: int = 0
    reported: int = 0
    right: int = 0
    reports: list[tuple[float, bool]] = field(default_factory=list)  # each p, and whether it was right
    misses: list[str] = field(default_factory=list)


def reader_for(weights: Path, deck: str, teaching_photos: Path | None = None) -> CardReader:
    if teaching_photos is None:
        return CardReader(weights, deck)
    locator, cards = Locator(weights), []
    for path in sorted(teaching_photos.iterdir()):
        photo = cv2.imread(str(path))
        if photo is not None and (portrait := locator.portrait_in(photo)) is not None:
            cards.append(TaughtCard(code_from_file_name(path.stem), portrait))
    return TaughtReader(weights, TaughtDeck("taught", cards))


def evaluate(photos: Path, reader: CardReader) -> dict[str, Tally]:
    tallies: dict[str, Tally] = {"all": Tally()}
    for line in (photos / "labels.jsonl").read_text().splitlines():
        label = json.loads(line)
        picture = cv2.imread(str(photos / label["file"]))
        if picture is None:
            raise SystemExit(f"{photos / label['file']} is listed, but cannot be read.")
        cards = sorted(reader.read_photo(picture).cards, key=lambda card: -card.p)
        unfound, wrong = Counter(label["cards"]), []
        for card in cards:
            if unfound[card.code] > 0:
                unfound[card.code] -= 1
            else:
                wrong.append(card)
        source = label.get("source") or label.get("scene", "/")
        for name in ["all"] if "/" in source else ["all", source]:
            tally = tallies.setdefault(name, Tally())
            tally.photos += 1
            tally.cards += len(label["cards"])
            tally.reported += len(cards)
            tally.right += len(cards) - len(wrong)
            tally.reports += [(card.p, card not in wrong) for card in cards]
        if wrong or unfound.total():
            extra = [f"{card.code} (p {card.p:.2f} at {card.at[0]:.0f},{card.at[1]:.0f})" for card in wrong]
            tallies["all"].misses.append(f"{label['file']}: missed {list(unfound.elements())}, wrong {extra}")
    return tallies


def _share(hits: int, total: int) -> str:
    """With its 95% Wilson interval."""
    if not total:
        return "none"
    z, p = 1.96, hits / total
    middle = (p + z * z / (2 * total)) / (1 + z * z / total)
    half = z * math.sqrt(p * (1 - p) / total + z * z / (4 * total**2)) / (1 + z * z / total)
    return f"{hits}/{total}, {p:.1%} ({100 * (middle - half):.1f}-{100 * (middle + half):.1f})"


def report(tallies: dict[str, Tally], with_misses: bool) -> str:
    rows = [
        "| source | photos | found and right | reports that are right | wrong at p ≥ 0.99 |",
        "|---|---|---|---|---|",
    ]
    for name, t in tallies.items():
        shares = f"{_share(t.right, t.cards)} | {_share(t.right, t.reported)}"
        confident = [is_right for p, is_right in t.reports if p >= CONFIDENT]
        rows.append(f"| {name} | {t.photos} | {shares} | {confident.count(False)} of {len(confident)} |")
    rows += ["", "| p from | right |", "|---|---|"]
    for low, high in pairwise((*BANDS, 2)):
        band = [is_right for p, is_right in tallies["all"].reports if low <= p < high]
        rows.append(f"| {low} | {_share(sum(band), len(band))} |")
    return "\n".join(rows + (tallies["all"].misses if with_misses else []))

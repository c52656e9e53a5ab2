"""Standard decks as families own them: other letters, other colours, and small indices."""

from dataclasses import replace
from random import Random

from tableside_engine.core.letterings import LETTERINGS
from tableside_models.render import ink
from tableside_models.render.art import Art
from tableside_models.render.ink import Colour
from tableside_models.render.standard import StandardDeck

GREEN, BLUE, ORANGE, YELLOW = (50, 135, 25), (200, 80, 25), (20, 140, 235), (20, 185, 235)
WHITE, SILVER, GOLD, BRIGHT_RED = (245, 245, 245), (190, 188, 185), (90, 185, 225), (55, 45, 230)
DARK_PAPERS = ((18, 18, 18), (18, 18, 18), (40, 38, 36), (70, 35, 20), (25, 20, 110))


def any_standard_deck(rng: Random, art: Art, height: int) -> StandardDeck:
    deck = StandardDeck.at_random(rng, art, height)
    fitting = [letters for letters in LETTERINGS.values() if letters["J"] in deck.lettering]
    if fitting and "J" not in deck.lettering:
        deck.letters = next((each for each in fitting if each["Q"] in deck.lettering), fitting[0])
    elif rng.random() < 0.4:
        deck.letters = rng.choice(list(LETTERINGS.values())[1:])
    if deck.font and "Д" in deck.letters.values() and not ink.has_letter(deck.font, "Д"):
        deck.lettering = {"Д": deck.pen.draw("Д")}
    deck.wide_courts = rng.random() < 0.25
    if rng.random() < 0.12 and height > 190:
        shrink = rng.uniform(0.05, 0.068) / deck.rank_height
        deck.rank_height, deck.gap = deck.rank_height * shrink, deck.gap * shrink
        deck.suit_height = deck.rank_height * rng.uniform(0.7, 1.3)
    if rng.random() < 0.15 and deck.rank_height < 0.11:
        deck.rank_widest, deck.rank_stretch = rng.uniform(0.9, 1.25), rng.uniform(1.1, 1.7)
        deck.boldness = rng.choice([0, 4, 7])
    kind = rng.random()
    if kind < 0.1 and height > 190:
        _cramp(rng, deck)
    elif kind < 0.2:
        _loosen(rng, deck)
    if rng.random() < (0.6 if kind < 0.1 else 0.1):
        _square_off(rng, deck)
    _recolour(rng, deck)
    return deck


def _cramp(rng: Random, deck: StandardDeck) -> None:
    """Small, heavy signs in the very corner, as on old and cheap decks."""
    deck.rank_height = rng.uniform(0.05, 0.075)
    deck.suit_height, deck.gap = deck.rank_height * rng.uniform(0.9, 1.3), rng.uniform(0.008, 0.035)
    deck.rank_widest, deck.boldness = rng.uniform(0.7, 1.05), rng.randint(5, 12)
    deck.side_margin, deck.end_margin = rng.uniform(0.012, 0.035), rng.uniform(0.015, 0.04)
    deck.four_indices, deck.wide_courts = rng.random() < 0.6, rng.random() < 0.6
    deck.coarseness = rng.choice([1, 1, 7, 10])


def _square_off(rng: Random, deck: StandardDeck) -> None:
    """Block letters, whose A has an arch and so is much like an R, a B or an 8."""
    deck.font, deck.lettering, deck.boldness = None, {}, 0
    deck.pen = replace(
        deck.pen,
        weight=rng.uniform(0.12, 0.27),
        width=rng.uniform(0.45, 0.75),
        serif=0,
        boxiness=rng.uniform(0.3, 0.9),
        arch=rng.uniform(0.12, 0.45),
    )


def _loosen(rng: Random, deck: StandardDeck) -> None:
    """Light ranks well above large suits, as on art decks."""
    deck.rank_height = rng.uniform(0.085, 0.13)
    deck.suit_height = deck.rank_height * rng.uniform(0.9, 1.45)
    deck.gap, deck.boldness = deck.rank_height * rng.uniform(0.3, 0.85), rng.choice([-4, -3, -2, 0])
    deck.ruled = rng.random() < 0.5


def darken(rng: Random, deck: StandardDeck) -> None:
    deck.paper = ink.near(rng, rng.choice(DARK_PAPERS), 12)
    pale = rng.choice([WHITE, WHITE, SILVER, GOLD])
    red = rng.choice([BRIGHT_RED, BRIGHT_RED, GOLD, pale]) if deck.paper[2] < 70 else pale
    deck.inks = {suit: ink.near(rng, pale if suit in "SC" else red, 15) for suit in "SCHD"}


def _recolour(rng: Random, deck: StandardDeck) -> None:
    kind = rng.random()
    inks: dict[str, Colour] = {}
    if kind < 0.13:
        darken(rng, deck)
    elif kind < 0.17:
        deck.paper = ink.near(rng, rng.choice([GOLD, SILVER, ink.any_colour(rng, 170)]), 15)
    elif kind < 0.25:
        inks = rng.choice([{"C": GREEN, "D": BLUE}, {"S": GREEN, "D": YELLOW}, {"C": BLUE, "D": ORANGE}])
    elif kind < 0.28:
        inks = {suit: ink.any_colour(rng, 10, 160) for suit in deck.inks}
    deck.inks |= {suit: ink.near(rng, colour, 15) for suit, colour in inks.items()}

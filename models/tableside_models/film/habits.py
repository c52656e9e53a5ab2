"""What makes a film less tidy than the demo."""

from collections.abc import Collection
from random import Random

_CHANCES = {
    "holding": 0.55,  # forearms and a fan of backs stay in view
    "showing": 0.25,  # as holding, but the fans face the camera
    "brisk": 0.4,  # the next player reaches in before the last arm is gone
    "sloppy": 0.45,  # cards are tossed; piles drift and spill, and are squared up
    "spread": 0.25,  # the open pile, or in Skip-Bo the discard piles
    "carried": 0.6,  # a card shows in the fingers on its way
    "slid": 0.3,  # some cards are pushed along the table
    "two_hands": 0.35,
    "dealt": 0.5,  # in view, into heaps that are then picked up
    "leaning": 0.35,  # a head comes over the table
    "clutter": 0.5,  # some of it is brought in during play
    "cloth": 0.35,
    "slant": 0.45,
    "blur": 0.5,
    "sleeves": 0.5,
    "shadows": 0.6,
    "lamps": 0.25,  # they go on and off, and the exposure hunts
    "bumps": 0.2,
    "hovering": 0.3,  # hands and fans stray over the table and change nothing
    "noise": 0.5,
    "open_hands": 0.125,  # they lie face up throughout
    "joined": 0.125,  # the film starts in mid-round or at the showdown
}
HABITS = tuple(_CHANCES)
HOLDING = frozenset({"holding", "showing"})
MESSY = frozenset({"lamps", "bumps", "hovering", "two_hands", "carried"})


def checked(habits: Collection[str]) -> frozenset[str]:
    if unknown := sorted(set(habits) - set(HABITS)):
        raise ValueError(f"No such habit: {', '.join(unknown)}. There are {', '.join(HABITS)}.")
    return frozenset(habits)


def any_habits(rng: Random) -> frozenset[str]:
    habits = frozenset(name for name, chance in _CHANCES.items() if rng.random() < chance)
    return habits - HOLDING if "open_hands" in habits else habits

"""Tables on which a whole game finds room."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from random import Random

import numpy as np

from tableside_engine.core.house_rules import Header
from tableside_engine.core.self_play import Reach
from tableside_engine.games import rules_for
from tableside_models.film.habits import HOLDING
from tableside_models.film.moves import changes_of
from tableside_models.render import ink
from tableside_models.render.art import Art
from tableside_models.render.backs import any_back
from tableside_models.render.seating import NEXT_ROW, Fanning, Seating, depth_of_rows
from tableside_models.render.skipbo import SkipBoDeck
from tableside_models.render.standard import StandardDeck
from tableside_models.render.surfaces import TABLE_COLOURS, felt, wood
from tableside_models.render.table_set import (
    ROOM_TO_FAN,
    Lying,
    TableSet,
    has_a_fanned_pile,
    is_bare,
    uses_skipbo_cards,
)
from tableside_vision.arrays import Array

CARD_HEIGHT = 180
LEAST_GAP = 0.1  # between groups, in card heights


def suited(table: TableSet, habits: frozenset[str]) -> TableSet:
    """With the seating that those habits need."""
    seating = table.seating
    if "open_hands" in habits:
        seating = replace(seating, open_hands=True)
    if "spread" in habits:
        is_skipbo = isinstance(table.deck, SkipBoDeck)
        seating = replace(seating, spread_open_pile=not is_skipbo, fanned=is_skipbo)
    return replace(table, seating=seating)


def any_table_set(rng: Random, header: Header, habits: frozenset[str]) -> TableSet:
    """As yet with no ground."""
    unit, players, is_skipbo = CARD_HEIGHT, len(header.players), uses_skipbo_cards(header)
    fanned, is_open = is_skipbo and "spread" in habits, "open_hands" in habits
    rim = 0.95 if habits & HOLDING and not is_open else 0.2
    depth = rim + depth_of_rows(fanned, is_open)
    middle = rng.uniform(1.35, 1.65) + (not is_skipbo and not is_bare(header)) * (1.0 if players > 2 else 0.1)
    size = np.array([13 if players > 2 else 11, 2 * (depth + middle)]) * unit
    half = np.array([rng.uniform(0.62, 0.85) * rng.choice([-1, 1]), rng.uniform(-0.08, 0.08)])
    half[0] = abs(half[0]) if "spread" in habits else half[0]  # so that the spread shows its indices
    shift = np.array([rng.uniform(-1, 1) * (1 if is_bare(header) else 0.15), 0])
    seating = replace(
        Seating.round_table(size, unit, players),
        shared_pair=(shift - half, shift + half),
        rim=rim,
        row_step=1.08 if "sloppy" in habits else rng.uniform(0.9, 1.05),
    )
    if has_a_fanned_pile(header):
        seating = _with_any_fanning(rng, replace(seating, open_hands=is_open), depth, abs(half))
    deck = SkipBoDeck(rng, Art(), unit) if is_skipbo else StandardDeck.at_random(rng, Art(), unit)
    back = deck.back() if isinstance(deck, SkipBoDeck) else any_back(rng, Art(), deck.width, unit, deck.paper)
    places, untidiness = rules_for(header).places, rng.uniform(0.5, 1.2)
    table = TableSet(np.empty(0), deck, back, places, seating, untidiness, rng.getrandbits(32))
    return suited(table, habits)


def _with_any_fanning(rng: Random, seating: Seating, depth: float, half: Array) -> Seating:
    """A straight row, a bent one or two rows, on a table just deep enough for that and the melds."""
    style, unit = rng.random(), seating.unit
    if style < 0.3:
        fanning = Fanning(in_a_row=rng.randint(4, 7), row_step=rng.choice([0.5, 0.5, 1.08]))
    else:
        fanning = Fanning(bend=rng.uniform(1.5, 4) * rng.choice([-1, 1]) * (style < 0.6))
    beside, second_row = rng.random() < 0.5, fanning.row_step * (style < 0.3)
    depth += NEXT_ROW * (not beside and not seating.open_hands) + rng.uniform(1.3, 1.6) + second_row / 2
    size = np.array([seating.size[0], 2 * depth * unit])
    shift = np.array([-ROOM_TO_FAN * rng.uniform(0.3, 1.5), -second_row / 2])
    return replace(
        seating,
        size=size,
        chairs=Seating.round_table(size, unit, len(seating.chairs)).chairs,
        shared_pair=(shift - half, shift + half),
        fanning=fanning,
        leftovers_beside=beside,
    )


def with_any_ground(rng: Random, table: TableSet) -> TableSet:
    width, height = table.size.astype(int)
    return replace(
        table,
        ground=rng.choice([felt, wood])(rng, width, height, ink.near(rng, rng.choice(TABLE_COLOURS), 14)),
    )


def _layouts(table: TableSet, reaches: Sequence[Reach]) -> Iterator[dict[str, list[Lying]]]:
    lying: dict[str, list[Lying]] = {}
    for reach in reaches:
        lying = lying | {name: table.laid(name, groups) for name, groups in changes_of(reach, table).items()}
        yield lying


def card_centres(table: TableSet, reaches: Sequence[Reach]) -> Array:
    """Wherever a card comes to lie."""
    return np.array(
        [card.centre for lying in _layouts(table, reaches) for cards in lying.values() for card in cards]
    )


def is_crowded(table: TableSet, reaches: Sequence[Reach]) -> bool:
    """Whether two groups ever touch. All lie upright or upside down."""
    apart = np.array([table.deck.width, table.deck.height]) + LEAST_GAP * table.deck.height
    for lying in _layouts(table, reaches):
        groups: dict[tuple[str, int], list[Array]] = {}
        for name, cards in lying.items():
            for card in cards:
                groups.setdefault((name, card.group), []).append(card.centre)
        for one, other in combinations(map(np.array, groups.values()), 2):
            if (np.abs(one[:, None] - other) < apart).all(axis=2).any():
                return True
    return False


def rank_height(table: TableSet) -> float:
    """In the table's pixels."""
    deck = table.deck
    return deck.index_height if isinstance(deck, SkipBoDeck) else deck.rank_height * deck.height

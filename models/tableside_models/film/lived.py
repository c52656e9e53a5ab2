"""A short game at a table where people really play, made from a seed."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, islice, pairwise
from random import Random

import numpy as np

from tableside_engine.core.cards import cards_in
from tableside_engine.core.house_rules import Header
from tableside_engine.core.self_play import PlayedRound, Reach
from tableside_engine.formats.views import make_header
from tableside_engine.games import GAMES, play_rounds, rules_for
from tableside_models.film.film import Film, Script
from tableside_models.film.habits import any_habits, checked
from tableside_models.film.layouts import (
    any_table_set,
    card_centres,
    is_crowded,
    rank_height,
    with_any_ground,
)
from tableside_models.film.lens import Lens, any_slant, corners
from tableside_models.render.table_set import TableSet, has_a_fanned_pile, is_bare
from tableside_vision.arrays import Picture

BY_SEED = ("gin", "rummy", "skipbo")  # fixed, so that a seed stays the same film when a game is added
NAMES = {2: ("South", "North"), 3: ("South", "West", "East")}
SIZE = (1920, 1080)
FEWEST_REACHES, MOST_REACHES = 13, 28
MOST_WITH_A_FANNED_PILE, DEEP_TAKE = 38, 3  # it takes longer to grow, and to be dug into
GAME_OVER = 100  # points that end a game, and may bring bonuses
LEAST_RANK = 13  # pixels: these films test following, not reading
TABLES_A_GAME = 12  # tried before other cards are dealt
MARGIN = 0.9  # card heights round the middle of every card, which may be tossed while the camera is bumped


@dataclass(frozen=True)
class LivedFilm:
    header: Header
    points: tuple[int, ...]
    habits: frozenset[str]
    size: tuple[int, int]
    _table: TableSet = field(repr=False)
    _lens: Lens = field(repr=False)
    _reaches: Sequence[Reach] = field(repr=False)
    _missed: int  # reaches before the film starts
    rests: list[float] = field(default_factory=list)
    script: Script = field(default_factory=list)

    @property
    def unseen_counts(self) -> dict[str, int]:
        """Of the stocks when the film starts, if it starts after the deal. No camera could know them."""
        missed = self._reaches[: self._missed]
        stocks = {
            name: cards for reach in missed for name, cards in reach.places.items() if name.endswith(".stock")
        }
        return {name: len(cards_in(groups)) for name, groups in stocks.items()}

    def frames(self) -> Iterator[Picture]:
        """Fills `rests` and `script` anew."""
        film = Film(self._table, habits=self.habits, lens=self._lens)
        self.rests.clear()
        self.script.clear()
        film.rests, film.script = self.rests, self.script
        film.join(self._reaches[: self._missed])
        return film.whole(self._reaches[self._missed :], pause=0.8, after_last_card=4)


def seeds_of(game: str, first: int) -> Iterator[int]:
    """The games of `BY_SEED` share the seeds out, and any other has them all."""
    return (seed for seed in count(first) if game not in BY_SEED or game == BY_SEED[seed % len(BY_SEED)])


def lived_film(seed: int, habits: Collection[str] | None = None, game: str | None = None) -> LivedFilm:
    rng, game = Random(f"lived {seed}"), game or BY_SEED[seed % len(BY_SEED)]
    kind = GAMES[game]
    chosen = any_habits(Random(f"habits {seed}")) if habits is None else checked(habits)
    players = 3 if 3 in kind.rules.player_counts and rng.random() < 0.2 else 2
    rounds, rules = 2 if rng.random() < 0.12 else 1, dict(kind.self_play.short_game)
    if rounds > 1 and not kind.rules.options["target"].default:  # or the game is over after one round
        rules["target"] = 500
    setting, tries = None, count()
    while setting is None:
        header = make_header(game, list(NAMES[players if next(tries) < 3 else 2]), rules)
        played = _short_rounds(rng, header, rounds)
        reaches = [reach for each in played for reach in each.reaches]
        setting = _setting(rng, header, reaches, chosen)
    points = _totals(played)
    missed = _missed(rng, header, played[0].reaches, chosen) if "joined" in chosen else 0
    return LivedFilm(header, points, chosen, SIZE, *setting, reaches, missed)


def _totals(played: Sequence[PlayedRound]) -> tuple[int, ...]:
    return tuple(map(sum, zip(*(each.points for each in played), strict=True)))


def _short_rounds(rng: Random, header: Header, rounds: int) -> list[PlayedRound]:
    is_fanned = has_a_fanned_pile(header)
    most, game_over = (
        (MOST_WITH_A_FANNED_PILE, header.rules["target"]) if is_fanned else (MOST_REACHES, GAME_OVER)
    )
    while True:
        played = list(islice(play_rounds(header, rng, most), rounds))
        is_long_enough = all(len(each.reaches) >= FEWEST_REACHES and any(each.points) for each in played)
        is_eventful = not is_fanned or _is_eventful(header, played[0].reaches)
        if is_long_enough and is_eventful and max(_totals(played)) < int(game_over):
            return played


def _is_eventful(header: Header, reaches: Sequence[Reach]) -> bool:
    """Several cards are taken from the fanned pile at once, and a card is laid off by itself."""
    places = rules_for(header).places
    laid = [(places[name], groups) for reach in reaches for name, groups in reach.places.items()]
    sizes = [len(cards_in(groups)) for place, groups in laid if place.fanned]
    is_dug = any(before - after >= DEEP_TAKE for before, after in pairwise(sizes))
    return is_dug and any(len(group) == 1 for place, groups in laid if place.is_own_melds for group in groups)


def _setting(
    rng: Random, header: Header, reaches: Sequence[Reach], habits: frozenset[str]
) -> tuple[TableSet, Lens] | None:
    """A table, a deck and a camera with which every card of the game can be read."""
    side = rng.random()  # kept through the tries, or steep slants would seldom be the ones that fit
    for _ in range(TABLES_A_GAME):
        table = any_table_set(rng, header, habits)
        centres, margin = card_centres(table, reaches), MARGIN * table.deck.height
        in_view = np.vstack(
            [*(centres + corner for corner in (corners((2, 2)) - 1) * margin), *table.seating.chairs]
        )
        lens = Lens.framing(in_view, SIZE, any_slant(Random(side), table.size) if "slant" in habits else None)
        if rank_height(table) * lens.least_scale(centres) >= LEAST_RANK and not is_crowded(table, reaches):
            return with_any_ground(rng, table), lens
    return None


def _missed(rng: Random, header: Header, reaches: Sequence[Reach], habits: frozenset[str]) -> int:
    """Some turns. At a bare table it may be all but the last one, or all up to the knock."""
    moves = [number for number, reach in enumerate(reaches) if reach.hands]
    turns = [number for number in moves[2:] if reaches[number].seat != reaches[number - 1].seat]
    if is_bare(header) and rng.random() < 0.4:
        return turns[-1] if "open_hands" in habits or rng.random() < 0.5 else moves[-1] + 1
    return rng.choice(turns[: max(1, len(turns) // 2)] or [1])

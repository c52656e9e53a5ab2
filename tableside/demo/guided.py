"""The guided first game: a rendered round that stops to explain, with a hint and a foul in it."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from tableside.demo.filmed import SHORT_GAMES
from tableside_engine.games import game_named
from tableside_engine.games.reaches import Reach, stacked
from tableside_engine.games.self_play import play_rounds
from tableside_engine.lines import Header
from tableside_engine.views_format import make_header
from tableside_hardware.frames import Frame, Picture
from tableside_models.film import FRAMES_A_SECOND, Film
from tableside_models.render.table_set import TableSet
from tableside_ui.state import Cue

MOST_REACHES = 30
SIZE = (1920, 1080)
_AIMS = {
    "skipbo": "Each wants to be rid of their stock, by building up the middle piles from 1 to 12.",
    "gin": "Each takes a card and throws one, until nearly all their cards are in sets and runs.",
    "rummy": "Each takes a card, lays down sets and runs, and throws a card, until one has none left.",
}


class _Scene(NamedTuple):
    text: str
    reaches: Sequence[Reach] = ()  # with none, the film stands still until a tap
    hand: tuple[str, ...] = ()  # of the player on turn, for a hint
    seconds_after: float = 1.0


def _slip(reaches: Sequence[Reach], index: int) -> tuple[Reach, Reach] | None:
    """A foul that could follow that reach, and the reach that puts it right."""
    reach = reaches[index]
    name, groups = next(iter(reach.places.items()))
    cards = groups[0] if groups else ()
    if (
        name.startswith("build")
        and 2 <= len(cards) <= 4
        and cards[-1].isdigit()
        and len(reach.hands[reach.seat]) > 1
    ):
        return Reach(reach.seat, {name: stacked([*cards, "10"])}), Reach(reach.seat, {name: groups})
    before = next((r.places[name] for r in reaches[index - 1 :: -1] if name in r.places), ())
    if name == "discard" and before and len(cards) < len(before[0]) and len(reach.hands[reach.seat]) > 1:
        return Reach(reach.seat, {name: before}), reach  # the card that was taken is thrown back
    return None


def _scenes(header: Header, reaches: Sequence[Reach]) -> list[_Scene] | None:
    hint = next(
        (n for n, r in enumerate(reaches) if n > 1 and "draw" in r.places and r.seat == 0), len(reaches)
    )
    foul = next(
        (n for n in range(hint + 2, len(reaches) - 3) if reaches[n].hands and _slip(reaches, n)), None
    )
    if foul is None or not (slip := _slip(reaches, foul)):
        return None
    name = header.players[slip[0].seat]
    return [
        _Scene(f"South and North play a short round. {_AIMS[header.game]}"),
        _Scene("They deal as usual. The small picture is what the camera sees.", reaches[:1], (), 2),
        _Scene("The map shows the piles. The player on turn is marked ▶, and the legal moves are listed."),
        _Scene("Nobody needs to touch the screen. It follows each move.", reaches[1 : hint + 1]),
        _Scene(
            "South is unsure, and has shown the camera their cards. Tap Hint.", (), reaches[hint].hands[0]
        ),
        _Scene("A hint is only advice. The game goes on.", reaches[hint + 1 : foul + 1]),
        _Scene(
            f"Now {name} makes a mistake. There are three seconds to mend it unnoticed.", slip[:1], (), 4.5
        ),
        _Scene("That is a foul. Put the card back, or tap That was fine if you all agree."),
        _Scene(f"{name} puts it right, and the foul goes by itself.", slip[1:], (), 2),
        _Scene("They play the round to its end, and it is scored with no touch.", reaches[foul + 1 :], (), 3),
    ]


@dataclass
class Guided:
    """A recording that says what it shows. Unless it `waits`, it plays through with no tap."""

    header: Header
    seed: int
    scenes: Sequence[_Scene]
    waits: bool = True
    cue: Cue | None = None
    size: tuple[int, int] = SIZE
    _hand: tuple[str, ...] = ()
    _go_on: threading.Event = field(default_factory=threading.Event)

    def go_on(self) -> None:
        self._go_on.set()

    def hand_to_hold(self) -> tuple[str, ...]:
        """Given once."""
        hand, self._hand = self._hand, ()
        return hand

    def frames(self) -> Iterator[Frame]:
        return (Frame(picture, number / FRAMES_A_SECOND) for number, picture in enumerate(self._pictures()))

    def _pictures(self) -> Iterator[Picture]:
        film = Film(TableSet.for_demo(self.header, self.seed, self.size))
        for scene in self.scenes:
            self._go_on.clear()
            self.cue, self._hand = Cue(scene.text, waits=not scene.reaches), scene.hand
            if scene.reaches:
                yield from film.frames(scene.reaches, pause=1.4, ending=scene.seconds_after)
            while self.waits and not scene.reaches and not self._go_on.is_set():
                yield next(film.frames(()))
        self.cue = Cue("That is all. For a game of your own, tap Menu, then Leave the game.")


def make_guided(game: str = "gin", seed: int = 0, waits: bool = True) -> Guided:
    name = game_named(game).name
    rules = SHORT_GAMES.get(name, {}) | ({"one_card_at_a_time": "yes"} if name == "skipbo" else {})
    header, rng = make_header(name, ["South", "North"], rules), Random(seed)
    while not (scenes := _scenes(header, next(play_rounds(header, rng, MOST_REACHES)).reaches)):
        pass
    return Guided(header, seed, scenes, waits)

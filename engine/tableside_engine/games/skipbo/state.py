"""The public state of one round of Skip-Bo."""

from enum import Enum, auto
from typing import NamedTuple

from tableside_engine.games.base import Outcome
from tableside_engine.games.common import next_seat, put
from tableside_engine.games.skipbo.rules import HAND_SIZE

DRAW, ASIDE = "draw", "aside"
BUILDS = tuple(f"build{number}" for number in range(1, 5))
_KINDS = ("stock", *(f"discard{number}" for number in range(1, 5)))
PILES = tuple(f"p{seat + 1}.{kind}" for seat in range(6) for kind in _KINDS)  # the players' own
PILE_NUMBERS = {name: number for number, name in enumerate(PILES)}
PILES_A_SEAT = len(_KINDS)


def owner(pile: int) -> int:
    return pile // PILES_A_SEAT


def stock_of(seat: int) -> int:
    return seat * PILES_A_SEAT


def discards_of(seat: int) -> range:
    return range(stock_of(seat) + 1, stock_of(seat + 1))


def is_stock(pile: int) -> bool:
    return pile % PILES_A_SEAT == 0


class Phase(Enum):
    BEFORE_DEAL = auto()
    PLAY = auto()
    WON = auto()
    STALEMATE = auto()
    UNFINISHED = auto()  # gathered up when somebody may have won unseen


class Build(NamedTuple):
    height: int = 0
    top: str | None = None
    floor: int = 0  # its least height, should a jump have been a misread
    unknown: bool = False  # only wilds have been seen on it, so `height` is a stand-in


class Slip(NamedTuple):
    """A foul that the last move made."""

    rule: str
    player: int
    pile: str
    card: str
    source: int | None = None  # the pile that the card came from
    needed: int = 0


class Laid(NamedTuple):
    """A card that is taken to be from the hand, though a pile out of view had it on top."""

    seat: int
    pile: int
    card: str


class Round(NamedTuple):
    phase: Phase = Phase.BEFORE_DEAL
    swept: bool = False
    piles: tuple[tuple[str, ...], ...] = ()  # by their numbers in PILES, bottom card first
    builds: tuple[Build, ...] = (Build(),) * len(BUILDS)
    hands: tuple[int, ...] = ()
    turn: int | None = None  # until the first move shows it (SB-3); the winner once the round is won
    drawn: bool = False
    left_to_draw: int = 0
    put_aside: int = 0
    dry: bool = False  # the draw pile's place was seen empty
    passes: int = 0  # in a row
    laid: tuple[Laid, ...] = ()
    held: tuple[int, str] | None = None  # a pile and its card, lifted and not yet seen to land
    owed: frozenset[int] = frozenset()  # discard piles that may hold the card which ended a turn unseen
    fresh: frozenset[int] = frozenset()  # building piles that this view has grown already
    hasty: bool = False  # several moves have shown in one view, so a wild may hide a jump
    guessed: frozenset[int] = frozenset()  # seats whose stock count may be off
    away: frozenset[int] = frozenset()
    slip: Slip | None = None
    before: "Round | None" = None  # the last card's move, for taking it back
    dealer: int = -1  # only a suggestion (SB-3): the last player first, so that the first one starts
    entered: Outcome | None = None  # the players' own word on how it ended, which no view changes
    joined: bool = False  # the deal was not seen, so unknown cards may lie under any discard
    assumed: frozenset[int] = frozenset()  # seats whose stock the camera has guessed, and nobody has counted

    @property
    def in_play(self) -> bool:
        return self.phase is Phase.PLAY and not self.swept

    @property
    def seats(self) -> list[int]:
        return [seat for seat in range(len(self.hands)) if seat not in self.away]

    def top(self, pile: int) -> str | None:
        return self.piles[pile][-1] if self.piles[pile] else None

    def with_pile(self, pile: int, cards: tuple[str, ...]) -> "Round":
        return self._replace(piles=put(self.piles, pile, cards))

    def refilled(self, seat: int) -> "Round":
        """SB-4, with the piles put aside shuffled in when they are needed (SB-14)."""
        wanted, left, aside = HAND_SIZE - self.hands[seat], self.left_to_draw, self.put_aside
        if wanted > left:
            left, aside = left + aside, 0
        got = min(wanted, left) if self.dry else wanted
        hands = put(self.hands, seat, self.hands[seat] + got)
        drawn = self.drawn or seat == self.turn
        return self._replace(hands=hands, left_to_draw=max(0, left - got), put_aside=aside, drawn=drawn)

    def spending(self, seat: int, cards: int) -> "Round":
        """That many leave the hand, with any draw that they call for (SB-4, SB-10)."""
        state = self if self.drawn else self.refilled(seat)
        if cards > state.hands[seat]:
            cards -= state.hands[seat]
            state = state._replace(hands=put(state.hands, seat, 0)).refilled(seat)
        return state._replace(hands=put(state.hands, seat, max(0, state.hands[seat] - cards)))

    def ending_turn(self, seat: int) -> "Round":
        laid = tuple(laid for laid in self.laid if laid.seat == seat)
        # Hardly anybody plays the stock card's twin from the hand. It may have lain on an equal card.
        lapsed = (c for c in self.laid if c.seat != seat and is_stock(c.pile) and c.card.isdigit())
        guessed = self.guessed | {owner(card.pile) for card in lapsed}
        return self._replace(
            turn=next_seat(seat, len(self.hands), self.away),
            drawn=False,
            held=None,
            laid=laid,
            guessed=guessed,
        )

    def remembering(self, before: "Round") -> "Round":
        return self._replace(before=before._replace(before=None, fresh=frozenset()), passes=0)

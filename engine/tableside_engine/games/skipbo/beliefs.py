"""What the referee holds of a round of Skip-Bo."""

from tableside_engine.core.cards import UNSEEN, Cards, put, unseen
from tableside_engine.core.records import Record
from tableside_engine.games.skipbo.state import BUILDS, SkipBoRound, is_stock, owner
from tableside_engine.referee.beliefs import Belief


class Build(Record):
    height: int = 0
    top: str | None = None
    floor: int = 0  # its least height, should a jump have been a misread
    unknown: bool = False  # only wilds have been seen on it, so `height` is a stand-in


class FromTheHand(Record):
    """A card that is taken to be from the hand, though a pile out of view had it on top."""

    seat: int
    pile: int
    card: str


class SkipBoBelief(Belief[SkipBoRound]):
    """In a round that was joined, unknown cards may lie under any discard."""

    builds: tuple[Build, ...] = (Build(),) * len(BUILDS)  # the state's, with their doubts
    dry: bool = False  # the draw pile's place was seen empty
    laid: tuple[FromTheHand, ...] = ()
    held: tuple[int, str] | None = None  # a pile and its card, lifted and not yet seen to land
    owed: frozenset[int] = frozenset()  # discard piles that may hold the card which ended a turn unseen
    fresh: frozenset[int] = frozenset()  # building piles that this view has grown already
    hasty: bool = False  # several moves have shown in one view, so a wild may hide a jump
    guessed: frozenset[int] = frozenset()  # seats whose stock count may be off
    assumed: frozenset[int] = frozenset()  # seats whose stock the camera has guessed, and nobody has counted

    def top(self, pile: int) -> str | None:
        cards = self.state.piles[pile]
        return cards[-1] if cards else None

    def with_pile(self, pile: int, cards: Cards) -> "SkipBoBelief":
        return self.but(state=self.state.with_pile(pile, cards))

    def with_top(self, pile: int, card: str) -> "SkipBoBelief":
        return self.with_pile(pile, (*self.state.piles[pile][:-1], card))

    def with_card_on(self, pile: int, card: str) -> "SkipBoBelief":
        return self.with_pile(pile, (*self.state.piles[pile], card))

    def with_build(self, index: int, build: Build) -> "SkipBoBelief":
        cards = (*unseen(build.height - 1), build.top) if build.top else ()
        state = self.state.but(builds=put(self.state.builds, index, cards))
        return self.but(state=state, builds=put(self.builds, index, build))

    def lifted_from(self, pile: int) -> "SkipBoBelief":
        rest = self.state.piles[pile][:-1]
        if not rest and is_stock(pile) and owner(pile) in self.assumed:
            rest = (UNSEEN,)  # only the sight of an empty place ends a stock of unknown size
        return self.with_pile(pile, rest)

    def remembering(self, before: "SkipBoBelief") -> "SkipBoBelief":
        state = self.state.but(passes=0) if self.state.passes else self.state
        return self.but(state=state, before=before.but(before=None, fresh=frozenset()))

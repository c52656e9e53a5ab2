"""Follows private hands through the public moves, so that only newly drawn cards need showing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tableside_engine.cards import FACE_DOWN, UNSEEN, WILD
from tableside_engine.games.common import cards_in, without
from tableside_engine.games.gin import rules as gin_rules
from tableside_engine.games.gin import state as gin
from tableside_engine.games.rummy import state as rummy
from tableside_engine.games.skipbo import state as skipbo
from tableside_engine.games.skipbo.rules import FULL

REMEMBERED = 16  # laid cards that a take-back, an undo or a second look may return


class _Traffic(NamedTuple):
    laid: list[tuple[Sequence[int], tuple[str, ...]]]  # who may have laid a card, and what it may be
    lifted: list[str]  # cards that left the table
    taken: list[tuple[int, str]]  # those of them that a player is known to hold now


def hand_size(state: object, seat: int) -> int:
    """How many cards that seat holds, by the referee's count."""
    if isinstance(state, gin.Hand) and state.in_play:
        return gin_rules.HAND_SIZE + (state.phase is gin.Phase.DISCARD and state.turn == seat)
    if isinstance(state, rummy.Deal) and state.in_play:
        return max(0, state.holds(seat))
    if isinstance(state, skipbo.Round) and state.in_play:
        refills = seat == state.turn and not (state.drawn and state.hands[seat])
        return (state.refilled(seat) if refills else state).hands[seat]
    return 0


def _less(cards: Sequence[str], others: Sequence[str]) -> list[str]:
    return [card for card in (Counter(cards) - Counter(others)).elements() if card not in (UNSEEN, FACE_DOWN)]


def _gin(before: gin.Hand, after: gin.Hand) -> _Traffic:
    taken = [(seat, card) for seat in (0, 1) for card in after.known[seat] - before.known[seat]]
    laid = _less(after.open_pile, before.open_pile)
    return _Traffic([((0, 1), (card,)) for card in laid], _less(before.open_pile, after.open_pile), taken)


def _rummy(before: rummy.Deal, after: rummy.Deal) -> _Traffic:
    was, now = ([*deal.open_pile, *cards_in(deal.table)] for deal in (before, after))
    finishing = before.mover if before.phase is rummy.Phase.PLAY else None
    movers = [seat for seat in (finishing, after.mover) if seat is not None]
    taken = list((Counter(after.known) - Counter(before.known)).elements())
    reshuffled = len(before.open_pile) - len(after.open_pile) > 2
    # A card that was taken and laid between two views has only changed its place.
    laid = _less([*now, *(card for _, card in taken)], was)
    return _Traffic([(movers, (card,)) for card in laid], [] if reshuffled else _less(was, now), taken)


def _built(before: skipbo.Build, after: skipbo.Build) -> Iterator[tuple[str, ...]]:
    """The cards under the new top were not seen, so each is its number or a wild."""
    start = 0 if before.height == FULL and after.height < FULL else before.height
    yield from ((str(number), WILD) for number in range(start + 1, after.height))
    if after.top and after.height >= start and (after.height, after.top) != (before.height, before.top):
        yield (after.top,)


def _skipbo(before: skipbo.Round, after: skipbo.Round) -> _Traffic:
    traffic, builder = _Traffic([], [], []), after.turn
    for pile, (was, now) in enumerate(zip(before.piles, after.piles, strict=True)):
        if skipbo.is_stock(pile):
            traffic.lifted.extend(was[-1:] if len(now) < len(was) else ())
            continue
        traffic.lifted.extend(_less(was, now))
        for card in _less(now, was):
            builder = skipbo.owner(pile) if after.turn != before.turn else builder
            traffic.laid.append(((skipbo.owner(pile),), (card,)))
    for old, new in zip(before.builds, after.builds, strict=True):
        if old.top and old.height != FULL and new.height <= old.height and new[:2] != old[:2]:
            traffic.lifted.append(old.top)
        traffic.laid.extend((() if builder is None else (builder,), cards) for cards in _built(old, new))
    return traffic


def _traffic(before: object, after: object) -> _Traffic | None:
    """None unless both are states of one round in play."""
    if isinstance(before, gin.Hand) and isinstance(after, gin.Hand):
        dealt = after.phase is gin.Phase.OFFER and after.open_pile != before.open_pile and not before.taken
        return _gin(before, after) if before.in_play and after.in_play and not dealt else None
    if isinstance(before, rummy.Deal) and isinstance(after, rummy.Deal):
        return _rummy(before, after) if before.in_play and after.in_play else None
    if isinstance(before, skipbo.Round) and isinstance(after, skipbo.Round):
        return _skipbo(before, after) if before.in_play and after.in_play else None
    return None


class Hands:
    """What is known of each hand. Nothing here is public, and none of it is stored."""

    def __init__(self) -> None:
        self._cards: dict[int, tuple[str, ...]] = {}
        self._laid: list[tuple[int, str]] = []
        self._in_the_air: list[str] = []
        self.entered: set[int] = set()  # seats whose players have shown or tapped in cards this round

    def of(self, seat: int) -> tuple[str, ...]:
        return self._cards.get(seat, ())

    def hold(self, seat: int, cards: Sequence[str]) -> None:
        self._cards[seat] = tuple(cards)
        self._laid = [pair for pair in self._laid if pair[0] != seat]
        self.entered.add(seat)

    def forget(self) -> None:
        self._cards, self._laid, self._in_the_air, self.entered = {}, [], [], set()

    def follow(self, before: object, after: object) -> None:
        traffic = _traffic(before, after)
        if traffic is None:
            self.forget()
            return
        lifted = list(traffic.lifted)
        for seat, card in traffic.taken:
            self._add(seat, card)
            lifted = list(without(tuple(lifted), card))
        for seats, cards in traffic.laid:
            if card := next((card for card in cards if card in lifted + self._in_the_air), ""):
                (lifted if card in lifted else self._in_the_air).remove(card)
            else:
                self._remove(seats, cards)
        lifted = [card for card in lifted if not self._returned(card)]
        self._in_the_air = lifted if isinstance(after, skipbo.Round) else []

    def _add(self, seat: int, card: str) -> None:
        if card != UNSEEN:
            self._cards[seat] = (*self.of(seat), card)

    def _remove(self, seats: Sequence[int], cards: Sequence[str]) -> None:
        """A card that no hand is known to hold was drawn unseen."""
        for seat, card in ((seat, card) for seat in seats for card in cards if card in self.of(seat)):
            self._cards[seat], self._laid = without(self.of(seat), card), [*self._laid, (seat, card)]
            del self._laid[:-REMEMBERED]
            return

    def _returned(self, card: str) -> bool:
        """Only a card that was just laid goes back: an older one has been played on, or put aside."""
        last = self._laid[-1][0] if self._laid else None
        if (last, card) not in self._laid or last is None:
            return False
        self._laid.remove((last, card))
        self._add(last, card)
        return True


def with_shown(known: Sequence[str], shown: Sequence[str], size: int, twins: bool) -> tuple[str, ...]:
    """A few cards are the newly drawn ones, and more are the whole hand."""
    if len(shown) > size - len(known):
        return tuple(shown)
    return (*known, *(card for card in shown if twins or card not in known))

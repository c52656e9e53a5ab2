"""Works out both hands from the cards that lie on the table after a knock."""

from collections.abc import Container
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from tableside_engine.games.base import Shown
from tableside_engine.games.common import cards_in
from tableside_engine.games.gin.rules import HAND_SIZE, NO_LIMIT, Stakes
from tableside_engine.games.gin.scoring import Arranged, Score, as_laid, best_arrangements, compare, score
from tableside_engine.melds import in_order, most_laid_off

_MOST_LAY_OFFS_TO_INFER = 6
_MOST_COVERED = 2


def apart_from(table: Shown, cards: Container[str]) -> Shown:
    return tuple(filter(None, (tuple(card for card in group if card not in cards) for group in table)))


def each_once(table: Shown) -> Shown:
    """Two corners of one card may be taken for two cards, and the deck holds only one (ALL-2)."""
    groups: list[tuple[str, ...]] = []
    for group in table:
        earlier = cards_in(groups)
        groups.append(tuple(card for card in dict.fromkeys(group) if card not in earlier))
    return tuple(filter(None, groups))


class Showdown(NamedTuple):
    knocker: int
    thrown: bool  # the knocker has discarded; big gin needs no discard
    face_down: bool = False
    own: Shown = ()  # the knocker's own cards, grouped as laid
    defence: Shown = ()  # the defender's groups, once all ten cards have been seen
    laid_off: tuple[str, ...] = ()
    excused: bool = False  # the players let a knock over the limit stand
    too_high: bool = False  # it was over the limit when the hand was picked up, which brings a question
    short: bool = False  # the defender began while `own` lacked a card, for which a lay-off may pass

    @property
    def knocker_has_shown(self) -> bool:
        """A knocker who has not discarded may still lay an eleventh card."""
        if self.short and not self.complete:
            return False
        enough = HAND_SIZE if self.thrown or self.complete else HAND_SIZE + 1
        return len(cards_in(self.own)) >= enough

    @property
    def complete(self) -> bool:
        return len(cards_in(self.defence)) + len(self.laid_off) == HAND_SIZE

    def still_to_show(self, tables: tuple[Shown, Shown]) -> tuple[int, ...]:
        if self.complete:
            return ()
        defender = 1 - self.knocker
        if len(cards_in(self.own)) >= HAND_SIZE:
            return (defender,)
        return (self.knocker,) if len(cards_in(tables[defender])) >= HAND_SIZE else (self.knocker, defender)

    def seeing(self, tables: tuple[Shown, Shown]) -> "Showdown":
        """Takes in the tables as they lie now. Gathering the cards up unsays nothing."""
        mine, theirs = each_once(tables[self.knocker]), each_once(tables[1 - self.knocker])
        before, joined = set(cards_in(self.own)), set(cards_in(mine))
        if len(before) >= HAND_SIZE and before < joined:  # a lay-off may show in both places for a moment
            theirs = apart_from(theirs, joined - before)
        cards = cards_in(mine) + cards_in(theirs)
        if len(set(cards)) < len(cards):
            return self  # ALL-2: one of the two is misread
        own = self._own_part(mine, defender_began=bool(theirs))
        if len(before) >= HAND_SIZE and before <= set(cards) and _deadwood(own) > _deadwood(self.own):
            own = self.own if len(cards_in(own)) <= len(before) else own  # pushed together, not laid anew
        mine_now = set(cards_in(own))
        defence = apart_from(theirs, mine_now)
        laid_off = tuple(card for card in cards_in(mine) if card not in mine_now)
        short = self.short or (bool(theirs) and HAND_SIZE - _MOST_COVERED <= len(mine_now) < HAND_SIZE)
        seen = self._replace(own=own, defence=defence, laid_off=laid_off, short=short)
        if seen.complete and len(mine_now) >= HAND_SIZE:
            return seen
        return self if self.complete else seen._replace(defence=(), laid_off=())

    def _own_part(self, table: Shown, defender_began: bool) -> Shown:
        """The table less the defender's lay-offs (GR-9), which are the cards that came last."""
        cards, earlier = cards_in(table), set(cards_in(self.own))
        may_be_eleven = not self.thrown and (len(earlier) != HAND_SIZE or not defender_began)
        eleven = may_be_eleven and (len(cards) == HAND_SIZE + 1 or len(earlier) > HAND_SIZE)
        extra = len(cards) - HAND_SIZE - eleven
        if extra <= 0:
            return table
        if extra > _MOST_LAY_OFFS_TO_INFER and not earlier <= set(cards):
            return self.own
        late = [card for card in cards if card not in earlier]
        if len(late) < extra or self.short:
            late = cards
        if len(late) > extra:
            ends = {card for group in table for card in _removable(group, extra)}
            late = [card for card in late if card in ends] if len(ends & set(late)) >= extra else late
        choices = combinations(late[-HAND_SIZE:], extra) if extra <= HAND_SIZE else ()
        parts = (apart_from(table, off) for off in choices)
        return min(parts, key=_deadwood, default=self.own)

    def options(self, stakes: Stakes) -> tuple[Arranged, ...]:
        return _knocker_options(self.own, stakes.knock_limit)

    def score(self, stakes: Stakes) -> Score:
        options = self.options(stakes)
        if not stakes.as_laid:
            return score(options, frozenset([*cards_in(self.defence), *self.laid_off]), stakes)
        knocker, laid = options[0], as_laid(self.defence)
        valid = most_laid_off(frozenset(self.laid_off), knocker.melds if knocker.deadwood else ())
        return compare(
            knocker, Arranged(laid.melds, laid.deadwood | set(self.laid_off) - valid, valid), stakes
        )


def _removable(group: tuple[str, ...], most: int) -> tuple[str, ...]:
    """Cards that could have been laid off on this group."""
    spare = min(most, len(group) - 3)
    if spare <= 0:
        return ()
    ordered = in_order(group)
    return ordered if ordered[0][0] == ordered[-1][0] else ordered[:spare] + ordered[-spare:]


def _deadwood(groups: Shown) -> tuple[int, int]:
    return _knocker_options(groups, NO_LIMIT)[0].total, as_laid(groups).total


@lru_cache(maxsize=512)
def _knocker_options(groups: Shown, limit: int) -> tuple[Arranged, ...]:
    """Melds count as laid. Where the grouping is unclear, the knocker has the benefit of the doubt."""
    laid, cards = as_laid(groups), frozenset(cards_in(groups))
    options = tuple(
        Arranged(laid.melds + rest.melds, rest.deadwood) for rest in best_arrangements(laid.deadwood)
    )
    if options[0].total > limit and best_arrangements(cards)[0].total <= limit:
        options = best_arrangements(cards)
    if len(cards) > HAND_SIZE and options[0].deadwood:  # the discard lies among them
        thrown = in_order(options[0].deadwood)[-1]
        return _knocker_options(tuple(tuple(c for c in group if c != thrown) for group in groups), limit)
    return options

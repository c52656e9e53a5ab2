"""Works out both hands from the cards that lie on the table after a knock."""

from collections.abc import Container
from functools import lru_cache
from itertools import combinations

from tableside_engine.core.cards import Cards, Shown, cards_in, in_order
from tableside_engine.core.records import Record
from tableside_engine.families.melds import SHORTEST
from tableside_engine.games.gin.scoring import (
    NO_LIMIT,
    Arranged,
    Score,
    Stakes,
    as_grouped,
    best_arrangements,
    best_score,
    compare,
    deadwood_points,
    laying_off,
    with_most_laid_off,
)

_MOST_LAY_OFFS_TO_INFER = 6
_MOST_COVERED = 2


def apart_from(table: Shown, cards: Container[str]) -> Shown:
    return tuple(filter(None, (tuple(card for card in group if card not in cards) for group in table)))


def each_once(table: Shown) -> Shown:
    """Two corners of one card may be taken for two cards, and the deck holds only one (ALL-2)."""
    groups: list[Cards] = []
    for group in table:
        earlier = cards_in(groups)
        groups.append(tuple(card for card in dict.fromkeys(group) if card not in earlier))
    return tuple(filter(None, groups))


class Showdown(Record):
    knocker: int
    stakes: Stakes
    thrown: bool  # the knocker has discarded; big gin needs no discard
    face_down: bool = False
    own: Shown = ()  # the knocker's own cards, grouped as laid
    defence: Shown = ()  # the defender's groups, once all of their cards have been seen
    laid_off: Cards = ()
    excused: bool = False  # the players let a knock over the limit stand
    too_high: bool = False  # it was over the limit when the hand was picked up, which brings a question
    short: bool = False  # the defender began while `own` lacked a card, for which a lay-off may pass
    vouched: bool = False  # the groups were tapped in, so no gap between them is an accident

    @property
    def size(self) -> int:
        return self.stakes.hand_size

    @property
    def cards(self) -> Cards:
        return cards_in((*self.own, *self.defence, self.laid_off))

    @property
    def knocker_has_shown(self) -> bool:
        """A knocker who has not discarded may still lay one more card."""
        if self.short and not self.complete:
            return False
        return len(cards_in(self.own)) >= self.size + (not (self.thrown or self.complete))

    @property
    def complete(self) -> bool:
        return len(cards_in(self.defence)) + len(self.laid_off) == self.size

    def still_to_show(self, tables: tuple[Shown, ...]) -> tuple[int, ...]:
        if self.complete:
            return ()
        defender = 1 - self.knocker
        if len(cards_in(self.own)) >= self.size:
            return (defender,)
        return (self.knocker,) if len(cards_in(tables[defender])) >= self.size else (self.knocker, defender)

    def seeing(self, tables: tuple[Shown, ...]) -> "Showdown":
        """Takes in the tables as they lie now. Gathering the cards up unsays nothing."""
        mine, theirs = each_once(tables[self.knocker]), each_once(tables[1 - self.knocker])
        before, joined = set(cards_in(self.own)), set(cards_in(mine))
        if len(before) >= self.size and before < joined:  # a lay-off may show in both places for a moment
            theirs = apart_from(theirs, joined - before)
        cards = cards_in(mine) + cards_in(theirs)
        if len(set(cards)) < len(cards):
            return self  # ALL-2: one of the two is misread
        own = self._own_part(mine, defender_began=bool(theirs))
        if (
            len(before) >= self.size
            and before <= set(cards)
            and self._deadwood(own) > self._deadwood(self.own)
        ):
            own = self.own if len(cards_in(own)) <= len(before) else own  # pushed together, not laid anew
        mine_now = set(cards_in(own))
        laid_off = tuple(card for card in cards_in(mine) if card not in mine_now)
        short = self.short or (bool(theirs) and self.size - _MOST_COVERED <= len(mine_now) < self.size)
        seen = self.but(own=own, defence=apart_from(theirs, mine_now), laid_off=laid_off, short=short)
        if seen.complete and len(mine_now) >= self.size:
            return seen
        return self if self.complete else seen.but(defence=(), laid_off=())

    def _own_part(self, table: Shown, defender_began: bool) -> Shown:
        """The table less the defender's lay-offs (GR-9), which are the cards that came last."""
        cards, earlier = cards_in(table), set(cards_in(self.own))
        may_be_big = not self.thrown and (len(earlier) != self.size or not defender_began)
        big = may_be_big and (len(cards) == self.size + 1 or len(earlier) > self.size)
        extra = len(cards) - self.size - big
        if extra <= 0:
            return table
        if extra > _MOST_LAY_OFFS_TO_INFER and not earlier <= set(cards):
            return self.own
        late = tuple(card for card in cards if card not in earlier)
        if len(late) < extra or self.short:
            late = cards
        if len(late) > extra:
            ends = {card for group in table for card in _removable(group, extra)}
            late = tuple(card for card in late if card in ends) if len(ends & set(late)) >= extra else late
        choices = combinations(late[-self.size :], extra) if extra <= self.size else ()
        return min((apart_from(table, off) for off in choices), key=self._deadwood, default=self.own)

    def _deadwood(self, groups: Shown) -> tuple[int, int]:
        options = _knocker_options(groups, self.stakes.but(knock_limit=NO_LIMIT), True)
        return options[0].total, as_grouped(groups, self.stakes.ace_high).total

    @property
    def judged_stakes(self) -> Stakes:
        return self.stakes.but(knock_limit=NO_LIMIT) if self.excused or self.too_high else self.stakes

    @property
    def options(self) -> tuple[Arranged, ...]:
        return _knocker_options(self.own, self.judged_stakes, self.vouched)

    def score(self) -> Score:
        stakes, knocker = self.judged_stakes, self.options[0]
        if not stakes.as_laid:
            return best_score(self.options, frozenset(cards_in(self.defence) + self.laid_off), stakes)
        laid = as_grouped(self.defence, stakes.ace_high)
        return compare(knocker, laying_off(laid, frozenset(self.laid_off), knocker, stakes.ace_high), stakes)


def _removable(group: Cards, most: int) -> Cards:
    """Cards that could have been laid off on this group."""
    spare = min(most, len(group) - SHORTEST)
    if spare <= 0:
        return ()
    ordered = in_order(group)
    ace_above_the_king = ordered[0][0] == "A" and ordered[-1][0] == "K"
    ordered = (*ordered[1:], ordered[0]) if ace_above_the_king else ordered
    return ordered if ordered[0][0] == ordered[-1][0] else ordered[:spare] + ordered[-spare:]


@lru_cache(maxsize=512)
def _knocker_options(groups: Shown, stakes: Stakes, gaps_count: bool) -> tuple[Arranged, ...]:
    """Melds count as laid. Where the grouping is unclear, the knocker has the benefit of the doubt."""
    high, cards = stakes.ace_high, frozenset(cards_in(groups))
    laid = as_grouped(groups, high)
    options = tuple(
        rest.but(melds=laid.melds + rest.melds) for rest in best_arrangements(laid.deadwood, high)
    )
    if not gaps_count:  # a card that lies a little apart from its meld belongs to it
        closed = [with_most_laid_off(option.melds, option.deadwood, high) for option in options]
        options = tuple(option for option in closed if option.total == min(o.total for o in closed))
    if options[0].total > stakes.knock_limit >= best_arrangements(cards, high)[0].total:
        options = best_arrangements(cards, high)
    if len(cards) > stakes.hand_size and options[0].deadwood:  # the discard lies among them
        thrown = max(reversed(in_order(options[0].deadwood)), key=lambda card: deadwood_points([card], high))
        return _knocker_options(apart_from(groups, [thrown]), stakes, gaps_count)
    return options

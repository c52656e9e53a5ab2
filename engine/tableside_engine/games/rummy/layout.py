"""Works out what the groups on the table amount to, given the melds of earlier turns.

Groups are only what lies close together. Melds get pushed into each other and fall apart, lay-offs
are put beside their meld, and a card is covered or misread. None of that is a foul.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations, permutations

from tableside_engine.core.cards import JOKER, RANKS, Cards, Shown, cards_in, less, put, without
from tableside_engine.families.melding.beliefs import Layout
from tableside_engine.families.melding.covered import LONGEST_GROUP, end_to_end, hidden_in, hidden_in_all
from tableside_engine.families.melding.rounds import Laid, Misfit
from tableside_engine.families.melds import (
    SHORTEST,
    as_laid,
    as_meld,
    grown,
    in_any_order,
    is_set,
    swapped,
    with_all,
)

MOST_PIECES = 6


def _shared(cards: Cards, others: Cards) -> Cards:
    return less(cards, less(cards, others))


class _Sorting:
    def __init__(self, table: Shown, old: Shown, ace_high: bool) -> None:
        self._table, self._old, self._ace_high = table, old, ace_high
        self._melds, self._missing, self._rest = list(old), list(old), list(table)
        self._hosted: list[list[int]] = [[] for _ in table]  # the old melds that lie in each group
        self._robbed: list[tuple[str, Cards]] = []
        self._laid_off: Cards = ()
        self._swapped_in: list[str] = []
        self._robbers: set[int] = set()

    def layout(self) -> Layout:
        self._find_old_melds()
        self._find_their_pieces()
        unseen = sum(map(len, self._missing))
        for group, hosted in enumerate(self._hosted):
            for index in hosted:
                self._explain_missing(group, index)
                self._explain_hidden(group, index)
        new = tuple(self._swapped_in) + cards_in(self._rest)
        misfits = [misfit for group in range(len(self._table)) if (misfit := self._sort_new_cards(group))]
        misfits = self._without_pieces_of_melds(misfits)
        left = tuple(m for m in misfits if m.on or not self._lay_off(m.cards, range(len(self._melds))))
        left = tuple(misfit for misfit in left if not self._with_cards_covered(misfit))
        covered = tuple(m for m in self._melds if m not in self._old and hidden_in(m, self._ace_high))
        hidden = hidden_in_all(self._melds, self._ace_high) - hidden_in_all(self._old, self._ace_high)
        robbed, swaps = tuple(self._robbed), len(self._swapped_in)
        laid = Laid(tuple(self._melds), new, self._laid_off, left, robbed, swaps)
        return Layout(laid, unseen - swaps, covered, hidden)

    def _without_pieces_of_melds(self, misfits: list[Misfit]) -> list[Misfit]:
        """A new meld may be laid so loosely that it is seen as two or three groups."""
        loose = [misfit for misfit in misfits if not misfit.on][:MOST_PIECES]
        for pieces in (*combinations(loose, 2), *combinations(loose, 3)):
            orders = (cards_in(piece.cards for piece in order) for order in permutations(pieces))
            if meld := next(filter(None, (as_meld(cards, self._ace_high) for cards in orders)), None):
                self._melds.append(meld)
                for piece in pieces:
                    misfits.remove(piece)
                return self._without_pieces_of_melds(misfits)
        return misfits

    def _with_cards_covered(self, misfit: Misfit) -> bool:
        """Takes the cards as a meld or a lay-off, if what the camera cannot see may make them one."""
        cards, ace_high = misfit.cards, self._ace_high
        whole = hidden_in(cards, ace_high) if not misfit.on else None
        pieces = (cards,) if whole else end_to_end(cards, 1, ace_high)
        for index, meld in enumerate(self._melds):
            lacking = hidden_in(meld, ace_high) or 0
            hidden = hidden_in(meld + cards, ace_high)
            fits = hidden is not None and hidden <= lacking + (meld == misfit.on)
            if fits and (meld == misfit.on or (lacking and not pieces)):
                self._grow(index, (not hidden and in_any_order(meld + cards, ace_high)) or meld + cards)
                return True
        if not pieces or not hidden_in_all(pieces, ace_high):
            return False  # nothing is hidden, and a joker lies in the wrong place
        self._melds += [as_meld(piece, ace_high) or piece for piece in pieces]
        return True

    def _claim(self, index: int, group: int) -> Cards:
        cards = _shared(self._missing[index], self._rest[group])
        self._missing[index] = less(self._missing[index], cards)
        self._rest[group] = less(self._rest[group], cards)
        return cards

    def _find_old_melds(self) -> None:
        pairs = [
            (len(less(meld, cards)), not as_meld(cards, self._ace_high), len(cards), index, group)
            for index, meld in enumerate(self._old)
            for group, cards in enumerate(self._table)
            if not set(meld).isdisjoint(cards)
        ]
        for *_, index, group in sorted(pairs):
            meld = self._old[index]
            if self._missing[index] == meld and 2 * len(_shared(meld, self._rest[group])) >= len(meld):
                self._claim(index, group)
                self._hosted[group].append(index)

    def _find_their_pieces(self) -> None:
        # Plain pieces first: with two decks, the same code may also lie in a new meld.
        groups = sorted(range(len(self._table)), key=lambda g: bool(as_meld(self._table[g], self._ace_high)))
        for index, meld in enumerate(self._old):
            beside = cards_in(self._rest[group] for group in groups if index in self._hosted[group])
            if self._missing[index] == (JOKER,) and any(swapped(meld, c, self._ace_high) for c in beside):
                continue
            for group in groups:
                if not self._missing[index] or not (cards := self._claim(index, group)):
                    continue
                others = less(self._table[group], cards)
                is_piece = with_all(meld, others, self._ace_high) is not None
                if is_piece or not as_meld(self._table[group], self._ace_high):
                    self._hosted[group].append(index)
                elif self._hosted[group] or self._rest[group]:
                    self._robbed.append((cards[0], meld))
                    self._robbers.add(group)

    def _explain_missing(self, group: int, index: int) -> None:
        """A card in the place of a missing one has replaced its joker, or one of the two is a misread."""
        for gone in self._missing[index]:
            meld, rest = self._melds[index], self._rest[group]
            swaps = [
                (card, m) for card in rest if gone == JOKER and (m := swapped(meld, card, self._ace_high))
            ]
            same_size = is_set(meld) and len(self._table[group]) == len(meld)
            odd = rest if same_size else self._most_laid_off(meld, rest)[1]
            if swaps:
                card, self._melds[index] = swaps[0]
                self._swapped_in.append(card)
            elif 0 < len(odd) < SHORTEST and gone in meld:
                card = odd[0]
                as_read = put(meld, meld.index(gone), card)
                self._melds[index] = as_meld(as_read, self._ace_high) or meld
            else:
                continue
            self._rest[group] = without(rest, card)
            self._missing[index] = without(self._missing[index], gone)

    def _explain_hidden(self, group: int, index: int) -> None:
        """An odd card in a meld that was never seen whole is the covered one, half seen and misread."""
        meld, rest = self._melds[index], self._rest[group]
        lacking = hidden_in(meld, self._ace_high) or 0
        if 0 < len(rest) <= lacking and hidden_in(meld + rest, self._ace_high) is None:
            self._rest[group] = ()

    def _most_laid_off(self, meld: Cards, cards: Cards) -> tuple[Cards, Cards]:
        """The longer meld, and the cards that do not fit."""
        for card in sorted(cards, key=lambda card: card == JOKER):
            if longer := grown(meld, card, self._ace_high):
                return self._most_laid_off(longer[0], without(cards, card))
        return meld, cards

    def _lay_off(self, cards: Cards, targets: Iterable[int]) -> bool:
        for index in targets:
            if whole := with_all(self._melds[index], cards, self._ace_high):
                self._grow(index, whole)
                return True
        return False

    def _grow(self, index: int, meld: Cards) -> None:
        if index < len(self._old):
            self._laid_off += less(meld, self._melds[index])
        self._melds[index] = meld

    def _sort_new_cards(self, group: int) -> Misfit | None:
        cards, rest, hosted = self._table[group], self._rest[group], self._hosted[group]
        whole = as_laid(cards, self._ace_high)
        if whole and len(hosted) == 1 and not less(self._melds[hosted[0]], cards):
            self._grow(hosted[0], whole)  # this way, a new joker stands for what its place says
            return None
        if not rest or self._lay_off(rest, hosted) or group in self._robbers:
            return None
        if (melds := _split(rest, self._ace_high)) is None:
            for index in hosted:
                longer, rest = self._most_laid_off(self._melds[index], rest)
                self._grow(index, longer)
            melds = _split(rest, self._ace_high)
        if melds is None:
            return Misfit(rest, self._melds[hosted[0]] if hosted else ())
        self._melds += melds
        return None


@lru_cache(maxsize=1024)
def _split(cards: Cards, ace_high: bool) -> Shown | None:
    """The melds that lie end to end in one group."""
    if not cards:
        return ()
    if len(cards) > LONGEST_GROUP:
        return None
    for length in range(min(len(cards), len(RANKS)), SHORTEST - 1, -1):
        meld = as_meld(cards[:length], ace_high)
        if meld and (others := _split(cards[length:], ace_high)) is not None:
            return (meld, *others)
    return None


@lru_cache(maxsize=256)
def layout_of(table: Shown, old: Shown, ace_high: bool) -> Layout:
    return _Sorting(table, old, ace_high).layout()

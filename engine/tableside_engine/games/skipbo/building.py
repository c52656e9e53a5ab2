"""The moves on the building piles (SB-5 to SB-8, SB-11), with the cards that may lie under the top one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from tableside_engine.cards import FACE_DOWN, UNSEEN, WILD, spoken
from tableside_engine.games.base import Move
from tableside_engine.games.common import listed, put
from tableside_engine.games.skipbo.rules import FULL, HAND_SIZE, Table, needs
from tableside_engine.games.skipbo.sources import checked_for_a_win, differs, lifted, uncovered
from tableside_engine.games.skipbo.state import (
    BUILDS,
    DRAW,
    PILES,
    Build,
    Laid,
    Round,
    Slip,
    discards_of,
    is_stock,
    owner,
    stock_of,
)
from tableside_engine.lines import View

JUMP, FOR_EACH_FURTHER_CARD = 1.5, 0.6
DRAW_UNSEEN = 1.0
NOT_READ = 0.3
SOURCE_MISREAD = 4.5
RECOUNT = 3.0
NOT_THE_PLAYERS_HAND = 1.5
MOST_SUPPLIES = 24
FROM_HAND, FROM_THE_AIR = -1, -2  # sources besides the piles' numbers


class _Laying(NamedTuple):
    """Cards for one building pile. The last is the one that shows, or is put aside with the pile."""

    numbers: tuple[int, ...]
    top: str | None
    cost: float = 0.0


def _up_to(build: Build, number: int) -> tuple[int, ...]:
    start = needs(build.height)
    return tuple(
        range(start, number + 1) if number >= start else [*range(start, FULL + 1), *range(1, number + 1)]
    )


class Building:
    """What the player at `seat` may have done to building pile `index`, to make it look as it does."""

    def __init__(self, state: Round, view: View, table: Table, seat: int, index: int, stirred: Sequence[int]):
        self._state, self._view, self._table, self._seat, self._index = state, view, table, seat, index
        self._build, self._pile, self._name = state.builds[index], BUILDS[index], table.names[seat]
        self._own = [pile for pile in stirred if owner(pile) in table.teams[seat]]
        self._foreign = [pile for pile in stirred if pile not in self._own]

    def moves(self) -> Iterator[Move[Round]]:
        build, reading = self._build, self._view.top(self._pile)
        if build.height == FULL and (not reading or reading[0][0] == FACE_DOWN):
            yield from self._laid(_Laying((), None), self._own)
        elif self._pile in self._view.piles and not reading and build.height:
            yield from self._legally(_Laying(_up_to(build, FULL), None))
        if build.unknown and self._pile in self._view.piles and not reading:
            yield from self._laid(_Laying((), None), self._own)  # the wild was its twelfth card
        if self._pile in self._view.moved:
            yield from self._unread(needs(build.height))
        for card, _ in reading:
            if card == WILD:
                yield from self._wilds()
            elif card not in (FACE_DOWN, build.top):
                yield from self._number(int(card))

    def _unread(self, number: int) -> Iterator[Move[Round]]:
        if self._pile not in self._view.piles:
            yield from self._legally(_Laying((number,), UNSEEN, NOT_READ))
            return
        read = [card for card, _ in self._view.top(self._pile)]
        for card in (str(number), WILD):
            if read and card not in read:
                for move in self._laid(_Laying((number,), card, NOT_READ), self._own):
                    yield replace(move, misread=True)

    def _wilds(self) -> Iterator[Move[Round]]:
        # A jump under a wild shows only in the pile that its card came from, or in the next number.
        for count in range(1, 2 + len(self._own)):
            yield from self._legally(
                _Laying(_up_to(self._build, needs(self._build.height + count - 1)), WILD)
            )

    def _number(self, number: int) -> Iterator[Move[Round]]:
        build, card = self._build, str(number)
        legal = list(self._legally(_Laying(_up_to(build, number), card)))
        if build.floor < number <= build.height:
            legal += self._laid(_Laying((number,), card, RECOUNT * (not build.unknown)), self._own)
        yield from legal
        if not legal:
            slip = Slip("SB-6" if build.height % FULL else "SB-5", self._seat, self._pile, card)
            for move in self._laid(_Laying((number,), card), self._own):
                after = move.after._replace(
                    slip=slip._replace(needed=needs(build.height)), phase=self._state.phase
                )
                yield Move(after, "", move.player, move.touches, move.cost)

    def _legally(self, laying: _Laying) -> Iterator[Move[Round]]:
        unseen = len(laying.numbers) - 1
        if unseen and self._table.one_card_at_a_time:
            return
        cost = laying.cost + (JUMP + FOR_EACH_FURTHER_CARD * (unseen - 1) if unseen else 0)
        yield from self._laid(laying._replace(cost=cost), self._own)
        if not unseen and laying.top not in (UNSEEN, None):
            yield from self._from_a_misread_pile(laying)
            yield from self._from_anothers_pile(laying)

    def _from_a_misread_pile(self, laying: _Laying) -> Iterator[Move[Round]]:
        """A pile that has plainly lost a card gave this one, whatever was thought to lie there."""
        for pile in self._own:
            cards, top = self._state.piles[pile], self._state.top(pile)
            if top and top != laying.top and differs(top, self._view, PILES[pile]):
                state = self._state.with_pile(pile, (*cards[:-1], laying.top or ""))
                cost = laying.cost + (NOT_READ if top in (UNSEEN, FACE_DOWN) else SOURCE_MISREAD)
                other = Building(state, self._view, self._table, self._seat, self._index, [pile])
                moves = other._laid(laying._replace(cost=cost), [pile])
                yield from (move for move in moves if PILES[pile] in move.touches)

    def _from_anothers_pile(self, laying: _Laying) -> Iterator[Move[Round]]:
        """Either this player took another's card (SB-7), or that other played out of turn (ALL-1)."""
        state, by = self._state, self._view.by
        for pile in self._foreign:
            card = state.top(pile)
            if not card or card != laying.top or not differs(card, self._view, PILES[pile]):
                continue
            took = by == self._seat or (by is None and state.drawn)
            culprit = self._seat if took else owner(pile)
            slip = Slip("SB-7" if took else "ALL-1", culprit, self._pile, card, pile)
            start = lifted(state, pile)._replace(turn=culprit, drawn=True)
            for after, cost in uncovered(start, [pile], self._view):
                after = self._built(after, laying)._replace(slip=slip).remembering(state)
                cost += NOT_THE_PLAYERS_HAND * (by not in (None, culprit))
                yield Move(after, "", culprit, (self._pile, PILES[pile]), cost)

    def _supplies(
        self, state: Round, laying: _Laying, piles: Sequence[int], done: int = 0
    ) -> Iterator[tuple[Round, tuple[int, ...]]]:
        """Each way to find the cards: the state without them, and their sources in order."""
        if done == len(laying.numbers):
            yield state, ()
            return
        shows = done == len(laying.numbers) - 1 and laying.top not in (None, UNSEEN)
        wanted = (laying.top,) if shows else (str(laying.numbers[done]), WILD)
        options = [*((lifted(state, p), p) for p in piles if state.top(p) in wanted), (state, FROM_HAND)]
        if state.held and state.held[1] in wanted:
            options[-1] = (state._replace(held=None), FROM_THE_AIR)
        for after, source in options:
            for final, sources in self._supplies(after, laying, piles, done + 1):
                yield final, (source, *sources)

    def _is_needless(self, laying: _Laying, sources: Sequence[int]) -> bool:
        """A jump under a wild, where the wild alone explains as much. The next number will show any jump."""
        if laying.top != WILD or len(sources) == 1:
            return False
        under = [self._state.top(source) for source in sources[:-1] if source >= 0]
        return not under or (sources[-1] == FROM_HAND and WILD in under)

    def _is_too_many(self, from_hand: Sequence[int]) -> bool:
        """Piles that the view leaves out may have given cards too."""
        room = HAND_SIZE * (2 if DRAW in self._view.moved else 1)
        if len(from_hand) <= room:
            return False
        state, team = self._state, self._table.teams[self._seat]
        piles = [p for p in range(len(state.piles)) if owner(p) in team and PILES[p] not in self._view.piles]
        tops = [state.top(pile) for pile in piles]
        return sum(str(number) not in tops for number in from_hand) - tops.count(WILD) > room

    def _laid(self, laying: _Laying, piles: Sequence[int]) -> Iterator[Move[Round]]:
        state, seat = self._state, self._seat
        for supplied, sources in islice(self._supplies(state, laying, piles), MOST_SUPPLIES):
            from_hand = [n for n, source in zip(laying.numbers, sources, strict=True) if source == FROM_HAND]
            if self._is_needless(laying, sources) or self._is_too_many(from_hand):
                continue
            draws = (not state.drawn) + (len(from_hand) > (state.hands[seat] if state.drawn else HAND_SIZE))
            used = sorted({source for source in sources if source >= 0})
            after = self._built(supplied.spending(seat, len(from_hand)) if sources else supplied, laying)
            after = self._with_doubts(after, laying, sources).remembering(state)
            text, touches = self._told(laying, sources), (self._pile, *(PILES[pile] for pile in used))
            taken_from = [*used, state.held[0]] if state.held and FROM_THE_AIR in sources else used
            for final, cost in uncovered(after, used, self._view):
                for pile in taken_from:
                    final = checked_for_a_win(final, pile, self._table)
                cost += laying.cost + DRAW_UNSEEN * draws * bool(sources)
                yield Move(final, text, seat if sources else None, touches, cost, len(sources) > 1)

    def _built(self, state: Round, laying: _Laying) -> Round:
        build, numbers = self._build, laying.numbers
        completed = (build.height == FULL) + (FULL in numbers[:-1]) + (laying.top is None and bool(numbers))
        if laying.top is None:
            after = Build()
        elif build.unknown and laying.top in (WILD, UNSEEN):
            after, completed = build._replace(top=laying.top, floor=min(build.floor + 1, build.height)), 0
        else:
            plain = len(numbers) == 1 and laying.top not in (WILD, UNSEEN)
            floor = numbers[-1] if plain else min(numbers[-1], needs(build.floor))
            after = Build(numbers[-1], laying.top, floor)
        builds = put(state.builds, self._index, after)
        return state._replace(
            builds=builds, put_aside=state.put_aside + FULL * completed, fresh=state.fresh | {self._index}
        )

    def _with_doubts(self, state: Round, laying: _Laying, sources: Sequence[int]) -> Round:
        cards = [*map(str, laying.numbers[:-1]), laying.top or str(FULL)]
        from_hand = {card for card, source in zip(cards, sources, strict=False) if source == FROM_HAND}
        laid = tuple(
            Laid(self._seat, pile, top)
            for mate in self._table.teams[self._seat]
            for pile in (stock_of(mate), *discards_of(mate))
            if PILES[pile] not in self._view.piles
            and (top := state.top(pile))
            and (top in from_hand or UNSEEN in from_hand)
        )
        stocks = [source for source in sources if source >= 0 and is_stock(source)]
        # The stock's next card may have been turned up and played in the same go.
        more_followed = stocks and FROM_HAND in sources[sources.index(stocks[0]) :]
        if more_followed or (stocks and len(self._view.moved.intersection(BUILDS)) > 1):
            state = state._replace(guessed=state.guessed | {owner(stocks[0])})
        return state._replace(laid=state.laid + laid, hasty=state.hasty or len(sources) > 1)

    def _told(self, laying: _Laying, sources: Sequence[int]) -> str:
        pile, numbers = f"pile {self._index + 1}", laying.numbers
        if not sources:
            return f"Building {pile} is put aside."
        card = {WILD: "a wild" if self._build.unknown else f"a wild as {numbers[-1]}", UNSEEN: "a card"}.get(
            laying.top or "", spoken(str(numbers[-1]))
        )
        source = self._state.held[0] if self._state.held and sources[-1] == FROM_THE_AIR else sources[-1]
        whose = "the" if source < 0 or owner(source) == self._seat else "the partner's"
        origin = "" if source < 0 else f" from {whose} {'stock' if is_stock(source) else 'discards'}"
        under = f", with {listed(list(map(str, numbers[:-1])))} unseen under it" if numbers[1:] else ""
        aside = ", and puts the pile aside" if laying.top is None else ""
        return f"{self._name} plays {card}{origin} on {pile}{under}{aside}."

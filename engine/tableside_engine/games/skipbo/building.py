"""How the building piles look to a camera, with the cards that may lie unseen under the top one."""

from collections.abc import Iterator, Sequence
from itertools import islice

from tableside_engine.core.cards import FACE_DOWN, UNKNOWN, UNSEEN, WILD, unseen
from tableside_engine.core.messages import Message, say
from tableside_engine.core.moves import Do, Move
from tableside_engine.core.places import DRAW
from tableside_engine.core.records import Record
from tableside_engine.formats.lines import SetCard, View
from tableside_engine.games.skipbo.beliefs import Build, FromTheHand, SkipBoBelief
from tableside_engine.games.skipbo.counting import Guesses, SkipBoCounting
from tableside_engine.games.skipbo.sources import differs, uncovered
from tableside_engine.games.skipbo.state import (
    BUILDS,
    FULL,
    HAND_SIZE,
    PILES,
    is_stock,
    needs,
    owner,
    stock_of,
)
from tableside_engine.games.skipbo.words import told_play
from tableside_engine.referee import costs
from tableside_engine.referee.beliefs import Guess

JUMP, FOR_EACH_FURTHER_CARD = 1.5, 0.6
DRAW_UNSEEN = 1.0
TOP_NOT_READ = 0.3
SOURCE_MISREAD = 4.5
RECOUNT = 3.0
NOT_THE_PLAYERS_HAND = 1.5
MOST_SUPPLIES = 24
FROM_HAND, FROM_THE_AIR = -1, -2  # sources besides the piles' numbers


class _Run(Record):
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
    """What the player on turn may have done to one building pile, to make it look as it does."""

    def __init__(
        self,
        counting: SkipBoCounting,
        game: SkipBoBelief,
        view: View,
        index: int,
        stirred: Sequence[int],
        budget: float,
    ):
        self._counting, self._game, self._view, self._index, self._budget = (
            counting,
            game,
            view,
            index,
            budget,
        )
        self._build, self._pile, self._seat = game.builds[index], BUILDS[index], game.state.turn
        self._team = counting.rules.team(self._seat)
        self._own = [pile for pile in stirred if owner(pile) in self._team]
        self._foreign = [pile for pile in stirred if pile not in self._own]

    def guesses(self) -> Guesses:
        build, reading, is_empty = self._build, self._view.top(self._pile), self._view.is_empty(self._pile)
        if build.height == FULL and (not reading or reading[0][0] == FACE_DOWN):
            yield from self._laid(self._game, _Run((), None), self._own)
        elif is_empty and build.height:
            yield from self._legally(_Run(_up_to(build, FULL), None))
        if build.unknown and is_empty:
            yield from self._laid(self._game, _Run((), None), self._own)  # the wild was its twelfth card
        if self._pile in self._view.moved:
            yield from self._unread(needs(build.height))
        for card, _ in reading:
            if card == WILD:
                # A jump under a wild shows only in the pile that its card came from, or in the next number.
                for count in range(1 + len(self._own)):
                    yield from self._legally(_Run(_up_to(build, needs(build.height + count)), WILD))
            elif card not in (FACE_DOWN, build.top):
                yield from self._number(int(card))

    def _unread(self, number: int) -> Guesses:
        if self._pile not in self._view.piles:
            yield from self._legally(_Run((number,), UNSEEN, TOP_NOT_READ))
        elif self._budget >= costs.MISREAD and (read := [card for card, _ in self._view.top(self._pile)]):
            for card in (card for card in (str(number), WILD) if card not in read):
                for guess in self._laid(self._game, _Run((number,), card, TOP_NOT_READ), self._own):
                    yield guess.but(misread=True)

    def _number(self, number: int) -> Guesses:
        game, build, card = self._game, self._build, str(number)
        legal = list(self._legally(_Run(_up_to(build, number), card)))
        if build.floor < number <= build.height:
            legal += self._laid(game, _Run((number,), card, RECOUNT * (not build.unknown)), self._own)
        yield from legal
        if not legal and (slip := self._counting.slip(game, Move(Do.PLAY, (card,), None, self._pile), True)):
            slip = slip.but(
                misreads=tuple(SetCard(self._pile, code) for code in (str(needs(build.height)), WILD))
            )
            for guess in self._laid(game, _Run((number,), card), self._own):
                after = guess.after.having(phase=game.state.phase).but(slip=slip)
                yield Guess(after, None, guess.player, guess.touches, guess.cost)

    def _legally(self, run: _Run) -> Guesses:
        under = len(run.numbers) - 1
        if under and self._counting.rules.house["one_card_at_a_time"] == "yes":
            return
        cost = run.cost + (JUMP + FOR_EACH_FURTHER_CARD * (under - 1) if under else 0)
        yield from self._laid(self._game, run.but(cost=cost), self._own)
        if not under and run.top and run.top != UNSEEN:
            yield from self._from_a_misread_pile(run, run.top)
            yield from self._from_anothers_pile(run, run.top)

    def _from_a_misread_pile(self, run: _Run, card: str) -> Guesses:
        """A pile that has plainly lost a card gave this one, whatever was thought to lie there."""
        for pile in self._own:
            if (top := self._game.top(pile)) and top != card and differs(top, self._view, PILES[pile]):
                cost = run.cost + (TOP_NOT_READ if top in UNKNOWN else SOURCE_MISREAD)
                guesses = self._laid(self._game.with_top(pile, card), run.but(cost=cost), [pile])
                yield from (guess for guess in guesses if PILES[pile] in guess.touches)

    def _from_anothers_pile(self, run: _Run, card: str) -> Guesses:
        """Either this player took another's card (SB-7), or that other played out of turn (ALL-1)."""
        game, by = self._game, self._view.by
        for pile in self._foreign:
            if game.top(pile) == card and differs(card, self._view, PILES[pile]):
                culprit = self._seat if by == self._seat or (by is None and game.state.drawn) else owner(pile)
                slip = self._counting.slip(
                    game, Move(Do.PLAY, (card,), PILES[pile], self._pile, player=culprit)
                )
                for after, cost in uncovered(
                    game.lifted_from(pile).having(turn=culprit, drawn=True), [pile], self._view
                ):
                    after = self._built(after, run).but(slip=slip).remembering(game)
                    cost += NOT_THE_PLAYERS_HAND * (by not in (None, culprit))
                    yield Guess(after, None, culprit, (self._pile, PILES[pile]), cost)

    def _supplies(
        self, game: SkipBoBelief, run: _Run, piles: Sequence[int], done: int = 0
    ) -> Iterator[tuple[SkipBoBelief, tuple[int, ...]]]:
        """Each way to find the cards: the round without them, and their sources in order."""
        if done == len(run.numbers) or not (piles or game.held):
            yield game, (FROM_HAND,) * (len(run.numbers) - done)
            return
        shows = done == len(run.numbers) - 1 and run.top not in (None, UNSEEN)
        wanted = (run.top,) if shows else (str(run.numbers[done]), WILD)
        options = [*((game.lifted_from(p), p) for p in piles if game.top(p) in wanted), (game, FROM_HAND)]
        if game.held and game.held[1] in wanted:
            options[-1] = (game.but(held=None), FROM_THE_AIR)
        for after, source in options:
            for final, sources in self._supplies(after, run, piles, done + 1):
                yield final, (source, *sources)

    def _is_too_many(self, from_hand: Sequence[int]) -> bool:
        """Piles that the view leaves out may have given cards too."""
        room = HAND_SIZE * (2 if DRAW in self._view.moved else 1)
        if len(from_hand) <= room:
            return False
        tops = [self._game.top(pile) for pile in self._out_of_view()]
        return sum(str(number) not in tops for number in from_hand) - tops.count(WILD) > room

    def _out_of_view(self) -> list[int]:
        return [
            p
            for mate in self._team
            for p in range(stock_of(mate), stock_of(mate + 1))
            if PILES[p] not in self._view.piles
        ]

    def _laid(self, game: SkipBoBelief, run: _Run, piles: Sequence[int]) -> Guesses:
        state, seat, counting = game.state, self._seat, self._counting
        for supplied, sources in islice(self._supplies(game, run, piles), MOST_SUPPLIES):
            from_hand = [n for n, source in zip(run.numbers, sources, strict=True) if source == FROM_HAND]
            if (run.top == WILD and _is_needless(game, sources)) or self._is_too_many(from_hand):
                continue
            draws = (not state.drawn) + (len(from_hand) > (state.hand.size if state.drawn else HAND_SIZE))
            used = sorted({source for source in sources if source >= 0})
            after = self._built(
                counting.spending(supplied, seat, len(from_hand)) if sources else supplied, run
            )
            after = self._with_doubts(after, run, sources).remembering(game)
            text, touches = self._told(run, sources), (self._pile, *[PILES[pile] for pile in used])
            for final, cost in uncovered(after, used, self._view):
                for pile in [*used, game.held[0]] if game.held and FROM_THE_AIR in sources else used:
                    final = counting.checked_for_a_win(final, pile)
                cost += run.cost + DRAW_UNSEEN * draws * bool(sources)
                yield Guess(final, text, seat if sources else None, touches, cost, len(sources) > 1)

    def _built(self, game: SkipBoBelief, run: _Run) -> SkipBoBelief:
        build, numbers = self._build, run.numbers
        completed = (build.height == FULL) + (FULL in numbers[:-1]) + (run.top is None and bool(numbers))
        if run.top is None:
            after = Build()
        elif build.unknown and run.top in (WILD, UNSEEN):
            after, completed = build.but(top=run.top, floor=min(build.floor + 1, build.height)), 0
        else:
            plain = len(numbers) == 1 and run.top not in (WILD, UNSEEN)
            after = Build(
                numbers[-1], run.top, numbers[-1] if plain else min(numbers[-1], needs(build.floor))
            )
        game = game.having(aside=game.state.aside + unseen(FULL * completed)) if completed else game
        return game.with_build(self._index, after).but(fresh=game.fresh | {self._index})

    def _with_doubts(self, game: SkipBoBelief, run: _Run, sources: Sequence[int]) -> SkipBoBelief:
        cards = [*map(str, run.numbers[:-1]), run.top or str(FULL)]
        from_hand = {card for card, source in zip(cards, sources, strict=False) if source == FROM_HAND}
        tops = ((pile, game.top(pile)) for pile in self._out_of_view())
        laid = [
            FromTheHand(self._seat, pile, top)
            for pile, top in tops
            if top and (top in from_hand or UNSEEN in from_hand)
        ]
        stocks = [source for source in sources if source >= 0 and is_stock(source)]
        # The stock's next card may have been turned up and played in the same go.
        if stocks and (
            FROM_HAND in sources[sources.index(stocks[0]) :] or len(self._view.moved.intersection(BUILDS)) > 1
        ):
            game = game.but(guessed=game.guessed | {owner(stocks[0])})
        return game.but(laid=(*game.laid, *laid), hasty=game.hasty or len(sources) > 1)

    def _told(self, run: _Run, sources: Sequence[int]) -> Message:
        if not sources:
            return say("Building pile {} is put aside.", self._index + 1)
        held, number = self._game.held, None if self._build.unknown else run.numbers[-1]
        source = held[0] if held and sources[-1] == FROM_THE_AIR else sources[-1]
        card = run.top or str(run.numbers[-1])
        text = told_play(
            self._counting.rules, self._seat, card, number, source if source >= 0 else None, self._index
        )
        text = say("{}, with {:and} unseen under it", text, run.numbers[:-1]) if run.numbers[1:] else text
        return say("{}." if run.top else "{}, and puts the pile aside.", text)


def _is_needless(game: SkipBoBelief, sources: Sequence[int]) -> bool:
    """A jump under a wild, where the wild alone explains as much. The next number will show any jump."""
    under = [game.top(source) for source in sources[:-1] if source >= 0]
    return len(sources) > 1 and (not under or (sources[-1] == FROM_HAND and WILD in under))

"""How a turn of Skip-Bo looks to a camera, with the fouls that can be made in one."""

from collections.abc import Sequence
from itertools import permutations

from tableside_engine.core.cards import FACE_DOWN, UNKNOWN, UNSEEN, known, without
from tableside_engine.core.messages import say
from tableside_engine.core.moves import Do, Move
from tableside_engine.core.places import DRAW
from tableside_engine.core.rounds import Phase
from tableside_engine.formats.lines import View
from tableside_engine.games.skipbo.beliefs import FromTheHand, SkipBoBelief
from tableside_engine.games.skipbo.building import DRAW_UNSEEN, Building
from tableside_engine.games.skipbo.counting import Guesses, SkipBoCounting
from tableside_engine.games.skipbo.sources import differs, stirred, uncovered
from tableside_engine.games.skipbo.state import BUILDS, HAND_SIZE, PILES, discards_of, fits, is_stock, owner
from tableside_engine.referee import costs
from tableside_engine.referee.beliefs import Fault, Guess

LATER_SEAT = 0.01  # breaks the tie when nothing shows who started
DISCARD_UNSEEN = 3.0
STOCK_LEFT = 2.0
PASSING_UNSEEN = 0.5
EARLY_DRAW = 1.0  # many people fill their hand as soon as they have discarded
SEEN_LATE = 0.5  # an arm often hides a pile until after its card has landed
SAME_CARD_UNDER = 2.5  # one time in thirteen
LIFTING, LIFTING_IN_VAIN = 1.5, 3.0
NEVER_LANDED = 4.0
PUSHED_ELSEWHERE = 1.0
TAKING_BACK = 2.2
RAN_OUT_UNSEEN = 3.5
WITHOUT_THE_OWNERS_HAND = 1.5


class SkipBoTurns(SkipBoCounting):
    def turns(self, game: SkipBoBelief, view: View, budget: float) -> Guesses:
        if game.before and not game.fresh:
            yield from self._taking_back(game, game.before, view)
        if game.state.phase is not Phase.PLAY:
            return
        if piles := stirred(game, view):
            yield from self._late_news(game, view, piles)
        if len(view.piles) > 1:
            yield from _pushed_elsewhere(game, view, piles)
        if game.state.anyone:
            yield from (
                Guess(game.having(turn=seat, anyone=False), cost=LATER_SEAT * seat)
                for seat in game.state.seats
            )
            return
        guesses = self._next_in_the_turn(game.but(slip=None) if game.slip else game, view, piles, budget)
        yield from (guess.playing_on() for guess in guesses) if game.slip else guesses

    def _next_in_the_turn(
        self, game: SkipBoBelief, view: View, piles: Sequence[int], budget: float
    ) -> Guesses:
        state, seat = game.state, game.state.turn
        if DRAW in view.moved:
            if not state.drawn or not state.hand.size:
                yield Guess(self.refilled(game, seat), say("{} draws.", self.names[seat]), seat, (DRAW,))
            if view.by is not None and view.by != seat and state.hands[view.by].size < HAND_SIZE:
                yield Guess(self.refilled(game, view.by), None, view.by, (DRAW,), EARLY_DRAW)
        for index, name in enumerate(BUILDS):
            if (
                name in view.moved or differs(game.builds[index].top, view, name)
            ) and index not in game.fresh:
                yield from Building(self, game, view, index, piles, budget).guesses()
        for pile in piles:
            for card in () if is_stock(pile) else known(card for card, _ in view.top(PILES[pile])):
                if owner(pile) == seat:
                    yield from self._discards(game, view, pile, card, piles)
                elif card != game.top(pile) and budget >= costs.FOUL:
                    yield self._on_anothers_pile(game, view, pile, card)
            if owner(pile) in self.rules.team(seat) and state.piles[pile] and not game.held:
                yield from _lifting(game, view, pile)
        if {view.by, *map(owner, piles)} - {None, seat} or (DRAW in view.moved and state.drawn):
            if game.dry:
                yield self.passing(game.having(passes=-1), seat)
            elif budget >= DISCARD_UNSEEN:
                yield self._unseen_discard(game, seat)

    def passing(self, game: SkipBoBelief, seat: int) -> Guess[SkipBoBelief]:
        after = self.ending_turn(game, seat).having(passes=game.state.passes + 1).but(before=None, slip=None)
        return Guess(after, say("{} passes.", self.names[seat]), seat, cost=PASSING_UNSEEN)

    def _unseen_discard(self, game: SkipBoBelief, seat: int) -> Guess[SkipBoBelief]:
        after = self.ending_turn(self.spending(game, seat, 1), seat)
        after = after.but(owed=game.owed.union(discards_of(seat)), before=None)
        cost = DISCARD_UNSEEN + DRAW_UNSEEN * (not game.state.drawn) + NEVER_LANDED * bool(game.held)
        cost += STOCK_LEFT * bool(self.stock_duty(game, seat))
        return Guess(
            after, say("{} is taken to have discarded.", self.names[seat]), seat, cost=cost, assumed=True
        )

    def _discards(
        self, game: SkipBoBelief, view: View, pile: int, card: str, piles: Sequence[int]
    ) -> Guesses:
        state, seat, name, laid = game.state, game.state.turn, PILES[pile], game.with_card_on(pile, card)
        sources = [
            source
            for source in piles
            if source != pile and owner(source) == seat and game.top(source) == card
        ]
        after, duty = (
            self.ending_turn(self.spending(laid, seat, 1), seat).remembering(game),
            self.stock_duty(game, seat),
        )
        cost = DRAW_UNSEEN * (not state.drawn or not state.hand.size) + NEVER_LANDED * bool(game.held)
        if state.piles[pile][-2:-1] == (card,) and any(
            view.card(PILES[p]) == game.top(pile) for p in piles if p != pile
        ):
            cost += SAME_CARD_UNDER  # it looks just as if the top card had gone to that other pile
        text = say("{} discards {:card}.", self.names[seat], card)
        yield Guess(after.but(slip=duty and Fault(duty, seat, name, True)), text, seat, (name,), cost)

        def slipping(source: int) -> SkipBoBelief:
            slip = self.slip(game, Move(Do.DISCARD, (card,), PILES[source], name))
            return self.ending_turn(laid, seat).remembering(game).but(slip=slip)

        if game.held and game.held[1] == card and game.held[0] != pile:
            yield Guess(slipping(game.held[0]), None, seat, (name,))
        for source in sources:
            for final, cost in uncovered(slipping(source).lifted_from(source), [source], view):
                yield Guess(final, None, seat, (name, PILES[source]), cost)

    def _on_anothers_pile(self, game: SkipBoBelief, view: View, pile: int, card: str) -> Guess[SkipBoBelief]:
        """Either the player on turn chose the wrong pile (SB-12), or its owner played out of turn (ALL-1)."""
        culprit = game.state.turn if view.by == game.state.turn else owner(pile)
        slip = self.slip(game, Move(Do.DISCARD, (card,), None, PILES[pile], player=culprit))
        after = self.ending_turn(game.with_card_on(pile, card), culprit).remembering(game).but(slip=slip)
        return Guess(after, None, culprit, (PILES[pile],), WITHOUT_THE_OWNERS_HAND * (view.by != culprit))

    def _late_news(self, game: SkipBoBelief, view: View, piles: Sequence[int]) -> Guesses:
        """Changes that belong to a move which has been told already."""
        for pile in piles:
            name, top = PILES[pile], game.top(pile)
            if game.held and game.held[0] == pile:
                under = game.with_top(pile, UNSEEN) if is_stock(pile) and top else game
                yield Guess(under.with_card_on(*game.held).but(held=None), touches=(name,))
            for card, _ in view.top(name):
                if top in UNKNOWN and card != top:
                    yield Guess(game.with_top(pile, card), touches=(name,))
                elif pile in game.owed and card != FACE_DOWN:
                    owed = game.owed.difference(discards_of(owner(pile)))
                    yield Guess(game.with_card_on(pile, card).but(owed=owed), touches=(name,))
            if is_stock(pile) and owner(pile) in game.assumed and top and view.is_empty(name):
                after = self.checked_for_a_win(game.with_pile(pile, ()), pile)
                yield Guess(
                    after,
                    say("{}'s stock is empty.", self.names[owner(pile)]),
                    None,
                    (name,),
                    RAN_OUT_UNSEEN,
                    True,
                )
            played = next((laid for laid in game.laid if (laid.pile, laid.card) == (pile, top)), None)
            if played and name in view.moved:
                yield from self._was_the_source(game, view, played)

    def _was_the_source(self, game: SkipBoBelief, view: View, played: FromTheHand) -> Guesses:
        seat, pile, name = played.seat, played.pile, PILES[played.pile]
        state = game.state.holding(seat, min(HAND_SIZE, game.state.hands[seat].size + 1))
        after = game.but(state=state, laid=without(game.laid, played)).lifted_from(pile)
        # Who can play a card from the stock seldom plays its twin from the hand.
        likely = is_stock(pile) and seat in (view.by, state.on_turn)
        extra = 0 if likely else SEEN_LATE + SAME_CARD_UNDER * (not differs(played.card, view, name))
        text = say("{} took that card from the stock.", self.names[seat]) if is_stock(pile) else None
        for final, cost in uncovered(after, [pile], view):
            final = final if game.slip and game.slip.rule != "SB-9" else self.checked_for_a_win(final, pile)
            yield Guess(final, text, None, (name,), cost + extra)

    def _taking_back(self, game: SkipBoBelief, before: SkipBoBelief, view: View) -> Guesses:
        changed = [name for name, a, b in zip(BUILDS, game.builds, before.builds, strict=True) if a != b]
        changed += [
            name for name, a, b in zip(PILES, game.state.piles, before.state.piles, strict=False) if a != b
        ]
        touches = tuple([name for name in changed if name in view.moved or name in view.piles])
        if touches and game.slip:
            yield Guess(before.but(slip=None), touches=touches)
        elif touches and (seat := before.state.on_turn) is not None:
            fresh = frozenset(index for index, name in enumerate(BUILDS) if name in changed)
            text = say("{} takes the card back.", self.names[seat])
            yield Guess(
                before.but(slip=None, fresh=fresh), text, seat, tuple(changed), TAKING_BACK, assumed=True
            )


def _lifting(game: SkipBoBelief, view: View, pile: int) -> Guesses:
    card, name = game.state.piles[pile][-1], PILES[pile]
    if name not in view.moved or card in UNKNOWN or game.fresh:
        return
    useful = any(fits(card, build.height) for build in game.builds)
    for after, cost in uncovered(game.lifted_from(pile).but(held=(pile, card)), [pile], view):
        if not cost or (is_stock(pile) and not after.top(pile)):
            # Who can play the stock's card hardly touches it without playing it.
            is_on_its_way = useful and is_stock(pile) and view.moved.isdisjoint(BUILDS)
            cost += (LIFTING if useful else LIFTING_IN_VAIN) + SAME_CARD_UNDER * (
                after.top(pile) == card and not is_on_its_way
            )
            yield Guess(after, None, owner(pile), (name,), cost)


def _pushed_elsewhere(game: SkipBoBelief, view: View, piles: Sequence[int]) -> Guesses:
    """A pile that moves to a free place of its kind, or changes places with another, is the same pile."""

    def have_swapped(old: str, old_top: str | None, new: str, new_top: str | None) -> bool:
        if old_top is None or old_top == new_top or old not in view.piles or view.card(old) != new_top:
            return False
        return new_top is None or (old < new and view.card(new) == old_top)

    cards = game.state.piles
    for old, new in permutations([pile for pile in piles if not is_stock(pile)], 2):
        if owner(old) == owner(new) and have_swapped(PILES[old], game.top(old), PILES[new], game.top(new)):
            after = game.with_pile(new, cards[old]).with_pile(old, cards[new])
            yield Guess(after, touches=(PILES[old], PILES[new]), cost=PUSHED_ELSEWHERE)
    for old, new in permutations([index for index, name in enumerate(BUILDS) if name in view.piles], 2):
        first, second = game.builds[old], game.builds[new]
        if view.top(BUILDS[new]) and have_swapped(BUILDS[old], first.top, BUILDS[new], second.top):
            after = game.with_build(new, first).with_build(old, second)
            yield Guess(after, touches=(BUILDS[old], BUILDS[new]), cost=PUSHED_ELSEWHERE)

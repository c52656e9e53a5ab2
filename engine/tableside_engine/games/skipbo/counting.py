"""Counts the cards that a camera cannot see, and asks the rule book with the benefit of that doubt."""

from collections.abc import Iterator
from typing import TypeAlias

from tableside_engine.core.cards import UNSEEN, WILD
from tableside_engine.core.messages import say
from tableside_engine.core.moves import Do, Move
from tableside_engine.core.rules import Violation
from tableside_engine.games.skipbo.beliefs import Build, SkipBoBelief
from tableside_engine.games.skipbo.rules import SkipBo
from tableside_engine.games.skipbo.state import (
    BUILDS,
    HAND_SIZE,
    PILE_NUMBERS,
    is_stock,
    needs,
    owner,
    stock_of,
)
from tableside_engine.referee.beliefs import Fault, Guess
from tableside_engine.referee.evidence import Evidence

Guesses: TypeAlias = Iterator[Guess[SkipBoBelief]]


class SkipBoCounting(Evidence[SkipBo, SkipBoBelief]):
    belief_type = SkipBoBelief

    def stock_duty(self, game: SkipBoBelief, seat: int) -> Violation | None:
        """Only where the stock card fits for certain."""
        if seat in game.assumed or not (duty := self.rules.stock_duty(game.state, seat)):
            return None
        builds = (game.builds[BUILDS.index(name)] for name in duty.piles[1:])
        is_vague = all(build.floor < build.height or (build.top == WILD and game.hasty) for build in builds)
        return duty if game.top(stock_of(seat)) == WILD or not is_vague else None

    def violation(self, game: SkipBoBelief, move: Move) -> Violation | None:
        state, seat = game.state, game.state.turn if move.player is None else move.player
        if state.anyone and move.player is None and move.do is not Do.DEAL:
            return Violation("SB-3", say('Anyone may start, so the first move needs its "player"'))
        if move.do in (Do.DISCARD, Do.PASS) and game.top(stock_of(seat)) and not self.stock_duty(game, seat):
            state = game.with_top(stock_of(seat), UNSEEN).state
        return self.rules.violation(state, move)

    def slip(self, game: SkipBoBelief, move: Move, to_hand: bool = False) -> Fault | None:
        violation, seat = (
            self.rules.violation(game.state, move),
            game.state.turn if move.player is None else move.player,
        )
        if violation and violation.deed and move.source:
            violation = violation.but(piles=violation.piles or (move.source,))
        return Fault(violation, seat, move.target or "", to_hand) if violation and violation.deed else None

    def fault(self, game: SkipBoBelief) -> Fault | None:
        slip = game.slip
        if not slip or not game.is_in_a_turn or (slip.rule == "SB-13" and slip.player in game.assumed):
            return None
        if slip.rule != "SB-9":
            return slip
        duty = self.stock_duty(game, slip.player)  # a later view may have mended the cards that it rests on
        return slip.but(violation=duty) if duty else None

    def refilled(self, game: SkipBoBelief, seat: int) -> SkipBoBelief:
        """While the draw pile is not seen to be gone, it has enough."""
        state = self.rules.refilled(game.state, seat)
        return game.but(
            state=state if game.dry or state.hands[seat].size == HAND_SIZE else state.holding(seat, HAND_SIZE)
        )

    def spending(self, game: SkipBoBelief, seat: int, cards: int) -> SkipBoBelief:
        """That many leave the hand, with any draw that they call for (SB-4, SB-10)."""
        game = game if game.state.drawn else self.refilled(game, seat)
        if cards > (held := game.state.hands[seat].size):
            game, cards = self.refilled(game.but(state=game.state.holding(seat, 0)), seat), cards - held
        return game.but(state=game.state.holding(seat, max(0, game.state.hands[seat].size - cards)))

    def ending_turn(self, game: SkipBoBelief, seat: int) -> SkipBoBelief:
        after = game.but(state=self.rules.next_turn(game.state, seat), held=None)
        if not game.laid:
            return after
        # Hardly anybody plays the stock card's twin from the hand. It may have lain on an equal card.
        lapsed = {
            owner(c.pile) for c in game.laid if c.seat != seat and is_stock(c.pile) and c.card.isdigit()
        }
        return after.but(
            laid=tuple(card for card in game.laid if card.seat == seat), guessed=game.guessed | lapsed
        )

    def checked_for_a_win(self, game: SkipBoBelief, pile: int) -> SkipBoBelief:
        return (
            game if game.state.piles[pile] else game.but(state=self.rules.checked_for_a_win(game.state, pile))
        )

    def at_rest(self, game: SkipBoBelief) -> SkipBoBelief:
        game = game.with_card_on(*game.held) if game.held else game
        dry = not game.state.draw and not game.state.aside
        return game.but(held=None, laid=(), owed=frozenset(), before=None, dry=dry)

    def after(self, game: SkipBoBelief, move: Move) -> SkipBoBelief:
        source = PILE_NUMBERS.get(move.source or "")
        if source is not None and not game.state.piles[source][1:] and game.lifted_from(source).top(source):
            game = game.with_pile(source, (UNSEEN, *game.state.piles[source]))
        after = super().after(game, move)
        if move.do is not Do.PLAY:
            return after
        index, card = BUILDS.index(move.target or ""), move.cards[0]
        height, floor = len(after.state.builds[index]), needs(game.builds[index].floor)
        return after.with_build(
            index, Build(height, card, min(height, floor) if card == WILD else height) if height else Build()
        )

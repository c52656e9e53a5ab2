"""Plain players of Gin Rummy, and the coach's duel with OpenSpiel's bot."""

from collections.abc import Iterator, Sequence
from random import Random

from tableside_engine.core.cards import RANKS, Cards, in_order, stacked, value, without
from tableside_engine.core.moves import Do, Move
from tableside_engine.core.play import Player, play
from tableside_engine.core.rounds import TURN_PHASES, Phase
from tableside_engine.core.self_play import Reach
from tableside_engine.families.open_pile.self_play import OpenPileSelfPlay
from tableside_engine.games.gin.rules import Gin, GinHand

_BOTS_CARDS = [rank + suit for suit in "SCDH" for rank in RANKS]
_BOTS_MOVES = {Do.TAKE: 52, Do.DRAW: 53, Do.PASS: 54, Do.KNOCK: 55}


class GinSelfPlay(OpenPileSelfPlay[Gin, GinHand]):
    duel_opponent, duel_unit, duel_deals = "SimpleGinRummyBot", "points a hand", 2000

    def plain(self, state: GinHand) -> Sequence[Move]:
        """Takes a card that melds, throws the worst, and knocks as soon as it may."""
        rules, cards = self.rules, state.hand.cards
        if state.phase is Phase.TAKE:
            first, *_, last = 2 * rules.legal(state)
            return [
                first
                if first.cards and first.cards[0] not in rules.best(cards + first.cards).deadwood
                else last
            ]
        free = (card for card in in_order(cards) if not rules.thrown_back(state, card))
        knock = Move(
            Do.KNOCK, (min(free, key=lambda card: (rules.best(without(cards, card)).total, -value(card))),)
        )
        return [knock.but(do=Do.DISCARD) if rules.violation(state, knock) else knock]

    def held(self, state: GinHand) -> tuple[Cards, ...]:
        return tuple(in_order(hand.cards) for hand in state.hands)

    def showing(self, state: GinHand) -> Iterator[Reach]:
        outcome = self.rules.outcome(state)
        for shown in outcome.hands if outcome else ():
            seat = shown.seat or 0
            own = self.rules.best(state.hands[seat].cards)
            groups = shown.melds + stacked(shown.loose) if seat == state.turn else (*own.melds, own.deadwood)
            laid = tuple(in_order(group) for group in groups if group)
            yield from (Reach(seat, {shown.pile: laid[: count + 1]}) for count in range(len(laid)))

    def duel(self, seed: int, seat: int, coach: Player[GinHand]) -> float:
        """The coach's points in one hand, less the bot's. The bot follows a copy of the hand."""
        import pyspiel

        game, deck = pyspiel.load_game("gin_rummy"), Random(seed).sample(_BOTS_CARDS, len(_BOTS_CARDS))
        copy, bot = (
            game.new_initial_state(),
            pyspiel.make_simple_gin_rummy_bot(game.get_parameters(), 1 - seat),
        )
        state = self.rules.deal(tuple(deck), self.rules.start())

        def bots_turn(_: GinHand) -> Sequence[Move]:
            action = bot.step(copy)
            do = next((do for do, number in _BOTS_MOVES.items() if number == action), Do.DISCARD)
            if do is Do.KNOCK:
                copy.apply_action(action)
                action = bot.step(copy)
            return [Move(do, tuple(_BOTS_CARDS[action : action + 1]))]

        def deal_to_the_copy() -> None:
            while copy.is_chance_node():
                copy.apply_action(_BOTS_CARDS.index(deck.pop()))

        deal_to_the_copy()
        for _, move, state in play(self.rules, [coach, bots_turn][:: 1 - 2 * seat], state):  # noqa: B020
            if state.phase in TURN_PHASES:
                copy.apply_action(_BOTS_MOVES.get(move.do) or _BOTS_CARDS.index(move.cards[0]))
                deal_to_the_copy()
        points = outcome.points if (outcome := self.rules.outcome(state)) else (0, 0)
        return points[seat] - points[1 - seat]

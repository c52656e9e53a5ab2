"""Gin Rummy against OpenSpiel's SimpleGinRummyBot, scored by our rule book."""

from collections.abc import Callable
from random import Random
from typing import Any

from tableside_engine.cards import RANKS
from tableside_engine.coach.advice import Advice
from tableside_engine.coach.gin.position import GinPosition
from tableside_engine.games.gin.rules import DRAW_PILE_AT_END, OPTIONS, Stakes
from tableside_engine.games.gin.scoring import best_arrangements, score
from tableside_engine.house_rules import settle_rules

CARDS = [rank + suit for suit in "SCDH" for rank in RANKS]  # in OpenSpiel's order
TAKE, DRAW, PASS, KNOCK = range(52, 56)
STAKES = Stakes.of(settle_rules(OPTIONS, {}), None)


def _names(cards: list[int]) -> tuple[str, ...]:
    return tuple(CARDS[card] for card in cards)


def _points(state: Any, knocker: int, thrown: tuple[str, ...]) -> int:
    mine, theirs = (frozenset(_names(state.hands()[seat])) for seat in (knocker, 1 - knocker))
    result = score(best_arrangements(mine - set(thrown)), theirs, STAKES)
    return result.points if result.winner == "knocker" else -result.points


def play(seed: int, seat: int, advise: Callable[[GinPosition], Advice]) -> float:
    """The coach's points in one hand, less the bot's."""
    import pyspiel

    game = pyspiel.load_game("gin_rummy")
    state, bot = game.new_initial_state(), pyspiel.make_simple_gin_rummy_bot(game.get_parameters(), 1 - seat)
    deck, known, taken = Random(seed).sample(range(52), 52), set[str](), None
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(deck.pop())
            continue
        pile = _names([*state.discard_pile(), *([] if state.upcard() is None else [state.upcard()])])
        actions, hand = state.legal_actions(), _names(state.hands()[state.current_player()])
        if len(hand) == 10 and len(deck) <= DRAW_PILE_AT_END:
            break
        if state.current_player() != seat:
            action = bot.step(state)
            if action == KNOCK:
                state.apply_action(action)
                return -_points(state, 1 - seat, _names([bot.step(state)]))
            known = known | {pile[-1]} if action == TAKE else known - set(CARDS[action : action + 1])
        elif actions == [DRAW]:
            action, taken = DRAW, None
        else:
            phase = "discard" if len(hand) > 10 else "offer" if PASS in actions else "draw"
            step = advise(
                GinPosition(hand, pile, tuple(sorted(known)), len(deck), phase, taken, STAKES)
            ).steps[0]
            if step.do == "knock":
                return _points(state, seat, step.cards)
            taken = pile[-1] if step.do == "take" else None
            action = {"take": TAKE, "draw": DRAW, "pass": PASS}.get(step.do) or CARDS.index(step.cards[0])
        state.apply_action(action)
    return 0

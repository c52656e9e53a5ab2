"""Moves as arrows between piles: a hint's line, and what the public piles alone suggest."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tableside_engine.cards import FACE_DOWN, JOKER, UNSEEN
from tableside_engine.coach.advice import Step
from tableside_engine.coach.at_the_table import position_at
from tableside_engine.coach.skipbo.lines import Turn, gap, number_of
from tableside_engine.coach.skipbo.position import SkipBoPosition
from tableside_engine.games.base import Game
from tableside_engine.games.gin import state as gin
from tableside_engine.games.rummy import state as rummy
from tableside_engine.games.rummy.melds import as_meld, fits_on
from tableside_engine.games.skipbo import state as skipbo
from tableside_engine.games.skipbo.rules import needs
from tableside_engine.lines import hand_of


class Arrow(NamedTuple):
    source: str  # a place, or a hand such as p1.hand
    target: str
    cards: tuple[str, ...] = ()
    number: int | None = None  # its turn in a line; None for one of several choices
    group: int | None = None  # which of the target's melds


def _arrow(step: Step, game: Game[Any], state: object, seat: int) -> Arrow | None:
    def place(name: str) -> str:
        owner = (seat + len(game.players) // 2) % len(game.players) if name.startswith("partner_") else seat
        return name if name in game.places else f"p{owner + 1}.{name.removeprefix('partner_')}"

    hand = hand_of(seat)
    if step.do == "pass" or (step.do == "knock" and not step.cards):
        return None
    if step.do in ("draw", "take"):
        return Arrow("draw" if step.do == "draw" else "discard", hand, step.cards)
    if isinstance(state, rummy.Deal) and step.do in ("meld", "lay_off", "swap_joker"):
        melds = [meld for meld in state.layout.melds if as_meld(meld, True)]
        meld = sorted(melds[step.to]) if isinstance(step.to, int) and step.to < len(melds) else None
        group = next((index for index, cards in enumerate(state.table) if sorted(cards) == meld), None)
        return Arrow(hand, rummy.MELDS, step.cards, group=group)
    return Arrow(place(step.source or "hand"), place(str(step.to or "discard")), step.cards)


def arrows_of(steps: Sequence[Step], game: Game[Any], state: object, seat: int) -> tuple[Arrow, ...]:
    arrows = (_arrow(step, game, state, seat) for step in steps)
    return tuple(arrow._replace(number=number) for number, arrow in enumerate(arrows, 1) if arrow)


def public_arrows(game: Game[Any], state: object) -> tuple[Arrow, ...]:
    """What to do next, for a player who cannot read and whose hand is unknown."""
    if isinstance(state, skipbo.Round) and state.in_play and state.turn is not None:
        return _skipbo(game, state, state.turn)
    if isinstance(state, rummy.Deal) and state.in_play and state.phase is rummy.Phase.TAKE:
        return _rummy_taking(game, state)
    if isinstance(state, rummy.Deal) and state.in_play and state.phase is rummy.Phase.PLAY:
        choices = (Arrow(hand_of(state.turn), pile) for pile in (rummy.MELDS, rummy.DISCARD))
        return _laying_off(game, state, state.taken) or tuple(choices)
    if isinstance(state, gin.Hand) and state.in_play:
        hand = hand_of(state.turn)
        take = (Arrow(gin.DISCARD, hand),) if state.open_pile else ()
        return {
            gin.Phase.OFFER: take,
            gin.Phase.FIRST_DRAW: (Arrow(gin.DRAW, hand),),
            gin.Phase.DRAW: (Arrow(gin.DRAW, hand), *take),
            gin.Phase.DISCARD: (Arrow(hand, gin.DISCARD),),
        }.get(state.phase, ())
    return ()


def _laying_off(game: Game[Any], deal: rummy.Deal, card: str | None) -> tuple[Arrow, ...]:
    rules = game.header.rules
    barred = rules["meld_before_lay_off"] == "yes" and deal.turn not in deal.melded
    if barred or (deal.phase is rummy.Phase.PLAY and card in deal.layout.new):
        return ()
    melds = [meld for meld in deal.layout.melds if as_meld(meld, True)]
    fitting = [n for n, meld in enumerate(melds) if card in fits_on(meld, rules["ace"] == "high_or_low")]
    return arrows_of([Step("lay_off", (card or JOKER,), to=n) for n in fitting[:1]], game, deal, deal.turn)


def _rummy_taking(game: Game[Any], deal: rummy.Deal) -> tuple[Arrow, ...]:
    hand, top = hand_of(deal.turn), deal.open_pile[-1:]
    for lay_off in _laying_off(game, deal, top[0]) if top else ():
        return Arrow(rummy.DISCARD, hand, top, 1), lay_off._replace(number=2)
    return Arrow(rummy.DRAW, hand), *(Arrow(rummy.DISCARD, hand) for _ in top)


def _skipbo(game: Game[Any], state: skipbo.Round, seat: int) -> tuple[Arrow, ...]:
    hand, top = hand_of(seat), state.top(skipbo.stock_of(seat))
    if state.refilled(seat).hands[seat] > state.hands[seat] and not (state.drawn and state.hands[seat]):
        return (Arrow(skipbo.DRAW, hand),)
    if top is None or top in (UNSEEN, FACE_DOWN):
        return ()
    position = position_at(game, state, ())
    assert isinstance(position, SkipBoPosition)
    turn = Turn(position)
    if found := turn.to_the_stock():
        return arrows_of([*turn.steps(found[0]), found[1]], game, state, seat)
    nearest = min(range(len(position.builds)), key=lambda to: gap(position.builds[to], number_of(top)))
    lowest = min(skipbo.discards_of(seat), key=lambda pile: len(state.piles[pile]))
    wanted = (str(needs(position.builds[nearest])),)
    return Arrow(hand, skipbo.BUILDS[nearest], wanted), Arrow(hand, skipbo.PILES[lowest])

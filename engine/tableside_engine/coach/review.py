"""After a round: one good move and one missed chance, judged only by what the player knew then."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from tableside_engine.cards import FACE_DOWN, JOKER, UNSEEN, spoken
from tableside_engine.coach.advice import Advice
from tableside_engine.coach.at_the_table import position_at
from tableside_engine.coach.gin.hands import BITS, deadwood, mask_of, melds_with
from tableside_engine.coach.positions import advise
from tableside_engine.coach.skipbo.lines import Turn
from tableside_engine.coach.skipbo.position import SkipBoPosition
from tableside_engine.coach.tracking import hand_size
from tableside_engine.errors import BadInput
from tableside_engine.games import game_for
from tableside_engine.games.base import Game
from tableside_engine.games.common import counted, listed, spoken_all
from tableside_engine.games.gin import state as gin
from tableside_engine.games.gin.scoring import as_laid
from tableside_engine.games.rummy import state as rummy
from tableside_engine.games.rummy.melds import fitting
from tableside_engine.games.skipbo import state as skipbo
from tableside_engine.lines import Header

CLEARLY_WORSE = 6  # points of deadwood


class Moment(NamedTuple):
    state: Any
    hand: tuple[str, ...]  # what is known of the reviewed player's


class Review(NamedTuple):
    good: str
    missed: str


class _Remark(NamedTuple):
    weight: float
    good: bool
    text: str


def review(header: Header, seat: int, moments: Sequence[Moment]) -> Review:
    game = game_for(header)
    remark_on = {"skipbo": _skipbo, "gin": _gin, "rummy": _rummy}[header.game]
    remarks = sorted(remark_on(game, seat, moments), key=lambda remark: -remark.weight)
    return Review(*(next((r.text for r in remarks if r.good == good), "") for good in (True, False)))


def _advice(game: Game[Any], seat: int, moment: Moment) -> Advice | None:
    """Only for a hand that was known whole."""
    try:
        whole = len(moment.hand) == hand_size(moment.state, seat)
        return advise(position_at(game, *moment)) if whole else None
    except BadInput:
        return None


def _way_to_the_stock(game: Game[Any], moment: Moment) -> list[str] | None:
    try:
        position = position_at(game, *moment)
    except BadInput:
        return None
    found = Turn(position).to_the_stock() if isinstance(position, SkipBoPosition) else None
    return [str(card or "wild") for card, _, _ in found[0].plays] if found else None


def _skipbo(game: Game[Any], seat: int, moments: Sequence[Moment]) -> Iterator[_Remark]:
    stock = skipbo.stock_of(seat)
    dealt = [moment for moment in moments if moment.state.piles]
    # A stretch is a part of a turn in which the stock stays as it is.
    stretches = [list(s) for _, s in groupby(dealt, lambda m: (m.state.turn, len(m.state.piles[stock])))]
    for stretch, following in pairwise(stretches):
        first, last, then = stretch[0].state, stretch[-1].state, following[0].state
        card = first.top(stock)
        if first.turn != seat or card in (None, UNSEEN, FACE_DOWN):
            continue
        if len(then.piles[stock]) < len(first.piles[stock]):
            grown = (max(0, b.height - a.height) for a, b in zip(first.builds, last.builds, strict=True))
            laid = sum(grown)
            how = f"played {counted(laid, 'card')} to reach" if laid else "saw at once that you could play"
            yield _Remark(laid, True, f"You {how} your stock card, {spoken(card)}.")
        elif ways := [way for moment in stretch if (way := _way_to_the_stock(game, moment)) is not None]:
            way = min(ways, key=len)
            how = f"your {listed(way)} led up to it" if way else "it fitted just as it was"
            yield _Remark(-len(way), False, f"Your stock card, {spoken(card)}, could have gone: {how}.")


def _thrown(before: Any, after: Any) -> str | None:
    grew = len(after.open_pile) == len(before.open_pile) + 1 and after.turn != before.turn
    return after.open_pile[-1] if grew and after.open_pile[-1] != UNSEEN else None


def _taking(advice: Advice | None, before: Any, after: Any) -> Iterator[_Remark]:
    if advice and advice.steps[0].do == "take":
        reason = advice.why.partition(": ")[2].replace("goes", "went").replace("does", "did")
        card, took = spoken(before.open_pile[-1]), after.taken == before.open_pile[-1]
        yield _Remark(4, took, f"You {'took' if took else 'could have taken'} {card}: {reason}")


def _gin(game: Game[Any], seat: int, moments: Sequence[Moment]) -> Iterator[_Remark]:
    for moment, (after, _) in pairwise(moments):
        before, hand = moment
        if before.turn != seat or not before.in_play:
            continue
        if before.phase is gin.Phase.DRAW and after.phase is gin.Phase.DISCARD and after.turn == seat:
            yield from _taking(_advice(game, seat, moment), before, after)
        if before.phase is not gin.Phase.DISCARD or not (card := _thrown(before, after)):
            continue
        if melds_with(BITS[card], mask_of(before.known[1 - seat])):
            other = game.players[1 - seat]
            yield _Remark(3, False, f"You threw {spoken(card)}, which fitted cards that {other} had taken.")
        if card in hand and (advice := _advice(game, seat, moment)) and (best := advice.steps[0].cards):
            left, least = (deadwood(mask_of(hand) ^ BITS[thrown]) for thrown in (card, best[0]))
            if card == best[0]:
                yield _Remark(1, True, f"{spoken(card)} was just the right card to throw.")
            elif left - least >= CLEARLY_WORSE or (left and not least):
                gain = f"left {left - least} points less" if least else "been gin"
                text = f"Throwing {spoken(best[0])} instead of {spoken(card)} would have {gain}."
                yield _Remark(2 if least else 9, False, text)
    for last in (moment.state for moment in moments[-1:] if moment.state.showdown):
        for meld in as_laid(last.tables[seat]).melds:
            for card in meld & last.known[seat]:
                yield _Remark(3, True, f"You took {spoken(card)} from the open pile and made a meld with it.")


def _rummy(game: Game[Any], seat: int, moments: Sequence[Moment]) -> Iterator[_Remark]:
    rules = game.header.rules
    for moment, (after, _) in pairwise(moments):
        before = moment.state
        if before.turn != seat or not before.in_play or after.mover != seat:
            continue
        may_lay_off = seat in before.melded or rules["meld_before_lay_off"] == "no"
        fits = fitting(before.layout.melds, rules["ace"] == "high_or_low") if may_lay_off else frozenset()
        if before.phase is rummy.Phase.TAKE and after.phase is rummy.Phase.PLAY and before.open_pile:
            advice, top = _advice(game, seat, moment), before.open_pile[-1]
            yield from _taking(advice, before, after)
            if advice is None and top in fits and after.taken is None:
                yield _Remark(2, False, f"You could have taken {spoken(top)} and laid it off on a meld.")
        if before.phase is not rummy.Phase.PLAY:
            continue
        if new := after.layout.new[len(before.layout.new) :]:
            used = after.taken in new and after.taken != JOKER
            how = f"took {spoken(after.taken)} and laid it at once" if used else f"laid {spoken_all(new)}"
            yield _Remark(len(new) / 2 + 3 * used, True, f"You {how}.")
        if (card := _thrown(before, after)) and after.holds(seat):
            if card in fits:
                yield _Remark(5, False, f"You threw {spoken(card)}, which you could have laid off on a meld.")
            advice = _advice(game, seat, moment)
            if advice and sum(len(s.cards) for s in advice.steps if s.do != "swap_joker") >= len(moment.hand):
                yield _Remark(9, False, f"You could have gone out when you threw {spoken(card)}.")

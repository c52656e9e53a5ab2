"""Tells the players where a hand of Gin Rummy stands."""

from collections.abc import Sequence

from tableside_engine.cards import UNSEEN, spoken
from tableside_engine.games.base import Dealing, Outlook
from tableside_engine.games.common import before_a_deal
from tableside_engine.games.gin.rules import HAND_SIZE, Stakes
from tableside_engine.games.gin.showdown import Showdown
from tableside_engine.games.gin.state import DISCARD, DRAW, Hand, Phase
from tableside_engine.melds import in_order


def waiting_for_deal(dealer: int, names: Sequence[str], scored: bool) -> Outlook:
    text = f"{names[dealer]} deals {HAND_SIZE} cards each from 1 deck with no jokers."
    steps = ("Use 1 deck with no jokers", f"Deal {HAND_SIZE} cards each and turn one up")
    return before_a_deal(names[dealer], Dealing(dealer, 1, 0, (HAND_SIZE,) * 2, text), steps, scored)


def during_showdown(hand: Hand, showdown: Showdown, names: Sequence[str]) -> Outlook:
    knocker_done = showdown.knocker_has_shown or bool(
        hand.tables[1 - showdown.knocker] and sum(map(len, showdown.own)) >= HAND_SIZE
    )
    seat = 1 - showdown.knocker if knocker_done else showdown.knocker
    legal = ["Lay out all ten cards, with each corner showing"]
    if knocker_done:
        legal.append(f"Lay off on {names[showdown.knocker]}'s melds, unless it is gin")
    return Outlook(seat, f"{names[seat]}'s cards are still to be shown", tuple(legal))


def during_play(hand: Hand, stakes: Stakes, names: Sequence[str]) -> Outlook:
    take = [f"Take {spoken(card)}" for card in hand.open_pile[-1:]]
    knock = f"Knock with {stakes.knock_limit} deadwood or less" if stakes.knock_limit else "Go gin"
    discard = (
        f"Discard any card but {spoken(hand.taken)}"
        if hand.taken and hand.taken != UNSEEN
        else "Discard a card"
    )
    task, legal = {
        Phase.OFFER: ("may take the open card", [*take, "Pass"]),
        Phase.FIRST_DRAW: ("to draw", ["Draw from the draw pile"]),
        Phase.DRAW: ("to draw", [*take, "Draw from the draw pile"]),
        Phase.DISCARD: ("to discard", [discard, knock]),
    }[hand.phase]
    buried = ((DISCARD, hand.open_pile[:-1]),)
    counts = () if hand.joined else ((DRAW, hand.left_to_draw), (DISCARD, len(hand.open_pile)))
    return Outlook(
        hand.turn, f"{names[hand.turn]} {task}", tuple(legal), counts, _reminder(hand, names), (), buried
    )


def _reminder(hand: Hand, names: Sequence[str]) -> str:
    other = 1 - hand.turn
    held = " ".join(map(spoken, in_order(hand.known[other])))
    buried = " ".join(map(spoken, in_order(set(hand.open_pile[:-1]) - {UNSEEN})))
    holds = (
        f"{names[other]} took {held}, so throw nothing that fits there."
        if held
        else f"{names[other]} holds no card that you have seen."
    )
    return f"{holds} Out of play: {buried}." if buried else holds

"""Two-player Rummy to 100 points, against a greedy player."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from random import Random

from tableside_engine.cards import JOKER
from tableside_engine.coach.advice import Advice, Step
from tableside_engine.coach.rummy.layings import melds_in
from tableside_engine.coach.rummy.position import RummyPosition
from tableside_engine.games.rummy.layout import less
from tableside_engine.games.rummy.melds import Cards, grown
from tableside_engine.games.rummy.rules import Table, points
from tableside_engine.views_format import make_header

HEADER = make_header("rummy", ["coach", "greedy"], {})
TABLE = Table.of(HEADER)
Chooser = Callable[[RummyPosition], Sequence[Step]]


def greedy(position: RummyPosition) -> Sequence[Step]:
    """Takes the open card when it melds, lays down at once, and throws its highest unconnected card."""
    hand = position.hand
    if position.phase == "draw":
        top = position.discards[-1]
        holding = replace(position, hand=(*hand, top), phase="discard", taken=top)
        melds = any(top in step.cards for step in holding.legal() if step.do != "discard")
        return [Step("take", (top,)) if melds else Step("draw")]
    legal = position.legal()
    if legal[0].do != "discard":
        return legal[:1]

    def is_connected(card: str) -> bool:
        return card == JOKER or any(melds_in((card, other, JOKER), False) for other in hand if other != card)

    return [min(legal, key=lambda step: (is_connected(step.cards[0]), -points(step.cards)))]


def _deal(rng: Random, seat: int, choosers: Sequence[Chooser]) -> tuple[int, int]:
    """The winner's seat and points."""
    draw = rng.sample(TABLE.all_cards, len(TABLE.all_cards))
    hands: list[Cards] = [tuple(draw.pop() for _ in range(TABLE.hand_size)) for _ in choosers]
    known: list[Cards] = [(), ()]
    pile, melds, melded, reshuffled = [draw.pop()], list[Cards](), [False, False], False
    while draw:
        phase, taken, going_rummy = "draw", None, not melded[seat]
        while phase and hands[seat]:
            counts = (len(hands[seat]), len(hands[1 - seat]))
            seen = (hands[seat], tuple(melds), tuple(pile), counts, phase, taken, melded[seat])
            for step in choosers[seat](RummyPosition(*seen, TABLE, known[1 - seat])):
                if step.do in ("take", "draw"):
                    taken, phase = pile.pop() if step.do == "take" else None, "discard"
                    hands[seat] += (taken or draw.pop(),)
                    known[seat] += step.cards
                    continue
                hands[seat], known[seat] = less(hands[seat], step.cards), less(known[seat], step.cards)
                melded[seat] |= step.do != "discard"
                if step.do == "meld":
                    melds.append(step.cards)
                elif isinstance(step.to, int):
                    melds[step.to] = grown(melds[step.to], step.cards[0], False)[step.low_end]
                else:
                    pile.append(step.cards[0])
                    phase = ""
        if not hands[seat]:
            return seat, points(hands[1 - seat]) * (1 + going_rummy)
        if not draw and not reshuffled:
            draw, pile, reshuffled = rng.sample(pile[:-1], len(pile) - 1), pile[-1:], True
        seat = 1 - seat
    return 0, 0


def play(seed: int, seat: int, advise: Callable[[RummyPosition], Advice]) -> float:
    """1 when the coach wins the game."""
    choosers: list[Chooser] = [greedy, greedy]
    choosers[seat] = lambda position: advise(position).steps
    totals, deals = [0, 0], count()
    while max(totals) < int(HEADER.rules["target"]):
        deal = next(deals)
        winner, won = _deal(Random(f"{seed} {deal}"), deal % 2, choosers)
        totals[winner] += won
    return totals[seat] == max(totals)

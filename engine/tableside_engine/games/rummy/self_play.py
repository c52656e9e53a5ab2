"""Plain players play a deal: they meld and lay off all that they can."""

from itertools import combinations, permutations
from random import Random

from tableside_engine.cards import FACE_DOWN, JOKER
from tableside_engine.games.reaches import PlayedRound, Reach, stacked
from tableside_engine.games.rummy.melds import SHORTEST, Cards, as_laid, grown
from tableside_engine.games.rummy.rules import Table, points
from tableside_engine.games.rummy.state import DISCARD, DRAW, MELDS, TABLES
from tableside_engine.lines import Header


def _first_meld(hand: list[str]) -> Cards | None:
    orders = (order for cards in combinations(hand, SHORTEST) for order in permutations(cards))
    return next(filter(None, (as_laid(order, False) for order in orders)), None)


def _lay(hand: list[str], melds: list[Cards]) -> bool:
    """One meld or lay-off, if there is any."""
    if meld := _first_meld(hand):
        melds.append(meld)
        for card in meld:
            hand.remove(card)
        return True
    for card in hand:
        for index, meld in enumerate(melds):
            if longer := grown(meld, card, False):
                melds[index] = longer[0]
                hand.remove(card)
                return True
    return False


def _worst(hand: list[str], taken: str | None) -> str:
    def promise(card: str) -> tuple[int, int]:
        friends = sum(bool(_first_meld([card, other, JOKER])) for other in hand if other != card)
        return friends + len(hand) * (card in (JOKER, taken)), -points([card])

    return min(hand, key=promise)


def play_deal(header: Header, rng: Random, seat: int) -> PlayedRound | None:
    """None for a deal in which the draw pile ran out."""
    table = Table.of(header)
    draw = rng.sample(table.all_cards, len(table.all_cards))
    hands = [[draw.pop() for _ in range(table.hand_size)] for _ in table.names]
    pile, melded = [draw.pop()], set()
    melds: list[Cards] = []
    reaches: list[Reach] = []

    def reach(by: int, *names: str) -> None:
        places = {DRAW: stacked([FACE_DOWN] * len(draw)), DISCARD: stacked(pile), MELDS: tuple(melds)}
        reaches.append(Reach(by, {name: places[name] for name in names}, tuple(map(tuple, hands))))

    reach((seat - 1) % len(hands), DRAW, DISCARD)
    while len(draw) > 1:
        hand, laid_before = hands[seat], seat in melded
        taken = pile.pop() if _lay([*hand, pile[-1]], melds[:]) and not _lay(hand[:], melds[:]) else None
        hand.append(taken or draw.pop())
        reach(seat, DISCARD if taken else DRAW)
        while _lay(hand, melds):
            melded.add(seat)
            reach(seat, MELDS)
        if hand:
            pile.append(hand.pop(hand.index(_worst(hand, taken))))
            reach(seat, DISCARD)
        if not hand:
            reaches += [Reach(s, {TABLES[s]: stacked(left)}) for s, left in enumerate(hands) if left]
            won = sum(map(points, hands)) * (1 if laid_before else 2)
            return PlayedRound(tuple(reaches), tuple(won * (s == seat) for s in range(len(hands))))
        seat = (seat + 1) % len(hands)
    return None

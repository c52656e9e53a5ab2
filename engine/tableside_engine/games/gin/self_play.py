"""Two plain players deal and play a hand."""

from collections.abc import Iterator
from random import Random

from tableside_engine.cards import FACE_DOWN, FIFTY_TWO, value
from tableside_engine.games.gin.rules import DRAW_PILE_AT_END, HAND_SIZE, OPTIONS, Stakes
from tableside_engine.games.gin.scoring import Arranged, best_arrangements, score
from tableside_engine.games.gin.state import DISCARD, DRAW, TABLES
from tableside_engine.games.reaches import PlayedRound, Reach, stacked
from tableside_engine.house_rules import settle_rules
from tableside_engine.melds import in_order


def _arranged(cards: set[str]) -> Arranged:
    return best_arrangements(frozenset(cards))[0]


def _worst(cards: set[str], keep: str | None) -> str:
    return min(in_order(cards - {keep}), key=lambda card: (_arranged(cards - {card}).total, -value(card)))


def _laying_out(seat: int, hand: Arranged) -> Iterator[Reach]:
    groups = tuple(in_order(group) for group in (*hand.melds, hand.deadwood) if group)
    for count in range(1, len(groups) + 1):
        yield Reach(seat, {TABLES[seat]: groups[:count]})


def play_hand(rng: Random, dealer: int) -> PlayedRound:
    stock = rng.sample(FIFTY_TWO, len(FIFTY_TWO))
    hands = [{stock.pop() for _ in range(HAND_SIZE)} for _ in range(2)]
    pile = [stock.pop()]

    def reach(by: int, *names: str) -> Reach:
        cards = {DRAW: (FACE_DOWN,) * len(stock), DISCARD: tuple(pile)}
        return Reach(by, {name: stacked(cards[name]) for name in names}, tuple(map(in_order, hands)))

    def wants(seat: int) -> bool:
        return pile[-1] not in _arranged(hands[seat] | {pile[-1]}).deadwood

    reaches = [reach(dealer, DRAW, DISCARD)]
    seat = dealer if wants(dealer) and not wants(1 - dealer) else 1 - dealer  # GR-4
    while len(stock) > DRAW_PILE_AT_END:
        taken = pile.pop() if wants(seat) else None
        hands[seat].add(taken or stock.pop())
        reaches.append(reach(seat, DISCARD if taken else DRAW))
        thrown = _worst(hands[seat], taken)
        hands[seat].remove(thrown)
        knocks = _arranged(hands[seat]).total <= HAND_SIZE
        pile.append(FACE_DOWN if knocks else thrown)
        reaches.append(reach(seat, DISCARD))
        if knocks:
            mine, theirs = _arranged(hands[seat]), _arranged(hands[1 - seat])
            result = score([mine], frozenset(hands[1 - seat]), Stakes.of(settle_rules(OPTIONS, {}), None))
            first_wins = (result.winner == "knocker") == (seat == 0)
            reaches += [*_laying_out(seat, mine), *_laying_out(1 - seat, theirs)]
            return PlayedRound(tuple(reaches), (result.points, 0) if first_wins else (0, result.points))
        seat = 1 - seat
    return PlayedRound(tuple(reaches), (0, 0))

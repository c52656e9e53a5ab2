"""Sets and runs of natural cards, with the ace low."""

from collections.abc import Collection, Iterable, Iterator
from itertools import combinations
from typing import TypeAlias

from tableside_engine.cards import RANKS, rank_number, value

Meld: TypeAlias = frozenset[str]


def points(cards: Iterable[str]) -> int:
    return sum(map(value, cards))


def in_order(cards: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(cards, key=lambda card: (rank_number(card), card[1])))


def is_meld(cards: Collection[str]) -> bool:
    if len(set(cards)) != len(cards) or len(cards) < 3:
        return False
    ranks = {rank_number(card) for card in cards}
    one_suit = len({card[1] for card in cards}) == 1
    return len(ranks) == 1 or (one_suit and max(ranks) - min(ranks) + 1 == len(cards))


def _melds_starting(card: str, higher: Collection[str]) -> Iterator[Meld]:
    same_rank = [other for other in higher if other[0] == card[0]]
    for size in (2, 3):
        for others in combinations(same_rank, size):
            yield frozenset([card, *others])
    run = [card]
    for rank in RANKS[rank_number(card) :]:
        if rank + card[1] not in higher:
            break
        run.append(rank + card[1])
        if len(run) >= 3:
            yield frozenset(run)


def arrangements(cards: Iterable[str]) -> Iterator[tuple[tuple[Meld, ...], frozenset[str]]]:
    """Every way to split distinct cards into melds and deadwood."""
    ordered = in_order(cards)
    if not ordered:
        yield (), frozenset()
        return
    lowest, higher = ordered[0], ordered[1:]
    for meld in _melds_starting(lowest, higher):
        for melds, deadwood in arrangements(card for card in higher if card not in meld):
            yield (meld, *melds), deadwood
    for melds, deadwood in arrangements(higher):
        yield melds, deadwood | {lowest}


def most_laid_off(cards: frozenset[str], melds: tuple[Meld, ...]) -> frozenset[str]:
    """The lay-offs of most value. A card that fits a set and a run may be needed to extend the run."""
    best: frozenset[str] = frozenset()
    if melds:
        for grown in _grown(melds[0], cards):
            laid = (grown - melds[0]) | most_laid_off(cards - grown, melds[1:])
            best = max(best, laid, key=points)
    return best


def _grown(meld: Meld, cards: frozenset[str]) -> list[Meld]:
    reached = [meld]
    for shorter in reached:
        longer = (shorter | {card} for card in in_order(cards - shorter))
        reached += [option for option in longer if is_meld(option) and option not in reached]
    return reached

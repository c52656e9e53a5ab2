"""Views of self-played hands, as a perfect camera or a poor one would report them."""

from itertools import islice
from random import Random

from tableside_engine.cards import FIFTY_TWO
from tableside_engine.games.gin.self_play import play_hands


def played(seed, hands, longest=1000):
    return list(islice(play_hands(Random(seed), longest), hands))


def totals(hands):
    return tuple(sum(hand.points[seat] for hand in hands) for seat in (0, 1))


def _shown(name, groups):
    return [list(group) for group in groups] if "table" in name else list(groups[0][-1:]) if groups else []


def _misread(rng, name, cards):
    groups = [list(group) for group in cards] if "table" in name else [list(cards)]
    group = rng.choice(groups)
    spot, wrong = rng.randrange(len(group)), rng.choice(FIFTY_TWO)
    group[spot] = wrong if rng.random() < 0.5 or wrong == group[spot] else {wrong: 0.6, group[spot]: 0.4}
    return groups if "table" in name else groups[0]


def views_of(hands, rng=None):
    """With `rng`: merged moves, nudges, missing sides, and misreads that a second look corrects."""
    table, held = {}, {}
    reaches = [reach for hand in hands for reach in hand.reaches]
    for reach, following in zip(reaches, [*reaches[1:], None], strict=True):
        piles = held | {name: _shown(name, groups) for name, groups in reach.places.items()}
        table |= piles
        same_turn = (
            following and following.seat == reach.seat and len(following.places) == len(reach.places) == 1
        )
        held = piles if rng and same_turn and rng.random() < 0.25 else {}
        if held:
            continue
        line = {"piles": piles, "moved": list(piles)}
        if len(reach.places) == 1 and not (rng and rng.random() < 0.33):
            line["by"] = f"p{reach.seat + 1}"
        readable = [name for name, cards in piles.items() if cards not in ([], ["XX"])]
        if rng and readable and rng.random() < 0.06:
            name = rng.choice(readable)
            yield line | {"piles": piles | {name: _misread(rng, name, piles[name])}}
            line = {"piles": {name: piles[name]}}
        yield line
        if rng and rng.random() < 0.06 and table[name := rng.choice(["draw", "discard"])]:
            yield {"piles": {name: table[name]}, "moved": [name]}

"""Views of self-played rounds, as a perfect camera or a poor one would report them."""

from itertools import islice
from random import Random

from tableside_engine.core.cards import stacked
from tableside_engine.core.self_play import PlayedRound, Reach
from tableside_engine.formats.views import make_header
from tableside_engine.games import play_rounds, rules_for

GIN = make_header("gin", ["North", "South"], {})


def played(seed, hands, longest=2000, header=GIN):
    return list(islice(play_rounds(header, Random(seed), longest), hands))


def totals(hands):
    return tuple(map(sum, zip(*(hand.points for hand in hands), strict=True)))


def _shown(place, groups):
    if place.spread or not groups:
        return [list(group) for group in groups]
    return list(groups[0] if place.fanned else groups[0][-1:])


def _misread(rng, place, cards, codes):
    groups = [list(group) for group in cards] if place.spread else [list(cards)]
    group = rng.choice(groups)
    spot, wrong = rng.randrange(len(group)), rng.choice(codes)
    group[spot] = wrong if rng.random() < 0.5 or wrong == group[spot] else {wrong: 0.6, group[spot]: 0.4}
    return groups if place.spread else groups[0]


def views_of(hands, rng=None, header=GIN):
    """With `rng`: merged moves, nudges, missing sides, and misreads that a second look corrects."""
    game, table, held = rules_for(header), {}, {}
    places, codes = game.places, sorted(game.deck.codes)
    reaches = [reach for hand in hands for reach in hand.reaches]
    sweeps = {id(hand.reaches[0]) for hand in hands} | {id(hand.reaches[1]) for hand in hands[1:]}
    for reach, following in zip(reaches, [*reaches[1:], None], strict=True):
        merged = bool(held)
        piles = held | {n: _shown(places[n], groups) for n, groups in reach.places.items() if n != "aside"}
        table |= piles
        same_turn = following and following.seat == reach.seat and not {id(reach), id(following)} & sweeps
        hides_a_stock_card = same_turn and any(n.endswith("stock") and n in piles for n in following.places)
        held = (
            piles
            if rng and same_turn and not merged and not hides_a_stock_card and rng.random() < 0.25
            else {}
        )
        if held:
            continue
        line = {"piles": piles, "moved": list(piles)}
        if id(reach) not in sweeps and not (rng and rng.random() < 0.33):
            line["by"] = f"p{reach.seat + 1}"
        readable = [name for name, cards in piles.items() if cards not in ([], ["XX"])]
        if rng and readable and rng.random() < 0.06:
            name = rng.choice(readable)
            yield line | {"piles": piles | {name: _misread(rng, places[name], piles[name], codes)}}
            line = {"piles": {name: piles[name]}}
        yield line
        stacks = [name for name, cards in table.items() if cards and not places[name].spread]
        if rng and stacks and rng.random() < 0.06:
            name = rng.choice(stacks)
            yield {"piles": {name: table[name]}, "moved": [name]}


def with_open_hands(hand):
    """The same round with the hands lying at the seats, each changing just after the piles do."""
    reaches, before = [], None
    for reach in hand.reaches:
        reaches.append(reach)
        for seat, cards in enumerate(reach.hands):
            if before is None or cards != before[seat]:
                reaches.append(Reach(seat, {f"p{seat + 1}.table": stacked(cards)}))
        before = reach.hands or before
    return PlayedRound(tuple(reaches), hand.points)


def joined_at(hand, count, rng=None, header=GIN):
    """The views of a camera that is switched on after that many reaches."""
    places = rules_for(header).places
    table = {name: groups for reach in hand.reaches[:count] for name, groups in reach.places.items()}
    piles = {name: _shown(places[name], groups) for name, groups in table.items() if name != "aside"}
    rest = PlayedRound(hand.reaches[count:], hand.points)
    later = views_of([rest], rng, header) if rest.reaches else ()
    return [{"piles": piles, "moved": list(piles), "after_gap": True}, *later]

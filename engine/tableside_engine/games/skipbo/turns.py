"""The moves of a turn (SB-3, SB-4, SB-10, SB-12 to SB-14), and the fouls that can be made in one."""

from collections.abc import Iterator, Sequence

from tableside_engine.cards import FACE_DOWN, UNSEEN, spoken
from tableside_engine.games.base import Move
from tableside_engine.games.common import put, without
from tableside_engine.games.skipbo.building import DRAW_UNSEEN, Building
from tableside_engine.games.skipbo.fouls import unplayed_stock
from tableside_engine.games.skipbo.rules import HAND_SIZE, Table, fits
from tableside_engine.games.skipbo.sources import checked_for_a_win, differs, lifted, stirred, uncovered
from tableside_engine.games.skipbo.state import (
    BUILDS,
    DRAW,
    PILES,
    Build,
    Phase,
    Round,
    Slip,
    discards_of,
    is_stock,
    owner,
)
from tableside_engine.lines import View

LATER_SEAT = 0.01  # breaks the tie when nothing shows who started
DISCARD_UNSEEN = 3.0
STOCK_LEFT = 2.0
PASSING = 0.5
EARLY_DRAW = 1.0  # many people fill their hand as soon as they have discarded
SEEN_LATE = 0.5  # an arm often hides a pile until after its card has landed
SAME_CARD_UNDER = 2.5  # one time in thirteen
LIFTING, LIFTING_IN_VAIN = 1.5, 3.0
NEVER_LANDED = 4.0
PUSHED_ELSEWHERE = 1.0
TAKING_BACK = 2.2
RAN_OUT_UNSEEN = 3.5
WITHOUT_THE_OWNERS_HAND = 1.5


def turn_moves(state: Round, view: View, table: Table) -> Iterator[Move[Round]]:
    piles = stirred(state, view)
    yield from _taking_back(state, view, table)
    if state.phase is not Phase.PLAY:
        return
    yield from _late_news(state, view, table, piles)
    if state.turn is None:
        yield from (Move(state._replace(turn=seat), cost=LATER_SEAT * seat) for seat in state.seats)
        return
    moves = _next_moves(state._replace(slip=None) if state.slip else state, view, table, state.turn, piles)
    yield from (move.playing_on() for move in moves) if state.slip else moves


def _next_moves(
    state: Round, view: View, table: Table, seat: int, piles: Sequence[int]
) -> Iterator[Move[Round]]:
    if DRAW in view.moved:
        yield from _draws(state, view, table, seat)
    for index, name in enumerate(BUILDS):
        if index not in state.fresh and (name in view.moved or differs(state.builds[index].top, view, name)):
            yield from Building(state, view, table, seat, index, piles).moves()
    for pile in piles:
        if not is_stock(pile):
            yield from _discards(state, view, table, seat, pile, piles)
        if owner(pile) in table.teams[seat] and state.piles[pile] and not state.held:
            yield from _lifting(state, view, pile)
    others = {view.by, *map(owner, piles)} - {None, seat}
    if others or (DRAW in view.moved and state.drawn):
        yield unseen_end_of_turn(state, table, seat)


def _draws(state: Round, view: View, table: Table, seat: int) -> Iterator[Move[Round]]:
    if not state.drawn or not state.hands[seat]:
        yield Move(state.refilled(seat), f"{table.names[seat]} draws.", seat, (DRAW,))
    if view.by is not None and view.by != seat and state.hands[view.by] < HAND_SIZE:
        yield Move(state.refilled(view.by), "", view.by, (DRAW,), EARLY_DRAW)


def passing(state: Round, table: Table, seat: int) -> Move[Round]:
    """SB-14. The round is over when all have passed."""
    after = state.ending_turn(seat)._replace(passes=state.passes + 1, before=None, slip=None)
    return Move(after, f"{table.names[seat]} passes.", seat, cost=PASSING)


def unseen_end_of_turn(state: Round, table: Table, seat: int) -> Move[Round]:
    if state.dry:
        return passing(state._replace(passes=-1), table, seat)
    after = state.spending(seat, 1).ending_turn(seat)
    after = after._replace(owed=state.owed.union(discards_of(seat)), before=None)
    cost = DISCARD_UNSEEN + DRAW_UNSEEN * (not state.drawn) + NEVER_LANDED * bool(state.held)
    cost += STOCK_LEFT * bool(unplayed_stock(state, seat, table))
    return Move(after, f"{table.names[seat]} is taken to have discarded.", seat, cost=cost, assumed=True)


def _discards(
    state: Round, view: View, table: Table, seat: int, pile: int, piles: Sequence[int]
) -> Iterator[Move[Round]]:
    name = PILES[pile]
    for card, _ in view.top(name):
        if card == FACE_DOWN:
            continue
        laid = state.with_pile(pile, (*state.piles[pile], card))
        if owner(pile) != seat:
            if card != state.top(pile):
                yield _on_anothers_pile(state, laid, view, seat, Slip("SB-12", seat, name, card))
            continue
        after = laid.spending(seat, 1).ending_turn(seat).remembering(state)
        slip = Slip("SB-9", seat, name, card) if unplayed_stock(after, seat, table) else None
        cost = DRAW_UNSEEN * (not state.drawn or not state.hands[seat]) + NEVER_LANDED * bool(state.held)
        yield Move(
            after._replace(slip=slip), f"{table.names[seat]} discards {spoken(card)}.", seat, (name,), cost
        )

        ended = laid.ending_turn(seat).remembering(state)
        if state.held and state.held[1] == card and state.held[0] != pile:
            yield Move(ended._replace(slip=Slip("SB-13", seat, name, card, state.held[0])), "", seat, (name,))
        for source in piles:
            if source != pile and owner(source) == seat and state.top(source) == card:
                slipped = lifted(ended, source)._replace(slip=Slip("SB-13", seat, name, card, source))
                for final, cost in uncovered(slipped, [source], view):
                    yield Move(final, "", seat, (name, PILES[source]), cost)


def _on_anothers_pile(state: Round, laid: Round, view: View, seat: int, slip: Slip) -> Move[Round]:
    culprit = seat if view.by == seat else owner(PILES.index(slip.pile))
    slip = slip if culprit == seat else slip._replace(rule="ALL-1", player=culprit)
    after = laid.ending_turn(culprit).remembering(state)._replace(slip=slip)
    return Move(after, "", culprit, (slip.pile,), WITHOUT_THE_OWNERS_HAND * (view.by != culprit))


def _lifting(state: Round, view: View, pile: int) -> Iterator[Move[Round]]:
    card, name = state.piles[pile][-1], PILES[pile]
    if name not in view.moved or card in (UNSEEN, FACE_DOWN) or state.fresh:
        return
    useful = any(fits(card, build.height) for build in state.builds)
    for after, cost in uncovered(lifted(state, pile)._replace(held=(pile, card)), [pile], view):
        if not cost or (is_stock(pile) and not after.piles[pile]):
            # Who can play the stock's card hardly touches it without playing it.
            is_on_its_way = useful and is_stock(pile) and view.moved.isdisjoint(BUILDS)
            is_odd = after.top(pile) == card and not is_on_its_way
            cost += (LIFTING if useful else LIFTING_IN_VAIN) + SAME_CARD_UNDER * is_odd
            yield Move(after, "", owner(pile), (name,), cost)


def _late_news(state: Round, view: View, table: Table, piles: Sequence[int]) -> Iterator[Move[Round]]:
    """Changes that belong to a move which has been told already."""
    for pile in piles:
        name, top = PILES[pile], state.top(pile)
        if state.held and state.held[0] == pile:
            under = (*state.piles[pile][:-1], UNSEEN) if is_stock(pile) and top else state.piles[pile]
            yield Move(state.with_pile(pile, (*under, state.held[1]))._replace(held=None), touches=(name,))
        for card, _ in view.top(name):
            if top in (UNSEEN, FACE_DOWN) and card != top:
                yield Move(state.with_pile(pile, (*state.piles[pile][:-1], card)), touches=(name,))
            elif pile in state.owed and card != FACE_DOWN:
                after = state.with_pile(pile, (*state.piles[pile], card))
                yield Move(
                    after._replace(owed=state.owed.difference(discards_of(owner(pile)))), touches=(name,)
                )
        if is_stock(pile) and owner(pile) in state.assumed and top and view.piles.get(name) == ():
            after = checked_for_a_win(state.with_pile(pile, ()), pile, table)
            yield Move(
                after, f"{table.names[owner(pile)]}'s stock is empty.", None, (name,), RAN_OUT_UNSEEN, True
            )
        if name in view.moved:
            yield from _was_the_source(state, view, table, pile)
    yield from _pushed_elsewhere(state, view, piles)


def _was_the_source(state: Round, view: View, table: Table, pile: int) -> Iterator[Move[Round]]:
    top, name = state.top(pile), PILES[pile]
    played = [laid for laid in state.laid if (laid.pile, laid.card) == (pile, top)]
    if not top or not played:
        return
    seat = played[0].seat
    hands = put(state.hands, seat, min(HAND_SIZE, state.hands[seat] + 1))
    after = lifted(state, pile)._replace(laid=without(state.laid, played[0]), hands=hands)
    # Who can play a card from the stock seldom plays its twin from the hand.
    likely = is_stock(pile) and seat in (view.by, state.turn)
    extra = 0 if likely else SEEN_LATE + SAME_CARD_UNDER * (not differs(top, view, name))
    text = f"{table.names[seat]} took that card from the stock." if is_stock(pile) else ""
    for final, cost in uncovered(after, [pile], view):
        final = final if state.slip and state.slip.rule != "SB-9" else checked_for_a_win(final, pile, table)
        yield Move(final, text, None, (name,), cost + extra)


def _pushed_elsewhere(state: Round, view: View, piles: Sequence[int]) -> Iterator[Move[Round]]:
    """A whole pile that is moved to a free place of its kind is the same pile."""
    for old in piles:
        if state.piles[old] and view.piles.get(PILES[old]) == () and not is_stock(old):
            for new in (pile for pile in piles if pile in discards_of(owner(old)) and not state.piles[pile]):
                after = state.with_pile(new, state.piles[old]).with_pile(old, ())
                yield Move(after, touches=(PILES[old], PILES[new]), cost=PUSHED_ELSEWHERE)
    for old, name in enumerate(BUILDS):
        if state.builds[old].height and view.piles.get(name) == ():
            for new, other in enumerate(BUILDS):
                if view.top(other) and not state.builds[new].height:
                    builds = put(put(state.builds, new, state.builds[old]), old, Build())
                    yield Move(state._replace(builds=builds), touches=(name, other), cost=PUSHED_ELSEWHERE)


def _taking_back(state: Round, view: View, table: Table) -> Iterator[Move[Round]]:
    before = state.before
    if before is None or state.fresh:
        return
    changed = [name for name, a, b in zip(BUILDS, state.builds, before.builds, strict=True) if a != b]
    changed += [name for name, a, b in zip(PILES, state.piles, before.piles, strict=False) if a != b]
    touches = tuple(name for name in changed if name in view.moved or name in view.piles)
    if touches and state.slip:
        yield Move(before._replace(slip=None), touches=touches)
    elif touches and before.turn is not None:
        text = f"{table.names[before.turn]} takes the card back."
        fresh = frozenset(index for index, name in enumerate(BUILDS) if name in changed)
        yield Move(
            before._replace(slip=None, fresh=fresh),
            text,
            before.turn,
            tuple(changed),
            TAKING_BACK,
            assumed=True,
        )

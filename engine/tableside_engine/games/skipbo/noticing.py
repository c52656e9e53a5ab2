"""What a view says beyond its moves: of the draw pile, the table's habits and cards that are overdue."""

from tableside_engine.cards import WILD
from tableside_engine.games.skipbo.state import BUILDS, DRAW, PILES, Round, discards_of, owner
from tableside_engine.lines import View

STILL_IN_THE_AIR = 3.0
FIRST_NUDGE_ON_A_WILD = 4.0  # at a table where every reach so far has laid one card
NO_DISCARD_AFTER_ALL = 4.0  # a second look at all four piles shows no new card


def noticed(state: Round, view: View) -> tuple[Round, float]:
    cost = 0.0
    if state.in_play:
        for notice in (_draw_pile, _habits, _sources, _owed_discard):
            state, more = notice(state, view)
            cost += more
    return state._replace(fresh=frozenset()) if state.fresh else state, cost


def _draw_pile(state: Round, view: View) -> tuple[Round, float]:
    if DRAW not in view.piles or state.dry == (not view.piles[DRAW]):
        return state, 0.0
    left, aside = (state.put_aside or state.left_to_draw, 0) if state.dry else (0, state.put_aside)
    return state._replace(dry=not state.dry, left_to_draw=left, put_aside=aside), 0.0


def _habits(state: Round, view: View) -> tuple[Round, float]:
    if state.hasty or state.turn is None or view.moved.isdisjoint(BUILDS):
        return state, 0.0
    if len(view.moved & {DRAW, *BUILDS}) > 1:
        return state._replace(hasty=True), 0.0
    index = next(index for index, name in enumerate(BUILDS) if name in view.moved)
    if index in state.fresh or state.builds[index].top != WILD:
        return state, 0.0
    return state, FIRST_NUDGE_ON_A_WILD * (view.by == state.turn)


def _sources(state: Round, view: View) -> tuple[Round, float]:
    if state.laid:
        state = state._replace(laid=tuple(laid for laid in state.laid if PILES[laid.pile] not in view.piles))
    if state.held is None or PILES[state.held[0]] in view.moved:
        return state, 0.0
    # With a clock, looks come several a second, and people hold a card for longer than that.
    return state, STILL_IN_THE_AIR * bool(view.moved or view.t is None)


def _owed_discard(state: Round, view: View) -> tuple[Round, float]:
    if not state.owed:
        return state, 0.0
    owed = frozenset(pile for pile in state.owed if PILES[pile] not in view.piles)
    refuted = set(map(owner, state.owed)) - set(map(owner, owed))
    lapsed = discards_of(state.turn or 0) if state.drawn else ()
    return state._replace(owed=owed.difference(lapsed)), NO_DISCARD_AFTER_ALL * len(refuted)

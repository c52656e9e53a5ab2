"""What a view says beyond its moves: of the draw pile, the table's habits and cards that are overdue."""

from tableside_engine.core.cards import WILD
from tableside_engine.core.places import DRAW
from tableside_engine.formats.lines import View
from tableside_engine.games.skipbo.beliefs import SkipBoBelief
from tableside_engine.games.skipbo.state import BUILDS, PILES, discards_of, owner

STILL_IN_THE_AIR = 3.0
FIRST_NUDGE_ON_A_WILD = 4.0  # at a table where every reach so far has laid one card
NO_DISCARD_AFTER_ALL = 4.0  # a second look at all four piles shows no new card
MOST_MISCOUNTED = 25  # with more cards left, a draw pile that is gone is in somebody's hand


def noticed_in_a_turn(game: SkipBoBelief, view: View) -> tuple[SkipBoBelief, float]:
    state, cost = game.state, 0.0
    if DRAW in view.piles and game.dry != view.is_empty(DRAW):
        if game.dry:
            game = game.having(draw=state.aside or state.draw, aside=()).but(dry=False)
        elif game.joined or len(state.draw) <= MOST_MISCOUNTED or not state.aside:
            game = game.having(draw=()).but(dry=True)
    if not (game.hasty or state.anyone or view.moved.isdisjoint(BUILDS)):
        game, cost = _habits(game, view)
    if game.laid:
        game = game.but(laid=tuple([laid for laid in game.laid if PILES[laid.pile] not in view.piles]))
    if game.held and PILES[game.held[0]] not in view.moved:
        # With a clock, looks come several a second, and people hold a card for longer than that.
        cost += STILL_IN_THE_AIR * bool(view.moved or view.t is None)
    if game.owed:
        owed = frozenset(pile for pile in game.owed if PILES[pile] not in view.piles)
        cost += NO_DISCARD_AFTER_ALL * len(set(map(owner, game.owed)) - set(map(owner, owed)))
        game = game.but(owed=owed.difference(discards_of(state.turn) if state.drawn else ()))
    return game, cost


def _habits(game: SkipBoBelief, view: View) -> tuple[SkipBoBelief, float]:
    if len(view.moved & {DRAW, *BUILDS}) > 1:
        return game.but(hasty=True), 0.0
    index = next(index for index, name in enumerate(BUILDS) if name in view.moved)
    is_nudged_wild = index not in game.fresh and game.builds[index].top == WILD
    return game, FIRST_NUDGE_ON_A_WILD * (is_nudged_wild and view.by == game.state.turn)

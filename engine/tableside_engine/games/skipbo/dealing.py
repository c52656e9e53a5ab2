"""How a sweep and a deal look to a camera (SB-2), and picking up a round that went on unseen."""

from tableside_engine.core.cards import FACE_DOWN, UNSEEN, WILD
from tableside_engine.core.messages import say
from tableside_engine.core.moves import Do, Move
from tableside_engine.core.places import DRAW
from tableside_engine.core.rounds import Phase
from tableside_engine.formats.lines import View
from tableside_engine.games.skipbo.beliefs import Build, SkipBoBelief
from tableside_engine.games.skipbo.counting import Guesses, SkipBoCounting
from tableside_engine.games.skipbo.sources import differs
from tableside_engine.games.skipbo.state import BUILDS, FULL, PILE_NUMBERS, PILES, is_stock, owner, stock_of
from tableside_engine.referee.beliefs import Guess

DEAL_AFTER_NO_SWEEP = 1.0
GATHERED_EARLY = 3.0
DEAL_IN_MID_ROUND = 10.0
JOINING = 2.0
CATCHING_UP, CATCHING_UP_AFTER_A_GAP = 9.0, 4.0
MANY_CHANGES = 4
NEARLY_WON = 2  # cards in a stock


def _stocks_in(game: SkipBoBelief, view: View) -> dict[int, str | None]:
    """The top cards of the stocks that the view shows, by seat."""
    piles = [PILE_NUMBERS[name] for name in view.piles if name in PILE_NUMBERS]
    return {owner(p): view.card(PILES[p]) for p in piles if is_stock(p) and owner(p) not in game.state.away}


def sweep_of(counting: SkipBoCounting, game: SkipBoBelief, view: View) -> Guess[SkipBoBelief] | None:
    if any(view.piles.values()):
        return None
    stocks, playing, after = (
        _stocks_in(game, view),
        game.state.phase is Phase.PLAY,
        game.but(owed=frozenset()),
    )
    if len(stocks) < (2 if playing or DRAW not in view.piles else 1):
        return None
    if playing and game.dry:
        after = after.having(phase=Phase.STALEMATE)
    elif playing:
        nearly = any(len(game.state.piles[stock_of(seat)]) <= NEARLY_WON for seat in game.state.seats)
        after = after.but(unfinished=nearly or bool(game.guessed))
    return counting.sweeping(game, after, tuple(sorted(view.piles)), GATHERED_EARLY * playing)


def deals(counting: SkipBoCounting, game: SkipBoBelief, view: View) -> Guesses:
    if game.is_in_a_turn and not any(map(view.is_empty, BUILDS)):
        return
    tops = {seat: card for seat, card in _stocks_in(game, view).items() if card}
    if not tops or (game.in_play and len(tops) < len(game.state.seats)):
        return
    fresh, cost = counting.dealt(counting.next_start(game)), DEAL_IN_MID_ROUND * game.in_play
    dealt = counting.guess(fresh, Move(Do.DEAL, tuple(tops.get(seat, UNSEEN) for seat in fresh.state.seats)))
    stocks = {PILES[stock_of(seat)] for seat in tops}
    begun = {pile for pile in view.piles if pile not in (DRAW, *stocks) and view.top(pile)}
    if not (begun and view.after_gap):
        touches = tuple(sorted(view.moved - begun)) or tuple(sorted(stocks)[:1])
        usual = cost if game.is_in_a_turn else min(cost, DEAL_AFTER_NO_SWEEP)
        yield Guess(dealt.after, dealt.text, None, touches, usual, opens_round=True)
    if begun and (not game.in_play or view.after_gap):
        seats = frozenset(fresh.state.seats)
        joined = _as_seen(counting, dealt.after.but(guessed=seats, joined=True, assumed=seats), view)
        text, cost = (
            say("The game had begun already, so the stock counts need to be set."),
            cost + JOINING * (not view.after_gap),
        )
        yield Guess(joined, text, None, tuple(sorted(view.moved)), cost, assumed=True, opens_round=True)


def catching_up(counting: SkipBoCounting, game: SkipBoBelief, view: View) -> Guesses:
    least = 1 if view.after_gap else MANY_CHANGES
    if len(view.piles) >= least and len(_changed(game, view)) >= least:
        text = say("Several moves were missed, and play goes on from the table as it lies.")
        after, cost = (
            game.having(phase=Phase.PLAY),
            CATCHING_UP_AFTER_A_GAP if view.after_gap else CATCHING_UP,
        )
        yield Guess(
            _as_seen(counting, after, view), text, None, tuple(sorted(view.moved)), cost, True, plays_on=True
        )


def _changed(game: SkipBoBelief, view: View) -> list[str]:
    tops = {name: build.top for name, build in zip(BUILDS, game.builds, strict=True)}
    tops |= {PILES[pile]: game.top(pile) for pile in range(len(game.state.piles))}
    return [name for name, top in tops.items() if differs(top, view, name)]


def _as_seen(counting: SkipBoCounting, game: SkipBoBelief, view: View) -> SkipBoBelief:
    for name in _changed(game, view):
        game = _showing(game, name, view.card(name))
    game = game.having(anyone=True, turn=game.state.first, drawn=False)
    game = game.but(held=None, laid=(), slip=None, before=None, hasty=True)
    for seat in game.assumed - game.state.away:
        game = counting.checked_for_a_win(game, stock_of(seat))
    return game


def _showing(game: SkipBoBelief, name: str, card: str | None) -> SkipBoBelief:
    """The likeliest pile with that card on top, when nothing is known of how it came there."""
    if name in BUILDS:
        height = 0 if card in (None, FACE_DOWN) else FULL - 1 if card == WILD else int(card or 0)
        return game.with_build(
            BUILDS.index(name),
            Build(height, card, 1 if card == WILD else height, card == WILD) if height else Build(),
        )
    pile = PILE_NUMBERS[name]
    cards = game.state.piles[pile]
    if is_stock(pile):
        return game.but(guessed=game.guessed | {owner(pile)}).with_pile(
            pile, (*cards[:-2], card) if card else ()
        )
    if card is None or card in cards:
        return game.with_pile(pile, cards[: len(cards) - cards[::-1].index(card)] if card else ())
    return game.with_card_on(pile, card)

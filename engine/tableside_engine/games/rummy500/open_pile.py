"""How the spread open pile looks to a camera, and what is taken from it."""

from tableside_engine.core.cards import FACE_DOWN, UNSEEN, Cards, cards_in, known, less
from tableside_engine.core.messages import say
from tableside_engine.core.moves import Do, Move
from tableside_engine.core.places import DISCARD
from tableside_engine.core.rounds import Phase
from tableside_engine.families.melding.beliefs import MeldingBelief
from tableside_engine.families.melding.turns import Guesses, MeldingTurns
from tableside_engine.formats.lines import View, likeliest
from tableside_engine.games.rummy500.beliefs import FiveHundredBelief, held
from tableside_engine.games.rummy500.rules import FiveHundred
from tableside_engine.referee import costs
from tableside_engine.referee.beliefs import Guess
from tableside_engine.referee.fit import card_cost

DEEP_TAKE = 0.3
TAKING_MORE = 1.0  # the cards are picked up one after another
CALLING_RUMMY = 1.0
PUTTING_BACK = 2.5
BURIED_MISREAD, MOST_FOR_MISREADS = 1.5, 4.0
COVERED, MOST_FOR_COVERED = 1.2, 2.0
LOST_TRACK = 5.0


def _read(view: View) -> Cards:
    return known(cards_in(likeliest(view.piles.get(DISCARD, ()))))


def _depths(pile: Cards, view: View) -> list[int]:
    """How many cards may have been taken, with a discard on top of the rest or without."""
    read = _read(view)
    staying = {len(read), len(read) - 1} if DISCARD in view.piles else set()
    staying |= {at + 1 for at, card in enumerate(pile) if card in read[-2:]} | {len(pile) - 1}
    return sorted(len(pile) - count for count in staying if 0 <= count < len(pile))


def _in_doubt(deal: FiveHundredBelief) -> FiveHundredBelief:
    """No foul rests on a card that was read only once, or in two ways."""
    state = deal.state
    unsure = state.must_play and (len(state.took) == 1 or state.must_play in deal.disputed)
    return (
        deal.having(must_play=UNSEEN, taken=state.taken if len(state.took) == 1 else None) if unsure else deal
    )


def takes(game: MeldingTurns[FiveHundred], closed: MeldingBelief, seat: int, view: View) -> Guesses:
    for depth in _depths(closed.state.open_pile, view):
        move = game.rules.taking(held(closed).state, depth).but(player=seat)
        guess = game.guess(closed, move, DEEP_TAKE * (depth > 1))
        yield guess.but(after=_in_doubt(held(guess.after)))


def calls(game: MeldingTurns[FiveHundred], deal: FiveHundredBelief) -> Guesses:
    for seat in game.rules.callers(deal.state):
        guess = game.guess(deal, Move(Do.TAKE, player=seat), CALLING_RUMMY)
        yield guess.but(after=guess.after.having(must_play=UNSEEN))


def second_thoughts(game: MeldingTurns[FiveHundred], deal: FiveHundredBelief, view: View) -> Guesses:
    """In mid-turn, more cards are taken, or those that were taken are put back."""
    state, seat, name = deal.state, deal.state.turn, game.names[deal.state.turn]
    for depth in _depths(state.open_pile, view) if len(_read(view)) <= len(state.open_pile) else ():
        after, text = deal.but(state=game.rules.picked_up(state, depth)), "{} also takes {:cards}."
        yield Guess(
            _in_doubt(after), say(text, name, state.open_pile[-depth:]), seat, (DISCARD,), TAKING_MORE
        )
    if not state.laid.new and state.took[1:] and len(_read(view)) > len(state.open_pile) + 1:
        back = game.rules.closed(state.with_hand(seat, state.hand.losing(state.took)))
        after = deal.but(
            state=back.but(phase=Phase.TAKE, open_pile=state.open_pile + state.took), before=None
        )
        yield Guess(after, say("{} puts the cards back.", name), seat, (DISCARD,), PUTTING_BACK, assumed=True)


def with_buried_cards(deal: FiveHundredBelief, view: View) -> tuple[FiveHundredBelief, float]:
    """Compares the cards under the top one with the view. A card gives way when two looks dispute it."""
    pile, groups = deal.state.open_pile, view.piles[DISCARD]
    readings = [reading for group in groups for reading in group][:-1]
    if (missing := len(pile[:-1]) - len(readings)) > 0:
        strangers = len(less(_read(view)[:-1], pile)) - pile.count(UNSEEN)
        return deal, min(MOST_FOR_COVERED, COVERED * missing) + BURIED_MISREAD * min(2, max(0, strangers))
    if missing < 0:
        return deal.having(open_pile=_read(view)[:-1] + pile[-1:]) if pile else deal, LOST_TRACK
    cards, disputed, cost = list(pile), set[str](), 0.0
    for at, reading in enumerate(readings):
        card, read = pile[at], reading[0][0]
        if read in (card, FACE_DOWN):
            continue
        cost += costs.NAMING if card == UNSEEN else card_cost(card, reading, BURIED_MISREAD)
        if card == UNSEEN or card in deal.disputed:
            cards[at] = read
        disputed.add(cards[at])
    if not disputed and not deal.disputed:
        return deal, 0.0
    return deal.having(open_pile=tuple(cards)).but(disputed=frozenset(disputed)), min(MOST_FOR_MISREADS, cost)

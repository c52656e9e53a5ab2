"""The moves between hands: gathering the cards up, and dealing (GR-2, GR-3)."""

from collections.abc import Iterator, Sequence

from tableside_engine.cards import FACE_DOWN, spoken
from tableside_engine.games.base import Move
from tableside_engine.games.gin.joining import is_under_way, joins
from tableside_engine.games.gin.laying import as_first_read
from tableside_engine.games.gin.open_hands import all_opened, caught_up
from tableside_engine.games.gin.results import Results
from tableside_engine.games.gin.rules import DRAW_PILE_AT_END
from tableside_engine.games.gin.state import DISCARD, DRAW, TABLES, Hand, Phase
from tableside_engine.lines import View

OTHER_DEALER = 3.0
SWEEP_UNSEEN = 1.0
UNFINISHED = 3.0
ONLY_THE_DRAW_PILE_GONE = 6.0  # in mid-hand, dearer than one misread
SHOWDOWN_UNSEEN = 6.0
REDEAL_UNSEEN = 12.0


def sweeps(hand: Hand, view: View, results: Results) -> Iterator[Move[Hand]]:
    if view.piles.get(DRAW) != () or view.top(DISCARD):
        return
    hand = caught_up(hand)
    # A count that is one turn off still makes a drawn hand.
    drawn = not hand.showdown and hand.left_to_draw <= DRAW_PILE_AT_END + 1
    after = hand._replace(swept=True, slip=None, phase=Phase.DRAWN if drawn else hand.phase)
    finished = drawn or results.outcome(hand) or results.fault(hand)
    cost = 0 if finished else UNFINISHED + ONLY_THE_DRAW_PILE_GONE * (DISCARD not in view.piles)
    text = (
        ""
        if results.outcome(after)
        else "The cards are gathered up, and the hand is cancelled with no score."
    )
    cleared = tuple(pile for pile, cards in view.piles.items() if not cards and pile in view.moved)
    yield Move(after, text, None, cleared or (DRAW,), cost, assumed=True)


def awaiting_the_deal(hand: Hand, view: View) -> Hand:
    """Keeps hands that are dealt face up, and that a gap came before the first open card showed."""
    if hand.phase is Phase.BEFORE_DEAL and view.after_gap and view.top(DRAW):
        hand = hand._replace(joined=True)
    tables = as_first_read(Hand(tables=hand.dealt_open), view).tables
    return hand._replace(dealt_open=tables)


def newly_dealt(dealer: int, card: str, names: Sequence[str]) -> tuple[Hand, str]:
    text = f"{names[dealer]} deals, and {spoken(card)} is turned up."
    return Hand(Phase.OFFER, dealer, 1 - dealer, card, (card,)), text


def deals(hand: Hand, view: View, results: Results, names: Sequence[str]) -> Iterator[Move[Hand]]:
    if not hand.in_play and is_under_way(hand, view):
        yield from joins(hand, view, results)
        return
    cards = [card for card, _ in view.top(DISCARD) if card != FACE_DOWN]
    if not cards or view.piles.get(DRAW) == ():
        return
    if not hand.in_play:
        cost, piles = 0.0, {DISCARD, *view.moved}
    elif hand.showdown or hand.phase is Phase.DRAWN or DRAW in view.piles:
        cost = _sweep_unseen(hand)
        piles = {DISCARD, DRAW, *(pile for pile, table in zip(TABLES, hand.tables, strict=True) if table)}
    else:
        return
    due, touches = results.next_dealer(hand), tuple(sorted(piles))
    for card in cards:
        for dealer, extra in ((due, 0), (1 - due, OTHER_DEALER)):
            after, text = newly_dealt(dealer, card, names)
            if view.after_gap:
                after = after._replace(joined=True)
            if any(hand.dealt_open):
                after = all_opened(after._replace(tables=hand.dealt_open))
            yield Move(after, text, None, touches, cost + extra, assumed=dealer != due, opens_round=True)


def _sweep_unseen(hand: Hand) -> float:
    if hand.showdown:
        return SWEEP_UNSEEN if hand.showdown.complete else SHOWDOWN_UNSEEN
    return SWEEP_UNSEEN if hand.phase is Phase.DRAWN else REDEAL_UNSEEN

"""The moves of a turn (GR-4 to GR-6, GR-8, GR-14), and the fouls that can be made in one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tableside_engine.cards import FACE_DOWN, UNSEEN, spoken
from tableside_engine.games.base import Move
from tableside_engine.games.common import JUMPING_IN, LOST_THE_TURN, sides_agreeing
from tableside_engine.games.gin.open_hands import OUT_OF_NOWHERE, showing, shows_a_lay_off
from tableside_engine.games.gin.rules import DRAW_PILE_AT_END, HAND_SIZE
from tableside_engine.games.gin.showdown import Showdown
from tableside_engine.games.gin.state import DISCARD, DRAW, Hand, Phase
from tableside_engine.games.open_pile import Slip, shows_a_second_take
from tableside_engine.lines import View

PASSING = 0.1
NOT_READ = 1.0
BORNE_OUT = -1.0  # off the cost of a move that was not seen
PAST_THE_LAST_DRAW = 4.0  # the count may be off, so playing on is followed and never called
SEEN_ELSEWHERE = 6.0  # the card was thought to be in the open pile
IN_THE_OTHER_HAND = 3.0
IN_THE_OTHER_OPEN_HAND = 4.5
TAKEN_EARLIER = 2.5  # people take an open card in order to keep it


def turn_moves(hand: Hand, view: View, names: Sequence[str]) -> Iterator[Move[Hand]]:
    if hand.slip:
        yield _put_back(hand, hand.slip)
    for move in _next_moves(hand._replace(slip=None, before_jump=None) if hand.slip else hand, view, names):
        yield move.playing_on() if hand.slip else move
    if hand.phase is Phase.DRAW and (view.by == 1 - hand.turn or hand.lying_open) and not hand.slip:
        yield from _out_of_turn(hand._replace(sides_agree=None) if hand.lying_open else hand, view, names)


def _out_of_turn(hand: Hand, view: View, names: Sequence[str]) -> Iterator[Move[Hand]]:
    """The hand's side alone accuses nobody, unless it has been right so far and shows at the discard too."""
    for move in _next_moves(hand._replace(turn=1 - hand.turn, ahead=False), view, names):
        if not view.moved.isdisjoint(move.touches):
            after = move.after._replace(before_jump=hand if hand.sides_agree else None)
            text = f"{move.text[:-1]}, though it seemed to be {names[hand.turn]}'s turn."
            cost = JUMPING_IN if hand.sides_agree else LOST_THE_TURN
            yield Move(after, text, move.player, move.touches, cost, assumed=True)


def _next_moves(hand: Hand, view: View, names: Sequence[str]) -> Iterator[Move[Hand]]:
    name = names[hand.turn]
    if hand.phase is Phase.DISCARD:
        yield from _discards(hand, view, name)
        return
    if hand.phase is Phase.OFFER:
        yield passing(hand, name)
    else:
        yield drawing(hand, name)
    if hand.open_pile and hand.phase is not Phase.FIRST_DRAW:
        yield taking(hand, name)
        if hand.joined and len(hand.open_pile) == 1 and view.top(DISCARD):
            yield taking(hand._replace(open_pile=(UNSEEN, *hand.open_pile)), name)


def drawing(hand: Hand, name: str) -> Move[Hand]:
    after = hand._replace(phase=Phase.DISCARD, left_to_draw=max(0, hand.left_to_draw - 1), taken=None)
    cost = PAST_THE_LAST_DRAW if hand.phase is Phase.DRAWN else 0
    return Move(_awaiting_the_card(after), f"{name} draws a card.", hand.turn, (DRAW,), cost)


def taking(hand: Hand, name: str) -> Move[Hand]:
    cost = PAST_THE_LAST_DRAW if hand.phase is Phase.DRAWN else 0
    return Move(_taking(hand), f"{name} takes {spoken(hand.open_pile[-1])}.", hand.turn, (DISCARD,), cost)


def passing(hand: Hand, name: str) -> Move[Hand]:
    phase = Phase.FIRST_DRAW if hand.turn == hand.dealer else Phase.OFFER
    after, cost = (
        hand._replace(phase=phase, turn=1 - hand.turn, ahead=False),
        PASSING + OUT_OF_NOWHERE * hand.ahead,
    )
    return Move(after, f"{name} passes.", hand.turn, cost=cost)


def knocking(hand: Hand, name: str) -> Move[Hand]:
    after = showing(hand._replace(phase=Phase.SHOWDOWN), Showdown(hand.turn, thrown=True, face_down=True))
    return Move(after, f"{name} knocks.", hand.turn, (DISCARD,))


def _awaiting_the_card(hand: Hand) -> Hand:
    if hand.turn not in hand.lying_open:
        return hand
    return hand._replace(behind=not hand.ahead and len(hand.held[hand.turn]) <= HAND_SIZE)


def _taking(hand: Hand) -> Hand:
    card = hand.open_pile[-1]
    after = hand._replace(phase=Phase.DISCARD, open_pile=hand.open_pile[:-1], taken=card)
    return _awaiting_the_card(after.holding(hand.turn, hand.known[hand.turn] | {card} - {UNSEEN}))


def discarding(hand: Hand, card: str) -> Hand:
    phase = Phase.DRAWN if hand.left_to_draw <= DRAW_PILE_AT_END else Phase.DRAW
    buried = tuple(UNSEEN if other == card else other for other in hand.open_pile)
    known = (hand.known[0] - {card}, hand.known[1] - {card})
    after = hand._replace(phase=phase, turn=1 - hand.turn, open_pile=(*buried, card), taken=None, known=known)
    if hand.lying_open:
        after = after._replace(held=tuple(cards - {card} for cards in hand.held), behind=False, ahead=False)
    return after._replace(before_jump=None) if hand.before_jump else after


def _discards(hand: Hand, view: View, name: str) -> Iterator[Move[Hand]]:
    unread = NOT_READ * (1 + len(hand.lying_open))  # open hands would show the card that changed owners
    yield Move(discarding(hand, UNSEEN), f"{name} discards.", hand.turn, (DISCARD,), unread, blind=True)
    if DISCARD not in view.piles and shows_a_lay_off(hand, view):
        yield replace(knocking(hand, name), cost=BORNE_OUT)
    for card, _ in view.top(DISCARD):
        if card == FACE_DOWN:
            yield knocking(hand, name)
        elif hand.before_jump and view.by == hand.turn and card not in hand.open_pile:
            after = discarding(hand, card)._replace(before_jump=hand.before_jump)
            yield Move(after._replace(slip=Slip("ALL-1", hand.turn, card)), "", hand.turn, (DISCARD,))
        elif card == hand.taken:
            yield Move(
                discarding(hand, card)._replace(slip=Slip("GR-6", hand.turn, card)), "", hand.turn, (DISCARD,)
            )
        else:
            cost = SEEN_ELSEWHERE * (card in hand.open_pile) + TAKEN_EARLIER * (card in hand.known[hand.turn])
            cost += IN_THE_OTHER_HAND * (card in hand.known[1 - hand.turn])
            cost += IN_THE_OTHER_OPEN_HAND * (card in hand.held[1 - hand.turn])
            after = discarding(hand, card)._replace(
                sides_agree=sides_agreeing(hand.sides_agree, hand.turn, view)
            )
            yield Move(after, f"{name} discards {spoken(card)}.", hand.turn, (DISCARD,), cost)
    if shows_a_second_take(hand.open_pile, hand.taken, view):
        slip = Slip("GR-5", hand.turn, hand.open_pile[-1])
        yield Move(_taking(hand)._replace(taken=hand.taken, slip=slip), "", hand.turn, (DISCARD,))


def _put_back(hand: Hand, slip: Slip) -> Move[Hand]:
    if slip.rule == "ALL-1" and hand.before_jump:
        after = hand.before_jump
    elif slip.rule == "GR-6":
        after = _taking(hand._replace(turn=slip.player))
    else:
        after = hand._replace(open_pile=(*hand.open_pile, slip.card))
        after = after.holding(slip.player, hand.known[slip.player] - {slip.card})
    return Move(after._replace(slip=None), "", slip.player, (DISCARD,))

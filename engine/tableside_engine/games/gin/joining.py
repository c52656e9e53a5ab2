"""Picking up a hand whose deal was not seen. Each way that it may stand becomes a story."""

from collections.abc import Iterator

from tableside_engine.cards import FACE_DOWN, UNSEEN, spoken
from tableside_engine.games.base import Move
from tableside_engine.games.gin.laying import DEFENDER_FIRST, as_first_read
from tableside_engine.games.gin.open_hands import FEWEST_OPEN, all_opened, showing
from tableside_engine.games.gin.results import Results
from tableside_engine.games.gin.rules import HAND_SIZE
from tableside_engine.games.gin.scoring import best_arrangements
from tableside_engine.games.gin.showdown import Showdown
from tableside_engine.games.gin.state import DISCARD, DRAW, TABLES, Hand, Phase
from tableside_engine.lines import View

TO_DRAW, TO_DISCARD = 0.3, 0.8  # against a fresh deal
FACE_UP_KNOCK = 1.0  # it looks just like open hands in play, until the cards are gathered up
WRONG_COUNT = 3.0
OVER_THE_LIMIT = 5.0


def is_under_way(hand: Hand, view: View) -> bool:
    """Whether cards that lie on the table now may have been played with unseen."""
    if view.after_gap or (hand.joined and hand.phase is Phase.BEFORE_DEAL):
        return True
    covered = [card for card, _ in view.top(DISCARD)[:1]] == [FACE_DOWN]
    laid_out = any(sum(map(len, view.piles.get(pile, ()))) >= FEWEST_OPEN for pile in TABLES)
    return hand.phase is Phase.BEFORE_DEAL and (covered or (laid_out and not any(hand.dealt_open)))


def joins(hand: Hand, view: View, results: Results) -> Iterator[Move[Hand]]:
    if view.piles.get(DRAW) == ():
        return
    dealer = results.next_dealer(hand)
    seen = as_first_read(Hand(dealer=dealer, tables=hand.dealt_open, joined=True), view)
    touches = tuple(sorted(view.moved)) or tuple(view.piles)
    laid_out = any(len(seen.laid(seat)) >= FEWEST_OPEN for seat in (0, 1))
    for card, _ in view.top(DISCARD) or ((UNSEEN, 1.0),):
        if card == FACE_DOWN:
            ways = list(_showdowns(seen._replace(open_pile=(UNSEEN,)), results, face_down=True))
            text = "The hand is picked up after a knock."
        elif card == UNSEEN:
            ways = [way for way in _turns(seen) if len(seen.laid(way[0].turn)) > HAND_SIZE]
            ways = [way for way in ways if way[0].phase is Phase.DISCARD]
            text = "The hand is picked up in mid-turn."
        else:
            turned = seen._replace(first_card=card, open_pile=(card,))
            ways = [*_turns(turned), *(_showdowns(turned, results, face_down=False) if laid_out else ())]
            text = f"The hand is picked up with {spoken(card)} on the open pile."
        note = ""
        if card != FACE_DOWN and any(after.showdown and results.outcome(after) for after, _ in ways):
            note = "Both hands lie open. If somebody has knocked, press Knock or gather the cards up."
        least = min((cost for _, cost in ways), default=0.0)
        for after, cost in ways:
            said = "" if after.showdown else note
            yield Move(after, text, None, touches, cost - least, opens_round=True, note=said)


def _turns(seen: Hand) -> Iterator[tuple[Hand, float]]:
    hand, counts = all_opened(seen), [len(seen.laid(seat)) for seat in (0, 1)]
    between_turns = WRONG_COUNT * (max(counts) > HAND_SIZE)
    yield hand._replace(phase=Phase.OFFER, turn=1 - hand.dealer), between_turns
    for seat in (0, 1):
        yield hand._replace(phase=Phase.DRAW, turn=seat), TO_DRAW + between_turns
        drawn = counts[seat] == HAND_SIZE + 1 and counts[1 - seat] not in range(FEWEST_OPEN, HAND_SIZE)
        behind = seat in hand.lying_open and counts[seat] <= HAND_SIZE
        cost = 0 if drawn else TO_DISCARD + between_turns / (1 + (counts[seat] > HAND_SIZE))
        yield hand._replace(phase=Phase.DISCARD, turn=seat, behind=behind), cost


def _showdowns(seen: Hand, results: Results, face_down: bool) -> Iterator[tuple[Hand, float]]:
    for seat in (0, 1):
        mine, theirs = len(seen.laid(seat)), len(seen.laid(1 - seat))
        eleven = not face_down and mine == HAND_SIZE + 1 and theirs in (0, HAND_SIZE)
        if eleven and best_arrangements(seen.laid(seat))[0].deadwood:
            continue  # no big gin, so the turn is not over
        hand = all_opened(seen) if mine == theirs == HAND_SIZE else seen
        showdown = Showdown(seat, thrown=not eleven, face_down=face_down)
        hand = showing(hand._replace(phase=Phase.SHOWDOWN, turn=seat), showdown)
        cost = FACE_UP_KNOCK * (not face_down) + 2 * WRONG_COUNT * (theirs > HAND_SIZE)
        cost += DEFENDER_FIRST * (theirs - mine >= FEWEST_OPEN)
        if hand.showdown and results.fault(hand):  # a card may be misread, so it is asked about
            if not face_down and mine <= HAND_SIZE + 1:
                continue
            hand, cost = hand._replace(showdown=hand.showdown._replace(too_high=True)), cost + OVER_THE_LIMIT
        yield hand, cost

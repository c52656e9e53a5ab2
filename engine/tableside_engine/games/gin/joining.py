"""Picking up a hand whose deal was not seen. Each way that it may stand becomes a story."""

from collections.abc import Iterator

from tableside_engine.core.cards import FACE_DOWN, UNSEEN
from tableside_engine.core.messages import say
from tableside_engine.core.places import DISCARD
from tableside_engine.core.rounds import Phase
from tableside_engine.formats.lines import View, surely
from tableside_engine.games.gin.beliefs import TABLES, GinBelief
from tableside_engine.games.gin.laying import DEFENDER_FIRST, as_first_read
from tableside_engine.games.gin.open_hands import FEWEST_OPEN, all_opened
from tableside_engine.games.gin.results import GinResults
from tableside_engine.referee.beliefs import Guess

TO_DRAW, TO_DISCARD = 0.3, 0.8  # against a fresh deal
UNMARKED_KNOCK = 1.0  # with a face-up discard it looks just like open hands in play
WRONG_COUNT = 3.0
OVER_THE_LIMIT = 5.0


def is_under_way(hand: GinBelief, view: View) -> bool:
    """Whether cards that lie on the table now may have been played with unseen."""
    if view.after_gap or hand.phase is not Phase.BEFORE_DEAL:
        return view.after_gap
    laid_out = any(sum(map(len, view.piles.get(pile, ()))) >= FEWEST_OPEN for pile in TABLES)
    return hand.joined or view.card(DISCARD) == FACE_DOWN or (laid_out and not any(hand.dealt_open))


def joins(gin: GinResults, hand: GinBelief, view: View) -> Iterator[Guess[GinBelief]]:
    fresh = gin.dealt(gin.next_start(hand)).but(tables=hand.dealt_open, joined=True)
    seen = as_first_read(fresh.having(open_pile=()), view, gin.rules)
    touches = tuple(sorted(view.moved)) or tuple(view.piles)
    laid_out = any(len(seen.laid(seat)) >= FEWEST_OPEN for seat in (0, 1))
    for card, _ in view.top(DISCARD) or surely(UNSEEN):
        if card == FACE_DOWN:
            ways = list(_showdowns(gin, seen.having(open_pile=(UNSEEN,)), face_down=True))
            text = say("The hand is picked up after a knock.")
        elif card == UNSEEN:
            ways = [(h, cost) for h, cost in _turns(gin, seen) if h.phase is Phase.PLAY]
            ways = [(h, cost) for h, cost in ways if len(seen.laid(h.turn)) > gin.rules.hand_size]
            text = say("The hand is picked up in mid-turn.")
        else:
            turned = seen.having(upcard=card, open_pile=(card,))
            ways = [*_turns(gin, turned), *(_showdowns(gin, turned, face_down=False) if laid_out else ())]
            text = say("The hand is picked up with {:card} on the open pile.", card)
        note, least = None, min((cost for _, cost in ways), default=0.0)
        if card != FACE_DOWN and any(after.showdown and gin.outcome(after) for after, _ in ways):
            note = say("Both hands lie open. If somebody has knocked, press Knock or gather the cards up.")
        for after, cost in ways:
            yield Guess(
                after,
                text,
                None,
                touches,
                cost - least,
                opens_round=True,
                note=None if after.showdown else note,
            )


def _turns(gin: GinResults, seen: GinBelief) -> Iterator[tuple[GinBelief, float]]:
    hand, counts, size = all_opened(seen), [len(seen.laid(seat)) for seat in (0, 1)], gin.rules.hand_size
    between_turns = WRONG_COUNT * (max(counts) > size)
    yield hand, between_turns
    for seat in (0, 1):
        yield gin.at(hand, Phase.TAKE, seat), TO_DRAW + between_turns
        drawn = counts[seat] == size + 1 and counts[1 - seat] not in range(FEWEST_OPEN, size)
        behind = seat in hand.lying_open and counts[seat] <= size
        cost = 0 if drawn else TO_DISCARD + between_turns / (1 + (counts[seat] > size))
        yield gin.at(hand, Phase.PLAY, seat).but(behind=behind), cost


def _showdowns(gin: GinResults, seen: GinBelief, face_down: bool) -> Iterator[tuple[GinBelief, float]]:
    size = gin.rules.hand_size
    for seat in (0, 1):
        mine, theirs = len(seen.laid(seat)), len(seen.laid(1 - seat))
        big = not face_down and mine == size + 1 and theirs in (0, size)
        if big and gin.rules.best(seen.laid(seat)).deadwood:
            continue  # no big gin, so the turn is not over
        hand = gin.knocked(all_opened(seen) if mine == theirs == size else seen, seat, not big, face_down)
        cost = UNMARKED_KNOCK * (not face_down) + 2 * WRONG_COUNT * (theirs > size)
        cost += DEFENDER_FIRST * (theirs - mine >= FEWEST_OPEN)
        if hand.showdown and gin.fault(hand):  # a card may be misread, so it is asked about
            if not face_down and mine <= size + 1:
                continue
            hand, cost = hand.but(showdown=hand.showdown.but(too_high=True)), cost + OVER_THE_LIMIT
        yield hand, cost

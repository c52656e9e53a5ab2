"""Moves and results of Gin Rummy that were tapped in."""

from tableside_engine.cards import spoken
from tableside_engine.errors import BadInput
from tableside_engine.games.base import Move
from tableside_engine.games.common import cards_in
from tableside_engine.games.gin.dealing import newly_dealt
from tableside_engine.games.gin.results import Results
from tableside_engine.games.gin.rules import HAND_SIZE, needs_first_card
from tableside_engine.games.gin.scoring import best_arrangements
from tableside_engine.games.gin.showdown import Showdown
from tableside_engine.games.gin.state import DISCARD, Hand, Phase
from tableside_engine.games.gin.turns import discarding, drawing, passing, taking
from tableside_engine.games.tapped import check_moment, check_turn, entered_points, no_such_move, only_card
from tableside_engine.lines import Act, Do, EnterPoints, Header, ShowHands, Tapped


def check_hand(cards: list[str], name: str, knocks: bool) -> None:
    if knocks and len(cards) == HAND_SIZE + 1:
        if best_arrangements(frozenset(cards))[0].deadwood:
            raise BadInput("Big gin needs all 11 cards in melds (GR-13).")
    elif len(cards) != HAND_SIZE:
        raise BadInput(f"{name} must show {HAND_SIZE} cards, not {len(cards)} (GR-2).")


class TappedGin:
    def __init__(self, header: Header) -> None:
        self._rules, self._names, self._results = header.rules, header.players, Results(header)

    def move(self, hand: Hand, line: Tapped) -> Move[Hand]:
        under_way = hand.in_play and not self._results.outcome(hand)
        if not under_way:
            hand = Hand(dealer=self._results.next_dealer(hand))
        if isinstance(line, EnterPoints):
            outcome = entered_points(line, self._names, "drawn")
            after = hand._replace(phase=Phase.DRAWN, showdown=None, entered=outcome)
            return Move(after, opens_round=not under_way)
        if isinstance(line, ShowHands):
            after, text = self._shown(hand, line)
            return Move(after, text, line.player, opens_round=not under_way)
        check_moment(line, under_way)
        if line.do is Do.DEAL:
            return Move(*newly_dealt(hand.dealer, only_card(line), self._names), opens_round=True)
        if hand.showdown:
            raise BadInput(f"{self._names[hand.showdown.knocker]} has knocked, so show the hands (GR-8).")
        check_turn(line, hand.turn, self._names)
        return self._turn(hand._replace(before_jump=None), line)

    def _turn(self, hand: Hand, act: Act) -> Move[Hand]:
        name = self._names[hand.turn]
        if act.do is Do.DISCARD:
            return self._discard(hand, only_card(act), name)
        if act.do not in (Do.DRAW, Do.TAKE, Do.PASS):
            raise no_such_move(act, "Gin Rummy")
        if hand.phase is Phase.DISCARD:
            raise BadInput(f"{name} has taken a card, and must now discard or knock (GR-5).")
        if act.do is Do.PASS:
            if hand.phase is not Phase.OFFER:
                raise BadInput("Only the first open card may be passed (GR-4).")
            return passing(hand, name)
        if act.do is Do.DRAW:
            seat = 1 - hand.dealer if hand.phase is Phase.OFFER else hand.turn  # both have passed (GR-4)
            return drawing(hand._replace(turn=seat), self._names[seat])
        if hand.phase is Phase.FIRST_DRAW:
            raise BadInput(f"Both have passed the open card, so {name} draws from the draw pile (GR-4).")
        if not hand.open_pile:
            raise BadInput("The open pile is empty, so draw from the draw pile (GR-5).")
        return taking(hand, name)

    def _discard(self, hand: Hand, card: str, name: str) -> Move[Hand]:
        if hand.phase is not Phase.DISCARD:
            raise BadInput(f"{name} must take a card before discarding (GR-5).")
        if card == hand.taken:
            raise BadInput(
                f"{spoken(card)} was just taken from the open pile, so discard another card (GR-6)."
            )
        if card in hand.open_pile or card in hand.known[1 - hand.turn]:
            where = "the open pile" if card in hand.open_pile else f"{self._names[1 - hand.turn]}'s hand"
            raise BadInput(f"{spoken(card)} is in {where}, and the deck holds it once (ALL-2).")
        return Move(discarding(hand, card), f"{name} discards {spoken(card)}.", hand.turn, (DISCARD,))

    def _shown(self, hand: Hand, line: ShowHands) -> tuple[Hand, str]:
        knocker, name, tables = line.player, self._names[line.player], line.hands or ((), ())
        own, defence = tables[knocker], tables[1 - knocker]
        mine, theirs = cards_in(own), [*cards_in(defence), *line.laid_off]
        if twice := [card for card in theirs + mine if (theirs + mine).count(card) > 1]:
            raise BadInput(f"{spoken(twice[0])} is shown twice, and the deck holds it once (ALL-2).")
        check_hand(mine, name, knocks=True)
        first_card = line.upcard or hand.first_card
        if first_card is None and needs_first_card(self._rules):
            raise BadInput('These house rules depend on the first open card, so give it as "upcard".')
        excused = bool(hand.showdown and hand.showdown.excused)
        showdown = Showdown(knocker, len(mine) == HAND_SIZE, False, own, defence, line.laid_off, excused)
        after = hand._replace(phase=Phase.SHOWDOWN, turn=knocker, first_card=first_card, showdown=showdown)
        after = after._replace(joined=hand.joined and not line.upcard, behind=False)
        after = after.with_table(knocker, own).with_table(1 - knocker, defence)
        too_high = self._results.fault(after) is not None
        if theirs or not too_high:
            check_hand(theirs, self._names[1 - knocker], knocks=False)
        if too_high and self._rules["illegal_knock"] == "redeal":
            return Hand(dealer=hand.dealer), f"{name}'s knock is over the limit, so the hand is dealt again."
        return self._results.sealed(after), "" if hand.showdown else f"{name} knocks."

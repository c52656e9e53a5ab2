"""Tapping in Gin Rummy."""

from dataclasses import replace

from tableside_engine.cards import spoken
from tableside_engine.errors import BadInput
from tableside_engine.games.base import Shown
from tableside_engine.games.common import cards_in, spoken_all
from tableside_engine.games.gin.results import Results
from tableside_engine.games.gin.rules import HAND_SIZE, Stakes, needs_first_card
from tableside_engine.games.gin.scoring import Arranged, best_arrangements, best_defence, compare
from tableside_engine.games.gin.state import DISCARD, DRAW, Hand, Phase
from tableside_engine.games.gin.tapped import check_hand
from tableside_engine.lines import Act, Do, Ending, EnterPoints, ShowHands, Tapped
from tableside_engine.melds import arrangements, in_order
from tableside_engine.touch.dialogs import Dialogs
from tableside_engine.touch.prompts import Dialog, Hands, Prompt, choice, one_card

KNOCK, PASS, BIG_GIN, DONE = "Knock", "Pass", "Big gin", "Done"


def _laid(hand: Arranged) -> Shown:
    return (*map(in_order, hand.melds), *((card,) for card in in_order(hand.deadwood)))


class GinDialogs(Dialogs[Hand]):
    def move(self) -> Dialog[Tapped | None]:
        hand, name = self.state, self.names[self.state.turn]
        if self.deal:
            card = yield from one_card(self.after_the_deal("Which card is turned up?"), self.game.deck.codes)
            return Act(Do.DEAL, (card,))
        if hand.showdown:
            return (yield from self._showdown(hand.showdown.knocker))
        if hand.phase is Phase.DISCARD:
            tap = yield Prompt(f"Which card does {name} discard?", (KNOCK,), self.playable(Do.DISCARD))
            return (
                (yield from self._showdown(hand.turn)) if tap.is_key(KNOCK) else Act(Do.DISCARD, (tap.value,))
            )
        acts, offer = {DRAW: Act(Do.DRAW), DISCARD: Act(Do.TAKE)}, hand.phase is Phase.OFFER
        piles = frozenset(pile for pile, act in acts.items() if self.allows(act))
        text = f"{name}: tap the pile that you take from."
        if offer:
            text = f"{name}: tap the open card to take it, or pass. If both pass, tap the draw pile."
        tap = yield Prompt(text, (PASS,) * offer, piles=piles)
        if not tap.is_key(PASS) and tap.value not in acts:
            raise BadInput("A turn begins with a card from the draw pile or the open pile (GR-5).")
        return acts.get(tap.value, Act(Do.PASS))

    def cards(self) -> Dialog[Tapped | None]:
        knocker = yield from self.side("Who knocked?")
        return EnterPoints() if knocker is None else (yield from self._showdown(knocker))

    def _showdown(self, knocker: int) -> Dialog[Tapped | None]:
        hand, upcard = Hand() if self.deal else self.state, None
        if hand.first_card is None and needs_first_card(self.game.header.rules):
            upcard = yield from one_card("Which card was turned up at the deal?", self.game.deck.codes)
            hand = hand._replace(first_card=upcard)
        stakes, line = Results(self.game.header).stakes(hand), ShowHands(knocker, Ending.KNOCK, upcard=upcard)
        hands, sizes = Hands([knocker, 1 - knocker]), [HAND_SIZE, HAND_SIZE]
        mine, theirs = hands.held[knocker], hands.held[1 - knocker]
        while hands.due:
            seat, held = hands.due[0], hands.held[hands.due[0]]
            big = stakes.big_gin_bonus is not None and sizes[knocker] == HAND_SIZE and not theirs
            big = big and (seat == knocker or not best_arrangements(frozenset(mine))[0].deadwood)
            free = [card for card in self.game.deck.codes if not hands.count(card)]
            text = f"Tap {self.names[seat]}'s {sizes[seat]} cards, in any order."
            if (yield from hands.ask(text, free, (BIG_GIN,) * big)).is_key(BIG_GIN):
                sizes[knocker] += 1
                hands.done.clear()
            elif len(held) == sizes[seat]:
                check_hand(held, self.names[seat], seat == knocker)
                hands.done.add(seat)
                if seat == knocker and best_arrangements(frozenset(mine))[0].total > stakes.knock_limit:
                    return (yield from self._too_high(_with_hands(line, (tuple(mine),), ()), stakes))
        own = yield from self._melds(knocker, frozenset(mine), frozenset(theirs), stakes)
        if not stakes.as_laid:
            return _with_hands(line, _laid(own), (tuple(theirs),))
        defence = yield from self._defence(1 - knocker, frozenset(theirs), own)
        return replace(_with_hands(line, _laid(own), _laid(defence)), laid_off=in_order(defence.laid_off))

    def _too_high(self, line: ShowHands, stakes: Stakes) -> Dialog[Tapped | None]:
        """It is refused, unless a house rule gives such a knock a price."""
        self.check(line)
        least = best_arrangements(frozenset(cards_in(line.hands[line.player])))[0].total
        price = f"{self.names[1 - line.player]} gets {stakes.penalty}" if stakes.penalty else "deal again"
        text = f"That is {least} deadwood, over the limit of {stakes.knock_limit}, so {price} (GR-8)."
        return None if (yield from choice(text, ("Confirm", "Cancel"))) else line

    def _melds(
        self, seat: int, mine: frozenset[str], theirs: frozenset[str], stakes: Stakes
    ) -> Dialog[Arranged]:
        """How the knocker laid them is asked only where sensible ways would score differently."""

        def won(own: Arranged) -> int:
            score = compare(own, best_defence(theirs, own), stakes)
            return score.points if score.winner == "knocker" else -score.points

        best = best_arrangements(mine)
        legal = (
            way
            for way in (Arranged(*parts) for parts in arrangements(mine))
            if way.total <= stakes.knock_limit
        )
        least = min(map(won, best))
        cunning = [way for way in legal if way not in best and len(mine) == HAND_SIZE and _is_whole(way)]
        ways = [*best, *(way for way in cunning if won(way) > least)]
        while len(set(map(won, ways))) > 1:
            melds = tuple(map(in_order, ways[0].melds))
            text = f"Did {self.names[seat]} lay {', '.join(map(spoken_all, melds))}?"
            if (yield Prompt(text, ("Yes", "No"), chosen=melds)).is_key("Yes"):
                break
            ways.pop(0)
        return ways[0]

    def _defence(self, seat: int, cards: frozenset[str], own: Arranged) -> Dialog[Arranged]:
        """With lay_offs=as_laid, what the defender overlooked counts."""
        missed: frozenset[str] = frozenset()
        while True:
            best = best_defence(cards - missed, own)
            laid = best._replace(deadwood=best.deadwood | missed)
            if laid.deadwood == cards:
                return laid
            text = (
                f"{self.names[seat]} has {laid.total} deadwood. Tap any other card that was left as deadwood."
            )
            tap = yield Prompt(text, (DONE,), cards - laid.deadwood, (in_order(laid.deadwood),))
            if tap.is_key(DONE):
                return laid
            if tap.value not in cards:
                raise BadInput(f"{self.names[seat]} does not hold {spoken(tap.value)}.")
            missed = missed | {tap.value} if tap.kind == "card" else missed - {tap.value}


def _is_whole(way: Arranged) -> bool:
    """No meld is left lying in the deadwood."""
    return not best_arrangements(way.deadwood)[0].melds


def _with_hands(line: ShowHands, knockers: Shown, defenders: Shown) -> ShowHands:
    return replace(line, hands=(knockers, defenders) if line.player == 0 else (defenders, knockers))

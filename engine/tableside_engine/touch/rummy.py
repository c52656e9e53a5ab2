"""Tapping in Rummy."""

from collections.abc import Mapping

from tableside_engine.cards import JOKER, spoken
from tableside_engine.errors import BadInput
from tableside_engine.games.base import Game
from tableside_engine.games.common import counted, spoken_all
from tableside_engine.games.rummy.melds import (
    SHORTEST,
    Cards,
    begins_a_meld,
    broken_rule,
    grown,
    in_any_order,
)
from tableside_engine.games.rummy.results import check_knock
from tableside_engine.games.rummy.rules import Table
from tableside_engine.games.rummy.state import DISCARD, DRAW, MELDS, Deal, Phase
from tableside_engine.games.rummy.tapped_melds import check_held, copies_free, laid_this_turn
from tableside_engine.lines import Act, Do, Ending, EnterPoints, ShowHands, Tapped
from tableside_engine.touch.dialogs import Dialogs
from tableside_engine.touch.prompts import Dialog, Hands, Prompt, choice, one_card

DISCARDING, MELD, KNOCK, LAY_OFF = "Discard", "Meld", "Knock", "Lay off"
NEXT, DONE, WENT_RUMMY = "Next", "Done", "Went rummy"


class RummyDialogs(Dialogs[Deal]):
    def __init__(self, game: Game[Deal], state: Deal) -> None:
        super().__init__(game, state)
        self._table, self._name = Table.of(game.header), self.names[state.turn]

    def move(self) -> Dialog[Tapped | None]:
        deal = self.state
        if self.deal:
            card = yield from one_card(
                self.after_the_deal("Which card is turned up?"), self.playable(Do.DEAL)
            )
            return Act(Do.DEAL, (card,))
        if deal.is_showing and deal.mover is not None:
            out = Ending.OUT if deal.mover in deal.melded else Ending.RUMMY
            return (
                yield from self._hands(
                    deal.mover, out if deal.phase is Phase.OUT else Ending.KNOCK, self._counts()
                )
            )
        if deal.phase is Phase.PLAY:
            return (yield from self._play())
        acts = {DRAW: Act(Do.DRAW), DISCARD: Act(Do.TAKE)}
        piles = frozenset(pile for pile, act in acts.items() if self.allows(act))
        tap = yield Prompt(f"{self._name}: tap the pile that you take from.", piles=piles)
        if tap.value not in acts:
            raise BadInput(f"{self._name} must take a card first (RU-4).")
        return acts[tap.value]

    def _counts(self) -> dict[int, int]:
        """Of the hands, if they are certain."""
        return {} if self.state.guessed else {seat: max(0, self.state.holds(seat)) for seat in self.seats}

    def _play(self) -> Dialog[Tapped | None]:
        deal, held = self.state, self._counts().get(self.state.turn, self._table.hand_size + 1)
        room = held - self._table.must_discard
        may_meld, may_knock = room >= SHORTEST, self._table.knock_limit is not None and held > 1
        text = (
            f"{self._name}: meld, tap a meld to lay off, or discard."
            if deal.table
            else f"{self._name}: meld or discard."
        )
        keys = (DISCARDING, *(MELD,) * may_meld, *(KNOCK,) * may_knock)
        tap = yield Prompt(
            text, keys, piles=frozenset([DISCARD, MELDS] if may_meld or deal.table else [DISCARD])
        )
        if tap.is_key(KNOCK):
            counts = {seat: count - (seat == deal.turn) for seat, count in self._counts().items()}
            return (yield from self._hands(deal.turn, Ending.KNOCK, counts))
        if tap.is_key(DISCARDING) or tap.value == DISCARD:
            if not (cards := self.playable(Do.DISCARD)):
                self.check(Act(Do.DISCARD, (JOKER,)))  # for the reason
            return Act(Do.DISCARD, ((yield from one_card(f"Which card does {self._name} discard?", cards)),))
        if tap.value == MELDS and tap.at is not None and 0 <= tap.at < len(deal.table):
            return (yield from self._on_a_meld(self._meld_at(tap.at)))
        if tap.is_key(MELD) or tap.value == MELDS:
            return (yield from self._new_meld(room))
        raise BadInput(f"{self._name} has taken a card, and now melds or discards (RU-4).")

    def _meld_at(self, group: int) -> int:
        """The map shows groups as the camera last had them, which may be in another order."""
        cards, melds = set(self.state.table[group]), self.state.layout.groups
        return max(
            range(len(melds)), key=lambda i: (len(cards.intersection(melds[i])), i == group), default=0
        )

    def _new_meld(self, room: int) -> Dialog[Tapped | None]:
        deal, table = self.state, self._table
        free = {card: copies_free(deal, card, table) for card in self.game.deck.codes}
        cards: Cards = ()
        while True:
            meld = in_any_order(cards, table.ace_high)
            held = (card for card, copies in free.items() if cards.count(card) < copies)
            more = frozenset(card for card in held if begins_a_meld((*cards, card), room, table.ace_high))
            if not more and not meld:
                raise BadInput(f"{self._name} cannot hold the cards to lay a meld that way (RU-5).")
            text = "Tap the meld's cards in the order in which they lie."
            tap = (yield Prompt(text, (DONE,) * bool(meld), more, (cards,))) if more else None
            if tap is None or tap.is_key(DONE):
                return Act(Do.MELD, meld or cards)
            if tap.kind == "unchoose":
                cards = tuple(card for at, card in enumerate(cards) if at != cards.index(tap.value))
                continue
            cards = (*cards, tap.value)
            check_held(deal, cards, table)
            if tap.value not in more:
                raise BadInput(
                    f"{self._name} can lay no meld with {spoken_all(cards)} ({broken_rule(cards)})."
                )

    def _on_a_meld(self, index: int) -> Dialog[Tapped | None]:
        if index >= len(self.state.layout.groups):
            raise BadInput("Those cards are no meld (RU-9).")
        meld, fitting, swapping = (
            self.state.layout.groups[index],
            self.playable(Do.LAY_OFF, index),
            self.playable(Do.SWAP_JOKER, index),
        )
        if laid := laid_this_turn(self.state, index):
            keys = (*(LAY_OFF,) * bool(fitting | swapping), "Take back", "Leave it")
            key = keys[(yield from choice(f"Does {self._name} take {spoken_all(laid)} back?", keys))]
            if key != LAY_OFF:
                return Act(Do.TAKE_BACK, meld=index) if key == "Take back" else None
        if not fitting | swapping:
            for card in sorted(self.game.deck.codes):
                if grown(meld, card, self._table.ace_high):
                    self.check(Act(Do.LAY_OFF, (card,), meld=index))  # for the reason
            raise BadInput(f"No card can be laid off on {spoken_all(meld)} (RU-9).")
        card = yield from one_card(f"Which card goes on {spoken_all(meld)}?", fitting | swapping)
        question = f"Does {spoken(card)} take the joker's place?"
        if card in swapping and (card not in fitting or not (yield from choice(question, ("Swap", LAY_OFF)))):
            return Act(Do.SWAP_JOKER, (card,), meld=index)
        either_end = card == JOKER and card in fitting and len(grown(meld, card, self._table.ace_high)) > 1
        low = either_end and (yield from choice("At which end is the joker?", ("High end", "Low end")))
        return Act(Do.LAY_OFF, (card,), meld=index, low=bool(low))

    def cards(self) -> Dialog[Tapped | None]:
        knocking = self._table.knock_limit is not None
        seat = yield from self.side("Who went out or knocked?" if knocking else "Who went out?")
        if seat is None:
            return EnterPoints()
        knocked = knocking and (
            yield from choice(f"What did {self.names[seat]} do?", ("Went out", "Knocked"))
        )
        return (yield from self._hands(seat, Ending.KNOCK if knocked else None, {}))

    def _hands(self, mover: int, how: Ending | None, counts: Mapping[int, int]) -> Dialog[Tapped | None]:
        """With no `how`, the last key says whether it was rummy. A hand that has its count needs no key."""
        table, knocks = self._table, how is Ending.KNOCK
        hands = Hands([*[mover] * knocks, *(s for s in self.seats if s != mover and counts.get(s, 1))])
        last = (DONE, WENT_RUMMY) if how is None and table.rummy_bonus != "off" else (DONE,)
        excused = not self.deal and self.state.excused and self.state.phase is Phase.KNOCKED
        if not hands.due:
            return (yield from self.points())
        while hands.due:
            seat, held = hands.due[0], hands.held[hands.due[0]]
            free = [card for card in self.game.deck.codes if hands.count(card) < table.copies(card)]
            what = counted(counts[seat], "card") if seat in counts else "cards"
            keys = ((NEXT,) if hands.due[1:] else last) if held else ()
            tap = yield from hands.ask(f"Tap the {what} left in {self.names[seat]}'s hand.", free, keys)
            if seat not in counts and len(held) > table.hand_size + 1:
                raise BadInput(f"A hand holds at most {table.hand_size + 1} cards (RU-2).")
            if knocks and not excused:
                check_knock(mover, hands.held[mover], table)
            if tap.kind == "key" or len(held) == counts.get(seat):
                hands.done.add(seat)
        shown = tuple((tuple(hands.held[s]),) if s in hands.held else () for s in range(len(self.names)))
        return ShowHands(mover, how or (Ending.RUMMY if tap.is_key(WENT_RUMMY) else Ending.OUT), shown)

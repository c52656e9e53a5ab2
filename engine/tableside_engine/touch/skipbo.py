"""Tapping in Skip-Bo."""

from collections.abc import Sequence
from dataclasses import replace

from tableside_engine.cards import WILD, spoken
from tableside_engine.errors import BadInput
from tableside_engine.games.base import Game
from tableside_engine.games.common import next_seat
from tableside_engine.games.skipbo.rules import Table, needs
from tableside_engine.games.skipbo.state import (
    BUILDS,
    DRAW,
    PILE_NUMBERS,
    PILES,
    Round,
    discards_of,
    is_stock,
    stock_of,
)
from tableside_engine.games.skipbo.tapped import UNKNOWN, after_drawing, at_rest, source_of
from tableside_engine.lines import Act, Do, EnterPoints, ShowHands, Tapped, hand_of
from tableside_engine.touch.dialogs import Dialogs
from tableside_engine.touch.prompts import MOST_KEYS, Dialog, Hands, Prompt, choice, number, one_card

PLAY_WILD, DISCARD, DISCARD_HERE, PASS = "Wild", "Discard", "Discard here", "Pass"


class SkipBoDialogs(Dialogs[Round]):
    def __init__(self, game: Game[Round], state: Round) -> None:
        super().__init__(game, state)
        self._table, self._round = Table.of(game.header), state if self.deal else at_rest(state)
        self._seat = state.turn or 0
        self._name, self._hand = self.names[self._seat], hand_of(self._seat)

    @property
    def sides(self) -> Sequence[Sequence[int]]:
        teams = (tuple(sorted(set(self._table.teams[seat]) & set(self.seats))) for seat in self.seats)
        return list(dict.fromkeys(teams))

    def move(self) -> Dialog[Tapped | None]:
        if self.deal:
            return (yield from self._stocks())
        if self.state.turn is not None:
            return (yield from self._turn())
        first = next_seat(self.state.dealer, len(self.names), self.state.away)
        order = sorted(self.seats, key=lambda seat: seat < first)
        index = yield from choice("Who plays now?", [self.names[seat] for seat in order], MOST_KEYS - 1)
        return Act(Do.DRAW, player=order[index])

    def _stocks(self) -> Dialog[Tapped | None]:
        tops = Hands(self.seats)
        while tops.due:
            seat = tops.due[0]
            text = f"Which card is on {self.names[seat]}'s stock?"
            yield from tops.ask(text if tops.done else self.after_the_deal(text), self.game.deck.codes)
            tops.done |= {seat} if tops.held[seat] else set()
        return Act(Do.DEAL, tuple(cards[0] for cards in tops.held.values()))

    def _playing(self, source: str | None, target: str, wild: bool = False) -> Act:
        """From the hand or an unread pile, it is the number that is needed unless it is said to be a wild."""
        top = self._round.top(PILE_NUMBERS[source]) if source else None
        needed = WILD if wild else str(needs(self._round.builds[BUILDS.index(target)].height))
        return Act(Do.PLAY, (top if top and top not in UNKNOWN else needed,), source, target)

    def _targets(self, source: str | None) -> frozenset[str]:
        return frozenset(build for build in BUILDS if self.allows(self._playing(source, build)))

    def _may_discard(self, pile: str) -> bool:
        return self.allows(Act(Do.DISCARD, (WILD,), target=pile))

    def _turn(self) -> Dialog[Tapped | None]:
        own = [
            PILES[pile]
            for mate in self._table.teams[self._seat]
            for pile in (stock_of(mate), *discards_of(mate))
        ]
        sources, discards = frozenset(filter(self._targets, own)), frozenset(filter(self._may_discard, own))
        builds = self._targets(None)
        piles = (
            sources | discards | builds | {*[self._hand] * bool(builds), *[DRAW] * self.allows(Act(Do.DRAW))}
        )
        keys = (*[DISCARD] * bool(discards), *[PLAY_WILD] * bool(builds), *[PASS] * self.allows(Act(Do.PASS)))
        due = after_drawing(self._round, self._seat).hands[self._seat] - self._round.hands[self._seat]
        first = f"draw {due}, then " if due else ""
        text = f"{self._name}: {first}tap where a hand card goes, or the pile that a card comes from."
        tap = yield Prompt(text, keys, piles=piles)
        if tap.is_key(PASS) or tap.value == DRAW:
            return Act(Do.PASS if tap.kind == "key" else Do.DRAW)
        if tap.is_key(PLAY_WILD):
            return (yield from self._from_hand("Where does the wild go?", builds | discards, wild=True))
        if tap.is_key(DISCARD) or (tap.value == self._hand and builds):
            return (
                yield from self._from_hand(
                    "Where does the card go?", discards if tap.kind == "key" else builds | discards
                )
            )
        if tap.value in BUILDS:
            return self._playing(None, tap.value)
        if tap.value in sources:
            return (yield from self._from_a_pile(tap.value))
        if PILE_NUMBERS.get(tap.value) in discards_of(self._seat):
            return (yield from self._discard(tap.value))
        top = self._round.top(source_of(self._round, self._seat, tap.value, self._table))
        raise BadInput(f"No building pile needs {spoken(top or '')} (SB-6).")

    def _from_hand(self, text: str, piles: frozenset[str], wild: bool = False) -> Dialog[Tapped | None]:
        tap = yield Prompt(text, piles=piles, picked=self._hand)
        if tap.value == self._hand:
            return None
        if tap.value in BUILDS and tap.value in piles:
            return self._playing(None, tap.value, wild)
        return Act(Do.DISCARD, (WILD,), target=tap.value) if wild else (yield from self._discard(tap.value))

    def _discard(self, pile: str) -> Dialog[Tapped | None]:
        self.check(Act(Do.DISCARD, (WILD,), target=pile))
        card = yield from one_card(f"Which card does {self._name} discard?", self.game.deck.codes)
        return Act(Do.DISCARD, (card,), target=pile)

    def _from_a_pile(self, source: str) -> Dialog[Tapped | None]:
        pile, here = PILE_NUMBERS[source], self._may_discard(source)
        text = "Tap the building pile for that card" + (
            ", or this pile again to discard on it." if here else "."
        )
        tap = yield Prompt(
            text, (DISCARD_HERE,) * here, piles=self._targets(source) | {source}, picked=source
        )
        if tap.kind == "key" or tap.value == source:
            return (yield from self._discard(source)) if here else None
        if tap.value not in BUILDS:
            return Act(Do.DISCARD, source=source, target=tap.value)  # which the rules refuse
        act = self._playing(source, tap.value)
        if self._round.top(pile) in UNKNOWN:
            act = replace(act, cards=((yield from one_card("Which card is that?", (*act.cards, WILD))),))
        self.check(act)
        if not is_stock(pile) or len(self._round.piles[pile]) == 1:
            return act
        return replace(
            act, turned=(yield from one_card("Which stock card is turned up?", self.game.deck.codes))
        )

    def cards(self) -> Dialog[Tapped | None]:
        winner = yield from self.side("Who emptied their stock?")
        if winner is None:
            return EnterPoints()
        stocks = [0] * len(self.names)
        for side in (side for side in self.sides if winner not in side):
            for seat in side:
                least = int(seat == side[-1] and not any(stocks[mate] for mate in side))  # or they had won
                text = f"How many cards are left in {self.names[seat]}'s stock?"
                stocks[seat] = yield from number(text, least, self._table.stock_sizes[seat])
        return ShowHands(winner, stocks=tuple(stocks))

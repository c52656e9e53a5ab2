"""The rule book of Rummy."""

from collections.abc import Iterable, Mapping
from functools import partial

from tableside_engine.core.cards import JOKER, Shown, cards_in, value
from tableside_engine.core.house_rules import (
    ANY_POINTS,
    BY_PLAYERS,
    EVERY_GAME,
    NO_OR_YES,
    Header,
    Option,
    Setting,
)
from tableside_engine.core.messages import MINUS, TIMES, Message, say
from tableside_engine.core.moves import Do, Move
from tableside_engine.core.places import Place
from tableside_engine.core.rounds import Phase
from tableside_engine.core.scores import Outcome, ShownHand
from tableside_engine.families.melding.covered import could_be_melds
from tableside_engine.families.melding.rounds import MeldingRound
from tableside_engine.families.melding.rules import MeldingRules, MeldRuleIds

MELDS = "melds"
HAND_SIZES = {2: 10, 3: 7, 4: 7, 5: 6}  # RU-2
JOKER_POINTS = 15
MOST_TERMS = 6  # in the working


class RummyDeal(MeldingRound):
    reshuffled: bool = False


def _decks(players: int) -> int:
    return 1 if players == 2 else 2


class Rummy(MeldingRules[RummyDeal]):
    name, title, suggested_direction = "rummy", "Rummy", "anticlockwise"
    player_counts = range(2, 6)
    options = EVERY_GAME | {
        "target": Option(BY_PLAYERS, (BY_PLAYERS,), ANY_POINTS),
        "jokers": Option(BY_PLAYERS, (BY_PLAYERS,), range(5)),
        "ace": Option("low", ("low", "high_or_low")),
        "meld_before_lay_off": NO_OR_YES,
        "swap_joker": NO_OR_YES,
        "must_discard": NO_OR_YES,
        "knock_limit": Option("off", ("off",), ANY_POINTS),
        "rummy_bonus": Option("double", ("double", "off"), ANY_POINTS),
    }
    state_type, meld_piles, largest_hand = RummyDeal, (MELDS,), max(HAND_SIZES.values()) + 1
    take_rule, keep_rule, end_rule = "RU-4", "RU-13", "RU-14"
    ids = MeldRuleIds("RU-6", "RU-7", "RU-8", "RU-5", "RU-9", "RU-10", "RU-11", "RU-12")

    def __init__(self, header: Header) -> None:
        players = len(header.players)
        super().__init__(header, HAND_SIZES[players], header.rules["ace"] == "high_or_low", _decks(players))

    @classmethod
    def usual(cls, players: int) -> Mapping[str, Setting]:
        return {"target": 50 * players, "jokers": _decks(players)}  # RU-19 and RU-1

    def _more_places(self) -> list[Place]:
        takes = partial(could_be_melds, ace_high=self.ace_high)
        return [Place(MELDS, say("Melds"), say("The melds"), spread=True, takes=takes)]

    def spreads(self, state: RummyDeal) -> tuple[Shown, ...]:
        return (state.laid.groups,)

    def points(self, cards: Iterable[str]) -> int:
        return sum(JOKER_POINTS if card == JOKER else value(card) for card in cards)

    def reshuffled(self, state: RummyDeal) -> RummyDeal:
        """RU-17."""
        return state.but(
            open_pile=state.open_pile[-1:], draw=state.shuffled(state.open_pile[:-1]), reshuffled=True
        )

    def moved(self, state: RummyDeal, move: Move) -> RummyDeal:
        return super().moved(self.reshuffled(state) if move.do is Do.DRAW and not state.draw else state, move)

    def concluded(self, state: RummyDeal) -> RummyDeal:
        state = super().concluded(state)
        ran_out_again = state.phase is Phase.TAKE and not state.draw and state.reshuffled  # RU-18
        return state.but(phase=Phase.STALEMATE) if ran_out_again else state

    def scored(self, state: RummyDeal, hands: tuple[ShownHand, ...]) -> Outcome:
        seat = state.mover or 0
        winner, won, result, text, terms = (
            self._gone_out(state, seat, hands) if state.phase is Phase.OUT else self._knocked(seat, hands)
        )
        return Outcome(
            self.for_winners([winner], won),
            text,
            result,
            winner,
            hands=hands,
            working=say("{} = {}", terms, won),
        )

    def _gone_out(
        self, state: RummyDeal, seat: int, hands: tuple[ShownHand, ...]
    ) -> tuple[int, int, str, Message, Message]:
        """RU-15 and RU-16."""
        cards, bonus, name = (
            cards_in(hand.loose for hand in hands),
            self.house["rummy_bonus"],
            self.players[seat],
        )
        left = self.points(cards)
        if seat in state.melded or bonus == "off":
            terms = (
                tuple(hand.total for hand in hands)
                if hands[1:]
                else tuple(self.points([card]) for card in cards)
            )
            working = say("{:/ + }", terms) if 1 < len(terms) <= MOST_TERMS else say("{:#card}", len(cards))
            return (
                seat,
                left,
                "out",
                say("{} goes out and scores {} for the {:#card} left.", name, left, len(cards)),
                working,
            )
        won = 2 * left if bonus == "double" else left + int(bonus)
        working = say("2 {} {}", TIMES, left) if bonus == "double" else say("{} + {}", left, bonus)
        text = say("{} goes rummy and scores {}, with {} in the {:#card} left.", name, won, left, len(cards))
        return seat, won, "rummy", text, working

    def _knocked(self, knocker: int, hands: tuple[ShownHand, ...]) -> tuple[int, int, str, Message, Message]:
        """Of equal hands the knocker's wins, and then the next in turn."""
        held = {hand.seat or 0: hand.total for hand in hands}
        winner = min(held, key=lambda seat: (held[seat], (seat - knocker) % len(self.players)))
        others = tuple(count for seat, count in held.items() if seat != winner)
        won = sum(others) - len(others) * held[winner]
        text = say(
            "{} knocks, and {} scores {} with the lowest hand.",
            self.players[knocker],
            self.players[winner],
            won,
        )
        lowest = say("{} {} {}", len(others), TIMES, held[winner]) if others[1:] else held[winner]
        return winner, won, "knock", text, say("{:/ + } {} {}", others, MINUS, lowest)

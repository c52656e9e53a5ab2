"""The rule book of Rummy 500."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from tableside_engine.core.cards import JOKER, Cards, Shown, cards_in, less, put, value, without
from tableside_engine.core.errors import BadInput
from tableside_engine.core.house_rules import (
    ANY_POINTS,
    BY_PLAYERS,
    EVERY_GAME,
    NO_OR_YES,
    Header,
    Option,
    Setting,
)
from tableside_engine.core.messages import MINUS, say
from tableside_engine.core.moves import Do, Move
from tableside_engine.core.places import DISCARD, Place
from tableside_engine.core.rounds import Phase
from tableside_engine.core.rules import Violation
from tableside_engine.core.scores import Outcome, ShownHand, Standing, added, sole_leader
from tableside_engine.families.melding.covered import could_be_melds
from tableside_engine.families.melding.rounds import Misfit
from tableside_engine.families.melding.rules import MeldingRules, MeldRuleIds
from tableside_engine.families.melds import SHORTEST, fits_on, fitting, grown, is_set, melds_in
from tableside_engine.families.open_pile.rules import PASSING
from tableside_engine.games.rummy500.state import (
    ACE_HIGH,
    FiveHundredDeal,
    is_ace,
    low_aces_in,
    with_lay_off,
    without_cards,
)

ACE_OR_JOKER = 15
MOST_FOR_ONE_DECK = 4  # players


def _decks(players: int) -> int:
    return 1 if players <= MOST_FOR_ONE_DECK else 2


class FiveHundred(MeldingRules[FiveHundredDeal]):
    name, title, player_counts = "rummy500", "Rummy 500", range(2, 9)
    options = EVERY_GAME | {
        "target": Option(500, numbers=ANY_POINTS),
        "jokers": Option(BY_PLAYERS, (BY_PLAYERS,), range(5)),
        "hand_size": Option(BY_PLAYERS, (BY_PLAYERS,), range(7, 14)),
        "values": Option("face", ("face", "simple")),
        "top_card": Option("keep", ("keep", "play")),
        "meld_before_lay_off": NO_OR_YES,
        "must_discard": NO_OR_YES,
        "call_rummy": NO_OR_YES,
    }
    possible_points, all_score = range(-ANY_POINTS[-1], ANY_POINTS[-1] + 1), True
    kinds_of_move = frozenset(Do) - {Do.PLAY, Do.KNOCK, Do.SWAP_JOKER}
    state_type, largest_hand = FiveHundredDeal, 52
    take_rule, keep_rule, end_rule = "RF-3", "RF-4", "RF-8"
    ids = MeldRuleIds("RF-5", "RF-5", "RF-5", "RF-5", "RF-6", "RF-7", "RF-7", "RF-7")

    def __init__(self, header: Header) -> None:
        players, size = len(header.players), int(header.rules["hand_size"])
        self.meld_piles = tuple(f"p{seat + 1}.melds" for seat in range(players))
        super().__init__(header, size, ACE_HIGH, _decks(players))
        if players * size + 1 >= len(self.all_cards):
            raise BadInput("With {} cards for each of {} players, none is left to draw.", size, players)
        self.places = {**self.places, DISCARD: self.places[DISCARD].but(fanned=True)}
        simple = self.house["values"] == "simple"
        self.low_ace = 5 if simple else 1
        self._values = {
            card: ACE_OR_JOKER
            if card == JOKER or is_ace(card)
            else 5
            if simple and value(card) < 10
            else value(card)
            for card in self.codes
        }

    @classmethod
    def usual(cls, players: int) -> Mapping[str, Setting]:
        return {"jokers": 2 * _decks(players), "hand_size": 10 if players == 2 else 7}  # RF-1 and RF-2

    def _more_places(self) -> list[Place]:
        takes = partial(could_be_melds, ace_high=ACE_HIGH)
        return [
            Place(pile, say("Melds"), say("{}'s melds", name), seat, spread=True, takes=takes)
            for seat, (pile, name) in enumerate(zip(self.meld_piles, self.players, strict=True))
        ]

    def start(self) -> FiveHundredDeal:
        return super().start().but(down=((),) * len(self.players))

    def spreads(self, state: FiveHundredDeal) -> tuple[Shown, ...]:
        return state.down

    # What is legal

    def taking(self, state: FiveHundredDeal, count: int) -> Move:
        """A take names its deepest card. Where a twin lies above that, it names all."""
        cards = state.open_pile[-count:]
        return Move(Do.TAKE, cards if cards[0] in cards[1:] else cards[:1])

    def cards_taken(self, state: FiveHundredDeal, move: Move) -> Cards:
        """None, when the open pile does not hold what the move names."""
        pile, named = state.open_pile, move.cards
        if len(named) != 1:
            return pile[-len(named) :] if named == pile[-len(named) :] else () if named else pile[-1:]
        return pile[-1 - pile[::-1].index(named[0]) :] if named[0] in pile else ()

    def candidates(self, state: FiveHundredDeal) -> Iterator[Move]:
        yield from super().candidates(state)
        if state.phase is Phase.TAKE:
            yield from (self.taking(state, count) for count in range(2, len(state.open_pile) + 1))
            yield PASSING
        elif state.phase is Phase.PLAY:  # the end that a joker lies at may decide whether RF-4 can be met
            both_ends = (at for at, meld in enumerate(state.laid.melds) if grown(meld, JOKER, ACE_HIGH)[1:])
            yield from (
                Move(Do.LAY_OFF, (JOKER,), meld=at, low=True) for at in both_ends if JOKER in state.hand.cards
            )

    def _taking_violation(self, state: FiveHundredDeal, move: Move) -> Violation | None:
        if move.do is Do.DRAW and not state.draw:
            return Violation("RF-8", say("The draw pile is empty, so take from the open pile or pass"))
        if move.do is Do.PASS and state.draw:
            return Violation("RF-3", say("Nobody passes while there is a card to draw"))
        if move.do is not Do.TAKE or not state.open_pile:
            return super()._taking_violation(state, move)
        if not self.cards_taken(state, move):
            return Violation("RF-3", say("The open pile does not hold {:cards}", move.cards))
        return self.stranded(self.moved(state, move))

    def _playing_violation(self, state: FiveHundredDeal, move: Move) -> Violation | None:
        violation = super()._playing_violation(state, move)
        return violation or (None if move.do is Do.DISCARD else self.stranded(self.moved(state, move)))

    def stranded(self, state: FiveHundredDeal) -> Violation | None:
        """RF-4 could not be met any more. Only a hand that is known whole can show that."""
        if not (card := state.owed) or not state.hand.is_whole or self._can_play(state, card):
            return None
        return Violation(
            "RF-4", say("{:cap} must be played in this turn, and would fit nowhere", say("{:card}", card))
        )

    def _can_play(self, state: FiveHundredDeal, card: str) -> bool:
        hand = state.hand.cards

        def is_enough(left: Cards, has_melded: bool) -> bool:
            if has_melded or not self.meld_before_lay_off:
                return len(left) >= self.must_discard
            return any(len(left) - len(meld) >= self.must_discard for meld in melds_in(left, ACE_HIGH))

        if any(card in meld and is_enough(less(hand, meld), True) for meld in melds_in(hand, ACE_HIGH)):
            return True
        lefts = (left for meld in state.laid.melds for left in _left_after_laying_off(card, meld, hand))
        return any(is_enough(left, state.has_melded(state.turn)) for left in lefts)

    def unfinished(self, state: FiveHundredDeal) -> Violation | None:
        if (violation := super().unfinished(state)) or state.mover is None or not (card := state.owed):
            return violation
        name = self.players[state.mover]
        why = say("{} must meld {:card} or lay it off before discarding", name, card)
        deed = say("{} took {:card} from the open pile and did not play it", name, card)
        return Violation("RF-4", why, deed, say("lay it down, or put the cards back"))

    def _misfit(self, seat: int, misfit: Misfit) -> Violation:
        if misfit.on or not 0 < len(misfit.cards) < SHORTEST:
            return super()._misfit(seat, misfit)
        deed = say("{} laid {:cards}, for which no meld has a place", self.players[seat], misfit.cards)
        return Violation("RF-6", say("{:cards} is no meld", misfit.cards), deed, say("take it back"))

    def callers(self, state: FiveHundredDeal) -> list[int]:
        """Who may call rummy, and take the discard out of turn."""
        if self.house["call_rummy"] == "no" or state.phase is not Phase.TAKE or not state.discarded:
            return []
        fits = fitting(state.laid.melds, ACE_HIGH).intersection(state.open_pile[-1:])
        return [seat for seat in state.seats if fits and seat not in (state.mover, state.turn)]

    def _out_of_turn(self, state: FiveHundredDeal, move: Move, seat: int) -> Violation | None:
        if move.do is Do.TAKE and seat in self.callers(state) and len(self.cards_taken(state, move)) == 1:
            return self.stranded(self.moved(state, move))
        return super()._out_of_turn(state, move, seat)

    # What a move does

    def closed(self, state: FiveHundredDeal) -> FiveHundredDeal:
        return super().closed(state).but(took=(), must_play=None)

    def picked_up(self, state: FiveHundredDeal, count: int) -> FiveHundredDeal:
        took = state.open_pile[-count:] + state.took
        owes = len(took) > 1 or self.house["top_card"] == "play"
        return super().picked_up(state, count).but(took=took, must_play=took[0] if owes else None)

    def moved(self, state: FiveHundredDeal, move: Move) -> FiveHundredDeal:
        seat = state.turn if move.player is None else move.player
        if move.do is Do.PASS:  # RF-8: all show their cards, as after a knock
            return self.closed(state).but(phase=Phase.KNOCKED, mover=seat, discarded=True)
        if move.do is Do.TAKE:
            begun = self.closed(state).but(phase=Phase.PLAY, turn=seat, mover=seat)
            after = self.picked_up(begun, len(self.cards_taken(state, move)))
            return after.but(must_play=after.taken) if seat in self.callers(state) else after
        after, groups = super().moved(state, move), state.down[seat]
        if move.do is Do.MELD:
            groups = (*groups, after.laid.melds[-1])
        elif move.do is Do.LAY_OFF:
            groups = with_lay_off(groups, move.cards[0], after.laid.melds[move.meld or 0])
        elif move.do is Do.TAKE_BACK:
            groups = without_cards(groups, state.laid_this_turn(move.meld or 0))
        else:
            return after
        was, now, aces = low_aces_in(state.laid.melds), low_aces_in(after.laid.melds), state.low_aces
        for ace in less(was, now):
            aces = without(aces, (seat, ace))
        return after.but(
            down=put(state.down, seat, groups), low_aces=(*aces, *((seat, a) for a in less(now, was)))
        )

    # Points

    def points(self, cards: Iterable[str]) -> int:
        return sum(map(self._values.__getitem__, cards))

    def on_the_table(self, state: FiveHundredDeal, seat: int) -> int:
        low_aces = sum(owner == seat for owner, _ in state.low_aces)
        return self.points(cards_in(state.down[seat])) - low_aces * (ACE_OR_JOKER - self.low_ace)

    def scored(
        self, state: FiveHundredDeal, hands: tuple[ShownHand, ...], down: Sequence[int] = ()
    ) -> Outcome:
        """RF-9. `down` is what the cards on the table count, where they were not followed."""
        left, shown, points, sums = {hand.seat: hand for hand in hands}, [], [0] * len(self.players), []
        for seat in state.seats:
            hand = left.get(seat, ShownHand(seat, self.tables[seat], (), (), (), 0))
            melds, plus = ((), down[seat]) if down else (state.down[seat], self.on_the_table(state, seat))
            melded = tuple(
                (card, self.meld_piles[seat]) for card in cards_in(melds) if card not in hand.loose
            )
            shown.append(hand.but(melds=melds, elsewhere=hand.elsewhere + melded))
            points[seat] = plus - hand.total
            sums.append(say("{} {} {} {}", self.players[seat], plus, MINUS, hand.total))
        is_out = state.phase is Phase.OUT
        end = say("{} goes out", self.players[state.mover or 0]) if is_out else say("The draw pile is empty")
        text = say(
            "{}: {:and}.", end, tuple(say("{} scores {}", self.players[s], points[s]) for s in state.seats)
        )
        result, working = "out" if is_out else "empty", say("{:/, }", tuple(sums))
        return Outcome(tuple(points), text, result, sole_leader(points), hands=tuple(shown), working=working)

    def add_up(self, outcomes: Sequence[Outcome]) -> Standing:
        """RF-10."""
        totals = (0,) * len(self.players)
        for played, outcome in enumerate(outcomes, 1):
            totals = added(totals, outcome.points)
            if max(totals) >= int(self.house["target"]) and (winner := sole_leader(totals)) is not None:
                return Standing(totals, played, winner)
        return Standing(totals, len(outcomes), None)


def _left_after_laying_off(card: str, meld: Cards, hand: Cards) -> Iterator[Cards]:
    """For each way to bring that card onto the meld, with other cards of the hand leading up to it."""
    fits = fits_on(meld, ACE_HIGH)
    if card in fits:
        yield without(hand, card)
    elif not is_set(meld) and any(other != JOKER and other[1] == card[1] for other in meld):
        for other in fits.intersection(hand):
            for longer in grown(meld, other, ACE_HIGH):
                yield from _left_after_laying_off(card, longer, without(hand, other))

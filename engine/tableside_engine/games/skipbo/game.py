"""Skip-Bo as the referee sees it."""

from collections.abc import Hashable, Iterator, Sequence

from tableside_engine.cards import FACE_DOWN, WILD
from tableside_engine.errors import BadInput
from tableside_engine.games.base import Fault, Game, Move, Outcome, Outlook, Shown, Standing
from tableside_engine.games.common import (
    NOT_IN_PLAY,
    first_to,
    next_seat,
    put,
    recounted,
    uncountable,
    with_away,
)
from tableside_engine.games.skipbo import outlook, rules
from tableside_engine.games.skipbo.dealing import catching_up, deals, next_dealer, sweeps
from tableside_engine.games.skipbo.fouls import fault_of
from tableside_engine.games.skipbo.noticing import noticed
from tableside_engine.games.skipbo.results import outcome_of
from tableside_engine.games.skipbo.sources import checked_for_a_win
from tableside_engine.games.skipbo.state import (
    ASIDE,
    BUILDS,
    DRAW,
    PILE_NUMBERS,
    PILES,
    Build,
    Phase,
    Round,
    discards_of,
    is_stock,
    owner,
    stock_of,
)
from tableside_engine.games.skipbo.tapped import tapped_move
from tableside_engine.games.skipbo.turns import passing, turn_moves
from tableside_engine.house_rules import Setting
from tableside_engine.lines import (
    EndRound,
    Expectation,
    Header,
    Place,
    Press,
    SetAway,
    SetCount,
    SetTurn,
    StateCorrection,
    Tapped,
    View,
    hand_of,
)


class SkipBo(Game[Round]):
    name = "skipbo"
    title = "Skip-Bo"
    deck = rules.DECK
    deck_in_words = "Skip-Bo cards"
    deal_in_words = "a face-down draw pile, and in front of each player a stock with its top card face up"
    player_counts = range(2, 7)
    options = rules.OPTIONS

    def __init__(self, header: Header) -> None:
        super().__init__(header)
        self._table = rules.Table.of(header)
        places = [
            Place(DRAW, "Draw pile", face_down=True),
            Place(ASIDE, "Piles put aside", dealt=False, judged=False),
        ]
        places += [
            Place(
                name, f"Pile {number}", dealt=False, begun_by=("1", WILD), finished_by=(str(rules.FULL), WILD)
            )
            for number, name in enumerate(BUILDS, 1)
        ]
        for seat in range(len(self.players)):
            places.append(Place(PILES[stock_of(seat)], "Stock", seat))
            places += [
                Place(PILES[pile], f"Discard pile {number}", seat, dealt=False)
                for number, pile in enumerate(discards_of(seat), 1)
            ]
        self.places = {place.name: place for place in places}

    @classmethod
    def settled(cls, house_rules: dict[str, Setting], players: int) -> dict[str, Setting]:
        return rules.settled(house_rules, players)

    def start(self) -> Round:
        return Round()

    def expects(self, state: Round) -> Expectation:
        finished = (
            name for name, build in zip(BUILDS, state.builds, strict=True) if build.height == rules.FULL
        )
        return Expectation(finished=frozenset(finished), turn=state.turn)

    def away(self, state: Round) -> frozenset[int]:
        return state.away

    def essence(self, state: Round) -> Hashable:
        tops = tuple([pile[-1] if pile else None for pile in state.piles])
        return (*state[:2], tops, state.builds, state.turn, state.drawn, state.held, state.owed, state.slip)

    def tally(self, state: Round) -> Hashable:
        return tuple(map(len, state.piles[:: stock_of(1)]))

    def moves(self, state: Round, view: View) -> Iterator[Move[Round]]:
        yield from deals(state, view, self._table)
        if state.phase is not Phase.BEFORE_DEAL and not state.swept:
            sweep = list(sweeps(state, view, self._table))
            yield from sweep if sweep or state.entered else turn_moves(state, view, self._table)
        # A pile that was wrongly taken for a stock may have seemed to win.
        misnamed = view.after_gap and state.phase is Phase.WON and state.turn in state.assumed
        if state.in_play or (misnamed and not state.swept and not state.entered):
            yield from catching_up(state, view, self._table)

    def noticed(self, state: Round, view: View) -> tuple[Round, float]:
        return noticed(state, view)

    def at_the_end(self, state: Round) -> tuple[Round, float]:
        """A stock's last card was lifted and never put back, so it has probably landed unseen."""
        landed = state._replace(held=None, guessed=frozenset(state.seats))
        for seat in state.seats if state.phase is Phase.PLAY and state.in_play else ():
            if (after := checked_for_a_win(landed, stock_of(seat), self._table)).phase is Phase.WON:
                return after, 0.0
        return state, 0.0

    def pressed(self, state: Round, press: Press) -> Move[Round] | None:
        if press is Press.PASS and state.in_play:
            return passing(state, self._table, state.seats[0] if state.turn is None else state.turn)
        return None

    def tapped(self, state: Round, line: Tapped) -> Move[Round]:
        return tapped_move(state, line, self._table)

    def mended(self, state: Round, correction: StateCorrection) -> Round:
        if isinstance(correction, SetAway):
            away = with_away(state.away, correction.seat, correction.away, len(self.players))
            state = state._replace(away=away, before=None, entered=self.outcome(state))  # a score stands
            if state.in_play and state.turn is not None and state.turn in away:
                return state.ending_turn(state.turn)._replace(slip=None)
            return state
        if correction is EndRound.MISDEAL:
            return Round(away=state.away, dealer=state.dealer)
        if state.phase is Phase.BEFORE_DEAL or state.entered:
            raise BadInput(NOT_IN_PLAY)
        state = state._replace(before=None, slip=None, held=None, owed=frozenset())
        if isinstance(correction, SetCount):
            return self._with_count(state, correction)
        if isinstance(correction, SetTurn):
            if not state.in_play:
                raise BadInput(NOT_IN_PLAY)
            seat = next_seat(correction.seat - 1, len(self.players), state.away)
            return state._replace(turn=seat, drawn=state.drawn and seat == state.turn, passes=0)
        return state._replace(phase=Phase.STALEMATE)

    def _with_count(self, state: Round, correction: SetCount) -> Round:
        name, count = correction.pile, correction.count
        hands = [hand_of(seat) for seat in range(len(self.players))]
        if name == DRAW:
            return state._replace(left_to_draw=count)
        if name in hands and count <= rules.HAND_SIZE:
            return state._replace(hands=put(state.hands, hands.index(name), count))
        if name in BUILDS and count <= rules.FULL:
            top = state.builds[BUILDS.index(name)].top
            top = top if rules.fits(top, count - 1) else str(count)
            build = Build(count, top, count) if count else Build()
            return state._replace(builds=put(state.builds, BUILDS.index(name), build))
        if name not in PILE_NUMBERS:
            raise uncountable(self.title_of(name), count)
        pile = PILE_NUMBERS[name]
        state = state.with_pile(pile, recounted(state.piles[pile], count))
        if not is_stock(pile):
            return state
        if state.phase is Phase.WON and count and owner(pile) in self._table.teams[state.turn or 0]:
            state = state._replace(phase=Phase.PLAY)
        state = state._replace(guessed=state.guessed - {owner(pile)}, assumed=state.assumed - {owner(pile)})
        return checked_for_a_win(state, pile, self._table)

    def shows(self, state: Round, pile: str) -> Shown | None:
        if pile in (DRAW, ASIDE):
            return None
        if state.swept or state.phase is Phase.BEFORE_DEAL:
            return () if pile not in BUILDS and is_stock(PILE_NUMBERS[pile]) else None
        if not state.in_play:
            return () if state.phase is Phase.WON and pile == PILES[stock_of(state.turn or 0)] else None
        if pile in BUILDS:
            top = state.builds[BUILDS.index(pile)].top
        elif owner(PILE_NUMBERS[pile]) in state.away:
            return None
        else:
            top = state.top(PILE_NUMBERS[pile])
        return ((top,),) if top else ()

    def corrected(self, state: Round, pile: str, card: str) -> Round | None:
        if not state.in_play or card == FACE_DOWN:
            return None
        if pile in BUILDS:
            build = state.builds[BUILDS.index(pile)]
            if build.unknown and card != WILD:
                return state._replace(
                    builds=put(state.builds, BUILDS.index(pile), Build(int(card), card, int(card)))
                )
            if not build.height or not rules.fits(card, build.height - 1):
                return None
            build = build._replace(top=card, floor=build.floor if card == WILD else build.height)
            return state._replace(builds=put(state.builds, BUILDS.index(pile), build))
        number = PILE_NUMBERS[pile]
        if (
            state.slip
            and state.slip.rule != "SB-9"
            and (state.slip.pile == pile or state.slip.source == number)
        ):
            return None
        return state.with_pile(number, (*state.piles[number][:-1], card))

    def fault(self, state: Round) -> Fault | None:
        return fault_of(state, state.slip, self._table) if state.slip and state.in_play else None

    def overruled(self, state: Round) -> Round:
        return state._replace(slip=None)

    def doubts(self, state: Round) -> frozenset[str]:
        return frozenset(PILES[pile] for pile in state.owed if state.in_play)

    def outcome(self, state: Round) -> Outcome | None:
        return outcome_of(state, self._table)

    def add_up(self, outcomes: Sequence[Outcome]) -> Standing:
        return first_to(int(self.header.rules["target"]), outcomes, len(self.players))

    def outlook(self, state: Round) -> Outlook:
        if state.in_play and not self.outcome(state):
            return outlook.during_play(state, self._table)
        scored = state.phase is not Phase.BEFORE_DEAL and not state.swept
        return outlook.waiting_for_deal(self._table, scored, next_dealer(state, self._table), state.away)

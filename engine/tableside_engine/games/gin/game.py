"""Gin Rummy as the referee sees it."""

from collections.abc import Iterator, Sequence

from tableside_engine.cards import FACE_DOWN
from tableside_engine.errors import BadInput
from tableside_engine.games.base import Fault, Game, Move, Outcome, Outlook, Shown, Standing
from tableside_engine.games.common import NOT_IN_PLAY, cards_in, recounted, uncountable, with_away
from tableside_engine.games.gin import open_hands, outlook, rules
from tableside_engine.games.gin.dealing import UNFINISHED, awaiting_the_deal, deals, sweeps
from tableside_engine.games.gin.laying import table_moves
from tableside_engine.games.gin.results import Results
from tableside_engine.games.gin.showdown import Showdown
from tableside_engine.games.gin.shown_hands import with_shown_card
from tableside_engine.games.gin.state import DISCARD, DRAW, TABLES, Hand, Phase
from tableside_engine.games.gin.tapped import TappedGin
from tableside_engine.games.gin.turns import knocking, passing, turn_moves
from tableside_engine.lines import (
    EndRound,
    Expectation,
    Header,
    Place,
    Press,
    SetAway,
    SetCard,
    SetCount,
    SetTurn,
    StateCorrection,
    Tapped,
    View,
)


class Gin(Game[Hand]):
    name = "gin"
    title = "Gin Rummy"
    deck = rules.DECK
    player_counts = range(2, 3)
    options = rules.OPTIONS

    def __init__(self, header: Header) -> None:
        super().__init__(header)
        self._results = Results(header)
        places = [Place(DRAW, "Draw pile", face_down=True), Place(DISCARD, "Open pile")]
        places += [Place(pile, self.players[seat], seat, spread=True) for seat, pile in enumerate(TABLES)]
        self.places = {place.name: place for place in places}

    def start(self) -> Hand:
        return Hand()

    def expects(self, state: Hand) -> Expectation:
        if state.swept or state.showdown is None:
            in_use = () if state.swept else [TABLES[seat] for seat in state.lying_open]
            return Expectation(closed=frozenset(TABLES).difference(in_use))
        seats = () if state.entered else state.showdown.still_to_show(state.tables)
        return Expectation(awaited=frozenset(TABLES[seat] for seat in seats))

    def moves(self, state: Hand, view: View) -> Iterator[Move[Hand]]:
        yield from deals(state, view, self._results, self.players)
        if state.in_play and not state.entered:
            yield from table_moves(state, view, self.players)
        if state.in_play:
            yield from sweeps(state, view, self._results)
        if state.in_play and state.phase is not Phase.SHOWDOWN and not state.entered:
            yield from turn_moves(state, view, self.players)

    def noticed(self, state: Hand, view: View) -> tuple[Hand, float]:
        if not state.in_play:
            return awaiting_the_deal(state, view), 0.0
        return open_hands.noticed(state, view) if state.lying_open and not state.entered else (state, 0.0)

    def trust_in_sides(self, state: Hand) -> float:
        return open_hands.TRUST_IN_SIDES if state.lying_open else 1.0

    def at_the_end(self, state: Hand) -> tuple[Hand, float]:
        """Two hands that lay open from the first look to the last were a showdown."""
        may_be_over = state.joined and state.in_play and state.lying_open and not state.showdown
        return open_hands.caught_up(state), UNFINISHED if may_be_over and not self.outcome(state) else 0.0

    def pressed(self, state: Hand, press: Press) -> Move[Hand] | None:
        name = self.players[state.turn]
        if state.swept or state.entered:
            return None
        if press is Press.PASS and state.phase is Phase.OFFER:
            return passing(state, name)
        if press is Press.KNOCK and state.phase is Phase.DISCARD:
            if state.turn not in state.lying_open:
                return knocking(state._replace(slip=None), name)
            after = state._replace(phase=Phase.SHOWDOWN, slip=None)  # any discard is still to come (GR-13)
            return Move(
                open_hands.showing(after, Showdown(state.turn, thrown=False)), f"{name} knocks.", state.turn
            )
        if press is Press.KNOCK and state.phase in (Phase.DRAW, Phase.DRAWN):  # after a face-up discard
            seat = 1 - state.turn
            after = state._replace(phase=Phase.SHOWDOWN, turn=seat, showdown=Showdown(seat, thrown=True))
            after = open_hands.showing(after, Showdown(seat, thrown=True)) if state.lying_open else after
            return Move(after._replace(slip=None), f"{self.players[seat]} knocks.", seat)
        return None

    def tapped(self, state: Hand, line: Tapped) -> Move[Hand]:
        return TappedGin(self.header).move(state, line)

    def mended(self, state: Hand, correction: StateCorrection) -> Hand:
        if isinstance(correction, SetAway):
            with_away(frozenset(), correction.seat, correction.away, len(self.players))
            return state
        if correction is EndRound.MISDEAL:
            return Hand(dealer=state.dealer)
        if not state.in_play or state.entered:
            raise BadInput(NOT_IN_PLAY)
        state = state._replace(slip=None, before_jump=None)
        if isinstance(correction, SetCount):
            return self._with_count(state, correction)
        playing = state._replace(showdown=None, taken=None, unsure=frozenset(), behind=False)
        if isinstance(correction, SetTurn):
            if state.phase is Phase.OFFER:
                return playing._replace(turn=correction.seat, dealer=1 - correction.seat)
            return playing._replace(phase=Phase.DRAW, turn=correction.seat)
        return playing._replace(phase=Phase.DRAWN)

    def _with_count(self, state: Hand, correction: SetCount) -> Hand:
        count = correction.count
        if correction.pile == DRAW and count <= rules.DRAW_PILE_AT_DEAL:
            between_turns = state.phase in (Phase.DRAW, Phase.DRAWN)
            phase = Phase.DRAWN if count <= rules.DRAW_PILE_AT_END else Phase.DRAW
            return state._replace(left_to_draw=count, phase=phase if between_turns else state.phase)
        if correction.pile == DISCARD and count <= rules.DRAW_PILE_AT_DEAL + 1:
            return state._replace(open_pile=recounted(state.open_pile, count))
        raise uncountable(self.title_of(correction.pile), count)

    def with_shown_card(self, state: Hand, mend: SetCard) -> Hand | None:
        mended = with_shown_card(state, mend)
        return self._results.sealed(mended) if mended and mended.entered else mended

    def rescored(self, state: Hand, outcome: Outcome) -> Hand:
        return state._replace(entered=outcome) if state.swept or state.entered else state

    def shows(self, state: Hand, pile: str) -> Shown | None:
        if not state.in_play:
            return () if pile == DISCARD else None
        if state.entered:
            return None
        if pile == DRAW:
            return ((FACE_DOWN,),)
        if pile != DISCARD:
            return state.tables[TABLES.index(pile)]
        to_be_taken_back = state.turn in state.lying_open and self.fault(state)
        if state.showdown and state.showdown.complete and any(state.tables) and not to_be_taken_back:
            return None  # people turn the knock card over, or throw their cards on it
        if state.showdown and state.showdown.face_down:
            return ((FACE_DOWN,),)
        return (state.open_pile[-1:],) if state.open_pile else ()

    def corrected(self, state: Hand, pile: str, card: str) -> Hand | None:
        covered = state.showdown and state.showdown.face_down
        if pile != DISCARD or not state.in_play or state.slip or covered:
            return None
        if card in (FACE_DOWN, state.taken, *state.open_pile, *state.known[0], *state.known[1]):
            return None
        is_first = state.open_pile == (state.first_card,)
        first_card = card if is_first else state.first_card
        return state._replace(open_pile=(*state.open_pile[:-1], card), first_card=first_card)

    def fault(self, state: Hand) -> Fault | None:
        return self._results.fault(state)

    def overruled(self, state: Hand) -> Hand:
        if state.showdown:
            return state._replace(showdown=state.showdown._replace(excused=True))
        return state._replace(slip=None, before_jump=None)

    def doubts(self, state: Hand) -> frozenset[str]:
        if state.showdown is None or state.swept or state.entered:
            return frozenset()
        if state.behind:
            return frozenset(TABLES[seat] for seat in state.lying_open)
        laid = cards_in(state.tables[0] + state.tables[1])
        odd = state.unsure | {card for card in laid if laid.count(card) > 1 or card in state.open_pile}
        return frozenset(
            pile for pile, table in zip(TABLES, state.tables, strict=True) if odd & set(cards_in(table))
        )

    def outcome(self, state: Hand) -> Outcome | None:
        return self._results.outcome(state)

    def add_up(self, outcomes: Sequence[Outcome]) -> Standing:
        return rules.standing(self.header.rules, outcomes)

    def outlook(self, state: Hand) -> Outlook:
        if not state.in_play or self.outcome(state):
            return outlook.waiting_for_deal(self._results.next_dealer(state), self.players, state.in_play)
        if state.showdown:
            return outlook.during_showdown(state, state.showdown, self.players)
        return outlook.during_play(state, self._results.stakes(state), self.players)

"""Rummy as the referee sees it."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial

from tableside_engine.cards import FACE_DOWN
from tableside_engine.errors import BadInput
from tableside_engine.games.base import Fault, Game, Move, Outcome, Outlook, Shown, Standing
from tableside_engine.games.common import NOT_IN_PLAY, cards_in, first_to, recounted, uncountable, with_away
from tableside_engine.games.rummy import outlook, rules
from tableside_engine.games.rummy.covered import could_be_melds
from tableside_engine.games.rummy.dealing import catching_up, deals, next_starter, sweeps
from tableside_engine.games.rummy.fouls import fault_of
from tableside_engine.games.rummy.laying import meld_moves, with_a_note_of_covered_cards
from tableside_engine.games.rummy.results import outcome_of, sealed, still_to_show
from tableside_engine.games.rummy.showing import showing_moves
from tableside_engine.games.rummy.shown_hands import with_shown_card
from tableside_engine.games.rummy.state import DISCARD, DRAW, MELDS, TABLES, Deal, Phase
from tableside_engine.games.rummy.tapped import tapped_move
from tableside_engine.games.rummy.tapped_melds import with_card_in_a_meld
from tableside_engine.games.rummy.turns import copies_in_sight, settled, turn_moves
from tableside_engine.house_rules import Setting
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
    hand_of,
)


class Rummy(Game[Deal]):
    name = "rummy"
    title = "Rummy"
    deck = rules.DECK
    player_counts = range(2, 6)
    options = rules.OPTIONS
    suggested_direction = "anticlockwise"

    def __init__(self, header: Header) -> None:
        super().__init__(header)
        self._table = rules.Table.of(header)
        takes = partial(could_be_melds, ace_high=self._table.ace_high)
        places = [Place(DRAW, "Draw pile", face_down=True), Place(DISCARD, "Open pile")]
        places.append(Place(MELDS, "Melds", spread=True, takes=takes))
        places += [Place(TABLES[seat], name, seat, spread=True) for seat, name in enumerate(self.players)]
        self.places = {place.name: place for place in places}

    @classmethod
    def settled(cls, house_rules: dict[str, Setting], players: int) -> dict[str, Setting]:
        return rules.settled(house_rules, players)

    def start(self) -> Deal:
        return Deal()

    def expects(self, state: Deal) -> Expectation:
        """Melds are laid in front of their players too, so a seat's own place opens only at the end."""
        if not state.is_showing:
            return Expectation(closed=frozenset(TABLES))
        seats = still_to_show(state) if state.in_play and not state.entered else []
        return Expectation(awaited=frozenset(TABLES[seat] for seat in seats))

    def away(self, state: Deal) -> frozenset[int]:
        return state.away

    def essence(self, state: Deal) -> Hashable:
        return state._replace(
            open_pile=state.open_pile[-2:], left_to_draw=0, known=(), sides_agree=None, before=None
        )

    def moves(self, state: Deal, view: View) -> Iterator[Move[Deal]]:
        yield from deals(state, view, self._table)
        if state.in_play:
            yield from sweeps(state, view, self._table)
        if state.in_play and not state.entered:
            for moves in (turn_moves, meld_moves, showing_moves, catching_up):
                for move in moves(state, view, self._table):
                    yield with_a_note_of_covered_cards(state, move) if move.after.layout.covered else move

    def noticed(self, state: Deal, view: View) -> tuple[Deal, float]:
        if state.phase is Phase.BEFORE_DEAL and view.after_gap and view.top(DRAW):
            return state._replace(joined=True), 0.0  # the only open card may have been taken
        ran_out = state.in_play and state.left_to_draw and view.piles.get(DRAW) == () and DRAW in view.moved
        if not ran_out or state.is_showing:
            return state, 0.0
        return settled(state._replace(left_to_draw=0), self._table), min(4.0, state.left_to_draw)

    def may_be_over(self, state: Deal) -> bool:
        is_playing = state.in_play and state.phase is Phase.PLAY and not state.entered
        return is_playing and any(len(misfit.cards) > 1 for misfit in state.layout.misfits)

    def pressed(self, state: Deal, press: Press) -> Move[Deal] | None:
        may_knock = self._table.knock_limit is not None and state.phase in (Phase.TAKE, Phase.PLAY)
        if press is not Press.KNOCK or not may_knock or not state.in_play or state.mover is None:
            return None
        return Move(
            state._replace(phase=Phase.KNOCKED, slip=None),
            f"{self.players[state.mover]} knocks.",
            state.mover,
        )

    def tapped(self, state: Deal, line: Tapped) -> Move[Deal]:
        return tapped_move(state, line, self._table)

    def with_tapped_card(self, state: Deal, mend: SetCard) -> Deal | None:
        if mend.pile == MELDS:
            return with_card_in_a_meld(state, mend, self._table)
        return super().with_tapped_card(state, mend)

    def mended(self, state: Deal, correction: StateCorrection) -> Deal:
        if isinstance(correction, SetAway):
            away = with_away(state.away, correction.seat, correction.away, len(self.players))
            state = state._replace(away=away, before=None, entered=self.outcome(state))  # a score stands
            if state.in_play and state.turn in away and not state.is_showing and not state.entered:
                return state.closing_turn()._replace(phase=Phase.TAKE, turn=state.after(state.turn))
            return state
        if correction is EndRound.MISDEAL:
            return Deal(starter=state.starter, away=state.away)
        if not state.in_play or state.entered:
            raise BadInput(NOT_IN_PLAY)
        state = state._replace(slip=None, before=None)
        if isinstance(correction, SetCount):
            return self._with_count(state, correction)
        if isinstance(correction, SetTurn):
            if state.phase is Phase.PLAY and state.turn == correction.seat:
                return state._replace(jumped=False)
            seat = state.after(correction.seat - 1)
            return state.closing_turn()._replace(phase=Phase.TAKE, turn=seat, among_melds=(), thrown_in=())
        return state._replace(phase=Phase.STALEMATE)

    def _with_count(self, state: Deal, correction: SetCount) -> Deal:
        name, count = correction.pile, correction.count
        hands = [hand_of(seat) for seat in range(len(self.players))]
        if name == DISCARD and count <= len(self._table.all_cards):
            return state._replace(open_pile=recounted(state.open_pile, count))
        if name == DRAW and count <= len(self._table.all_cards):
            state = state._replace(left_to_draw=count)
        elif name in hands and count <= 2 * self._table.hand_size:
            seat = hands.index(name)
            if not count and seat != state.mover:
                state = state.closing_turn()._replace(mover=seat, discarded=True, phase=Phase.TAKE)
            laid = min(state.unowned, state.holds(seat) - count) if state.unowned else 0
            melded = state.melded | {seat} if laid > 0 else state.melded
            state = state.holding(seat, count)
            state = state._replace(guessed=False, unowned=state.unowned - max(0, laid), melded=melded)
        else:
            raise uncountable(self.title_of(name), count)
        if state.phase in (Phase.OUT, Phase.STALEMATE):
            state = state._replace(phase=Phase.TAKE if state.discarded else Phase.PLAY)
        return settled(state, self._table)

    def with_shown_card(self, state: Deal, mend: SetCard) -> Deal | None:
        outcome = self.outcome(state)
        if not outcome or not outcome.hands or state.mover is None:
            return None
        counted = {state.mover, *(hand.seat for hand in outcome.hands)}
        then = state._replace(away=frozenset(range(len(self.players))) - counted)
        mended = with_shown_card(then, mend, self._table)
        if mended and mended.entered:
            mended = sealed(mended, state.mover, self._table)
        return mended and mended._replace(away=state.away)

    def shows(self, state: Deal, pile: str) -> Shown | None:
        if not state.in_play:
            return () if pile == DISCARD else None
        if pile == DRAW or state.phase is Phase.STALEMATE or state.entered:
            return None
        if pile == DISCARD:
            top = (state.open_pile + state.thrown_in)[-1:]
            return None if state.is_showing and not still_to_show(state) else (top,) if top else ()
        if pile == MELDS:
            return None if state.phase is Phase.KNOCKED else state.table
        seat = TABLES.index(pile)
        return None if seat in state.away else state.shown[seat]

    def corrected(self, state: Deal, pile: str, card: str) -> Deal | None:
        if pile != DISCARD or not state.in_play or state.slip or card == FACE_DOWN:
            return None
        if state.thrown_in:
            return state._replace(thrown_in=(*state.thrown_in[:-1], card))
        if copies_in_sight(state, card) + (
            card == state.taken and not state.is_showing
        ) >= self._table.copies(card):
            return None
        return state._replace(open_pile=(*state.open_pile[:-1], card))

    def fault(self, state: Deal) -> Fault | None:
        return fault_of(state, self._table)

    def overruled(self, state: Deal) -> Deal:
        return settled(state._replace(slip=None) if state.slip else state._replace(excused=True), self._table)

    def doubts(self, state: Deal) -> frozenset[str]:
        if not state.in_play or state.entered:
            return frozenset()
        if not state.is_showing:
            return frozenset([MELDS] if state.layout.covered else ())
        left = state.leftovers
        odd = state.unsure | {
            c for c in left if left.count(c) + copies_in_sight(state, c) > self._table.copies(c)
        }
        places = {MELDS: state.among_melds, **dict(zip(TABLES, map(cards_in, state.shown), strict=False))}
        return frozenset(pile for pile, cards in places.items() if odd.intersection(cards))

    def outcome(self, state: Deal) -> Outcome | None:
        return outcome_of(state, self._table)

    def add_up(self, outcomes: Sequence[Outcome]) -> Standing:
        return first_to(int(self.header.rules["target"]), outcomes, len(self.players))

    def outlook(self, state: Deal) -> Outlook:
        if not state.in_play or self.outcome(state):
            starter = next_starter(state, self._table)
            return outlook.waiting_for_deal(starter, self._table, state.in_play, state.away)
        return (outlook.while_showing if state.is_showing else outlook.during_play)(state, self._table)

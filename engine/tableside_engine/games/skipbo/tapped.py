"""Moves and results of Skip-Bo that were tapped in. Draws need no tap: they follow from the counts."""

from dataclasses import replace

from tableside_engine.cards import FACE_DOWN, UNSEEN, WILD, spoken
from tableside_engine.errors import BadInput
from tableside_engine.games.base import Move
from tableside_engine.games.common import counted, put, recounted
from tableside_engine.games.skipbo.dealing import newly_dealt
from tableside_engine.games.skipbo.fouls import unplayed_stock
from tableside_engine.games.skipbo.results import outcome_of
from tableside_engine.games.skipbo.rules import FULL, Table, fits, needs
from tableside_engine.games.skipbo.sources import checked_for_a_win, lifted
from tableside_engine.games.skipbo.state import (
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
from tableside_engine.games.skipbo.turns import passing
from tableside_engine.games.tapped import (
    check_moment,
    check_present,
    check_turn,
    entered_points,
    no_such_move,
    only_card,
)
from tableside_engine.lines import Act, Do, EnterPoints, ShowHands, Tapped

UNKNOWN = (UNSEEN, FACE_DOWN)


def at_rest(state: Round) -> Round:
    """Without what the camera was still waiting to see."""
    if state.held:
        pile, card = state.held
        state = state.with_pile(pile, (*state.piles[pile], card))
    dry = not state.left_to_draw and not state.put_aside
    return state._replace(held=None, laid=(), owed=frozenset(), before=None, dry=dry)


def after_drawing(state: Round, seat: int) -> Round:
    """SB-4 and SB-10, as far as the cards last (SB-14)."""
    if state.drawn and state.hands[seat]:
        return state
    return at_rest(state._replace(dry=True).refilled(seat))


def tapped_move(state: Round, line: Tapped, table: Table) -> Move[Round]:
    under_way = state.in_play and not outcome_of(state, table)
    check_present(line.player, state.away, table.names)
    if isinstance(line, Act):
        check_moment(line, under_way)
        move = _turn(at_rest(state), line, table) if under_way else _deal(state, line, table)
        return replace(move, after=at_rest(move.after))
    state = at_rest(state) if under_way else newly_dealt(state, {}, table)
    if isinstance(line, EnterPoints):
        team = () if line.player is None else [s for s in table.teams[line.player] if s in state.seats]
        after = state._replace(
            phase=Phase.STALEMATE, entered=entered_points(line, table.names, partners=team)
        )
    else:
        after = _counted(state, line, table)
    return Move(after, opens_round=not under_way)


def _deal(state: Round, act: Act, table: Table) -> Move[Round]:
    seats = [seat for seat in range(len(table.names)) if seat not in state.away]
    if len(act.cards) != len(seats):
        raise BadInput(f"A deal names the top card of each of the {len(seats)} stocks (SB-2).")
    dealt = newly_dealt(state, dict(zip(seats, act.cards, strict=True)), table)
    return Move(dealt, "The stocks are dealt.", opens_round=True)


def _counted(state: Round, line: ShowHands, table: Table) -> Round:
    if not line.stocks:
        raise BadInput('A round of Skip-Bo is scored from the counts of the "stocks" (SB-15).')
    for seat in state.seats:
        count, most = line.stocks[seat], 0 if seat in table.teams[line.player] else table.stock_sizes[seat]
        if count > most:
            raise BadInput(f"{table.names[seat]}'s stock cannot hold {counted(count, 'card')} now (SB-15).")
        state = state.with_pile(stock_of(seat), recounted(state.piles[stock_of(seat)], count))
    return state._replace(phase=Phase.WON, turn=line.player, guessed=frozenset())


def _turn(state: Round, act: Act, table: Table) -> Move[Round]:
    seat = act.player if state.turn is None else state.turn
    if seat is None:
        raise BadInput('Anyone may start, so the first move needs its "player" (SB-3).')
    check_turn(act, seat, table.names)
    name, ready = table.names[seat], after_drawing(state._replace(turn=seat), seat)
    if act.do is Do.DRAW:
        if ready == state:
            raise BadInput(f"{name} draws again only when the hand is empty and cards are left (SB-10).")
        return Move(ready, f"{name} draws {ready.hands[seat] - state.hands[seat]}.", seat, (DRAW,))
    if act.do is Do.PLAY:
        return _play(ready, seat, act, table)
    if act.do not in (Do.DISCARD, Do.PASS):
        raise no_such_move(act, "Skip-Bo")
    if act.do is Do.DISCARD and act.source:
        raise BadInput("A discard comes from the hand, never from the stock or another pile (SB-13).")
    if number := unplayed_stock(ready, seat, table):
        raise BadInput(f"{name}'s stock card fits pile {number}, and must be played first (SB-9).")
    if act.do is Do.DISCARD:
        return _discard(ready, seat, act, name)
    if ready.hands[seat]:
        raise BadInput(f"{name} has a card in hand, so the turn ends with a discard (SB-12).")
    return passing(ready, table, seat)


def _from_hand(state: Round, seat: int) -> Round:
    if not state.hands[seat]:
        raise BadInput("The hand is empty and nothing is left to draw, so play from a pile or pass (SB-14).")
    return state._replace(hands=put(state.hands, seat, state.hands[seat] - 1))


def _discard(state: Round, seat: int, act: Act, name: str) -> Move[Round]:
    pile, card = PILE_NUMBERS.get(act.target or "", -1), only_card(act)
    if pile not in discards_of(seat):
        raise BadInput(f"It is {name}'s turn, which ends on one of {name}'s own discard piles (SB-12).")
    after = _from_hand(state, seat).with_pile(pile, (*state.piles[pile], card)).ending_turn(seat)
    return Move(after._replace(passes=0), f"{name} discards {spoken(card)}.", seat, (PILES[pile],))


def source_of(state: Round, seat: int, name: str, table: Table) -> int:
    pile = PILE_NUMBERS.get(name)
    if pile is None or owner(pile) not in table.teams[seat] or owner(pile) in state.away:
        raise BadInput(f"It is {table.names[seat]}'s turn, who may not play from that pile (SB-7).")
    if not state.piles[pile]:
        raise BadInput("That pile has no card to play (SB-7).")
    return pile


def _play(state: Round, seat: int, act: Act, table: Table) -> Move[Round]:
    card = only_card(act)
    if act.target not in BUILDS:
        raise BadInput("A card is played on a building pile (SB-7).")
    index = BUILDS.index(act.target)
    number = needs(state.builds[index].height)
    if not fits(card, number - 1):
        rule = "SB-5" if number == 1 else "SB-6"
        raise BadInput(
            f"Pile {index + 1} needs {spoken(str(number))} or a wild, not {spoken(card)} ({rule})."
        )
    after, origin = _built(state, index, card)._replace(passes=0), ""
    if act.source is None:
        after = _from_hand(after, seat)
    else:
        pile = source_of(state, seat, act.source, table)
        after = checked_for_a_win(_taken_from(after, pile, card, act.turned), pile, table)
        whose = "the" if owner(pile) == seat else "the partner's"
        origin = f" from {whose} {'stock' if is_stock(pile) else 'discards'}"
    what = f"a wild as {number}" if card == WILD else spoken(card)
    aside = ", and puts the pile aside" if number == FULL else ""
    return Move(
        after, f"{table.names[seat]} plays {what}{origin} on pile {index + 1}{aside}.", seat, (act.target,)
    )


def _taken_from(state: Round, pile: int, card: str, turned: str | None) -> Round:
    if (top := state.top(pile)) not in (card, *UNKNOWN):
        raise BadInput(f"That pile has {spoken(top or '')} on top, not {spoken(card)} (SB-7).")
    after = lifted(state, pile)
    return after.with_pile(pile, (*after.piles[pile][:-1], turned)) if turned and after.piles[pile] else after


def _built(state: Round, index: int, card: str) -> Round:
    """SB-11: the twelfth card takes the pile aside with it."""
    before = state.builds[index]
    number = needs(before.height)
    floor = min(number, needs(before.floor)) if card == WILD else number
    build = Build() if number == FULL else Build(number, card, floor)
    completed = FULL in (number, before.height)
    return state._replace(
        builds=put(state.builds, index, build), put_aside=state.put_aside + FULL * completed
    )

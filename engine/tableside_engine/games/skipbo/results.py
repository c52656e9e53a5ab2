"""What a round of Skip-Bo scores (SB-14 to SB-16)."""

from tableside_engine.games.base import Outcome
from tableside_engine.games.common import TIMES, counted, listed
from tableside_engine.games.skipbo.rules import FOR_EACH_CARD_LEFT, FOR_WINNING, Table, fits
from tableside_engine.games.skipbo.state import Phase, Round, owner, stock_of


def nobody_can_move(state: Round) -> bool:
    if state.passes >= len(state.seats):
        return True
    if not state.dry or state.put_aside or any(state.hands[seat] for seat in state.seats):
        return False
    tops = {state.top(pile) for pile in range(len(state.piles)) if owner(pile) not in state.away}
    return not any(fits(card, build.height) for card in tops for build in state.builds)


def outcome_of(state: Round, table: Table) -> Outcome | None:
    if state.entered:
        return state.entered
    nothing = (0,) * len(table.names)
    if state.phase is Phase.WON and state.turn is not None:
        return _won(state, state.turn, table)
    if state.phase is Phase.STALEMATE or (state.phase is Phase.PLAY and nobody_can_move(state)):
        return Outcome(nothing, "Nobody can move, so the round has no winner.", "stalemate")
    if state.phase is Phase.UNFINISHED:
        question = "The cards were gathered up before a stock was seen empty. Is it right that nobody scores?"
        return Outcome(
            nothing, "The round ends with its score still to be entered.", "unseen", None, question
        )
    return None


def _won(state: Round, winner: int, table: Table) -> Outcome:
    team = sorted(seat for seat in table.teams[winner] if seat not in state.away)
    left = {seat: len(state.piles[stock_of(seat)]) for seat in state.seats if seat not in team}
    points = FOR_WINNING + FOR_EACH_CARD_LEFT * sum(left.values())
    names, plural = listed([table.names[seat] for seat in team]), len(team) > 1
    text = (
        f"{names} {'empty their stocks and score' if plural else 'empties the stock and scores'} {points}, "
        f"with {counted(sum(left.values()), 'card')} left in the other{'s' * (len(left) > 1)}."
    )
    basis = f"The stocks should hold: {', '.join(f'{table.names[s]} {n}' for s, n in left.items())}."
    question = f"Not every move was seen. {basis} Is that right?" if state.guessed & left.keys() else None
    if state.assumed & left.keys():
        question = (
            f"The round was picked up under way, so the stocks were never counted. {basis} Is that right?"
        )
    won = tuple(points * (seat in team) for seat in range(len(table.names)))
    working = f"{FOR_WINNING} + {FOR_EACH_CARD_LEFT} {TIMES} {sum(left.values())} = {points}"
    return Outcome(won, text, "out", winner, question, basis, working=working)

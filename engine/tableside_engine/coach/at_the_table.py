"""The position of the player on turn, from the referee's public state and that player's hand."""

from collections.abc import Iterable, Sequence
from typing import Any

from tableside_engine.cards import FACE_DOWN, UNSEEN
from tableside_engine.coach.positions import Position, position_of
from tableside_engine.errors import BadInput
from tableside_engine.games.base import Game
from tableside_engine.games.gin import state as gin
from tableside_engine.games.gin.rules import HAND_SIZE
from tableside_engine.games.rummy import state as rummy
from tableside_engine.games.rummy.melds import as_meld
from tableside_engine.games.skipbo import state as skipbo

NOT_NOW = "There is nothing to decide just now."


def _seen(cards: Iterable[str]) -> list[str]:
    return [card for card in cards if card not in (UNSEEN, FACE_DOWN)]


def _in_turn_from(seat: int, seats: Sequence[int]) -> list[int]:
    return sorted(seats, key=lambda other: other < seat)


def _gin(state: gin.Hand, hand: Sequence[str]) -> dict[str, object]:
    if not state.in_play or state.phase in (gin.Phase.SHOWDOWN, gin.Phase.DRAWN):
        raise BadInput(NOT_NOW)
    phase = {gin.Phase.OFFER: "offer", gin.Phase.DISCARD: "discard"}.get(state.phase, "draw")
    if len(hand) > HAND_SIZE:  # a draw from a neat pile is easily missed
        phase = "discard"
    buried = [card for card in _seen(state.open_pile) if card not in hand or card == state.open_pile[-1]]
    return {
        "discards": [] if state.phase is gin.Phase.FIRST_DRAW else buried,
        "opponent_has": sorted(state.known[1 - state.turn] - set(hand)),
        "draw_count": state.left_to_draw,
        "phase": phase,
        "taken": state.taken if phase == "discard" and state.taken in hand else None,
        "upcard": state.first_card,
    }


def _rummy(state: rummy.Deal, hand: Sequence[str]) -> dict[str, object]:
    if not state.in_play or state.phase not in (rummy.Phase.TAKE, rummy.Phase.PLAY):
        raise BadInput(NOT_NOW)
    playing = state.phase is rummy.Phase.PLAY or len(hand) == state.holds(state.turn) + 1
    known = (card for seat, card in state.closing_turn().known if seat == state.after(state.turn))
    return {
        "melds": [list(meld) for meld in state.layout.melds if as_meld(meld, True)],
        "discards": _seen(state.open_pile),
        "opponent_has": _seen(known),
        "hand_counts": [
            max(0, state.holds(seat)) for seat in _in_turn_from(state.turn, range(len(state.hands)))
        ],
        "phase": "discard" if playing else "draw",
        "taken": state.taken if state.phase is rummy.Phase.PLAY and state.taken in hand else None,
        "has_melded": state.turn in state.melded or (state.mover == state.turn and bool(state.layout.new)),
    }


def _skipbo(state: skipbo.Round) -> dict[str, object]:
    if not state.in_play or state.turn is None:
        raise BadInput("Draw first, so that it is clear whose turn it is." if state.in_play else NOT_NOW)
    players = []
    for seat in _in_turn_from(state.turn, state.seats):
        stock = state.piles[skipbo.stock_of(seat)]
        top = next(iter(_seen(stock[-1:])), None)
        discards = [_seen(state.piles[pile]) for pile in skipbo.discards_of(seat)]
        players.append({"stock_top": top, "stock_count": len(stock) if top else 0, "discards": discards})
    return {"builds": [build.height for build in state.builds], "players": players}


def position_at(game: Game[Any], state: object, hand: Sequence[str]) -> Position:
    """Raises BadInput when the hand does not fit the table."""
    if isinstance(state, skipbo.Round):
        public = _skipbo(state)
    elif isinstance(state, gin.Hand):
        public = _gin(state, hand)
    elif isinstance(state, rummy.Deal):
        public = _rummy(state, hand)
    else:
        raise BadInput(f"There is no coach for {game.title}.")
    return position_of({"game": game.name, "rules": game.header.rules, "hand": list(hand), **public})

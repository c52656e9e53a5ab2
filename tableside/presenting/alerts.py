"""A foul or a question, as the screen puts it."""

from typing import Any

from tableside_engine.cards import spoken
from tableside_engine.coach.arrows import Arrow
from tableside_engine.coach.rules_cards import RULES_IN_SHORT
from tableside_engine.games.base import Fault, Game
from tableside_engine.lines import SetCard, hand_of
from tableside_engine.referee.position import Position
from tableside_ui.state import Alert

MOST_MENDS = 2
_TAKEN_BACK = ("SB-9", "GR-6", "RU-6", "RU-7", "RU-8", "RU-9", "RU-13")


def alert_of(game: Game[Any], position: Position) -> Alert | None:
    if position.suspicion and position.suspicion.called:
        fault = position.suspicion.fault
        deed, _, remedy = fault.text.rpartition("; ") if "; " in fault.text else (fault.text[:-1], "", "")
        gentle = position.is_gentle(game, fault)
        return Alert(
            "reminder" if gentle else "foul",
            "A reminder" if gentle else f"Foul: rule {fault.rule}",
            f"{deed}.",
            _mends(game, position, fault),
            remedy[:1].upper() + remedy[1:],
            RULES_IN_SHORT.get(fault.rule, ""),
        )
    if position.asking is not None:
        return Alert(
            "question", f"Round {position.asking + 1}", position.announced[position.asking].question or ""
        )
    return None


def remedy_arrows(position: Position) -> tuple[Arrow, ...]:
    """For a player who cannot read: the card goes back to the hand, where the remedy is just that."""
    fault = position.suspicion.fault if position.suspicion else None
    if fault and (fault.rule in _TAKEN_BACK or (fault.rule in ("SB-5", "SB-6") and not fault.also)):
        return (Arrow(fault.pile, hand_of(fault.player)),)
    return ()


def _mends(game: Game[Any], position: Position, fault: Fault) -> tuple[tuple[str, SetCard], ...]:
    """One tap for each likely misread: what the rules suggest, or else the camera's second thoughts."""
    doubted = [
        SetCard(pile, reading[1][0], reading[0][0] if game.places[pile].spread else None)
        for pile in (fault.pile, *fault.also)
        if pile in position.seen
        for group in position.seen[pile].groups
        for reading in group
        if reading[1:]
    ]
    mends = sorted(fault.misreads or doubted, key=lambda mend: mend not in doubted)[:MOST_MENDS]
    return tuple((f"{spoken(m.was) if m.was else 'It'} is {spoken(m.card or '')}", m) for m in mends)

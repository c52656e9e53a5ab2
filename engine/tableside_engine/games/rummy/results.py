"""What a deal of Rummy scores (RU-15, RU-16, RU-18)."""

from dataclasses import replace

from tableside_engine.games.base import Outcome
from tableside_engine.games.common import cards_in, counted, listed, spoken_all
from tableside_engine.games.rummy.fouls import knocked_too_high
from tableside_engine.games.rummy.rules import Table, points
from tableside_engine.games.rummy.state import Deal, Phase


def held_by_all(deal: Deal) -> int:
    return sum(max(0, deal.holds(seat)) for seat in deal.seats)


def still_to_show(deal: Deal) -> list[int]:
    """ALL-8. When the counts are in doubt, any card shown at a seat has to do."""
    trusted = bool(deal.among_melds) or not deal.guessed
    if deal.phase is Phase.OUT and len(deal.leftovers) >= held_by_all(deal) and trusted:
        return []
    seats = [seat for seat in deal.seats if seat != deal.mover or deal.phase is Phase.KNOCKED]
    return [s for s in seats if len(cards_in(deal.shown[s])) < (1 if deal.guessed else deal.holds(s))]


def outcome_of(deal: Deal, table: Table) -> Outcome | None:
    nothing = (0,) * len(table.names)
    if deal.phase is Phase.STALEMATE:
        return Outcome(nothing, "The deal is a stalemate, and nobody scores.", "stalemate")
    unseen = deal.phase is Phase.UNFINISHED or (deal.swept and deal.is_showing and not deal.leftovers)
    if deal.phase is Phase.KNOCKED and deal.swept and (still_to_show(deal) or knocked_too_high(deal, table)):
        unseen = True
    if unseen:
        question = "The cards were gathered up before all hands were seen. Is it right that nobody scores?"
        return Outcome(nothing, "The deal ends with its score still to be entered.", "unseen", None, question)
    if not deal.is_showing or deal.mover is None or (still_to_show(deal) and not deal.swept):
        return None
    if deal.phase is Phase.OUT:
        outcome = _gone_out(deal, deal.mover, table)
    elif knocked_too_high(deal, table):
        return None
    else:
        outcome = _knocked(deal, deal.mover, table)
    return replace(outcome, question=_question(deal, table), basis=outcome.text)


def _won(seat: int, won: int, text: str, result: str, table: Table) -> Outcome:
    return Outcome(tuple(won * (other == seat) for other in range(len(table.names))), text, result, seat)


def _gone_out(deal: Deal, seat: int, table: Table) -> Outcome:
    left, bonus = points(deal.leftovers), table.rummy_bonus
    name, held = table.names[seat], counted(len(deal.leftovers), "card")
    if seat in deal.melded or bonus == "off":
        return _won(seat, left, f"{name} goes out and scores {left} for the {held} left.", "out", table)
    won = 2 * left if bonus == "double" else left + int(bonus)
    return _won(
        seat, won, f"{name} goes rummy and scores {won}, with {left} in the {held} left.", "rummy", table
    )


def _knocked(deal: Deal, knocker: int, table: Table) -> Outcome:
    """Of equal hands the knocker's wins, and then the next in turn."""
    held = {seat: points(cards_in(deal.shown[seat])) for seat in deal.seats}
    winner = min(held, key=lambda seat: (held[seat], (seat - knocker) % len(table.names)))
    won = sum(count - held[winner] for count in held.values())
    text = f"{table.names[knocker]} knocks, and {table.names[winner]} scores {won} with the lowest hand."
    return _won(winner, won, text, "knock", table)


def _question(deal: Deal, table: Table) -> str | None:
    seen, due = len(deal.leftovers), held_by_all(deal)
    if deal.swept and (late := still_to_show(deal)):
        names = listed([table.names[seat] for seat in late])
        return f"Not all cards of {names} were seen before they were gathered up. Is this score right?"
    if seen != due or deal.guessed:
        return f"Not every move was seen, and {spoken_all(deal.leftovers)} were counted. Is this score right?"
    unsure = sorted(deal.unsure.intersection(deal.leftovers))
    return f"{spoken_all(unsure)} could not be read for certain. Is this score right?" if unsure else None

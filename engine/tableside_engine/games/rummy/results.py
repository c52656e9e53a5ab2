"""What a deal of Rummy scores (RU-15, RU-16, RU-18)."""

from dataclasses import replace

from tableside_engine.errors import BadInput
from tableside_engine.games.base import Outcome
from tableside_engine.games.common import MINUS, TIMES, cards_in, counted, listed, spoken_all
from tableside_engine.games.rummy.fouls import knocked_too_high
from tableside_engine.games.rummy.rules import Table, points
from tableside_engine.games.rummy.shown_hands import shown_hands
from tableside_engine.games.rummy.state import Deal, Phase

MOST_TERMS = 6  # in the working


def still_to_show(deal: Deal) -> list[int]:
    """ALL-8. When the counts are in doubt, any card shown at a seat has to do."""
    trusted = bool(deal.among_melds) or not deal.guessed
    if deal.phase is Phase.OUT and len(deal.leftovers) >= deal.held_by_all and trusted:
        return []
    seats = [seat for seat in deal.seats if seat != deal.mover or deal.phase is Phase.KNOCKED]
    if deal.unowned and not deal.guessed:  # only the sum of the hands is known
        bare = [seat for seat in seats if not deal.shown[seat]]
        return bare or (seats if len(deal.leftovers) < deal.held_by_all else [])
    return [s for s in seats if len(cards_in(deal.shown[s])) < (1 if deal.guessed else deal.holds(s))]


def outcome_of(deal: Deal, table: Table) -> Outcome | None:
    if deal.entered:
        return deal.entered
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


def check_knock(seat: int, held: list[str], table: Table) -> None:
    if table.knock_limit is None:
        raise BadInput("There is no knocking at this table, so play on until somebody goes out (RU-14).")
    if points(held) > table.knock_limit:
        charge = f"{spoken_all(held)} = {points(held)}, over the limit of {table.knock_limit}"
        raise BadInput(f"{table.names[seat]} may not knock with {charge} (RU-14).")


def sealed(deal: Deal, mover: int, table: Table) -> Deal:
    """The cards that are shown are the players' own word."""
    if deal.phase is Phase.OUT:
        return deal._replace(entered=_gone_out(deal, mover, table))
    if not deal.excused:
        check_knock(mover, cards_in(deal.shown[mover]), table)
    return deal._replace(entered=_knocked(deal, mover, table))


def _won(deal: Deal, seat: int, won: int, text: str, result: str, terms: str) -> Outcome:
    by_seat = tuple(won * (other == seat) for other in range(len(deal.hands)))
    return Outcome(by_seat, text, result, seat, hands=shown_hands(deal), working=f"{terms} = {won}")


def _sum_of_leftovers(deal: Deal) -> str:
    terms = [points([card]) for card in deal.leftovers]
    if len(deal.seats) > 2:
        terms = [hand.total for hand in shown_hands(deal)]
    return " + ".join(map(str, terms)) if 1 < len(terms) <= MOST_TERMS else counted(len(terms), "card")


def _gone_out(deal: Deal, seat: int, table: Table) -> Outcome:
    left, bonus = points(deal.leftovers), table.rummy_bonus
    name, held = table.names[seat], counted(len(deal.leftovers), "card")
    if seat in deal.melded or bonus == "off":
        text = f"{name} goes out and scores {left} for the {held} left."
        return _won(deal, seat, left, text, "out", _sum_of_leftovers(deal))
    won = 2 * left if bonus == "double" else left + int(bonus)
    text = f"{name} goes rummy and scores {won}, with {left} in the {held} left."
    return _won(
        deal, seat, won, text, "rummy", f"2 {TIMES} {left}" if bonus == "double" else f"{left} + {bonus}"
    )


def _knocked(deal: Deal, knocker: int, table: Table) -> Outcome:
    """Of equal hands the knocker's wins, and then the next in turn."""
    held = {seat: points(cards_in(deal.shown[seat])) for seat in deal.seats}
    winner = min(held, key=lambda seat: (held[seat], (seat - knocker) % len(table.names)))
    won = sum(count - held[winner] for count in held.values())
    text = f"{table.names[knocker]} knocks, and {table.names[winner]} scores {won} with the lowest hand."
    others = [str(count) for seat, count in held.items() if seat != winner]
    lowest = f"{len(others)} {TIMES} {held[winner]}" if others[1:] else held[winner]
    return _won(deal, winner, won, text, "knock", f"{' + '.join(others)} {MINUS} {lowest}")


def _question(deal: Deal, table: Table) -> str | None:
    seen, due = len(deal.leftovers), deal.held_by_all
    if deal.swept and (late := still_to_show(deal)):
        names = listed([table.names[seat] for seat in late])
        return f"Not all cards of {names} were seen before they were gathered up. Is this score right?"
    if seen != due or deal.guessed:
        return f"Not every move was seen, and {spoken_all(deal.leftovers)} were counted. Is this score right?"
    if (
        deal.turn_unseen
        and deal.phase is Phase.OUT
        and deal.mover in deal.melded
        and table.rummy_bonus != "off"
    ):
        name = table.names[deal.mover or 0]
        return f"The last turn was not seen. Is it right that {name} had melded before, and did not go rummy?"
    unsure = sorted(deal.unsure.intersection(deal.leftovers))
    return f"{spoken_all(unsure)} could not be read for certain. Is this score right?" if unsure else None

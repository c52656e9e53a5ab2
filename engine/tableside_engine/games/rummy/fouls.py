"""What each Rummy foul is called, and how it is put right."""

from functools import lru_cache

from tableside_engine.cards import FIFTY_TWO
from tableside_engine.games.base import Fault
from tableside_engine.games.common import cards_in, put, spoken_all
from tableside_engine.games.rummy.layout import Misfit
from tableside_engine.games.rummy.melds import Cards, as_meld, broken_rule, with_all
from tableside_engine.games.rummy.rules import Table, points
from tableside_engine.games.rummy.state import DISCARD, MELDS, TABLES, Deal, Phase
from tableside_engine.lines import SetCard

LONGEST_SUSPECT = 7


def trouble_with_melds(deal: Deal, table: Table) -> tuple[str, str] | None:
    """The rule that the open turn's melds would break if the turn ended now, and the charge."""
    layout = deal.layout
    if deal.excused or deal.mover is None:
        return None
    for card, meld in layout.robbed:
        return "RU-11", f"took {spoken_all([card])} out of {spoken_all(meld)}; put it back"
    if layout.swaps and not table.swap_joker:
        return "RU-11", "took a joker out of a meld; put it back"
    for cards, meld in layout.misfits:
        if meld:
            return (
                "RU-9",
                f"laid {spoken_all(cards)} on {spoken_all(meld)}, where it does not fit; take it back",
            )
        return broken_rule(cards), f"left {spoken_all(cards)} on the table, which is no meld; take it back"
    has_melded = deal.mover in deal.melded or len(layout.melds) > len(deal.old) or deal.guessed
    has_melded = has_melded or deal.unowned > 0
    if table.meld_before_lay_off and layout.laid_off and layout.added > 0 and not has_melded:
        return "RU-9", f"laid off {spoken_all(layout.laid_off)} before laying a meld; take it back"
    counted = not deal.guessed and not layout.covered
    if table.must_discard and not deal.discarded and counted and deal.holds(deal.mover) == 0:
        return "RU-12", "kept no card for the last discard; take one back and discard it"
    return None


def fault_of(deal: Deal, table: Table) -> Fault | None:
    if not deal.in_play or deal.entered or deal.mover is None:
        return None
    if deal.slip:
        return deal.slip.fault(table.names)
    name = table.names[deal.mover]
    if deal.phase is Phase.KNOCKED and knocked_too_high(deal, table):
        held = cards_in(deal.shown[deal.mover])
        charge = f"knocked with {spoken_all(held)} = {points(held)}, over the limit of {table.knock_limit}"
        return Fault(
            "RU-14", deal.mover, TABLES[deal.mover], f"{name} {charge}; pick the cards up and play on."
        )
    if deal.phase not in (Phase.TAKE, Phase.PLAY) or not (trouble := trouble_with_melds(deal, table)):
        return None
    if deal.phase is Phase.PLAY and trouble[0] != "RU-12":
        return None  # RU-10
    misreads = _misreads(deal.layout.misfits[0], table.ace_high) if deal.layout.misfits else ()
    return Fault(trouble[0], deal.mover, MELDS, f"{name} {trouble[1]}.", (DISCARD,), 0, misreads)


@lru_cache(maxsize=32)
def _misreads(misfit: Misfit, ace_high: bool) -> tuple[SetCard, ...]:
    """Single cards that would make it right, and that share a rank or a suit with what was read."""

    def is_right(cards: Cards) -> bool:
        return bool(with_all(misfit.on, cards, ace_high) if misfit.on else as_meld(cards, ace_high))

    return tuple(
        SetCard(MELDS, card, was)
        for place, was in enumerate(misfit.cards[:LONGEST_SUSPECT])
        for card in FIFTY_TWO
        if (card[0] == was[0] or card[1] == was[1]) and is_right(put(misfit.cards, place, card))
    )


def knocked_too_high(deal: Deal, table: Table) -> bool:
    if deal.mover is None or deal.excused or table.knock_limit is None:
        return False
    held = cards_in(deal.shown[deal.mover])
    return len(held) >= deal.holds(deal.mover) and points(held) > table.knock_limit

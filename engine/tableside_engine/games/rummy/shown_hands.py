"""The cards that were left at the end of a deal as they were counted, and mending one of them."""

from tableside_engine.cards import FACE_DOWN, spoken
from tableside_engine.errors import BadInput
from tableside_engine.games.base import ShownHand
from tableside_engine.games.common import cards_in, counted, exchanged, exchanged_in, put
from tableside_engine.games.rummy.rules import Table, points
from tableside_engine.games.rummy.state import DISCARD, MELDS, TABLES, Deal, Phase
from tableside_engine.lines import SetCard


def _hand(seat: int | None, pile: str, placed: list[tuple[str, str]]) -> ShownHand:
    cards = tuple(card for card, _ in placed)
    return ShownHand(seat, pile, (), (), cards, points(cards), tuple(p for p in placed if p[1] != pile))


def shown_hands(deal: Deal) -> tuple[ShownHand, ...]:
    """Leftovers count wherever they are put (RU-14), so among several losers some may be anybody's."""
    placed = {seat: [(card, TABLES[seat]) for card in cards_in(deal.left_at(seat))] for seat in deal.seats}
    strays = []
    if deal.phase is Phase.OUT and deal.mover is not None:
        strays = placed.pop(deal.mover, []) + [(card, MELDS) for card in deal.among_melds]
        strays += [(card, DISCARD) for card in deal.thrown_in]
    if len(placed) == 1:
        return tuple(_hand(seat, TABLES[seat], cards + strays) for seat, cards in placed.items())
    hands = tuple(_hand(seat, TABLES[seat], cards) for seat, cards in placed.items())
    return (*hands, _hand(None, strays[0][1], strays)) if strays else hands


def check_copies(card: str, count: int, table: Table) -> None:
    if card == FACE_DOWN:
        raise BadInput("A face-down card cannot be played or scored.")
    if count > table.copies(card):
        most = counted(table.copies(card), "such card")
        raise BadInput(f"That would be {spoken(card)} too many, as the game has {most} (ALL-2).")


def with_shown_card(deal: Deal, mend: SetCard, table: Table) -> Deal | None:
    was, card = mend.was, mend.card
    if not deal.is_showing or (not (was and card) and deal.in_play and not deal.entered):
        return None  # while the cards lie there, one more or fewer is for the stories to explain
    if mend.pile == MELDS and was in deal.among_melds:
        among, melds = exchanged(deal.among_melds, was, card), exchanged_in(deal.table, was, card)
        after = deal._replace(among_melds=among, table=melds)
    elif mend.pile == DISCARD and was in deal.thrown_in:
        after = deal._replace(thrown_in=exchanged(deal.thrown_in, was, card))
    elif mend.pile in TABLES and was in (None, *cards_in(deal.shown[seat := TABLES.index(mend.pile)])):
        after = deal._replace(shown=put(deal.shown, seat, exchanged_in(deal.shown[seat], was, card)))
    else:
        return None
    if card:
        check_copies(card, after.leftovers.count(card), table)
    return after._replace(unsure=deal.unsure - {was, card})

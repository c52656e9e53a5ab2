"""Melds, lay-offs and taking them back, as they are tapped in (RU-5 to RU-11)."""

from itertools import zip_longest

from tableside_engine.cards import JOKER, spoken
from tableside_engine.errors import BadInput
from tableside_engine.games.base import Shown
from tableside_engine.games.common import cards_in, counted, exchanged, put, spoken_all
from tableside_engine.games.rummy.layout import Layout, Misfit, less
from tableside_engine.games.rummy.melds import Cards, as_meld, broken_rule, grown, in_any_order, swapped
from tableside_engine.games.rummy.rules import Table
from tableside_engine.games.rummy.state import Deal
from tableside_engine.games.tapped import only_card
from tableside_engine.lines import Act, Do, SetCard


def copies_free(deal: Deal, card: str, table: Table) -> int:
    """How many of that card the player on turn may be holding (ALL-2)."""
    others_hold = sum(seat != deal.turn and known == card for seat, known in deal.known)
    return (
        table.copies(card)
        - deal.open_pile.count(card)
        - cards_in(deal.layout.groups).count(card)
        - others_hold
    )


def check_held(deal: Deal, cards: Cards, table: Table) -> None:
    for card in cards:
        if cards.count(card) > copies_free(deal, card, table):
            name = table.names[deal.turn]
            raise BadInput(
                f"{name} cannot hold {spoken(card)}, as all that the game has are elsewhere (ALL-2)."
            )


def with_melds(deal: Deal, melds: Shown, misfits: tuple[Misfit, ...]) -> Deal:
    """No guessing is needed here: the old melds come first, in their order."""
    laid_off: Cards = ()
    swaps = 0
    for now, old in zip(melds, deal.old, strict=False):
        gone = less(old, now)
        swaps += gone.count(JOKER)
        laid_off += less(now, old)[len(gone) - gone.count(JOKER) :]  # any other was misread
    new = (*laid_off, *cards_in(melds[len(deal.old) :]), *cards_in(misfit.cards for misfit in misfits))
    layout = Layout(melds, new, laid_off, misfits, (), swaps)
    return deal._replace(layout=layout, table=layout.groups)


def laid_this_turn(deal: Deal, index: int) -> Cards:
    now, old = list(zip_longest(deal.layout.groups, deal.old, fillvalue=()))[index]
    return less(now, old)


def after_laying(deal: Deal, act: Act, table: Table) -> tuple[Deal, str]:
    """The deal after the move, and what the player is said to do."""
    melds, misfits = deal.layout.melds, deal.layout.misfits
    check_held(deal, act.cards, table)
    if act.do is Do.MELD:
        if not (meld := as_meld(act.cards, table.ace_high)):
            raise BadInput(f"{spoken_all(act.cards) or 'Nothing'} is no meld ({broken_rule(act.cards)}).")
        after, deed = with_melds(deal, (*melds, meld), misfits), f"melds {spoken_all(meld)}"
    elif act.meld is None or act.meld >= len(deal.layout.groups if act.do is Do.TAKE_BACK else melds):
        raise BadInput("There is no such meld on the table (RU-9).")
    elif act.do is Do.TAKE_BACK:
        after, deed = (
            _taken_back(deal, act.meld, table),
            f"takes {spoken_all(laid_this_turn(deal, act.meld))} back",
        )
    else:
        meld, deed = _added_to(melds[act.meld], act, table)
        after = with_melds(deal, put(melds, act.meld, meld), misfits)
    _check(after, act, table)
    return after, deed


def _added_to(meld: Cards, act: Act, table: Table) -> tuple[Cards, str]:
    card = only_card(act)
    if act.do is Do.LAY_OFF:
        if not (longer := grown(meld, card, table.ace_high)):
            raise BadInput(f"{spoken_all(meld)} has no place for {spoken(card)} (RU-9).")
        return longer[-1 if act.low else 0], f"lays off {spoken_all([card])}"
    if not table.swap_joker:
        raise BadInput("At this table a joker stays in its meld (RU-11).")
    if not (without_joker := swapped(meld, card, table.ace_high)):
        raise BadInput(f"No joker in {spoken_all(meld)} stands for {spoken(card)} (RU-8).")
    return without_joker, f"takes a joker in exchange for {spoken(card)}"


def _taken_back(deal: Deal, index: int, table: Table) -> Deal:
    melds, misfits = deal.layout.melds, deal.layout.misfits
    if not laid_this_turn(deal, index):
        raise BadInput("Melds of earlier turns stay on the table (RU-11).")
    if index >= len(melds):
        return with_melds(deal, melds, tuple(m for at, m in enumerate(misfits, len(melds)) if at != index))
    after = with_melds(deal, (*melds[:index], *deal.old[index : index + 1], *melds[index + 1 :]), misfits)
    if after.layout.swaps < deal.layout.swaps and copies_free(after, JOKER, table) < 0:
        raise BadInput("That meld's joker has been laid elsewhere, so take it back from there first (RU-10).")
    return after


def _check(after: Deal, act: Act, table: Table) -> None:
    seat, name = after.turn, table.names[after.turn]
    has_melded = seat in after.melded or len(after.layout.melds) > len(after.old) or after.guessed
    if table.meld_before_lay_off and after.layout.laid_off and not has_melded:
        remedy = "take the lay-offs back first" if act.do is Do.TAKE_BACK else "lay a meld first"
        raise BadInput(f"{name} may lay off only after melding, so {remedy} (RU-9).")
    if act.do is Do.TAKE_BACK or after.guessed:
        return
    if after.holds(seat) < 0:
        raise BadInput(f"{name} holds only {counted(after.holds(seat) + len(act.cards), 'card')} (RU-5).")
    if table.must_discard and not after.holds(seat):
        raise BadInput(f"{name} must keep a card for the last discard (RU-12).")


def with_card_in_a_meld(deal: Deal, mend: SetCard, table: Table) -> Deal | None:
    """As if it had been tapped in right, in whichever turn that was."""
    melds = deal.layout.melds
    for index, meld in enumerate(melds):
        if mend.card and mend.was in meld and mend.group in (None, index):
            right = in_any_order(exchanged(meld, mend.was, mend.card), table.ace_high)
            if not right or cards_in(melds).count(mend.card) >= table.copies(mend.card):
                return None
            if index < len(deal.old):
                deal = deal._replace(
                    old=put(deal.old, index, exchanged(deal.old[index], mend.was, mend.card))
                )
            return with_melds(deal, put(melds, index, right), deal.layout.misfits)
    return None

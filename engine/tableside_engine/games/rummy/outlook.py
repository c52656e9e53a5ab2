"""Tells the players where a deal of Rummy stands."""

from tableside_engine.cards import FIFTY_TWO, JOKER, UNSEEN, spoken
from tableside_engine.games.base import Dealing, Outlook
from tableside_engine.games.common import before_a_deal, counted, listed, previous_seat, spoken_all
from tableside_engine.games.rummy.melds import fitting, is_set, meanings
from tableside_engine.games.rummy.results import still_to_show
from tableside_engine.games.rummy.rules import Table, decks_for
from tableside_engine.games.rummy.state import DISCARD, DRAW, MELDS, Deal, Phase
from tableside_engine.lines import hand_of


def waiting_for_deal(starter: int, table: Table, scored: bool, away: frozenset[int] = frozenset()) -> Outlook:
    players, size = len(table.names), table.hand_size
    dealer, decks = previous_seat(starter, players, away), decks_for(players)
    pack = f"{counted(decks, 'deck')} with {counted(table.jokers, 'joker') if table.jokers else 'no jokers'}"
    text = f"{table.names[dealer]} deals {size} cards each from {pack}."
    cards = tuple(size * (seat not in away) for seat in range(players))
    steps = (f"Use {pack}", f"Deal {size} cards each and turn one up", f"{table.names[starter]} starts")
    return before_a_deal(
        table.names[dealer], Dealing(dealer, decks, table.jokers, cards, text), steps, scored
    )


def _counts(deal: Deal) -> tuple[tuple[str, int], ...]:
    hands = ((hand_of(seat), max(0, deal.holds(seat))) for seat in deal.seats if not deal.unowned)
    piles = () if deal.joined else ((DRAW, deal.left_to_draw), (DISCARD, len(deal.open_pile)))
    return (*piles, *hands)


def while_showing(deal: Deal, table: Table) -> Outlook:
    late = still_to_show(deal) or deal.seats
    names = listed([f"{table.names[seat]}'s" for seat in late])
    legal = ("Lay out the cards that are left, with each corner showing",)
    return Outlook(late[0], f"{names} cards are still to be shown", legal, _counts(deal))


def _jokers(deal: Deal, table: Table) -> tuple[str, ...]:
    return tuple(
        f"Joker = {(' or ' if is_set(meld) else ' and ').join(map(spoken, meanings(meld, table.ace_high)))}"
        for meld in deal.layout.melds
        if JOKER in meld and meanings(meld, table.ace_high)
    )


def during_play(deal: Deal, table: Table) -> Outlook:
    melds, name = deal.layout.melds, table.names[deal.turn]
    lay_offs = sorted(fitting(melds, table.ace_high) - {JOKER}, key=FIFTY_TWO.index)
    may_lay_off = not table.meld_before_lay_off or deal.turn in deal.melded or len(melds) > len(deal.old)
    if deal.phase is Phase.TAKE:
        prompt = f"{name} to draw"
        legal = [*(f"Take {spoken(card)}" for card in deal.open_pile[-1:]), "Draw from the draw pile"]
    else:
        prompt, legal = f"{name} to meld or discard", ["Lay a set or a run"]
        legal += [f"Lay off {spoken_all(lay_offs)}"] if lay_offs and may_lay_off else []
        kept = deal.taken not in (None, UNSEEN) and deal.holds(deal.turn) > 1
        legal += [f"Discard any card but {spoken(deal.taken or '')}" if kept else "Discard a card"]
        legal += [] if table.knock_limit is None else [f"Knock with {table.knock_limit} or less"]
    reminder = f"These fit the melds: {spoken_all(lay_offs)}." if lay_offs else "No card can be laid off yet."
    captions, buried = ((MELDS, "; ".join(_jokers(deal, table))),), ((DISCARD, deal.open_pile[:-1]),)
    return Outlook(deal.turn, prompt, tuple(legal), _counts(deal), reminder, captions, buried)

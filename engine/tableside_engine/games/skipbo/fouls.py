"""What each Skip-Bo foul is called, and how it is put right."""

from tableside_engine.cards import WILD, spoken
from tableside_engine.games.base import Fault
from tableside_engine.games.skipbo.rules import Table, fits, is_forced
from tableside_engine.games.skipbo.state import BUILDS, PILES, Round, Slip, is_stock, owner, stock_of
from tableside_engine.lines import SetCard


def unplayed_stock(state: Round, seat: int, table: Table) -> int | None:
    """The building pile on which that player's stock card certainly fits, where SB-9 demands it."""
    card = state.top(stock_of(seat))
    if seat in state.assumed or not is_forced(card, table.must_play_stock):
        return None
    for index, build in enumerate(state.builds):
        vague = build.floor < build.height or (build.top == WILD and state.hasty)
        if fits(card, build.height) and (card == WILD or not vague):
            return index + 1
    return None


def fault_of(state: Round, slip: Slip, table: Table) -> Fault | None:
    card, source = spoken(slip.card), slip.source
    also: tuple[str, ...] = () if source is None else (PILES[source],)
    if slip.rule == "SB-9":
        stock = stock_of(slip.player)
        if not (number := unplayed_stock(state, slip.player, table)):
            return None
        fitting = spoken(state.top(stock) or "")
        text = f"discarded while {fitting} on the stock fits pile {number}; take the discard back and play it"
        also = (PILES[stock], BUILDS[number - 1])
    elif slip.rule == "SB-13" and source is not None:
        if slip.player in state.assumed:
            return None
        pile = "the stock" if is_stock(source) else "another discard pile"
        text = f"discarded {card} from {pile}; put it back and discard from the hand"
        also += tuple(
            name for name, build in zip(BUILDS, state.builds, strict=True) if fits(slip.card, build.height)
        )
    elif slip.rule == "SB-7" and source is not None:
        text = f"played {card} from a pile of {table.names[owner(source)]}'s; put it back"
    elif slip.rule == "SB-12":
        text = f"discarded {card} on somebody else's pile; move it to a pile of your own"
    elif slip.rule == "ALL-1":
        text = f"played {card} out of turn; put it back"
    elif slip.rule == "SB-5":
        text = f"began a building pile with {card}, and it takes a 1 or a wild; take the card back"
    else:
        text = f"played {card} on a pile that needs {spoken(str(slip.needed))}; take the card back"
    misreads = tuple(SetCard(slip.pile, code) for code in (str(slip.needed), WILD) if slip.needed)
    return Fault(slip.rule, slip.player, slip.pile, f"{table.names[slip.player]} {text}.", also, 0, misreads)

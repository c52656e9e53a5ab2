"""Rules and small helpers that several games share."""

from collections.abc import Collection, Iterable, Sequence
from typing import TypeVar

from tableside_engine.cards import UNSEEN, spoken
from tableside_engine.errors import BadInput
from tableside_engine.games.base import Dealing, Outcome, Outlook, Shown, Standing
from tableside_engine.lines import View

Item = TypeVar("Item")

CANCELLED = "The cards are gathered up, and the deal is cancelled with no score."
NOT_IN_PLAY = "No round is being played, so there is nothing to set."
MINUS, TIMES = "\N{MINUS SIGN}", "\N{MULTIPLICATION SIGN}"

# Where only the hand's side shows whose move it was, one such view is a mistake and two are a foul.
JUMPING_IN, OUT_OF_TURN_PAID = 2.7, 3.7
LOST_THE_TURN = 4.5


def sides_agreeing(so_far: bool | None, seat: int, view: View) -> bool | None:
    """Whether every discard so far has come from its player's side."""
    return so_far if view.by is None else so_far is not False and view.by == seat


def put(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])


def without(items: tuple[Item, ...], item: Item) -> tuple[Item, ...]:
    """Less one of that item, if it is there."""
    if item not in items:
        return items
    index = items.index(item)
    return items[:index] + items[index + 1 :]


def exchanged(cards: tuple[str, ...], was: str | None, card: str | None) -> tuple[str, ...]:
    """With `card` in the place of one `was`, if that is there. None is no card."""
    if was is not None and was not in cards:
        return cards
    index = len(cards) if was is None else cards.index(was)
    return (*cards[:index], *filter(None, [card]), *cards[index + 1 :])


def exchanged_in(groups: Shown, was: str | None, card: str | None) -> Shown:
    """The same, in the last group that holds it."""
    groups = groups or ((),)
    index = max((i for i, group in enumerate(groups) if was is None or was in group), default=0)
    return tuple(filter(None, put(groups, index, exchanged(groups[index], was, card))))


def recounted(stack: tuple[str, ...], count: int) -> tuple[str, ...]:
    """With that many cards: the bottom ones go, or unseen ones come under them."""
    return ((UNSEEN,) * count + stack)[-count:] if count else ()


def cards_in(groups: Iterable[Iterable[str]]) -> list[str]:
    return [card for group in groups for card in group]


def spoken_all(cards: Iterable[str]) -> str:
    return " ".join(spoken(card).removeprefix("a ") for card in cards)


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def next_seat(seat: int, players: int, away: Collection[int]) -> int:
    """ALL-1, past those who have left."""
    seat = (seat + 1) % players
    return next_seat(seat, players, away) if seat in away else seat


def previous_seat(seat: int, players: int, away: Collection[int]) -> int:
    seat = (seat - 1) % players
    return previous_seat(seat, players, away) if seat in away else seat


def before_a_deal(name: str, deal: Dealing, steps: Sequence[str], scored: bool) -> Outlook:
    legal = ("Gather the cards", *steps) if scored else tuple(steps)
    return Outlook(deal.dealer, f"{name} deals" + (" next" if scored else ""), legal, deal=deal)


def with_away(away: frozenset[int], seat: int, leaves: bool, players: int) -> frozenset[int]:
    after = away | {seat} if leaves else away - {seat}
    if players - len(after) < 2:
        raise BadInput("A game needs two players, so cancel the deal as a misdeal instead.")
    return after


def uncountable(title: str, count: int) -> BadInput:
    return BadInput(f"{title} cannot be set to {counted(count, 'card')}.")


def first_to(target: int, outcomes: Sequence[Outcome], players: int) -> Standing:
    """Whoever wins a round and then has the target wins the game."""
    totals = (0,) * players
    for played, outcome in enumerate(outcomes, 1):
        totals = tuple(total + won for total, won in zip(totals, outcome.points, strict=True))
        leader = totals.index(max(totals))
        if outcome.winner is not None and totals[outcome.winner] == totals[leader]:
            leader = outcome.winner
        if totals[leader] >= target and (totals[leader] or outcome.winner is not None):
            return Standing(totals, played, leader)
    return Standing(totals, len(outcomes), None)

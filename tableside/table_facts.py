"""The piles and the seats as the screen shows them."""

from functools import cache
from typing import Any

from tableside_engine.cards import FIFTY_TWO, JOKER, SKIPBO_NUMBERS, UNSEEN, WILD, Deck
from tableside_engine.games.base import Game, Outlook
from tableside_engine.lines import Place, hand_of, likeliest
from tableside_engine.referee.position import Position
from tableside_ui.state import CardState, PileState, SeatState
from tableside_vision.reading import SURE


@cache
def in_deck_order(deck: Deck) -> tuple[str, ...]:
    return tuple(code for code in (*FIFTY_TWO, JOKER, *SKIPBO_NUMBERS, WILD) if code in deck.codes)


def _cards(game: Game[Any], position: Position, place: Place) -> tuple[tuple[CardState, ...], ...]:
    """What the referee believes. It looks unsure unless the camera read just that, and for certain."""
    read = position.seen[place.name].groups if place.name in position.seen else ()
    believed = game.shows(position.story.state, place.name)
    sure = {reading[0][0] for group in read for reading in group if reading[0][1] >= SURE}
    groups = believed or likeliest(read) if believed is None or place.face_down else believed
    return tuple(
        tuple(CardState(code, code in sure or place.face_down) for code in group) for group in groups
    )


def piles_of(game: Game[Any], position: Position, outlook: Outlook) -> tuple[PileState, ...]:
    counts, captions = dict(outlook.counts), dict(outlook.captions)
    buried = dict(outlook.buried) if game.header.rules["assist"] == "yes" else {}
    return tuple(
        PileState(
            place.label,
            place.owner,
            _cards(game, position, place),
            counts.get(name),
            name,
            game.title_of(name),
            place.spread,
            captions.get(name, ""),
            tuple(card for card in buried.get(name, ()) if card != UNSEEN),
        )
        for name, place in game.places.items()
        if place.judged
    )


def seats_of(game: Game[Any], position: Position, outlook: Outlook) -> tuple[SeatState, ...]:
    counts, away = dict(outlook.counts), game.away(position.story.state)
    return tuple(
        SeatState(counts.get(hand_of(seat)), seat in away, seat in position.beginners)
        for seat in range(len(game.players))
    )

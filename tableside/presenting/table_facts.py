"""The piles and the seats as the screen shows them."""

from functools import cache
from typing import Any

from tableside_engine.cards import FIFTY_TWO, JOKER, SKIPBO_NUMBERS, UNSEEN, WILD, Deck
from tableside_engine.games.base import Game, Outlook
from tableside_engine.lines import Place, hand_of, likeliest
from tableside_engine.referee.position import Position
from tableside_ui.state import CardState, PileState, SeatState, TableState
from tableside_vision.reading import SURE


@cache
def in_deck_order(deck: Deck) -> tuple[str, ...]:
    return tuple(code for code in (*FIFTY_TWO, JOKER, *SKIPBO_NUMBERS, WILD) if code in deck.codes)


def _cards(
    game: Game[Any], position: Position, place: Place, height: str
) -> tuple[tuple[CardState, ...], ...]:
    """What the referee believes. It looks unsure unless the camera read just that, and for certain."""
    read = position.seen[place.name].groups if place.name in position.seen else ()
    believed = game.shows(position.story.state, place.name)
    sure = {reading[0][0] for group in read for reading in group if reading[0][1] >= SURE}
    groups = believed or likeliest(read) if believed is None or place.face_down else believed
    sure_anyway = place.face_down or place.name not in position.seen  # as when it was tapped in
    return tuple(
        tuple(CardState(code, code in sure or sure_anyway, height * (code == WILD)) for code in group)
        for group in groups
    )


def _counts_up(place: Place, captions: dict[str, str]) -> bool:
    """Whether a wild there stands for the pile's height, and that height is known."""
    return bool(place.begun_by) and "?" not in captions.get(place.name, "?")


def piles_of(game: Game[Any], position: Position, outlook: Outlook) -> tuple[PileState, ...]:
    counts, captions = dict(outlook.counts), dict(outlook.captions)
    buried = dict(outlook.buried) if game.header.rules["assist"] == "yes" else {}
    return tuple(
        PileState(
            place.label,
            place.owner,
            _cards(game, position, place, str(counts.get(name, "")) * _counts_up(place, captions)),
            counts.get(name),
            name,
            game.title_of(name),
            place.spread,
            captions.get(name, ""),
            tuple(card for card in buried.get(name, ()) if card != UNSEEN),
            place.dealt,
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


def table_of(game: Game[Any], position: Position) -> TableState:
    outlook, standing = game.outlook(position.story.state), position.standing(game)
    assist, winner, foul = game.header.rules["assist"] == "yes", standing.winner, position.suspicion
    turn = foul.fault.player if foul and foul.called and not foul.left_behind else outlook.turn
    return TableState(
        title=game.title,
        players=game.players,
        totals=standing.totals,
        turn=turn if winner is None else None,
        prompt=outlook.prompt if winner is None else f"{game.players[winner]} wins!",
        legal=outlook.legal if (assist or outlook.deal) and winner is None else (),
        piles=piles_of(game, position, outlook),
        winner=winner,
        seats=seats_of(game, position, outlook),
        codes=in_deck_order(game.deck),
        coached=assist,
        between_rounds=outlook.deal is not None,
    )

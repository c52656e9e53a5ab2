"""Says why the camera cannot follow, and what the players can do about it."""

from typing import Any

from tableside_engine.games.base import Game
from tableside_engine.lines import Reason, Waiting


def waiting_text(game: Game[Any], waiting: Waiting) -> str:
    place = game.places[waiting.pile] if waiting.pile else None
    title = game.title_of(place.name) if place else "A pile"
    are, them = ("are", "them") if place and place.spread else ("is", "it")
    match waiting.reason:
        case Reason.NO_CARDS:
            return (
                "No card can be read. Check the light and the focus, move the camera closer, "
                f"and use {game.deck_in_words}."
            )
        case Reason.NO_DEAL:
            return f"No deal of {game.title} is in sight. Lay out {game.deal_in_words}."
        case Reason.TOO_MANY_PILES:
            return (
                f"There are more piles than {game.title} has. "
                f"Put spare cards away, and leave {game.deal_in_words}."
            )
        case Reason.COVERED:
            return f"{title} {are} covered. Move whatever hides {them} from the camera."
        case Reason.AT_EDGE:
            return f"{title} {are} at the edge of the picture. Move {them} towards the middle."
        case Reason.UNREADABLE:
            return f"{title} cannot be read. Lay {them} flat and out of the glare, with the corners showing."
        case Reason.CARDS_MISSING:
            cards = title if place and place.spread else "The cards that decide the score"
            return f"{cards} have not all been seen. Spread them out, with each corner showing."

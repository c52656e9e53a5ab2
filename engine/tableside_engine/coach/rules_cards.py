"""Each game's rules on one card, for somebody who has never played, as the house rules have them."""

from collections.abc import Mapping
from typing import TypeAlias

from tableside_engine.games.rummy.rules import HAND_SIZES
from tableside_engine.house_rules import Setting
from tableside_engine.lines import Header

Card: TypeAlias = tuple[tuple[str, str], ...]  # headings, each with its text

_ONE_CARD = "A turn begins with just one card, from the draw pile or the open pile."
_KEEP_IT = "A card from the open pile is kept for at least that turn."
RULES_IN_SHORT = {  # those that a foul can name
    "ALL-1": "Players take turns.",
    "SB-5": "A pile in the middle begins with a 1 or a wild.",
    "SB-6": "A pile in the middle goes up by one with each card.",
    "SB-7": "Cards come only from your own hand, stock and discard piles.",
    "SB-9": "A stock card that fits must be played.",
    "SB-12": "A turn ends with a card on one of your own discard piles.",
    "SB-13": "Only a card from the hand may be discarded.",
    "GR-5": _ONE_CARD,
    "GR-6": _KEEP_IT,
    "GR-8": "Knocking needs deadwood within the limit.",
    "RU-4": _ONE_CARD,
    "RU-6": "A set is three or four of a rank, all in different suits.",
    "RU-7": "A run is three or more in a row of one suit.",
    "RU-8": "A meld needs two cards that are no jokers, and a joker lies in its card's place.",
    "RU-9": "A card is laid off only where it fits, and when the house rules allow it.",
    "RU-11": "Melds of earlier turns stay as they are.",
    "RU-12": "A turn ends with a discard.",
    "RU-13": _KEEP_IT,
    "RU-14": "A deal ends with an empty hand, or with a knock within the limit.",
}


def _skipbo(rules: Mapping[str, Setting], players: int) -> Card:
    forced = "" if rules["must_play_stock"] == "no" else " A stock card that fits must be played."
    partners = " Partners share their piles, and must empty both." if rules["partners"] == "yes" else ""
    target = f" The first to {rules['target']} wins the game." if rules["target"] else ""
    return (
        ("The aim", f"Be the first to play every card of your stock, the pile in front of you.{partners}"),
        ("The middle", "Everybody builds on the same four piles, from 1 up to 12. A wild is any number."),
        (
            "Your turn",
            "Draw until you hold five. Play what fits from your stock, your hand and the tops of your "
            f"discard piles.{forced} An empty hand earns five new cards.",
        ),
        ("To end it", "Put one card from your hand on one of your own four discard piles."),
        ("Points", f"The winner gets 25, and 5 for each card left in the other stocks.{target}"),
    )


def _gin(rules: Mapping[str, Setting], players: int) -> Card:
    limit = "the first open card's value" if rules["knock_limit"] == "oklahoma" else rules["knock_limit"]
    return (
        (
            "The aim",
            "Sort your ten cards into melds: three or four of a rank, or three or more in a row of "
            "one suit. Ace is low.",
        ),
        ("Your turn", "Take the open card or draw one. Then throw one, but not the open card you just took."),
        ("Deadwood", "Cards in no meld count against you: an ace 1, a picture 10, the others their number."),
        (
            "Knocking",
            f"With deadwood of {limit} or less, you may throw face down and lay your hand out. "
            "The other player does too, and may add to your melds.",
        ),
        (
            "Points",
            f"Less deadwood wins the difference. Gin, with none, adds {rules['gin_bonus']}; matching "
            f"or beating the knocker adds {rules['undercut_bonus']}. The first to {rules['target']} wins.",
        ),
    )


def _rummy(rules: Mapping[str, Setting], players: int) -> Card:
    ace = "Ace is low." if rules["ace"] == "low" else "Ace is high or low."
    joker = " A joker is any card." if rules["jokers"] else ""
    when = " once you have melded" if rules["meld_before_lay_off"] == "yes" else ""
    bonus = {"double": "doubles it", "off": "is worth no more"}.get(
        str(rules["rummy_bonus"]), f"adds {rules['rummy_bonus']}"
    )
    return (
        ("The aim", f"Be the first to get rid of your {HAND_SIZES[players]} cards."),
        (
            "Melds",
            "Three or four of a rank in different suits, or three or more in a row of one suit. "
            f"{ace}{joker}",
        ),
        ("Your turn", f"Take the open card or draw one. Lay down melds, and add to anybody's{when}."),
        ("To end it", "Throw one card, but not the open card you just took."),
        (
            "Points",
            "Whoever goes out gets what the others hold: an ace 1, a picture 10, a joker 15. Going out "
            f"in a single turn {bonus}. The first to {rules['target']} wins.",
        ),
    )


def rules_card(header: Header) -> Card:
    return {"skipbo": _skipbo, "gin": _gin, "rummy": _rummy}[header.game](header.rules, len(header.players))

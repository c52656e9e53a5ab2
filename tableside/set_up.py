"""What the start page offers, and the game that its choices make."""

from tableside_engine.games import GAMES
from tableside_engine.lines import Header
from tableside_engine.views_format import make_header
from tableside_ui.state import GameChoice, SetUp

FIRST_SET_UP = SetUp("gin", ("South", "North"))
CLUB = {"assist": "no", "fouls": "strict", "lay_offs": "as_laid"}
_OFFERED = {
    "stock_size": (("auto", "Full stocks"), *((str(size), f"Stocks of {size}") for size in (15, 10, 5))),
    "must_play_stock": (
        ("yes", "Stock must be played"),
        ("no", "Stock may wait"),
        ("wilds_too", "Even a wild must"),
    ),
}
CHOICES = tuple(
    GameChoice(
        game.name,
        game.title,
        game.player_counts,
        game.suggested_direction == "clockwise",
        tuple(offer for offer in _OFFERED.items() if offer[0] in game.options),
    )
    for game in GAMES.values()
)


def header_of(set_up: SetUp) -> Header:
    preset = {
        rule: value for rule, value in CLUB.items() if set_up.club and rule in GAMES[set_up.game].options
    }
    return make_header(set_up.game, set_up.names, preset | dict(set_up.rules))


def set_up_of(header: Header, clockwise: bool) -> SetUp:
    values = {rule: str(value) for rule, value in header.rules.items()}
    rules = tuple((rule, values[rule]) for rule, offer in _OFFERED.items() if values.get(rule) in dict(offer))
    return SetUp(header.game, header.players, clockwise, values["assist"] == "no", rules)

"""What the start page offers, and the game that its choices make."""

from tableside.presenting.offered_rules import OFFERED
from tableside_engine.coach.rules_cards import rules_card
from tableside_engine.games import GAMES
from tableside_engine.lines import Header
from tableside_engine.views_format import make_header
from tableside_ui.actions import SetUp
from tableside_ui.state import GameChoice

FIRST_SET_UP = SetUp("gin", ("South", "North"))
CLUB = {"assist": "no", "fouls": "strict", "lay_offs": "as_laid"}


def _club(game: str) -> dict[str, str]:
    return {rule: value for rule, value in CLUB.items() if rule in GAMES[game].options}


CHOICES = tuple(
    GameChoice(
        game.name,
        game.title,
        game.player_counts,
        game.suggested_direction == "clockwise",
        OFFERED.get(game.name, ()),
        tuple(_club(game.name).items()),
        rules_card(make_header(game.name, FIRST_SET_UP.names, {})),
    )
    for game in GAMES.values()
)


def header_of(set_up: SetUp) -> Header:
    return make_header(
        set_up.game, set_up.names, (_club(set_up.game) if set_up.club else {}) | dict(set_up.rules)
    )


def set_up_of(header: Header, clockwise: bool) -> SetUp:
    usual = make_header(header.game, header.players, {}).rules
    rules = tuple((rule, str(value)) for rule, value in header.rules.items() if value != usual[rule])
    return SetUp(header.game, header.players, clockwise, rules=rules)

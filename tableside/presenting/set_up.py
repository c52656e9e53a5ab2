"""What the start page offers, and the game that its choices make."""

from tableside_engine.core.house_rules import Header
from tableside_engine.core.letterings import AUTO, LETTERINGS
from tableside_engine.formats.views import make_header
from tableside_engine.games import GAMES
from tableside_engine.games.game import Game
from tableside_ui.actions import SetUp
from tableside_ui.state import GameChoice

FIRST_SET_UP = SetUp(next(iter(GAMES)), ("South", "North"))
LETTERS = ((AUTO, "it finds out"), *((name, " ".join(signs.values())) for name, signs in LETTERINGS.items()))


def _club(game: str) -> dict[str, str]:
    return {rule: option.club for rule, option in GAMES[game].rules.options.items() if option.club}


def _choice(game: Game) -> GameChoice:
    rules = game.rules.for_players(FIRST_SET_UP.names, {})
    words, clockwise = game.words(rules), rules.suggested_direction == "clockwise"
    club = tuple(_club(rules.name).items())
    return GameChoice(
        rules.name,
        rules.title,
        rules.player_counts,
        clockwise,
        words.offered,
        rules.deck,
        club,
        words.rules_card(),
    )


CHOICES = tuple(map(_choice, GAMES.values()))


def header_of(set_up: SetUp) -> Header:
    return make_header(
        set_up.game, set_up.names, (_club(set_up.game) if set_up.club else {}) | dict(set_up.rules)
    )


def set_up_of(header: Header, clockwise: bool) -> SetUp:
    usual = make_header(header.game, header.players, {}).rules
    rules = tuple((rule, str(value)) for rule, value in header.rules.items() if value != usual[rule])
    return SetUp(header.game, header.players, clockwise, rules=rules)

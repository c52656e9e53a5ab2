"""The house rules in the words of the screen. The command line takes any value; these are the common ones."""

from tableside_ui.state import HouseRule


def _rule(name: str, title: str, *values: int | tuple[str, str]) -> HouseRule:
    return HouseRule(name, title, tuple(v if isinstance(v, tuple) else (str(v), str(v)) for v in values))


_NO_OR_YES = (("no", "No"), ("yes", "Yes"))
_BONUSES = (25, 30, 50, 0, 10, 20)
_EVERY_GAME = (
    _rule("assist", "Hints and legal moves", ("yes", "On"), ("no", "Off")),
    _rule("fouls", "Fouls", ("call", "Called"), ("gentle", "Silent reminders"), ("strict", "Strict")),
)
OFFERED = {
    "skipbo": (
        _rule("stock_size", "Cards in a stock", ("auto", "Usual"), 5, 10, 15, 20, 25, 30),
        _rule(
            "must_play_stock",
            "Stock card",
            ("yes", "Must be played"),
            ("no", "May wait"),
            ("wilds_too", "Even a wild must"),
        ),
        _rule("target", "Play to", ("0", "One round"), 100, 250, 500, 1000),
        _rule("partners", "Partners, for 4 or 6", *_NO_OR_YES),
        _rule("one_card_at_a_time", "One card at a time", *_NO_OR_YES),
        *_EVERY_GAME,
    ),
    "gin": (
        _rule("target", "Play to", 100, 150, 200, 250, 500, 25, 50),
        _rule(
            "knock_limit",
            "Knock with at most",
            10,
            ("oklahoma", "Oklahoma"),
            ("0", "Gin only"),
            *range(1, 10),
        ),
        _rule("gin_bonus", "Bonus for gin", *_BONUSES),
        _rule("undercut_bonus", "Bonus for an undercut", *_BONUSES),
        _rule("big_gin_bonus", "Bonus for big gin", 31, 50, ("off", "No big gin"), 25),
        _rule("box_bonus", "Bonus for each hand won", *_BONUSES),
        _rule("game_bonus", "Bonus for the game", 100, 200, 0, 50),
        _rule("spades_double", "A spade turned up doubles", *_NO_OR_YES),
        _rule(
            "lay_offs",
            "The defender's cards count",
            ("best", "At their best"),
            ("as_laid", "As they are laid"),
        ),
        _rule(
            "illegal_knock",
            "A knock over the limit",
            ("take_back", "Is taken back"),
            ("redeal", "Deal again"),
            *((str(n), f"Costs {n}") for n in (10, 25, 50)),
        ),
        _rule(
            "next_dealer",
            "Next dealer",
            ("loser", "The loser"),
            ("winner", "The winner"),
            ("alternate", "In turn"),
        ),
        *_EVERY_GAME,
    ),
    "rummy": (
        _rule("target", "Play to", ("auto", "50 for each player"), 50, 100, 150, 200, 250, 300, 500),
        _rule("jokers", "Jokers", ("auto", "One for each deck"), *range(5)),
        _rule("ace", "Ace", ("low", "Low"), ("high_or_low", "High or low")),
        _rule("meld_before_lay_off", "Meld before laying off", *_NO_OR_YES),
        _rule("swap_joker", "A joker may be swapped", *_NO_OR_YES),
        _rule("must_discard", "Going out needs a discard", *_NO_OR_YES),
        _rule("knock_limit", "Knock with at most", ("off", "No knocking"), 5, 10, 15, 20),
        _rule("rummy_bonus", "Bonus for going rummy", ("double", "Double"), ("off", "None"), 10, 25, 50),
        *_EVERY_GAME,
    ),
}

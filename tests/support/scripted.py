"""Short ways to write views and run the referee on them."""

import json

from tableside_engine.referee.referee import Referee
from tableside_engine.views_format import make_header, parse_line

KNOCK_4 = "7H 8H 9H | KS KD KC | 2C 2D 2S | 4D"
DEFENCE_18 = "3C 4C 5C | TD JD QD | AS AH 6S TS"


def header(**rules):
    return {"version": 1, "game": "gin", "players": ["North", "South"], "rules": rules}


def view(by=None, **piles):
    """Piles that moved. `p1` and `p2` are the players' tables, with | between groups."""
    named = {
        f"{name}.table" if name in ("p1", "p2") else name: (
            [group.split() for group in cards.split("|") if group] if name in ("p1", "p2") else cards
        )
        for name, cards in piles.items()
    }
    named = {name: cards.split() if isinstance(cards, str) else cards for name, cards in named.items()}
    return {"piles": named, "moved": list(named), **({"by": by} if by else {})}


def again(**piles):
    return {"piles": view(**piles)["piles"]}


def deal(card="JC"):
    return view(draw="XX", discard=card)


def sweep():
    return view(draw="", discard="", p1="", p2="")


def turn(by, card):
    return [view(by, draw="XX"), view(by, discard=card)]


def knock(by, mine, theirs):
    other = "p2" if by == "p1" else "p1"
    return [*turn(by, "XX"), view(by, **{by: mine}), view(other, **{other: theirs})]


def referee_events(lines, **rules):
    referee = Referee(make_header("gin", ["North", "South"], rules))
    events = [event for line in lines for event in referee.feed(parse_line(json.dumps(line), referee.game))]
    return [event.as_json() for event in events + referee.finish()]


def of_kind(events, kind):
    return [event for event in events if event["event"] == kind]


def scores(events):
    return tuple(events[-1]["scores"].values())

"""Short ways to fill a store, and to look into it."""

import json
import resource
from contextlib import closing, contextmanager
from dataclasses import replace

from scripted import DEFENCE_18, KNOCK_4, deal, knock, sweep
from tableside.cli.main import main
from tableside.session.match import Match
from tableside.store import Store
from tableside_engine.formats.views import make_header, parse_line

GIN = make_header("gin", ["South", "North"], {})
HAND = [deal(), *knock("p1", KNOCK_4, DEFENCE_18)]  # 14 points to the first player
STALEMATE = [sweep(), deal(), {"set": "stalemate"}]


def feed(match, lines):
    for line in lines:
        match.step(parse_line(json.dumps(line), match.referee.rules))


def journalled(store, lines, header=GIN):
    match = Match(header)
    match.journal_in(store)
    feed(match, lines)
    return match


def played(folder, *games, header=GIN):
    with closing(Store(folder)) as store:
        for lines in games:
            journalled(store, lines, header).finish()


def stored(store, header, sheet, lines=()):
    """A game that the referee has not seen."""
    store.save(replace(Match(header).as_stored, sheet=sheet), lines)


def contents(folder):
    with closing(Store(folder)) as store:
        return [(game, store.lines(game.id)) for game in store.games()]


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def command(capsys, *arguments):
    """Status, standard output and standard error, without the cost of a new process."""
    return (main([str(argument) for argument in arguments]), *capsys.readouterr())


@contextmanager
def full_disk(room=0):
    """The system refuses this process any write beyond the first `room` bytes of a file."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)

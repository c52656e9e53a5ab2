"""The store as the start pages show it: the last game, the people, the history and a replay."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from tableside.presenting.set_up import FIRST_SET_UP, set_up_of
from tableside.presenting.standings import player_records, winners_of
from tableside.session.replay import Replay
from tableside.store import Person, Store, StoredGame, StoreTrouble
from tableside_engine.core.messages import listed, say
from tableside_engine.core.scores import Outcome
from tableside_engine.games import GAMES, rules_for
from tableside_engine.referee.seat_view import RoundView
from tableside_ui.actions import SetUp
from tableside_ui.state import GameLine, PastGame, Record, StartState, TableState

MOST_LISTED = 500


def _scores(game: StoredGame) -> str:
    return ", ".join(
        f"{name} {total}" for name, total in zip(game.header.players, game.sheet.totals, strict=True)
    )


def same_again(game: StoredGame, beginners: frozenset[str]) -> SetUp:
    deck = "" if game.deck == GAMES[game.header.game].rules.deck.name else game.deck
    return replace(set_up_of(game.header, game.clockwise), mode=game.mode, deck=deck, beginners=beginners)


def with_last_game(start: StartState, store: Store) -> StartState:
    last, people = store.last_game(), store.people()
    beginners = frozenset(person.name for person in people if person.beginner)
    return replace(
        start,
        last=same_again(last, beginners) if last else FIRST_SET_UP,
        resumable=_scores(last) if last and last.sheet.winner is None else "",
        has_played=last is not None,
        people=tuple(person.name for person in people),
        beginners=beginners,
    )


def with_history(start: StartState, store: Store) -> StartState:
    def line(game: StoredGame) -> GameLine:
        winners = listed([game.header.players[seat] for seat in winners_of(game)])
        result = f"{winners} won" if winners else "Unfinished"
        return GameLine(
            game.id,
            game.started[:16].replace("T", " "),
            GAMES[game.header.game].rules.title,
            _scores(game),
            result,
        )

    records = (
        Record(
            r.name,
            GAMES[r.game].rules.title,
            r.wins,
            r.losses,
            r.stalemates,
            r.points_a_round,
            r.points_a_game,
        )
        for r in player_records(store)
    )
    return replace(
        start, history=tuple(map(line, islice(store.latest_games(), MOST_LISTED))), records=tuple(records)
    )


def stored_game(store: Store, number: int | None) -> StoredGame:
    """The last one, if it has no number."""
    found = next((game for game in store.latest_games() if number in (None, game.id)), None)
    if found is None:
        raise StoreTrouble("That game is no longer in the history.")
    return found


def people_at(people: Sequence[Person], names: Sequence[str]) -> dict[int, Person]:
    known = {person.name.casefold(): person for person in people}
    return {seat: known[name.casefold()] for seat, name in enumerate(names) if name.casefold() in known}


class Recalled:
    def __init__(self, store: Store, number: int) -> None:
        self.stored = stored = stored_game(store, number)
        self._replay, sheet = Replay(store, stored), stored.sheet
        rounds = tuple(RoundView(Outcome(points, say(""), "")) for points in sheet.rounds)
        title = rules_for(stored.header).title
        self._sheet = TableState(
            title, stored.header.players, sheet.totals, rounds=rounds, winner=sheet.winner
        )

    def add_marks(self) -> None:
        """They take a replay of the whole game. The stored points outrank it."""
        replayed, kept = self._replay.at(-1)[0].rounds if len(self._replay) else (), self._sheet.rounds
        marked = (replace(was, marks=now.marks) for was, now in zip(kept, replayed, strict=False))
        self._sheet = replace(self._sheet, rounds=(*marked, *kept[len(replayed) :]))

    def at(self, step: int) -> PastGame:
        table = self._sheet
        if len(self._replay):
            view, said = self._replay.at(step)
            table = TableState(**vars(view), last_event=said, clockwise=self.stored.clockwise)
        return PastGame(self.stored.id, self._sheet, table, step, len(self._replay))

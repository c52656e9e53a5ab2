"""Resuming a long game from a snapshot of its referee."""

import hashlib
import io
import os
import pickle
import shutil
import zipfile
from contextlib import closing
from itertools import islice

import pytest

from journals import HAND, STALEMATE, command, feed, full_disk, journalled
from tableside.diagnostics.bench.referee import self_played
from tableside.diagnostics.bench.store import NAMES, endless
from tableside.session import match as match_module
from tableside.session.match import Match
from tableside.store import Store, StoredLine, snapshots
from tableside_engine.formats.lines import Press
from tableside_engine.games import GAMES

LINES = [*HAND, *STALEMATE * 5]


@pytest.fixture
def store(monkeypatch):
    monkeypatch.setattr(match_module, "LINES_A_SNAPSHOT", 8)
    with closing(Store()) as opened:
        yield opened


def resumed(store):
    """The match, and how many lines had to be replayed."""
    heard = []
    return Match.resumed(store, store.last_game(), lambda *progress: heard.append(progress)), len(heard)


def snapshot_in(home):
    (path,) = home.glob("snapshots/*.snapshot")
    return path


@pytest.mark.parametrize("game", GAMES)
def test_a_snapshot_goes_on_as_a_full_replay_does(store, home, monkeypatch, game):
    monkeypatch.setattr(match_module, "LINES_A_SNAPSHOT", 50)
    header = endless(game, NAMES[: GAMES[game].rules.player_counts[0]])
    views = list(islice(self_played(header, 200), 200))
    played = journalled(store, [], header)
    for line in (*views[:140], Press.UNDO, *views[139:151]):
        played.step(line)
    quick, few = resumed(store)
    shutil.rmtree(home / "snapshots")
    slow, every = resumed(store)
    assert (few, every, quick.lines) == (3, 153, slow.lines)
    for line in (*views[151:], *[Press.UNDO] * 130, *views[60:80]):  # back into the log's packed part
        assert quick.referee.position == slow.referee.position
        assert quick.referee.feed(line) == slow.referee.feed(line)
    assert quick.referee.finish() == slow.referee.finish()


def test_a_game_that_was_left_needs_no_replay_and_is_not_finished_by_that(store):
    match = journalled(store, [*LINES, *STALEMATE[:1], *HAND[:-1]])
    position = match.referee.position
    match.finish()
    again, replayed = resumed(store)
    assert position != match.referee.position
    assert (replayed, again.referee.position) == (0, position)


def test_a_line_that_the_referee_refuses_stays_out(store):
    match = journalled(store, LINES)
    store.save(store.last_game(), [*match.lines, StoredLine(22, "{}", False)], known=20)
    first, _ = resumed(store)
    first.finish()
    second, replayed = resumed(store)
    assert (replayed, second.lines, second.referee.line) == (0, match.lines, 22)


@pytest.mark.parametrize("spoil", ["nothing", "a bit", "its end", "the key", "the engine", "a line"])
def test_a_stale_or_damaged_snapshot_is_passed_over(store, home, monkeypatch, spoil):
    match = journalled(store, LINES)
    path = snapshot_in(home)
    if spoil == "a bit":
        path.write_bytes(path.read_bytes().replace(b"South", b"Routh"))
    elif spoil == "its end":
        path.write_bytes(path.read_bytes()[:-100])
    elif spoil == "the key":
        (home / "snapshots/key").write_bytes(bytes(32))
    elif spoil == "the engine":
        monkeypatch.setattr(snapshots, "_CODE", hashlib.sha256(b"another release"))
    elif spoil == "a line":
        store.save(match.as_stored, [line._replace(text=line.text + " ") for line in match.lines])
    again, replayed = resumed(store)
    assert (replayed, again.referee.position) == (4 if spoil == "nothing" else 20, match.referee.position)


@pytest.mark.parametrize(
    "way",
    [
        "cos\nmkdir\n",
        "ctableside_engine.referee.log\npickle.sys.modules\n",
        "cbuiltins\ngetattr\n(cfunctools\npartial\nV__init__\ntR",
    ],
)
def test_even_a_signed_file_reaches_nothing_outside_the_engine(store, home, monkeypatch, tmp_path, way):
    crafted = f"\x80\x04{way}(V{tmp_path / 'made'}\ntR.".encode("latin-1")
    with monkeypatch.context() as patch:
        patch.setattr(pickle, "dumps", lambda _: crafted)
        journalled(store, LINES)
    assert snapshot_in(home).read_bytes().endswith(crafted)
    with pytest.raises(pickle.UnpicklingError):
        snapshots._EngineOnly(io.BytesIO(crafted)).load()
    assert (resumed(store)[1], (tmp_path / "made").exists()) == (20, False)


def test_the_oldest_snapshots_make_room(store, home, monkeypatch):
    journalled(store, LINES)
    first = snapshot_in(home)
    os.utime(first, (0, 0))
    monkeypatch.setattr(snapshots, "MOST_BYTES", first.stat().st_size * 3 // 2)
    journalled(store, LINES, endless("gin", NAMES[:2]))
    assert (snapshot_in(home) != first, resumed(store)[1]) == (True, 4)


def test_a_full_disk_costs_only_the_snapshot(store):
    match = journalled(store, [])
    with full_disk(100):
        feed(match, LINES[:-1])
    feed(match, LINES[-1:])
    again, replayed = resumed(store)
    assert (replayed, again.sheet) == (20, match.sheet)


def test_a_backup_holds_no_snapshot(store, home, capsys, tmp_path):
    journalled(store, LINES)
    assert snapshot_in(home).stat().st_size
    command(capsys, "backup", tmp_path / "backup.zip")
    with zipfile.ZipFile(tmp_path / "backup.zip") as archive:
        assert archive.namelist() == ["backup.json", "games/1.json"]

"""Backups and problem reports."""

import json
import shutil
import zipfile
from contextlib import closing
from dataclasses import replace

import cv2
import numpy as np
import pytest

from journals import GIN, HAND, STALEMATE, command, contents, feed, files_in, full_disk, played
from tableside.session.match import Match
from tableside.store import Person, Store, StoreTrouble
from tableside.store import backup as backup_module
from tableside.store.decks import load_deck
from tableside.store.report import save_report
from tableside.store.settings import load_settings, save_settings


@pytest.fixture
def backup(home, samples, tmp_path, capsys):
    played(home, HAND, HAND[:2])
    with closing(Store()) as store:
        store.remember(Person("Zoë", "line"))
    shutil.copytree(samples / "decks-1", home / "decks")
    save_settings(mute=True)
    path = tmp_path / "my games.zip"
    saved = f"Saved 2 games, 1 taught deck and the settings in {path}.\n"
    assert command(capsys, "backup", path) == (0, saved, "")
    return path


def go_on(lines):
    with closing(Store()) as store:
        feed(Match.resumed(store, store.last_game()), lines)


def test_a_backup_restores_everything_and_only_once(backup, home, capsys):
    games, files = contents(home), files_in(home)
    shutil.rmtree(home)
    assert command(capsys, "restore", backup) == (
        0,
        "Restored 2 games, 1 taught deck and the settings.\n",
        "",
    )
    assert command(capsys, "restore", backup) == (0, "Nothing was missing here.\n", "")
    assert (contents(home), Store().people()[-1]) == (games, Person("Zoë", "line"))
    assert all(files_in(home)[name] == data for name, data in files.items() if "sqlite" not in name)


def test_a_restore_loses_nothing_that_was_there(backup, home, capsys):
    go_on(HAND[2:])
    played(home, STALEMATE)
    Store().remember(Person("Zoë", "legal"))
    save_settings(mute=False, speech=True)
    (deck,) = (home / "decks").iterdir()
    deck.write_bytes(b"taught again")
    games, settings = contents(home), (home / "settings.toml").read_bytes()
    assert command(capsys, "restore", backup)[0] == 0
    assert (contents(home), Store().people()[-1].level, deck.read_bytes()) == (
        games,
        "legal",
        b"taught again",
    )
    assert (load_settings().mute, (home / "settings-before-restore.toml").read_bytes()) == (True, settings)


def test_a_game_that_went_on_is_lengthened_and_one_that_went_two_ways_is_kept_twice(backup, home, capsys):
    original = shutil.copytree(home, home.with_name("original"))
    go_on(HAND[2:])
    command(capsys, "backup", backup, "--replace")
    for played_here, totals in (([], [14, 14]), (STALEMATE[2:], [14, 0, 14])):
        shutil.rmtree(home)
        shutil.copytree(original, home)
        go_on(played_here)
        command(capsys, "restore", backup)
        assert [game.sheet.totals[0] for game, _ in contents(home)] == totals


def test_the_version_1_backup_restores_before_the_games_played_since(samples, home, capsys):
    with closing(Store()) as store:
        store.save(replace(Match(GIN).as_stored, started="2999-01-01T00:00:00+00:00"))
    assert command(capsys, "restore", samples / "backup-1.zip")[0] == 0
    (old, lines), (last, _) = contents(home)
    assert (old.header.players, old.sheet.rounds, len(lines)) == (("Zoë", "=1+1"), ((14, 0), (0, 0)), 8)
    assert (last.id, load_settings().mute, load_deck("sample").name) == (1, True, "sample")
    assert Person("Zoë", "line", True) in Store().people()


def repacked(path, changes):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()} | changes
    with zipfile.ZipFile(path, "w") as archive:
        for name in (name for name in parts if parts[name] is not None):
            archive.writestr(name, parts[name])


def flipped(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 0xFF
    path.write_bytes(data)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("a letter"), "not a Tableside backup"),
        (lambda path: path.write_bytes(path.read_bytes()[:-500]), "damaged"),
        (flipped, "damaged"),
        ({"backup.json": None}, "not a Tableside backup"),
        ({"backup.json": '{"version": 1}'}, "not a Tableside backup"),
        ({"backup.json": '{"version": 2, "tableside": "9"}'}, "newer Tableside"),
        ({"games/2.json": None}, "damaged"),
        ({"games/2.json": "[1]"}, "damaged"),
        ({"games/2.json": "[" * 50_000}, "damaged"),
        ({"games/2.json": " " * 1_000_001}, "over 1 MB"),
        ({"../escaped.txt": "out"}, "no part of"),
        ({"decks/../../escaped.txt": "out"}, "no part of"),
        ({"tableside.sqlite3": "over it"}, "no part of"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(backup, home, capsys, monkeypatch, spoil, cause):
    monkeypatch.setattr(backup_module, "LARGEST_PART", 1_000_000)
    spoil(backup) if callable(spoil) else repacked(backup, spoil)
    shutil.rmtree(home)
    status, output, errors = command(capsys, "restore", backup)
    assert (status, output, errors.count("\n"), cause in errors) == (2, "", 1, True)
    assert list(backup.parent.iterdir()) == [backup]


def test_broken_settings_in_a_backup_do_not_replace_good_ones(backup, capsys):
    repacked(backup, {"settings.toml": "mute = ["})
    assert "settings-from-backup.toml, unused" in command(capsys, "restore", backup)[1]
    assert load_settings().mute


def test_a_backup_overwrites_only_when_told_to_and_never_half(backup, home, capsys):
    before = files_in(home.parent)
    assert command(capsys, "backup", backup)[0] == 2
    assert command(capsys, "backup", home / "tableside.sqlite3", "--replace")[0] == 2
    with full_disk(40_000):
        status, _, errors = command(capsys, "backup", backup, "--replace")
    assert (status, "the disk is full" in errors, files_in(home.parent)) == (1, True, before)
    assert [command(capsys, "backup", backup.parent)[0] for _ in range(2)] == [0, 0]
    assert len(list(backup.parent.glob("tableside-backup-*.zip"))) == 2


def summary_of(capsys, path):
    status, output, errors = command(capsys, "referee", path, "--json")
    assert (status, errors) == (0, "")
    return json.loads(output.splitlines()[-1])["scores"]


def test_a_report_of_a_game_with_no_journal_replays_and_holds_its_crops(home, capsys):
    match = Match(GIN)
    feed(match, HAND)
    crops = {
        "../discard": np.full((40, 1600, 3), 200, np.uint8),
        "out of view": np.zeros((0, 0, 3), np.uint8),
    }
    path, second = save_report(match, crops), save_report(match, {})
    assert sorted(home.rglob("*.*")) == sorted([path, second])
    assert summary_of(capsys, path) == {"South": 14, "North": 0}
    with zipfile.ZipFile(path) as archive:
        assert json.loads(archive.read("report.json"))["crops"] == {"../discard": "crops/1.jpg"}
        picture = cv2.imdecode(np.frombuffer(archive.read("crops/1.jpg"), np.uint8), cv2.IMREAD_COLOR)
    assert (picture.shape, picture.mean()) == ((20, 800, 3), pytest.approx(200, abs=2))


def test_a_report_on_a_full_disk_says_so_and_leaves_nothing(home):
    with full_disk(100), pytest.raises(StoreTrouble, match="report cannot be saved: the disk is full"):
        save_report(Match(GIN), {})
    assert files_in(home) == {}


def test_report_saves_the_last_game_or_the_one_named(home, capsys, tmp_path):
    assert command(capsys, "report") == (2, "", "No game has been played yet.\n")
    played(home, HAND)
    played(home, HAND[:1], header=GIN.but(players=("Ann", "Ben")))
    last = json.loads(command(capsys, "report", "--json")[1])["file"]
    command(capsys, "report", tmp_path / "first.zip", "--game", 1)
    assert summary_of(capsys, last) == {"Ann": 0, "Ben": 0}
    assert summary_of(capsys, tmp_path / "first.zip") == {"South": 14, "North": 0}
    assert command(capsys, "report", "--game", 3)[0] == 2


def test_the_version_1_report_replays(samples, capsys):
    assert summary_of(capsys, samples / "report-1.zip") == {"Zoë": 14, "=1+1": 0}

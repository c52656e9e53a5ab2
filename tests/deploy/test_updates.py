"""An update from a stick: the program's side, and deploy/system/release with stand-ins."""

import os
import shutil
import subprocess
import sys

import pytest

from tableside.device import updates
from tableside.device.updates import Update, can_update, install, last_outcome, updates_on
from tableside_engine.core.errors import BadInput

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the appliance is Linux")
WHOLE = {"games": "whole"}


def test_the_updates_on_a_stick_are_listed_newest_first(tmp_path):
    names = "tableside-0.9.0.update|TABLESIDE-0.10.0.UPDATE|tableside-0.4 (1).update|tableside-0.3-a.update"
    others = "._tableside-0.9.0.update|tableside-.update|tableside-1.0.update.part|tableside-backup.zip"
    for name in f"{names}|{others}".split("|"):
        (tmp_path / name).touch()
    (tmp_path / "tableside-2.0.update").mkdir()
    assert [update.version for update in updates_on(tmp_path)] == ["0.10.0", "0.9.0", "0.4", "0.3"]
    assert updates_on(tmp_path / "pulled") == []


@pytest.fixture
def update(appliance, tmp_path, monkeypatch):
    """The program as the service of the stand-in appliance, with a systemctl that begins as the unit does."""
    assert appliance.run("install_appliance", "old").returncode == 0
    monkeypatch.setattr(updates, "REQUEST", appliance.top / "caches/update")
    monkeypatch.setattr(updates, "OUTCOME", appliance.top / "opt/outcome")
    monkeypatch.setattr(updates, "UNIT", appliance.top / "etc/tableside-update.service")
    monkeypatch.setenv("TABLESIDE_SERVICE", "1")
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    asked = '[ "$2 $3" = "start tableside-update.service" ]'
    (tmp_path / "systemctl").write_text(f'#!/bin/sh\n{asked} && echo working >"{updates.OUTCOME}"\n')
    (tmp_path / "systemctl").chmod(0o755)
    return pack(tmp_path / "it's a $tick")


def pack(stick, label="fitting"):
    stick.mkdir(exist_ok=True)
    (stick / "label").write_text(f"{label}\n")
    (stick / "wheel").write_bytes(b"code" * 10_000)
    script = "sha256sum label wheel >SHA256SUMS && tar -cf tableside-1.0.update label SHA256SUMS wheel"
    subprocess.run(script, shell=True, cwd=stick, check=True)
    return updates_on(stick)[0]


def recovered(appliance):
    assert appliance.run("recover").returncode == 0
    return str(last_outcome())


def run_unit(appliance, release, **settings):
    appliance.run("update", release, **settings)
    return recovered(appliance)


def test_a_good_update_replaces_the_release(appliance, update):
    assert (can_update(), last_outcome()) == (True, None)
    install(update)
    assert "being installed" in str(last_outcome())
    with pytest.raises(BadInput, match="already"):
        install(update)
    assert run_unit(appliance, "new") == "The update is installed."
    assert (appliance.releases, appliance.games["games"], appliance.runs) == (
        ["new"],
        "converted by new",
        True,
    )


@pytest.mark.parametrize("release", ["unbuildable", "crashing", "restless", "unreading"])
def test_an_update_that_does_not_work_is_taken_back_with_what_it_did_to_the_games(appliance, update, release):
    install(update)
    assert "did not start" in run_unit(appliance, release)
    assert (appliance.releases, appliance.games) == (["old"], WHOLE)


@pytest.mark.parametrize(
    ("spoil", "settings", "words"),
    [
        (lambda path: path.write_bytes(b""), {}, "damaged"),
        (lambda path: os.truncate(path, 20_000), {}, "damaged"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b"code", b"c0de", 1)), {}, "damaged"),
        (lambda path: path.unlink(), {}, "damaged"),
        (lambda path: pack(path.parent, "for another system"), {}, "does not fit"),
        (lambda path: None, {"RELEASE_MEGABYTES": "9999999999"}, "no room"),
    ],
)
def test_a_refused_update_does_not_stop_the_game(appliance, update, spoil, settings, words):
    install(update)
    spoil(update.path)
    assert words in run_unit(appliance, "new", **settings)
    assert (appliance.releases, appliance.games, appliance.runs) == (["old"], WHOLE, True)


def test_a_power_cut_at_any_step_leaves_one_release_with_its_own_games(appliance, update, tmp_path):
    install(update)
    shutil.copytree(appliance.top, tmp_path / "before", symlinks=True)
    ends = set()
    for step in range(1, 50):
        shutil.rmtree(appliance.top)
        shutil.copytree(tmp_path / "before", appliance.top, symlinks=True)
        if appliance.run("update", "new", CUT_AT=str(step)).returncode == 0:
            break
        assert "was interrupted" in recovered(appliance)
        ends.add((*appliance.releases, *appliance.games.values()))
    assert 8 < step < 49
    assert ends == {("old", "whole")}


def test_a_power_cut_while_going_back_is_survived_too(appliance, update):
    install(update)
    appliance.run("update", "crashing")
    assert appliance.games != WHOLE
    cuts = next(step for step in range(1, 50) if appliance.run("recover", CUT_AT=str(step)).returncode == 0)
    assert cuts > 5
    assert (appliance.releases, appliance.games) == (["old"], WHOLE)


def test_what_keeps_an_update_from_beginning_is_said(update, tmp_path, monkeypatch):
    with pytest.raises(BadInput, match="stick still in"):
        install(Update(tmp_path / "gone", "1.0"))
    (tmp_path / "systemctl").write_text("#!/bin/sh\nexit 4\n")
    with pytest.raises(BadInput, match="does not let"):
        install(update)
    (tmp_path / "systemctl").write_text("#!/bin/sh\nexec sleep 60\n")
    monkeypatch.setattr(updates, "WAIT_SECONDS", 0.01)
    with pytest.raises(BadInput, match="did not answer"):
        install(update)
    monkeypatch.delenv("TABLESIDE_SERVICE")
    assert not can_update()
    with pytest.raises(BadInput, match="starts by itself"):
        install(update)

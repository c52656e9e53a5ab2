"""Replaces a damaged store with all that can be saved of it, and sets the old files aside."""

from contextlib import closing
from itertools import count
from pathlib import Path

from tableside.store.checking import is_behind, is_sound
from tableside.store.database import beside, for_reading, for_writing, transaction
from tableside.store.files import drafted, sync_folder
from tableside.store.salvage import salvage
from tableside.store.spare import spare_of
from tableside.store.tables import games_in


def make_sound(path: Path, whole: bool) -> str:
    """For a store that nobody has open. Afterwards it exists. Returns what the players should be told."""
    spare, rebuilt, fault = spare_of(path), path.with_suffix(".rebuilt"), "was damaged"
    if not rebuilt.exists():  # or else the last repair was cut off just before its end
        if path.exists() and is_sound(path, whole):
            if not is_behind(path, spare):
                return ""
            fault = "lacked play that the automatic backup has,"
        elif spare.exists():
            is_sound(spare, whole=False)  # refuses one from a newer release
        with drafted(rebuilt, "spare") as draft:
            draft.write_bytes(b"")  # SQLite would ignore that the folder may be shared with another user
            with closing(for_writing(draft)) as db, transaction(db):
                salvage(path, db)
    aside = _set_aside(path)
    rebuilt.rename(path)
    sync_folder(path.parent)
    with closing(for_reading(path)) as db:
        games = len(games_in(db))
    saved = f"{games} {'game was' if games == 1 else 'games were'} recovered"
    if aside:
        return f"The file of games {fault} and is set aside as {aside.name}; {saved}."
    return f"The file of games was missing; {saved} from the automatic backup." if games else ""


def _set_aside(path: Path) -> Path | None:
    """The store goes last, so that a move that was cut off goes on under the same name."""
    beside(path, "-shm").unlink(missing_ok=True)  # only an index of the log
    endings = [end for end in ("-wal", "-journal", "") if beside(path, end).exists()]
    names = (path.with_stem(f"{path.stem}-damaged-{number}") for number in count(1))
    aside = next(name for name in names if not any(beside(name, end).exists() for end in ("", *endings)))
    for end in endings:
        beside(path, end).rename(beside(aside, end))
    return beside(aside, endings[-1]) if endings else None

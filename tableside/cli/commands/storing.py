"""What the commands that work on stored games share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tableside.cli.output import complain
from tableside.store import Store
from tableside.store.archives import is_archive
from tableside.store.files import free_name
from tableside_engine.core.errors import BadInput, shown


@contextmanager
def opened_store() -> Iterator[Store]:
    store = Store()
    try:
        yield store
    finally:
        store.close()
        if store.notice:  # a large store's damage may show only as it is read
            complain(store.notice)


def file_to_write(typed: str) -> Path:
    path = Path(typed).expanduser()
    if not path.parent.is_dir():
        raise BadInput(f"There is no folder {shown(path.parent)}.")
    return path


def archive_to_write(typed: str, usual_name: str, replace: bool) -> Path:
    """In a folder, it gets a name that is free."""
    path = file_to_write(typed)
    if path.is_dir():
        return free_name(path / usual_name)
    if typed.endswith(("/", "\\")):
        raise BadInput(f"There is no folder {shown(path)}.")
    if path.exists() and not is_archive(path) and (path.stat().st_size or not path.is_file()):
        raise BadInput(f"{shown(path)} is another kind of file, so choose a new name.")
    if is_archive(path) and not replace:
        raise BadInput(f"{shown(path)} exists; choose a new name, or add --replace.")
    return path.resolve()

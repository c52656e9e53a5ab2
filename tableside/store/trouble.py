"""What can go wrong with stored data, and how it is told."""

import errno
import sqlite3

FAILURES = (sqlite3.Error, OSError, UnicodeDecodeError)
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_IOERR_READ", "SQLITE_IOERR_CORRUPTFS")
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class StoreTrouble(Exception):
    """Its message is one sentence that names the cause."""


class Damaged(sqlite3.DatabaseError):
    """SQLite reads the file, but it is not as Tableside wrote it."""


def _name(error: Exception) -> str:
    return getattr(error, "sqlite_errorname", "")


def is_damage(error: Exception) -> bool:
    """SQLite's plain error counts too: sound statements get it only from a mangled schema."""
    named = _name(error).startswith(_DAMAGE) or _name(error) == "SQLITE_ERROR"
    return named or isinstance(error, Damaged | UnicodeDecodeError)


def cause_of(error: Exception) -> str:
    if _name(error) == "SQLITE_FULL" or getattr(error, "errno", None) in _NO_ROOM:
        return "the disk is full"
    if _name(error).startswith("SQLITE_IOERR"):
        return "the disk is full or failing"  # SQLite does not say which
    if _name(error).startswith("SQLITE_BUSY"):
        return "another program is holding the file"
    return (getattr(error, "strerror", None) or str(error)).lower()

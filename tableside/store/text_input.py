"""Text files as people save them: any common encoding, any line ending."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from tableside_engine.errors import BadInput, shown

LONGEST_LINE = 100_000


def _encoding(start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    return {0: "utf-16-be", 1: "utf-16-le"}.get(start[:2].find(b"\0"), "utf-8-sig")


def mended(line: str) -> str:
    """Text that is not UTF-8 was most likely saved on Windows."""
    try:
        line.encode()
    except UnicodeEncodeError:
        return line.encode(errors="surrogateescape").decode("cp1252", errors="replace")
    return line


def _lines(name: str) -> Iterator[str]:
    with ExitStack() as opened:
        try:
            raw = opened.enter_context(
                open(sys.stdin.fileno() if name == "-" else Path(name), "rb", closefd=name != "-")
            )
        except OSError as error:
            raise BadInput(
                f"{shown(name)} cannot be read: {(error.strerror or 'unknown cause').lower()}."
            ) from None
        encoding = _encoding(start := raw.peek(64)[:64])
        if encoding == "utf-8-sig" and b"\0" in start:
            raise BadInput(f"{shown(name)} is not plain text.")
        text = io.TextIOWrapper(raw, encoding, "surrogateescape" if encoding == "utf-8-sig" else "replace")
        for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE + 2), ""), 1):
            if len(line.rstrip("\n")) > LONGEST_LINE:
                raise BadInput(f"Line {number} is longer than {LONGEST_LINE:,} characters.")
            yield mended(line).rstrip("\n").strip("\ufeff\x1a")


def numbered_lines(name: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, each as soon as it is there. `-` is standard input."""
    for number, line in enumerate(_lines(name), 1):
        if content := line.strip():
            yield number, content


def small_text(name: str) -> str:
    """Keeps blank lines, so that an error can name its line."""
    text = ""
    for line in _lines(name):
        text += line + "\n"
        if len(text) > LONGEST_LINE:
            raise BadInput(f"{shown(name)} is longer than {LONGEST_LINE:,} characters.")
    return text

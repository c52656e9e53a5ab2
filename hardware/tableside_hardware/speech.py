"""Says sentences through a speaker, with espeak-ng."""

import re
import shutil
import subprocess
import time
import unicodedata
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from tableside_hardware.speaker import speaking_environment

MOST_WAITING = 3
STALE_SECONDS = 8.0
LONGEST_SECONDS = 30.0  # a sound device that hangs must not silence the rest of the game
LONGEST_TEXT = 400

_RANKS = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}
_SUITS = {"♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs"}
_CARD_OR_SUIT = re.compile(r"(?:\b(10|[2-9ATJQK]))?([♠♥♦♣])[\ufe0e\ufe0f]?")
_PUNCTUATION = ".,:;!?'\u2019-+"


def _card_in_words(card: re.Match[str]) -> str:
    rank, suit = card[1], _SUITS[card[2]]
    return f" {_RANKS.get(rank, rank)} of {suit} " if rank else f" {suit} "


def in_words(text: str) -> str:
    """Leaves out signs, since espeak-ng takes [[ for phonemes and control characters for commands."""
    plain = "".join(
        sign if sign in _PUNCTUATION or unicodedata.category(sign)[0] in "LMN" else " "
        for sign in _CARD_OR_SUIT.sub(_card_in_words, text[:LONGEST_TEXT])
    )
    return re.sub(r" (?=[.,:;!?])", "", " ".join(plain.split()))


class Speech:
    """Does nothing without espeak-ng. Sentences that have waited too long are dropped."""

    def __init__(self) -> None:
        self._program = shutil.which("espeak-ng")
        self.available = self._program is not None
        self._waiting: deque[tuple[float, str]] = deque(maxlen=MOST_WAITING)
        self._speaker = ThreadPoolExecutor(1)
        self._closed = False
        self._voice: subprocess.Popen[bytes] | None = None

    def say(self, text: str) -> None:
        """Returns at once."""
        if self._program and not self._closed and (words := in_words(text)):
            self._waiting.append((time.monotonic(), words))
            self._speaker.submit(self._say_the_next, self._program)

    def close(self) -> None:
        self._closed = True
        if voice := self._voice:
            voice.kill()
        self._speaker.shutdown(cancel_futures=True)

    def _say_the_next(self, program: str) -> None:
        with suppress(IndexError, OSError, subprocess.TimeoutExpired):  # newer ones may have pushed it out
            since, words = self._waiting.popleft()
            if time.monotonic() - since < STALE_SECONDS:
                self._utter(program, words)

    def _utter(self, program: str, words: str) -> None:
        """The words go through a pipe, so that none can be taken for an option."""
        command, quiet = [program, "-v", "en", "-s", "160", "-b", "1", "--stdin"], subprocess.DEVNULL
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, env=speaking_environment()
        ) as voice:
            self._voice = voice
            try:
                if not self._closed:
                    voice.communicate(f"{words}\n".encode(), LONGEST_SECONDS)
            finally:
                voice.kill()

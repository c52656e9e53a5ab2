"""Runs the coach in a process of its own, since a busy Python thread would slow the screen and the camera."""

import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any


class Adviser:
    """The process imports only the engine, and ends with its pipe, so it cannot outlive a killed parent."""

    def __init__(self) -> None:
        self._caller = ThreadPoolExecutor(1)
        self._process: subprocess.Popen[bytes] | None = None

    def submit(self, function: Callable[..., Any], *arguments: object) -> Future[Any]:
        return self._caller.submit(self._call, function, arguments)

    def warm_up(self) -> None:
        self.submit(int)

    def close(self) -> None:
        self._caller.shutdown(cancel_futures=True)
        self._end()

    def _call(self, function: Callable[..., Any], arguments: tuple[object, ...]) -> Any:
        try:
            answer = self._exchange((function, arguments))
        except (OSError, EOFError, pickle.UnpicklingError):
            self._end()  # the next call starts another
            return function(*arguments)
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _exchange(self, call: object) -> object:
        command = [sys.executable, "-P", "-m", "tableside_engine.coach.worker"]
        self._process = self._process or subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(pickle.dumps(call))
        self._process.stdin.flush()
        return pickle.load(self._process.stdout)

    def _end(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()

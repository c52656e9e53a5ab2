"""The coach as a process of its own: pickled calls in, pickled answers out, until its input closes."""

import pickle
import signal
import sys
from contextlib import suppress

import tableside_engine.coach.review  # noqa: F401  (so that the first hint does not wait for the imports)


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent
    with suppress(EOFError, BrokenPipeError):
        while True:
            function, arguments = pickle.load(sys.stdin.buffer)
            try:
                answer = function(*arguments)
            except Exception as error:
                answer = error
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve()

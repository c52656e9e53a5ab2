import time

PATIENCE_SECONDS = 120  # only a hang comes near it


def until(condition, meanwhile=lambda: time.sleep(0.01)):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "what was waited for never happened"
        meanwhile()

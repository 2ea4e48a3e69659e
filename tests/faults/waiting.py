import time


def eventually(attempt):
    """The first true result of `attempt`."""
    deadline = time.monotonic() + 60
    while not (result := attempt()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return result

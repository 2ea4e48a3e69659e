"""Starts a helper process again when it dies."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from subprocess import Popen

from wolverine.settings import SettingsError

CHECK_SECONDS = 1
log = logging.getLogger(__name__)


def stop(process: Popen[str]) -> None:
    """Each helper ends when its standard input does."""
    with suppress(BrokenPipeError), process:
        pass


@contextmanager
def kept_running(name: str, start: Callable[[], Popen[str]]) -> Iterator[None]:
    """`start` returns the process once it is ready, or raises `SettingsError`."""
    process, stopping = start(), threading.Event()

    def watch() -> None:
        nonlocal process
        while not stopping.wait(CHECK_SECONDS):
            if process.poll() is not None:
                log.warning("%s has stopped. Starting it again.", name)
                stop(process)
                with suppress(SettingsError):
                    process = start()

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        stopping.set()
        watcher.join()
        stop(process)

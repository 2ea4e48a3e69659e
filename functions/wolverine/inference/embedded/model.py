"""The embedded model's life: absent, fetched, loaded, closed. Importing this module loads nothing heavy."""

import errno
import logging
import threading
from contextlib import suppress
from pathlib import Path
from typing import Literal

from wolverine.inference.embedded import staging
from wolverine.inference.embedded.server import CHAT_SLOT, SIDE_SLOT, LlamaServer
from wolverine.inference.embedded.source import DOWNLOAD_BYTES, PUBLISHED, ModelError, find_source, size_in_words
from wolverine.inference.embedded.terminal import TerminalProgress
from wolverine.inference.models import Readiness

CONTEXT_TOKENS = 4096
CRASHED = "The model stopped unexpectedly, perhaps for lack of memory. Send the message again to restart it."

log = logging.getLogger(__name__)


class _ClosedError(Exception):
    pass


class EmbeddedModel:
    def __init__(self, source: str | None, folder: Path) -> None:
        self._source = find_source(source, folder)
        self._folder = folder
        self.name = self._source.name
        self.context_tokens = CONTEXT_TOKENS
        self.system_prefix = self._source.system_prefix
        self.base_url = ""
        self.api_key = ""
        # Extra request fields. Chats and other requests each keep a prompt cache, so neither evicts the other.
        self.chat_fields = {"id_slot": CHAT_SLOT}
        self.side_fields = {"id_slot": SIDE_SLOT}
        self._lock = threading.Lock()
        self._settled = threading.Event()
        self._settled.set()
        self._closed = False
        self._state: Readiness | None = None
        self._server: LlamaServer | None = None
        self._warm = ""
        self._terminal = TerminalProgress(self.name)

    def readiness(self) -> Readiness:
        """Instant, and never touches the network."""
        state, server = self._state, self._server
        if state is None or self._closed:
            return self._on_disk()
        if state.state == "ready" and not (server and server.running):
            return Readiness(state="failed", message=CRASHED)
        return state

    def prepare(self, warm: str) -> None:
        """Fetches, loads and warms the model in the background, unless that is done or under way."""
        with self._lock:
            if self._closed or not self._settled.is_set() or self.readiness().state == "ready":
                return
            found = self._on_disk()
            fetching = found.state == "absent"
            self._state = found.but(state="downloading", message=None) if fetching else Readiness(state="loading")
            self._warm = warm
            self._settled.clear()
            threading.Thread(target=self._run, name="embedded-model", daemon=True).start()

    def wait(self, seconds: float) -> bool:
        """Waits until the model is ready or has failed, and tells whether it is ready."""
        self._settled.wait(seconds)
        return self.readiness().state == "ready"

    def forget(self) -> threading.Thread:
        """Drops the cached prompts, which hold the last chat's wording, in the thread that it returns."""

        def erase() -> None:
            if self._server and self.readiness().state == "ready":
                with suppress(OSError):  # A server that has gone holds nothing.
                    self._server.erase()
                    self._warm_up(self._server)

        thread = threading.Thread(target=erase, name="embedded-model-forget", daemon=True)
        thread.start()
        return thread

    def close(self) -> None:
        with self._lock:
            self._closed = True
        if self._server:
            self._server.stop()
        self._settled.wait(2)  # A stalled download is left to its daemon thread.

    def _on_disk(self) -> Readiness:
        source = self._source
        if source.file.is_file():
            return Readiness(state="stopped")
        if not source.repositories:
            problem = f"There is no model file at {source.file}. "
            return Readiness(
                state="failed", message=problem + "Set WOLVERINE_EMBEDDED_MODEL to a GGUF file, or to owner/repository."
            )
        if begun := staging.progress(source.staging):
            return Readiness(state="absent", done_bytes=begun[0], download_bytes=begun[1])
        note = None
        if len(source.repositories) > 1 and source.most_bytes:
            note = (
                f"The download is usually {size_in_words(DOWNLOAD_BYTES[PUBLISHED])}. "
                f"It is {size_in_words(source.most_bytes)} where the ready-made file is not available."
            )
        return Readiness(state="absent", download_bytes=source.most_bytes, message=note)

    def _run(self) -> None:
        try:
            self._bring_up()
            outcome = Readiness(state="ready")
        except Exception as error:  # Whatever went wrong, the person must hear of it and be able to retry.
            if self._server:
                self._server.stop()
            outcome = self._on_disk().but(state="failed", message=self._explain(error))
        self._terminal.close()
        if not self._closed:
            self._terminal.say(outcome.message or f"The chat model {self.name} is ready.")
        with self._lock:
            self._state = outcome
            self._settled.set()

    def _bring_up(self) -> None:
        source = self._source
        if source.repositories and (not source.file.is_file() or source.staging.exists()):
            from wolverine.inference.embedded.fetch import fetch

            fetch(source, self._report)
            self._terminal.close()
        if problem := self._on_disk().message:
            raise ModelError(problem)
        self._state = Readiness(state="loading")
        with self._lock:
            if self._closed:
                raise _ClosedError
            if self._server:
                self._server.stop()
            server = self._server = LlamaServer(source, self._folder, CONTEXT_TOKENS)
        self.context_tokens = server.load()
        self.system_prefix = source.system_prefix
        self._warm_up(server)
        self.base_url, self.api_key = f"{server.address}/v1", server.api_key

    def _warm_up(self, server: LlamaServer) -> None:
        if self._warm:
            server.warm(self.system_prefix + self._warm.removeprefix(self.system_prefix))

    def _report(self, stage: Literal["downloading", "converting"], done: int, total: int) -> None:
        if self._closed:
            raise _ClosedError
        self._state = Readiness(state=stage, done_bytes=done, download_bytes=total or None)
        self._terminal.show(stage, done, total)

    def _explain(self, error: Exception) -> str:
        if isinstance(error, ModelError):
            return error.message
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            return "The disk is full. Make room and try again; the download will resume."
        if isinstance(error, OSError) and error.filename:
            return f"{self._folder} cannot be written. Set WOLVERINE_DATA_DIR to another folder and try again."
        if not self._closed:
            log.warning("The embedded model did not start (%s).", type(error).__name__)
        return f"The model {self.name} could not be prepared. Try again, or set WOLVERINE_EMBEDDED_MODEL to another."

"""Starts, warms and stops llama.cpp in a process of its own, so that its crash or its memory is never the app's."""

import hashlib
import json
import os
import secrets
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

from wolverine.inference.embedded.source import ModelError, Source

CHAT_SLOT, SIDE_SLOT = 0, 1
WARM_SECONDS = 900


class LlamaServer:
    def __init__(self, source: Source, folder: Path, context_tokens: int) -> None:
        self.api_key = secrets.token_urlsafe(32)
        self.address = ""
        self._source = source
        self._folder = folder
        self._context_tokens = context_tokens
        # Its output is discarded, because llama.cpp quotes requests in some of its errors.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "wolverine.inference.embedded.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            start_new_session=True,
        )

    @property
    def running(self) -> bool:
        return self._process.poll() is None

    def load(self) -> int:
        """Returns the context that one request has, which a small model may cap."""
        assert self._process.stdin and self._process.stdout
        self._folder.mkdir(parents=True, exist_ok=True)
        order = {
            "file": str(self._source.file),
            "name": self._source.name,
            "folder": str(self._folder),
            "api_key": self.api_key,
            "context_tokens": self._context_tokens,
            "slots": 2,
            "threads": _threads(),
        }
        with suppress(OSError, ValueError):  # A process that has already ended is reported below.
            print(json.dumps(order), file=self._process.stdin, flush=True)
            self.address = self._process.stdout.readline().strip()
        if not self.address:
            raise ModelError(
                f"The model in {self._source.file} did not load. It may be damaged, or too large for the free memory. "
                "Close other programs, or delete or replace the file, and try again."
            )
        return int(self._call("/props")["default_generation_settings"]["n_ctx"])

    def warm(self, system: str) -> None:
        """Reads the start of the system prompt ahead of time. It holds nothing personal, so the result is kept."""
        file = self._source.file.stat()
        key = json.dumps([system, file.st_size, file.st_mtime_ns, version("xllamacpp")])
        owner = hashlib.sha256(str(self._source.file).encode()).hexdigest()[:8]
        saved = self._folder / f"{owner}-{hashlib.sha256(key.encode()).hexdigest()[:16]}.prompt"
        with suppress(urllib.error.HTTPError):  # Missing or damaged.
            self._call(f"/slots/{CHAT_SLOT}?action=restore", {"filename": saved.name})
            return
        messages = [{"role": "system", "content": system}, {"role": "user", "content": "Hello"}]
        self._call("/v1/chat/completions", {"messages": messages, "max_tokens": 1, "id_slot": CHAT_SLOT})
        with suppress(OSError):  # A full disk only makes the next start slower.
            for older in self._folder.glob(f"{owner}-*.prompt"):
                older.unlink()
            self._call(f"/slots/{CHAT_SLOT}?action=save", {"filename": saved.name})

    def erase(self) -> None:
        for slot in (SIDE_SLOT, CHAT_SLOT):
            self._call(f"/slots/{slot}?action=erase", {})

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        for pipe in (self._process.stdin, self._process.stdout):
            with suppress(OSError):
                if pipe:
                    pipe.close()

    def _call(self, path: str, body: dict[str, Any] | None = None) -> Any:
        headers = {"Authorization": f"Bearer {self.api_key}", "Content-Type": "application/json"}
        data = None if body is None else json.dumps(body).encode()
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(urllib.request.Request(self.address + path, data, headers), timeout=WARM_SECONDS) as response:
            return json.load(response)


def _threads() -> int:
    """llama.cpp counts physical cores when given -1, but overlooks a limit on which of them may be used."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else None
    return allowed if allowed and (allowed <= 2 or allowed < (os.cpu_count() or 0)) else -1

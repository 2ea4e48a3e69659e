"""Shows the model's progress to the person who started the server."""

import sys
from typing import Any

from wolverine.inference.embedded.source import size_in_words


class TerminalProgress:
    def __init__(self, name: str) -> None:
        self._name = name
        self._stage: tuple[str, int] | None = None
        self._bar: Any = None

    def show(self, stage: str, done: int, total: int) -> None:
        if self._stage != (stage, total):
            from tqdm import tqdm

            self.close()
            self._stage = (stage, total)
            if stage == "downloading":
                size = f" ({size_in_words(total)})" if total else ""
                self.say(f"Downloading the chat model {self._name}{size}. This happens once, and resumes if stopped.")
            self._bar = tqdm(
                desc=stage.capitalize(),
                initial=done,
                total=total,
                unit="B",
                unit_scale=True,
                mininterval=0.2 if sys.stderr.isatty() else 10,  # A log file keeps every redraw.
            )
        self._bar.update(done - self._bar.n)

    def say(self, sentence: str) -> None:
        print(sentence, file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
        self._stage = self._bar = None

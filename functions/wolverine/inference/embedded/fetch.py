"""Brings a model from the hub to its one file on disk."""

import json
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout

from wolverine.inference.embedded import hub, staging
from wolverine.inference.embedded.convert import convert, converted_bytes, require_convertible
from wolverine.inference.embedded.source import ModelError, Source, size_in_words

# Called with the stage, bytes done and bytes in all. It may raise, to stop the work.
Report = Callable[[Literal["downloading", "converting"], int, int], None]
SPARE_BYTES = 200_000_000


def fetch(source: Source, report: Report) -> None:
    """The file appears whole or not at all. A second process waits for the first, and shows its progress."""
    source.file.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(source.file.with_suffix(".lock"))
    while True:
        try:
            with lock.acquire(timeout=0.3):
                if not source.file.exists():
                    _build(source, report)
                shutil.rmtree(source.staging, ignore_errors=True)
                return
        except Timeout:
            report("downloading", *(staging.progress(source.staging) or (0, source.most_bytes or 0)))


def _build(source: Source, report: Report) -> None:
    files = hub.locate(source)
    total = sum(file.size for file in files)
    # Named by checksum, so that a file which changed on the hub is never appended to its older self.
    parts = {file.name: source.staging / f"{file.digest}.part" for file in files}
    source.staging.mkdir(exist_ok=True)
    for stale in set(source.staging.iterdir()) - set(parts.values()):
        stale.unlink()
    staging.record_total(source.staging, total)
    converting = "config.json" in parts
    fetched = sum(part.stat().st_size for part in parts.values() if part.exists())
    _require_space(source.staging, total - fetched + (converted_bytes(total) if converting else 0))

    for file in files:
        part = parts[file.name]
        others = sum(other.stat().st_size for other in parts.values() if other != part and other.exists())
        report("downloading", others + (part.stat().st_size if part.exists() else 0), total)
        hub.download(file, part, lambda done, others=others: report("downloading", others + done, total))  # type: ignore[misc]
        if file.name == "config.json":
            require_convertible(json.loads(part.read_bytes()))  # Before the weights, which are the costly part.

    result = parts[files[0].name]
    if converting:
        result = source.staging / "converted"
        try:
            convert(parts, result, lambda share: report("converting", int(share * total), total))
        except ModelError:
            shutil.rmtree(source.staging)  # These files will never convert, so they are not worth keeping.
            raise
    with result.open("r+b") as written:
        os.fsync(written.fileno())
    result.replace(source.file)


def _require_space(folder: Path, needed: int) -> None:
    free = shutil.disk_usage(folder).free
    if free < needed + SPARE_BYTES:
        raise ModelError(
            f"The model needs {size_in_words(needed + SPARE_BYTES)} of free disk space, and {size_in_words(free)} "
            "is free. Make room, or set WOLVERINE_DATA_DIR to a folder on another disk, and try again."
        )

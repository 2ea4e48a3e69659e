"""The folder that holds an unfinished download. Its state can be read without the network, from any process."""

from contextlib import suppress
from pathlib import Path

_TOTAL = "total"


def record_total(folder: Path, total: int) -> None:
    (folder / _TOTAL).write_text(str(total))


def progress(folder: Path) -> tuple[int, int] | None:
    """Bytes fetched and bytes in all, once a download has begun."""
    with suppress(OSError, ValueError):
        total = int((folder / _TOTAL).read_text())
        return min(total, sum(part.stat().st_size for part in folder.glob("*.part"))), total
    return None

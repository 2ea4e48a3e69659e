"""The word lists in data/words.txt, as sets and as pieces of patterns."""

import re
from functools import cache
from pathlib import Path

DATA = Path(__file__).parent / "data"


@cache
def sections(path: Path) -> dict[str, list[str]]:
    """The lines under each `[name]` of a data file, without blanks and comments."""
    found: dict[str, list[str]] = {}
    lines: list[str] = []
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            lines = found.setdefault(line.strip("[]"), [])
        elif line and not line.startswith("#"):
            lines.append(line)
    return found


@cache
def listed(*names: str) -> frozenset[str]:
    lists = sections(DATA / "words.txt")
    return frozenset(entry.strip() for name in names for line in lists[name] for entry in line.split(","))


@cache
def any_of(*names: str, ending: str = "") -> str:
    """A pattern for any entry of these lists as whole words, longest first."""
    entries = sorted(listed(*names), key=lambda entry: (-len(entry), entry))
    return rf"\b(?:{'|'.join(map(re.escape, entries))}){ending}(?!\w)"


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)

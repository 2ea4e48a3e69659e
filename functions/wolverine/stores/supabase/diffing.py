"""The fewest deletes and inserts that turn one ordered list of rows into another."""

import json
from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Sequence
from itertools import pairwise

from wolverine.stores.supabase.layout import Row


def _longest_rising(pairs: list[tuple[int, int]]) -> dict[int, int]:
    """The largest set of (new index, old index) pairs whose old indexes still rise."""
    tails: list[int] = []
    lengths = []
    for _, old in pairs:
        length = bisect_left(tails, old)
        tails[length : length + 1] = [old]
        lengths.append(length)
    kept: dict[int, int] = {}
    for (new, old), length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == len(tails) - len(kept) - 1:
            kept[new] = old
    return kept


def _unchanged(old: Sequence[Row], new: Sequence[Row]) -> dict[int, int]:
    """For each row that can stay where it is, its new index and its old one."""
    shorter = min(len(old), len(new))
    head = next((i for i in range(shorter) if old[i] != new[i]), shorter)
    tail = next((i for i in range(shorter - head) if old[-1 - i] != new[-1 - i]), shorter - head)
    ends = {i: i for i in range(head)} | {len(new) - 1 - i: len(old) - 1 - i for i in range(tail)}
    places: dict[str, deque[int]] = defaultdict(deque)
    for index in range(head, len(old) - tail):
        places[json.dumps(old[index])].append(index)
    middle = range(head, len(new) - tail) if places else ()
    pairs = [(index, same.popleft()) for index in middle if (same := places.get(json.dumps(new[index])))]
    return ends | _longest_rising(pairs)


def _positions(count: int, fixed: dict[int, float]) -> list[float]:
    """Whole steps at either end, and even fractions between two rows that stay."""
    marks = sorted(fixed.items()) or [(0, 1.0)]
    (first, low), (last, high) = marks[0], marks[-1]
    positions = [low - (first - index) for index in range(first)]
    for (start, before), (end, after) in pairwise(marks):
        positions += [before + (after - before) * step / (end - start) for step in range(end - start)]
    return positions + [high + step for step in range(count - last)]


def difference(old: Sequence[Row], positions: Sequence[float], new: Sequence[Row]) -> tuple[list[float], list[Row]]:
    """The positions to delete, and the rows to insert, each with its position."""
    kept = {index: positions[was] for index, was in _unchanged(old, new).items()}
    placed = _positions(len(new), kept)
    if any(before >= after for before, after in pairwise(placed)):  # No fraction is left between two rows.
        kept, placed = {}, _positions(len(new), {})
    staying = set(kept.values())
    return (
        [position for position in positions if position not in staying],
        [{**row, "position": placed[index]} for index, row in enumerate(new) if index not in kept],
    )

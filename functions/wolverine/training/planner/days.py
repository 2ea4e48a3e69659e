"""Which days to run on, and which of them can take a hard session."""

from collections.abc import Sequence
from itertools import combinations


def gap(one: int, other: int) -> int:
    """Days between two weekdays, the short way round."""
    return min((one - other) % 7, (other - one) % 7)


def quality_days(days: Sequence[int], long_day: int, wanted: int) -> tuple[int, ...]:
    """Days with an easy or rest day on both sides of them, and between each other. There may be none."""
    free = [day for day in days if gap(day, long_day) > 1]
    pairs = [pair for pair in combinations(free, 2) if gap(*pair) > 1]
    if wanted >= 2 and pairs:
        return max(pairs, key=lambda pair: sum(gap(day, long_day) for day in pair))
    return tuple(sorted(free, key=lambda day: (-gap(day, long_day), day))[: min(wanted, 1)])


def spread(days: Sequence[int], long_day: int, count: int) -> tuple[int, ...]:
    """That many of the days, with the long run's among them and the rest as evenly spaced as they can be."""

    def crowding(chosen: tuple[int, ...]) -> tuple[bool, int, bool]:
        gaps = [(after - before) % 7 for before, after in zip(chosen, (*chosen[1:], chosen[0]), strict=True)]
        return not quality_days(chosen, long_day, 1), sum(each**2 for each in gaps), long_day % 7 + 1 in chosen

    return min((each for each in combinations(days, min(count, len(days))) if long_day in each), key=crowding)

"""Recognising the same activity in two files, whatever their formats."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, time

from wolverine.records.models import MAX_ACTIVITIES_A_DAY, FoundActivity
from wolverine.records.saving import crowded_day

SAME_START_S = 60
# Time zones differ from UTC by whole quarters of an hour, and by 14 hours at most.
ZONE_STEP_S, FARTHEST_ZONE_S = 900, 14 * 3600


def _close(one: int | None, other: int | None, share: float, slack: int = 0) -> bool:
    return bool(one and other and abs(one - other) <= max(share * max(one, other), slack))


def _began_together(one: FoundActivity, other: FoundActivity, apart_s: float) -> bool:
    """One that ended before the other began is a false start, or a leg of a triathlon."""
    earlier = one if apart_s < 0 else other
    if abs(apart_s) > SAME_START_S or abs(apart_s) >= (earlier.duration_s or SAME_START_S):
        return False
    # Formats disagree on whether stops count, and many name no sport, so one likeness is enough.
    return (
        one.sport == other.sport
        or _close(one.duration_s, other.duration_s, 0.1)
        or _close(one.distance_m, other.distance_m, 0.1)
    )


def _measure_the_same(one: FoundActivity, other: FoundActivity, duration_share: float) -> bool:
    return (
        (one.sport == other.sport or "other" in (one.sport, other.sport))
        and _close(one.duration_s, other.duration_s, duration_share, slack=60)
        and (_close(one.distance_m, other.distance_m, 0.02) or one.distance_m is other.distance_m is None)
    )


def _in_some_zone(local: FoundActivity, start: time, universal: FoundActivity) -> bool:
    """For a file that has only UTC, read in the wrong zone: the starts agree to the second in another."""
    if universal.start_utc is None or universal.source == "garmin" or (start.second == 0 and start.minute % 5 == 0):
        return False
    apart = (datetime.combine(local.date, start) - universal.start_utc.replace(tzinfo=None)).total_seconds()
    off_by = abs(apart - round(apart / ZONE_STEP_S) * ZONE_STEP_S)
    return abs(apart) <= FARTHEST_ZONE_S + 2 and off_by <= 2 and _measure_the_same(local, universal, 0.2)


def same_activity(one: FoundActivity, other: FoundActivity) -> bool:
    if one.start_utc and other.start_utc:
        return _began_together(one, other, (one.start_utc - other.start_utc).total_seconds())
    if one.start is None or other.start is None:
        # Without a time, the sport, duration and distance must all agree. Two that both lack one are left apart.
        return one.start is not other.start and one.date == other.date and _measure_the_same(one, other, 0.01)
    apart = datetime.combine(one.date, one.start) - datetime.combine(other.date, other.start)
    return (
        _began_together(one, other, apart.total_seconds())
        or _in_some_zone(one, one.start, other)
        or _in_some_zone(other, other.start, one)
    )


class Known:
    """Activities by source id and by date, so that a look-up costs the same however many there are."""

    def __init__(self, activities: Iterable[FoundActivity] = ()) -> None:
        self._ids: set[tuple[str, str]] = set()
        self._by_date: defaultdict[int, list[FoundActivity]] = defaultdict(list)
        for activity in activities:
            self.add(activity)

    def add(self, activity: FoundActivity) -> None:
        self._ids.add((activity.source, activity.source_id))
        same_date = self._by_date[activity.date.toordinal()]
        same_date.append(activity)
        if len(same_date) > MAX_ACTIVITIES_A_DAY:
            raise crowded_day()

    def __contains__(self, activity: FoundActivity) -> bool:
        day = activity.date.toordinal()
        return (activity.source, activity.source_id) in self._ids or any(
            same_activity(activity, other) for near in (day, day - 1, day + 1) for other in self._by_date.get(near, ())
        )

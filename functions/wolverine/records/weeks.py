"""Training volume, week by week. A week runs from Monday to Sunday."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta

from wolverine.records.models import Activity
from wolverine.records.schemas import Volume, WeekVolume

WEEK = timedelta(days=7)


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def volume(activities: Sequence[Activity]) -> Volume:
    return Volume(
        count=len(activities),
        distance_m=sum(each.distance_m or 0 for each in activities) or None,
        duration_s=sum(each.duration_s or 0 for each in activities) or None,
    )


def weekly(activities: Sequence[Activity], first_monday: date, count: int) -> tuple[WeekVolume, ...]:
    by_week: defaultdict[date, list[Activity]] = defaultdict(list)
    for activity in activities:
        by_week[monday_of(activity.date)].append(activity)
    mondays = (first_monday + WEEK * number for number in range(count))
    return tuple(WeekVolume(start=monday, **dict(volume(by_week[monday]))) for monday in mondays)

"""Nights on which the person and their watch disagree."""

from datetime import date

from wolverine.records.models import Records
from wolverine.values import Frozen

DISCREPANCY_MINUTES = 60


class SleepDiscrepancy(Frozen):
    date: date
    reported_minutes: int
    wearable_minutes: int


def discrepancies(records: Records) -> tuple[SleepDiscrepancy, ...]:
    measured = {day.date: day.sleep_minutes for day in records.days if day.sleep_minutes and day.source != "manual"}
    nights = (
        SleepDiscrepancy(
            date=each.date, reported_minutes=round(each.sleep_hours * 60), wearable_minutes=measured[each.date]
        )
        for each in records.check_ins
        if each.sleep_hours is not None and each.date in measured
    )
    return tuple(each for each in nights if abs(each.reported_minutes - each.wearable_minutes) >= DISCREPANCY_MINUTES)

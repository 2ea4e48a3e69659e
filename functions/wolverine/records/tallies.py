"""Sums of records, which can be added up month by month."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date

from wolverine.records.documents import TOTALS, MeasureTotal, SportTotal, Tally, month_name, months_between
from wolverine.records.models import FIRST_DATE, MEASURES, Activity, Records
from wolverine.records.reading import between
from wolverine.stores.documents import Snapshot, Wanted

REPORTED = ("energy", "stress", "soreness", "sleep_hours")


def _of_activity(activity: Activity) -> SportTotal:
    metres, seconds = activity.distance_m or 0, activity.duration_s or 0
    return SportTotal(
        sport=activity.sport,
        count=1,
        distance_m=metres,
        duration_s=seconds,
        paced_s=seconds if metres else 0,
        paced_m=metres if seconds else 0,
        longest_m=metres,
        longest_on=activity.date,
    )


def _by_sport(totals: Iterable[SportTotal]) -> tuple[SportTotal, ...]:
    groups: defaultdict[str, list[SportTotal]] = defaultdict(list)
    for total in totals:
        groups[total.sport].append(total)
    summed = ("count", "distance_m", "duration_s", "paced_s", "paced_m")
    return tuple(
        max(group, key=lambda each: (each.longest_m, each.longest_on)).but(
            **{name: sum(getattr(each, name) for each in group) for name in summed}
        )
        for _, group in sorted(groups.items())
    )


def _by_measure(readings: Iterable[tuple[str, int, float]]) -> tuple[MeasureTotal, ...]:
    sums: dict[str, tuple[int, float]] = {}
    for measure, count, total in readings:
        before = sums.get(measure, (0, 0))
        sums[measure] = before[0] + count, before[1] + total
    return tuple(
        MeasureTotal(measure=name, count=n, total=round(total, 2)) for name, (n, total) in sorted(sums.items())
    )


def tally(records: Records) -> Tally | None:
    dates = [each.date for kind in (records.activities, records.check_ins, records.days) for each in kind]
    if not dates:
        return None
    return Tally(
        first=min(dates),
        last=max(dates),
        check_ins=len(records.check_ins),
        days=len(records.days),
        sports=_by_sport(map(_of_activity, records.activities)),
        measures=_by_measure(
            (name, 1, value)
            for kind, names in ((records.days, MEASURES), (records.check_ins, REPORTED))
            for record in kind
            for name in names
            if (value := getattr(record, name)) is not None
        ),
    )


def added_up(tallies: Sequence[Tally]) -> Tally | None:
    if not tallies:
        return None
    return Tally(
        first=min(each.first for each in tallies),
        last=max(each.last for each in tallies),
        check_ins=sum(each.check_ins for each in tallies),
        days=sum(each.days for each in tallies),
        sports=_by_sport(total for each in tallies for total in each.sports),
        measures=_by_measure((m.measure, m.count, m.total) for each in tallies for m in each.measures),
    )


def _cut_months(first: date, last: date) -> list[date]:
    """A date in each month that the stretch covers only in part."""
    ends_a_month = date.fromordinal(last.toordinal() + 1).day == 1
    return [day for day, whole in ((first, first.day == 1), (last, ends_a_month)) if not whole and day >= FIRST_DATE]


def needed_for(first: date, last: date) -> tuple[Wanted, ...]:
    """The totals and at most two months, however long the stretch."""
    return (TOTALS, *(slot for day in _cut_months(first, last) for slot in months_between(day, day)))


def stretch(snapshot: Snapshot, first: date, last: date) -> Tally | None:
    """The sums of these dates, both included."""
    cut = {month_name(day) for day in _cut_months(first, last)}
    whole = [
        month
        for month in snapshot.get(TOTALS).months
        if first <= month.first <= last and month_name(month.first) not in cut
    ]
    loaded = between(snapshot, first, last)
    rest = tally(
        Records(
            activities=tuple(each for each in loaded.activities if month_name(each.date) in cut),
            check_ins=tuple(each for each in loaded.check_ins if month_name(each.date) in cut),
            days=tuple(each for each in loaded.days if month_name(each.date) in cut),
        )
    )
    return added_up([*whole, rest] if rest else whole)

"""What a person enters and removes by hand."""

from collections.abc import Mapping
from datetime import date, datetime, timedelta
from typing import Any

from wolverine.errors import ConflictError, InvalidError, NotFoundError
from wolverine.records import saving
from wolverine.records.documents import MONTHS, month_of
from wolverine.records.models import Activity, ActivityDetails, CheckIn, DayPart, Profile
from wolverine.stores.documents import Changes, Snapshot
from wolverine.values import Moment

# The first place on Earth to reach a date is this far ahead of UTC.
EARLIEST_ZONE = timedelta(hours=14)


def _require_begun(day: date, now: datetime) -> None:
    if day > (now + EARLIEST_ZONE).date():
        raise InvalidError("future_date", "That date is in the future. Records are for what has happened.")


def _require_sound(activity: ActivityDetails, now: datetime) -> None:
    _require_begun(activity.date, now)
    if activity.duration_s is None and activity.distance_m is None:
        raise InvalidError("invalid_request", "Give a duration, a distance or both.")


def edit_profile(profile: Profile, fields: Mapping[str, Any], today: date) -> Profile:
    edited = profile.but(**fields)
    if edited.baseline and edited.baseline.recorded_on is None:
        return edited.but(baseline=edited.baseline.but(recorded_on=today))
    return edited


def require_activity(snapshot: Snapshot, activity_id: str) -> Activity:
    for month in snapshot.members(MONTHS).values():
        for activity in month.activities:
            if activity.id == activity_id:
                return activity
    raise NotFoundError("unknown_activity", "That activity is no longer recorded. Reopen the list to see what is.")


def log_activity(snapshot: Snapshot, details: ActivityDetails, moment: Moment) -> tuple[Changes, Activity]:
    _require_sound(details, moment.now)
    own_id = moment.new_id()
    activity = Activity(**dict(details), id=own_id, source="manual", source_id=own_id, updated_at=moment.now)
    return saving.change(snapshot, add=[activity]), activity


def correct_activity(
    snapshot: Snapshot, activity_id: str, fields: Mapping[str, Any], seen: datetime | None, moment: Moment
) -> tuple[Changes, Activity]:
    """`seen` is the `updated_at` of the version that the person was looking at."""
    before = require_activity(snapshot, activity_id)
    if before.source != "manual":
        raise ConflictError("read_only", "An imported activity cannot be changed. Remove it and log it by hand.")
    if seen not in (None, before.updated_at):
        raise ConflictError(
            "stale_activity", "This activity changed in another tab or device. Nothing was saved; reopen it first."
        )
    if before.but(**fields) == before:
        return Changes(), before
    after = before.but(**fields, updated_at=moment.now)
    _require_sound(after, moment.now)
    return saving.change(snapshot, add=[after], drop=lambda old: old is before), after


def remove_activity(snapshot: Snapshot, activity_id: str) -> Changes:
    activity = require_activity(snapshot, activity_id)
    return saving.change(snapshot, drop=lambda old: old is activity)


def check_in(snapshot: Snapshot, entry: CheckIn, moment: Moment) -> Changes:
    """It takes the place of that date's earlier one."""
    _require_begun(entry.date, moment.now)
    if entry == CheckIn(date=entry.date):
        raise InvalidError("invalid_request", "The check-in is empty. Answer at least one question.")
    return saving.change(snapshot, add=[entry], drop=lambda old: isinstance(old, CheckIn) and old.date == entry.date)


def remove_check_in(snapshot: Snapshot, day: date) -> Changes:
    if all(each.date != day for each in snapshot.get(month_of(day)).check_ins):
        raise NotFoundError("unknown_check_in", "There is no check-in on that date.")
    return saving.change(snapshot, drop=lambda old: isinstance(old, CheckIn) and old.date == day)


def remove_day(snapshot: Snapshot, day: date) -> Changes:
    if all(each.date != day for each in snapshot.get(month_of(day)).days):
        raise NotFoundError("unknown_day", "There are no wearable readings on that date.")
    return saving.change(snapshot, drop=lambda old: isinstance(old, DayPart) and old.date == day)

"""Bodies of the records routes."""

from datetime import date
from typing import Any, ClassVar, Self

from pydantic import Field, model_validator

from wolverine.records.models import (
    Activity,
    ActivityDetails,
    CheckIn,
    ClockTime,
    Date,
    Day,
    Distance,
    Duration,
    Goal,
    GoalRace,
    HeartRate,
    Hours,
    Minutes,
    Name,
    Note,
    Profile,
    RunningBaseline,
    Scale,
    Sport,
    Units,
)
from wolverine.values import Frozen, Input, Instant, Zone


class _Edit(Input):
    """A field that is left out stays as it is. Null clears one that may be unknown."""

    never_null: ClassVar[tuple[str, ...]]

    @model_validator(mode="after")
    def _keeps_what_is_needed(self) -> Self:
        for name in self.never_null:
            if name in self.model_fields_set and getattr(self, name) is None:
                raise ValueError(f"{name} cannot be null")
        return self

    def fields(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.model_fields_set - {"if_updated_at"}}


class ProfileEdit(_Edit):
    never_null = ("name", "goal", "units")

    name: Name | None = None
    goal: Goal | None = None
    minutes_available: Minutes | None = None
    units: Units | None = None
    timezone: Zone | None = None
    baseline: RunningBaseline | None = None
    race: GoalRace | None = None


class OneProfile(Frozen):
    profile: Profile


class NewActivity(ActivityDetails, Input):
    pass


class ActivityEdit(_Edit):
    never_null = ("date", "sport", "name")

    date: Date | None = None
    start: ClockTime | None = None
    sport: Sport | None = None
    name: Name | None = None
    duration_s: Duration | None = None
    distance_m: Distance | None = None
    average_heart_rate: HeartRate | None = None
    if_updated_at: Instant | None = Field(None, description="Refuses the edit if the activity has changed since.")


class OneActivity(Frozen):
    activity: Activity


class Volume(Frozen):
    count: int
    distance_m: int | None = Field(description="Null when none was recorded.")
    duration_s: int | None


class ActivityList(Frozen):
    activities: tuple[Activity, ...]
    matching: Volume = Field(description="Of all that match, on every page.")


class WeekVolume(Volume):
    start: date = Field(description="A Monday.")


class WeekList(Frozen):
    weeks: tuple[WeekVolume, ...]


class Answers(Input):
    energy: Scale | None = None
    stress: Scale | None = None
    soreness: Scale | None = None
    sleep_hours: Hours | None = None
    note: Note = ""


class OneCheckIn(Frozen):
    check_in: CheckIn


class CheckInList(Frozen):
    check_ins: tuple[CheckIn, ...]


class DayList(Frozen):
    days: tuple[Day, ...]


class Holdings(Frozen):
    activities: int = 0
    check_ins: int = 0
    days: int = 0
    first: date | None = None
    last: date | None = None


class Spreadsheet(Frozen):
    filename: str
    text: str

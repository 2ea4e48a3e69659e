"""What a runner asks the planner for."""

from datetime import timedelta
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from wolverine.records.models import Date, Name, Units
from wolverine.training.paces import MAX_VDOT, MIN_VDOT, vdot
from wolverine.values import Frozen, Input

MAX_WEEKS = 104
# The race's official length, and how far a course or a conversion from miles may differ from it.
RACE_METRES = {"5k": 5_000, "10k": 10_000, "half": 21_097, "marathon": 42_195}
_RACE_TOLERANCE = 0.015

Weekday = Annotated[int, Field(ge=1, le=7, description="Monday is 1.")]


def event_of(distance_m: float) -> str:
    for name, metres in RACE_METRES.items():
        if abs(distance_m - metres) <= metres * _RACE_TOLERANCE:
            return name
    raise ValueError("plans are for 5000, 10000, 21097 or 42195 metres")


def _distinct_days(days: tuple[int, ...]) -> tuple[int, ...]:
    if len(set(days)) < len(days):
        raise ValueError("name each day once")
    if not 3 <= len(days) <= 6:
        raise ValueError("choose 3 to 6 days, so that one is left for rest")
    return tuple(sorted(days))


class Race(Input):
    distance_m: float = Field(description="5000, 10000, 21097 or 42195.")
    date: Date
    name: Name = ""

    @model_validator(mode="after")
    def _known(self) -> Self:
        event_of(self.distance_m)
        return self


class Baseline(Input):
    """Running over the last four weeks."""

    weekly_km: float = Field(ge=0, le=250)
    longest_km: float = Field(ge=0, le=250)
    days_per_week: int = Field(ge=0, le=7)

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if len({bool(self.weekly_km), bool(self.longest_km), bool(self.days_per_week)}) > 1:
            raise ValueError("give the weekly distance, the longest run and the days a week, or 0 for all three")
        if self.longest_km > 1.25 * self.weekly_km:
            raise ValueError("the longest run is more than a whole week; give the longest of a usual week")
        if self.weekly_km > 8 * self.longest_km:
            raise ValueError("runs no longer than the longest cannot add up to that week; check both distances")
        return self


class RecentRace(Input):
    distance_m: float = Field(ge=1_500, le=43_000)
    seconds: float = Field(gt=0, le=10 * 3_600)
    date: Date

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if self.seconds < 180 or not MIN_VDOT <= vdot(self.distance_m, self.seconds) <= MAX_VDOT:
            raise ValueError("that time is faster than a world record or slower than a walk; check it")
        return self


class PlanRequest(Input):
    race: Race | None = Field(None, description="Without one, a four-week consistency block.")
    start: Date
    days: Annotated[tuple[Weekday, ...], Field(max_length=7), AfterValidator(_distinct_days)]
    long_run_day: Weekday | None = Field(None, description="By default the last of the days.")
    baseline: Baseline
    recent_race: RecentRace | None = None
    units: Units = Field("km", description="Distances are round in this unit, and notices use it.")
    strength: bool = Field(False, description="Adds two short strength sessions a week, on the chosen days.")
    run_walk: bool = Field(False, description="Aims to finish with walk breaks, from a shorter longest run.")
    max_minutes: int | None = Field(None, ge=20, le=300, description="The limit for every run but the long one.")
    max_long_minutes: int | None = Field(None, ge=30, le=300)

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if self.long_run_day is not None and self.long_run_day not in self.days:
            raise ValueError("the long run day must be one of the chosen days")
        if self.race and self.race.date <= self.start:
            raise ValueError("the race must come after the start of the plan")
        if self.race and self.race.date > self.start + timedelta(weeks=MAX_WEEKS):
            raise ValueError(f"the race is more than {MAX_WEEKS} weeks after the start; start later")
        if self.race and self.recent_race and self.recent_race.date >= self.race.date:
            raise ValueError("the recent race must come before the race that you are training for")
        return self

    @property
    def long_day(self) -> int:
        return self.long_run_day or self.days[-1]


class Alternative(Frozen):
    """Another plan that can be made, with the request that makes it."""

    kind: str = Field(description="`later_race`, `shorter_race`, `run_walk`, `more_time` or `consistency`.")
    message: str
    request: PlanRequest

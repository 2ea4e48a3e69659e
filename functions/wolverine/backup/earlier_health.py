"""The earlier TypeScript Wolverine's health backup."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field
from pydantic.alias_generators import to_camel

from wolverine.backup.models import HealthRecords, OpenedBackup
from wolverine.imports.sports import sport_of
from wolverine.records.models import (
    MAX_GOAL_CHARACTERS,
    MAX_NAME_CHARACTERS,
    MAX_NOTE_CHARACTERS,
    MEASURES,
    Activity,
    CheckIn,
    Date,
    DayPart,
    GoalRace,
    Hours,
    Profile,
    RunningBaseline,
    Scale,
)
from wolverine.training.earlier import earlier_plans
from wolverine.values import AS_LINE, AS_TEXT, Frozen, Id, Moment

_Line = Annotated[str, AS_LINE]
# Its forms left an unset date as "", and it kept some dates with their time.
_MaybeDate = Annotated[
    Date | None, BeforeValidator(lambda value: value[:10] or None if isinstance(value, str) else value)
]
# Far above any real value, and small enough to scale and round.
_Amount = Annotated[float, Field(ge=0, le=1e7)] | None


class _Earlier(Frozen):
    model_config = ConfigDict(alias_generator=to_camel)


class _Baseline(_Earlier):
    weekly_km: float
    longest_run_km: float
    days_per_week: int
    unit: str = "km"
    recorded_at: _MaybeDate = None


class _Profile(_Earlier):
    name: _Line = ""
    goal: _Line = ""
    minutes: _Amount = None
    race_date: _MaybeDate = None
    running_baseline: _Baseline | None = None
    routine: Any = None


class _CheckIn(_Earlier):
    date: Date
    energy: Scale | None = None
    stress: Scale | None = None
    soreness: Scale | None = None
    sleep_hours: Hours | None = None
    note: Annotated[str, AS_TEXT] = ""


class _Metric(_Earlier):
    date: Date
    source: str = "garmin"
    sleep_hours: Hours | None = None
    resting_heart_rate: _Amount = None
    steps: _Amount = None
    body_battery: _Amount = None


class _Activity(_Earlier):
    id: Id
    date: Date
    name: _Line = ""
    type: _Line = ""
    minutes: _Amount = None
    distance_km: _Amount = None
    source: Literal["garmin", "manual"]


class _State(_Earlier):
    profile: _Profile
    check_ins: tuple[_CheckIn, ...]
    metrics: tuple[_Metric, ...] = ()
    activities: tuple[_Activity, ...] = ()
    completed: Any = None


def is_earlier_health(data: Mapping[str, Any]) -> bool:
    return isinstance(state := data.get("state", data), dict) and "checkIns" in state


def _whole(value: float | None, scale: float = 1) -> int | None:
    return round((value or 0) * scale) or None


def _profile(old: _Profile) -> Profile:
    baseline = old.running_baseline
    return Profile(
        name=old.name[:MAX_NAME_CHARACTERS],
        goal=old.goal[:MAX_GOAL_CHARACTERS],
        minutes_available=_whole(old.minutes),
        units="mi" if baseline and baseline.unit.lower().startswith("mi") else "km",
        baseline=RunningBaseline(
            weekly_km=baseline.weekly_km,
            longest_km=baseline.longest_run_km,
            days_per_week=baseline.days_per_week,
            recorded_on=baseline.recorded_at,
        )
        if baseline
        else None,
        race=GoalRace(date=old.race_date) if old.race_date else None,
    )


def _check_ins(old: Sequence[_CheckIn]) -> tuple[CheckIn, ...]:
    """We hold one for each date, so the last one listed stands, with the notes of all."""
    by_date: dict[date, list[_CheckIn]] = {}
    for each in old:
        by_date.setdefault(each.date, []).append(each)
    notes = {day: "\n".join(dict.fromkeys(each.note for each in same)).strip() for day, same in by_date.items()}
    return tuple(
        CheckIn(**dict(same[-1]) | {"note": notes[day][:MAX_NOTE_CHARACTERS]}) for day, same in by_date.items()
    )


def _day(old: _Metric) -> DayPart:
    return DayPart(
        date=old.date,
        source="manual" if old.source.lower() == "manual" else "garmin",
        sleep_minutes=_whole(old.sleep_hours, 60),
        resting_heart_rate=_whole(old.resting_heart_rate),
        steps=_whole(old.steps),
        body_battery=_whole(old.body_battery),
    )


def _activity(old: _Activity, moment: Moment) -> Activity:
    return Activity(
        id=moment.new_id(),
        source=old.source,
        source_id=old.id,  # Its plans link to this.
        date=old.date,
        sport=sport_of(old.type),
        name=(old.name or old.type)[:MAX_NAME_CHARACTERS],
        duration_s=_whole(old.minutes, 60),
        distance_m=_whole(old.distance_km, 1000),
        updated_at=moment.now if old.source == "manual" else None,
    )


def open_earlier_health(data: Mapping[str, Any], moment: Moment) -> OpenedBackup:
    data = data.get("state", data)
    state = _State.model_validate(data)
    plans, plan_notes = earlier_plans(data["profile"])
    health = HealthRecords(
        profile=_profile(state.profile),
        check_ins=_check_ins(state.check_ins),
        days=tuple(day for day in map(_day, state.metrics) if any(getattr(day, name) for name in MEASURES)),
        activities=tuple(_activity(each, moment) for each in state.activities),
        training=plans,
    )
    losses = {
        "Check-ins joined with another of the same date, keeping their notes": len(state.check_ins)
        - len(health.check_ins),
        "Days without any reading, left out": len(state.metrics) - len(health.days),
        "Names, goals and notes that were cut to our limits": sum(
            len(text) > most
            for texts, most in (
                ([state.profile.name, *(each.name for each in state.activities)], MAX_NAME_CHARACTERS),
                ([state.profile.goal], MAX_GOAL_CHARACTERS),
                ([each.note for each in state.check_ins], MAX_NOTE_CHARACTERS),
            )
            for text in texts
        ),
    }
    notes = [f"{what}: {count}." for what, count in losses.items() if count]
    notes += ["That app's routine has no place here and was left out."] * bool(state.profile.routine)
    notes += ["That app's ticks for completed daily actions have no place here and were left out."] * bool(
        state.completed
    )
    return OpenedBackup(source="earlier_wolverine", health=health, notes=(*notes, *plan_notes))

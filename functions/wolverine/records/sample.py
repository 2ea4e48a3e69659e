"""A fictional runner to explore. The records are made on request, up to today, and stored nowhere."""

import random
from collections.abc import Iterator, Mapping
from datetime import date, time, timedelta
from functools import lru_cache

from wolverine.records import saving
from wolverine.records.documents import EVERYTHING, PROFILE, StoredProfile
from wolverine.records.models import Activity, CheckIn, DayPart, GoalRace, Profile, RunningBaseline, Sport, Units
from wolverine.records.weeks import monday_of
from wolverine.stores.documents import Document, Snapshot

WEEKS = 14
# By weekday: name, share of the week's distance, seconds a kilometre, heart rate.
RUNS = {
    1: ("Easy run", 0.19, 352, 139),
    2: ("Tempo run", 0.22, 312, 157),
    4: ("Easy run", 0.16, 356, 137),
    6: ("Long run", 0.43, 348, 146),
}
NOTES = {0: "Legs heavy after the long run.", 2: "Felt strong on the tempo stretch.", 5: "Busy week at work."}


def _activity(day: date, sport: Sport, name: str, seconds: float, metres: float | None, pulse: int) -> Activity:
    return Activity(
        id=f"sample-{day}",
        source="garmin",
        source_id=f"sample-{day}",
        date=day,
        start=time(8, 10) if day.weekday() > 4 else time(6, 45),
        sport=sport,
        name=name,
        duration_s=round(seconds),
        distance_m=round(metres) if metres else None,
        average_heart_rate=pulse,
    )


def _records_of(day: date, weeks_ago: int, is_today: bool) -> Iterator[saving.Stored]:
    dice = random.Random(day.toordinal())
    week_km = (54 - 1.3 * weeks_ago) * (0.75 if weeks_ago % 4 == 3 else 1)
    if day.weekday() in RUNS and not is_today:
        name, share, pace, pulse = RUNS[day.weekday()]
        km = week_km * share * dice.uniform(0.96, 1.04)
        yield _activity(day, "run", name, km * (pace + dice.randint(-6, 6)), km * 1000, pulse + dice.randint(-3, 3))
    elif day.weekday() == 3 and not is_today:
        yield _activity(day, "strength", "Strength", 1800, None, 104)
    tired = day.weekday() == 0
    sleep = 370 if is_today else dice.randint(385, 490)
    if is_today or day.toordinal() % 19:  # Some nights the watch is on its charger.
        yield DayPart(
            date=day,
            sleep_minutes=sleep,
            resting_heart_rate=48 + weeks_ago // 5 + dice.randint(-1, 1) + 2 * tired,
            hrv=63 - weeks_ago // 3 + dice.randint(-5, 5) - 6 * tired,
            steps=None if is_today else dice.randint(6_000, 9_500) + 8_000 * (day.weekday() in RUNS),
            body_battery=dice.randint(62, 92),
        )
    if is_today or (weeks_ago < 5 and dice.random() > 0.25):
        yield CheckIn(
            date=day,
            energy=3 if tired or is_today else dice.randint(3, 5),
            stress=dice.randint(1, 3),
            soreness=3 if tired else dice.randint(1, 2),
            sleep_hours=round(sleep / 30) / 2,
            note=NOTES.get(day.weekday(), "") if weeks_ago % 2 else "",
        )


@lru_cache(maxsize=4)
def sample_records(today: date, units: Units = "km") -> Mapping[str, Document]:
    monday = monday_of(today)
    days = [today - timedelta(days=back) for back in range(WEEKS * 7 + today.weekday() + 1)]
    records = (each for day in days for each in _records_of(day, (monday - monday_of(day)).days // 7, day == today))
    profile = Profile(
        name="Sample runner",
        goal="Finish a first marathon in under four hours",
        minutes_available=60,
        units=units,
        baseline=RunningBaseline(weekly_km=48, longest_km=22, days_per_week=4, recorded_on=monday),
        race=GoalRace(name="City marathon", date=monday + timedelta(weeks=13, days=6), distance_m=42_195),
    )
    changes = saving.change(Snapshot(EVERYTHING, {}), add=records).put(PROFILE, StoredProfile(profile=profile))
    return changes.writes

"""Records, entered as a person would. The tests' clock starts on Tuesday 2026-03-03."""

from datetime import date, timedelta

from wolverine.records.documents import EVERYTHING

TODAY = date(2026, 3, 3)


def ago(days):
    return str(TODAY - timedelta(days=days))


def log(person, day="2026-03-02", **fields):
    body = {"date": day, "sport": "run", "distance_m": 10_000, "duration_s": 3_000, **fields}
    return person.ok("POST", "/activities", body)["activity"]


def check_in(person, day="2026-03-03", **answers):
    return person.ok("PUT", f"/check-ins/{day}", answers or {"energy": 3})["check_in"]


def recorded(day, start="07:15:11", **fields):
    """An activity as a file gives it."""
    usual = {"sport": "run", "distance_m": 10_000, "duration_s": 3_000, "source": "garmin"}
    return {"date": day, "start": start, "source_id": f"{day}-{start}", **usual, **fields}


def bring(person, activities=(), days=()):
    return person.ok("POST", "/imports", {"activities": list(activities), "days": list(days)})


def activities(person, query=""):
    return person.get(f"/activities?{query}")["activities"]


def record_keys(documents):
    return {key for key in documents if any(wanted.matches(key) for wanted in EVERYTHING)}


def adopt_plan(person, start="2026-03-02", **race):
    """An 8-week 10K plan on Monday, Wednesday and Saturday."""
    request = {
        "race": {"distance_m": 10_000, "date": str(date.fromisoformat(start) + timedelta(weeks=8, days=-1)), **race},
        "start": start,
        "days": [1, 3, 6],
        "long_run_day": 6,
        "baseline": {"weekly_km": 30, "longest_km": 12, "days_per_week": 3},
    }
    return person.ok("POST", "/training/plan", request)

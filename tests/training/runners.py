"""Requests for plans, written out and generated, and a person who follows one."""

import random
from datetime import date, timedelta

from wolverine.training.request import PlanRequest
from wolverine.training.routes import preview_plan

MONDAY = date(2026, 3, 2)


def asking(distance_m=42195, weeks=18, weekly=48, longest=18, now=4, days=(2, 4, 6, 7), start=MONDAY, **more):
    """By default the race is on the Sunday that ends that many weeks."""
    race = distance_m and {"distance_m": distance_m, "date": str(start + timedelta(weeks=weeks, days=-1))}
    return {
        "race": race or None,
        "start": str(start),
        "days": list(days),
        "long_run_day": days[-1],
        "baseline": {"weekly_km": weekly, "longest_km": longest, "days_per_week": now},
    } | more


def planned(request):
    return preview_plan(PlanRequest.model_validate(request)).model_dump(mode="json")


def generated(seed):
    dice = random.Random(seed)
    now = dice.randint(2, 7)
    weekly = round(dice.uniform(2.5, 16) * now, dice.choice((0, 1)))
    longest = round(min(38, weekly * dice.uniform(1.05 / now, max(0.55, 1.3 / now))), 1)
    days = sorted(dice.sample(range(1, 8), min(6, max(3, now + dice.randint(-1, 2)))))
    start = MONDAY + timedelta(dice.choice((0, dice.randrange(7))))
    weeks = dice.choice((dice.randint(1, 10), dice.randint(8, 24), dice.randint(8, 24), dice.randint(20, 60)))
    race = MONDAY + timedelta(weeks=weeks, days=dice.choice((6, 6, 5, dice.randrange(7))))
    request = asking(weekly=weekly, longest=longest, now=now, days=days, start=start, long_run_day=dice.choice(days))
    request["race"] = {"distance_m": dice.choice((5000, 10000, 21097, 42195, 42195)), "date": str(race)}
    if dice.random() < 0.5:
        request["recent_race"] = {"distance_m": 10000, "seconds": dice.randint(1900, 4500), "date": "2026-02-01"}
    rare = {"units": "mi", "strength": True, "run_walk": True, "max_minutes": 75, "max_long_minutes": 200}
    return request | {name: value for name, value in rare.items() if dice.random() < (0.3 if name == "units" else 0.1)}


class Runner:
    """A person with a plan. Sessions are named by their date in March 2026, or by a whole date."""

    def __init__(self, person):
        self.person = person
        self.ids = {}

    def adopt(self, request, query=""):
        plan = self.person.ok("POST", f"/training/plan?{query}", request)["plan"]
        self.ids = {each["date"]: each["id"] for each in reversed(plan["sessions"])}
        return plan

    def plan(self):
        return self.person.get("/training")["plan"]

    def session(self, day):
        return next(each for each in self.plan()["sessions"] if each["id"] == self.ids[dated(day)])

    def try_to(self, action, day, body=None, method="POST"):
        return self.person.send(method, f"/training/sessions/{self.ids[dated(day)]}/{action}", body)

    def do(self, action, day, body=None, method="POST"):
        reply = self.try_to(action, day, body, method)
        assert reply.status == 200, reply
        return reply.body["session"]

    def log(self, day, km=12, sport="run"):
        body = {"date": dated(day), "sport": sport, "distance_m": round(km * 1000), "duration_s": round(km * 360)}
        return self.person.ok("POST", "/activities", body)["activity"]

    def link(self, day, activity):
        return self.try_to("link", day, {"source": activity["source"], "source_id": activity["source_id"]}, "PUT")

    def reflect(self, day, effort="steady", note="Heavy calves"):
        return self.try_to("reflection", day, {"effort": effort, "note": note}, "PUT")

    def change(self, action, body=None):
        return self.person.send("POST", f"/training/plan/{action}", body)

    def refused(self, attempt):
        """The status and code of an attempt that must change nothing."""
        before = self.person.stored()
        reply = attempt()
        assert self.person.stored() == before
        return reply.status, reply.code


def dated(day):
    return f"2026-03-{day:02}" if isinstance(day, int) else day


def targets(plan):
    return [(each["id"], each["date"], each["kind"], each["distance_m"], each["repeats"]) for each in plan["sessions"]]


def table_rows(preview):
    """A Markdown row for each week of a plan on Tuesdays, Thursdays, Saturdays and Sundays."""
    cells = {}
    for each in preview["sessions"]:
        work = each["workout"] not in ("steady", "strides") and each["repeats"]
        detail = f" ({work['count']} × {work['distance_m'] / 1000:g})".replace("(1 × ", "(") if work else ""
        name = each["title"].replace(" run", "").replace(" with strides", " + strides")
        cells[each["date"]] = f"{name} {each['distance_m'] / 1000:.3g}{detail}"
    for week in preview["weeks"]:
        days = (str(date.fromisoformat(week["start"]) + timedelta(day - 1)) for day in (2, 4, 6, 7))
        row = (week["number"], week["phase"], *(cells.get(day, "") for day in days), f"{week['planned_m'] / 1000:g}")
        yield f"| {' | '.join(map(str, row))} |"

"""Previewing and reading plans, and taking them to a calendar or a watch."""

import base64
from datetime import timedelta

from fastapi import APIRouter

from wolverine.records.documents import MONTHS
from wolverine.records.models import Date
from wolverine.records.reading import between, profile
from wolverine.training import plan_routes, rules, session_routes, views
from wolverine.training.cautions import offers
from wolverine.training.editing import Reading
from wolverine.training.history import Setting, prefill
from wolverine.training.models import ARCHIVES, TRAINING, monday
from wolverine.training.request import PlanRequest
from wolverine.training.schemas import OneShownPlan, Overview, PlanFile, Preview, Starting, TodayInPlan
from wolverine.values import Id

WATCH_DAYS = 14
router = APIRouter(prefix="/training", tags=["training"])
router.include_router(plan_routes.router)
router.include_router(session_routes.router)


@router.post("/preview")
def preview_plan(body: PlanRequest) -> Preview:
    """Needs no store and changes nothing. Without `race`, a four-week consistency block."""
    from wolverine.training.planner.proposal import Refusal, propose

    plan = propose(body)
    if isinstance(plan, Refusal):
        return Preview(feasible=False, notices=(plan.reason,), alternatives=plan.alternatives)
    before = Setting(monday(plan.start) - timedelta(1), body.units)
    return Preview(
        feasible=True,
        sessions=tuple(views.show_sessions(plan, plan.sessions, before, checked=False)),
        notices=plan.notices,
        name=plan.name,
        weeks=views.show_weeks(plan, before),
        paces=plan.paces,
    )


@router.get("")
def read_training(desk: Reading) -> Overview:
    """The active plan, with its linked records, weekly reviews and warnings, and the list of archives."""
    snapshot = desk.load_since_start()
    plan, setting = snapshot.get(TRAINING).plan, desk.setting(snapshot)
    return Overview(
        today=setting.today,
        units=setting.units,
        plan=views.show(plan, setting) if plan else None,
        archives=tuple(views.summarise(each) for each in reversed(snapshot.get(ARCHIVES).plans)),
    )


@router.get("/today")
def read_plan_today(desk: Reading) -> TodayInPlan:
    snapshot = desk.load(ARCHIVES, *desk.recent_months())
    plan, setting = snapshot.get(TRAINING).plan, desk.setting(snapshot)
    today = setting.today
    if plan is None:
        return TodayInPlan(today=today, units=setting.units)
    near = [each for each in plan.sessions if 0 <= (today - each.date).days < 7]
    near += [each for each in plan.sessions if each.date > today and each.is_run and each.status == "planned"][:1]
    shown = views.show_sessions(plan, near, setting)
    mondays = sorted({monday(each.date) for each in plan.sessions})
    race = next((each.date for each in plan.sessions if each.kind == "race" and each.date >= today), None)
    return TodayInPlan(
        today=today,
        units=setting.units,
        plan=views.summarise(plan),
        revision=plan.revision,
        paces=plan.paces,
        days_to_race=(race - today).days if race else None,
        weeks=(mondays[-1] - mondays[0]).days // 7 + 1 if mondays else 0,
        week=views.show_week(plan, monday(today), setting) if monday(today) in mondays else None,
        sessions=tuple(each for each in shown if each.date == today),
        to_confirm=tuple(each for each in shown if each.date < today and each.suggested and each.status == "planned"),
        upcoming=next((each for each in shown if each.date > today), None),
        offers=offers(plan, setting),
    )


@router.get("/baseline")
def read_baseline(desk: Reading) -> Starting:
    """The last four weeks of recorded runs, or else what the profile says."""
    snapshot = desk.load(*desk.recent_months())
    person, today = profile(snapshot), desk.today(snapshot)
    runs = [each for each in between(snapshot).activities if each.sport == "run"]
    return Starting(
        **dict(prefill(runs, person, today)),
        today=today,
        units=person.units,
        race=person.race if person.race and person.race.date > today else None,
        minutes_available=person.minutes_available,
    )


@router.get("/archives/{plan_id}")
def read_archived_plan(plan_id: Id, desk: Reading) -> OneShownPlan:
    snapshot = desk.load(ARCHIVES, MONTHS)
    setting = desk.setting(snapshot)
    return OneShownPlan(units=setting.units, plan=views.show(rules.archived(snapshot.get(ARCHIVES), plan_id), setting))


def _file(filename: str, media_type: str, content: bytes) -> PlanFile:
    return PlanFile(filename=filename, media_type=media_type, base64=base64.b64encode(content).decode())


@router.get("/calendar")
def export_calendar(desk: Reading) -> PlanFile:
    """The active plan as an iCalendar file of all-day events."""
    from wolverine.training.ics import calendar

    snapshot = desk.load()
    content = calendar(desk.plan(snapshot), profile(snapshot).units, desk.moment.now)
    return _file("wolverine-plan.ics", "text/calendar", content)


@router.get("/workouts")
def export_workouts(desk: Reading, first: Date | None = None, last: Date | None = None) -> PlanFile:
    """A zip of FIT workouts for the pending runs of these dates: by default, the plan's next two weeks."""
    from wolverine.training.fit import workouts

    snapshot = desk.load()
    plan = desk.plan(snapshot)
    first = first or max(desk.today(snapshot), plan.start)
    last = last or first + timedelta(WATCH_DAYS - 1)
    content = workouts(plan, first, last, profile(snapshot).units)
    return _file(f"wolverine-workouts-{first}.zip", "application/zip", content)


@router.get("/sessions/{session_id}/workout")
def export_workout(session_id: Id, desk: Reading) -> PlanFile:
    """One run as a FIT workout."""
    from wolverine.training.fit import filename, workout

    snapshot = desk.load()
    plan = desk.plan(snapshot)
    session = rules.session_of(plan, session_id)
    return _file(filename(session), "application/vnd.ant.fit", workout(plan, session, profile(snapshot).units))

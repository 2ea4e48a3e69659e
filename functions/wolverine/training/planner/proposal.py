"""The planner's one entry point."""

from dataclasses import dataclass

from wolverine.records.units import METRES
from wolverine.training.models import Plan, PlanWeek
from wolverine.training.planner import advice, consistency, search
from wolverine.training.planner.limits import CAUTIOUS_PACE, Grid
from wolverine.training.planner.workouts import sessions_of
from wolverine.training.request import Alternative, PlanRequest

PREVIEW_ID = "preview"


@dataclass(frozen=True)
class Refusal:
    reason: str
    alternatives: tuple[Alternative, ...]


def _consistency(request: PlanRequest) -> Plan:
    paces = advice.paces_for(request)
    grid = Grid(METRES[request.units] / (2 if request.baseline.weekly_km >= 20 else 10))
    weeks, sessions = consistency.block(request, grid, paces.easy.slow if paces else CAUTIOUS_PACE)
    runs = len(consistency.run_days(request))
    notices = ["Four weeks to make running a habit. Nothing in them should leave you out of breath for long."]
    if consistency.is_beginner(request):
        notices.append("Run-walk goes by time, three days a week. If a week feels hard, make it a lighter one.")
    elif runs < len(request.days):
        notices.append(f"The block runs on {runs} of your {len(request.days)} days, to stay close to what you do now.")
    return Plan(
        id=PREVIEW_ID,
        name="Consistency block",
        start=request.start,
        end=sessions[-1].date,
        request=request,
        paces=paces,
        notices=(*notices, *(advice.pace_notices(request) if paces else ())),
        weeks=weeks,
        sessions=sessions,
    )


def propose(request: PlanRequest) -> Plan | Refusal:
    if request.race is None:
        return _consistency(request)
    paces = advice.paces_for(request)
    fit = None if consistency.is_beginner(request) else search.find(request, paces)
    if fit is None:
        offered = tuple(advice.alternatives(request))
        return Refusal(advice.refusal(request, offered), offered)
    name = request.race.name or fit.frame.event.name
    return Plan(
        id=PREVIEW_ID,
        name=f"{name[:100]} (run-walk)" if request.run_walk else name,
        start=request.start,
        end=request.race.date,
        request=request,
        paces=paces,
        notices=tuple(advice.notices(fit)),
        weeks=tuple(PlanWeek(start=week.start, phase=week.phase) for week in fit.weeks),
        sessions=sessions_of(fit.frame, fit.weeks),
    )

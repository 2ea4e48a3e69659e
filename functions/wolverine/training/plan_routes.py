"""Changes to a plan as a whole."""

from collections.abc import Callable
from datetime import date

from fastapi import APIRouter

from wolverine.errors import InvalidError
from wolverine.stores.documents import Changes, Snapshot
from wolverine.training import effects, lightening, rules
from wolverine.training.editing import Desk, Editing
from wolverine.training.models import ARCHIVES, TRAINING, Archives, Plan, Training
from wolverine.training.request import PlanRequest
from wolverine.training.schemas import Lightened, LighterWeek, OnePlan, Resume, WayBack
from wolverine.values import Id, require_confirmation

router = APIRouter()


def _save_both(desk: Desk, snapshot: Snapshot, training: Training, archives: Archives) -> None:
    desk.store.commit(snapshot, Changes().put(TRAINING, training).put(ARCHIVES, archives))


@router.post("/plan", status_code=201)
def adopt_plan(body: PlanRequest, desk: Editing, replace: bool = False) -> OnePlan:
    """Takes what was previewed, and gives the same plan. With `replace`, the active plan is archived."""
    from wolverine.training.planner.proposal import Refusal, propose

    snapshot = desk.load(ARCHIVES)
    if desk.revision is not None:
        desk.plan(snapshot)
    plan = propose(body)
    if isinstance(plan, Refusal):
        raise InvalidError("plan_not_feasible", plan.reason)
    training, archives = rules.adopt(
        snapshot.get(TRAINING), snapshot.get(ARCHIVES), plan, replace, desk.today(snapshot), desk.moment
    )
    _save_both(desk, snapshot, training, archives)
    return OnePlan(plan=rules.active(training))


@router.post("/plan/archive")
def archive_plan(desk: Editing) -> OnePlan:
    snapshot = desk.load(ARCHIVES)
    desk.plan(snapshot)
    training, archives = rules.archive(snapshot.get(TRAINING), snapshot.get(ARCHIVES), desk.moment)
    _save_both(desk, snapshot, training, archives)
    return OnePlan(plan=archives.plans[-1])


@router.post("/archives/{plan_id}/reactivate")
def reactivate_plan(plan_id: Id, desk: Editing) -> OnePlan:
    """Makes an archived plan the active one again, as it was left. There must be no other."""
    snapshot = desk.load(ARCHIVES)
    training, archives = rules.reactivate(snapshot.get(TRAINING), snapshot.get(ARCHIVES), plan_id, desk.moment)
    _save_both(desk, snapshot, training, archives)
    return OnePlan(plan=rules.active(training))


@router.delete("/archives/{plan_id}", status_code=204)
def delete_archived_plan(plan_id: Id, desk: Editing, confirm: bool = False) -> None:
    require_confirmation(confirm)
    snapshot = desk.load(ARCHIVES)
    _save_both(desk, snapshot, *rules.delete_archived(snapshot.get(TRAINING), snapshot.get(ARCHIVES), plan_id))


@router.post("/plan/pause")
def pause_plan(desk: Editing) -> OnePlan:
    snapshot = desk.load()
    return OnePlan(plan=desk.save(snapshot, rules.pause(desk.plan(snapshot), desk.today(snapshot))))


@router.post("/plan/resume")
def resume_plan(body: Resume, desk: Editing) -> OnePlan:
    snapshot = desk.load()
    return OnePlan(plan=desk.save(snapshot, rules.resume(desk.plan(snapshot), body.reviewed)))


def _lighten(desk: Desk, rule: Callable[[Plan, date], Plan], preview: bool) -> Lightened:
    snapshot = desk.load(*desk.recent_months())
    before, setting = desk.plan(snapshot), desk.setting(snapshot)
    after = rule(before, setting.today)
    if not preview:
        after = desk.save(snapshot, after)
    return effects.describe(before, after, setting, preview)


@router.post("/plan/lighter-week")
def lighten_week(body: LighterWeek, desk: Editing, preview: bool = False) -> Lightened:
    """Shortens that week's remaining runs to 80%."""
    return _lighten(desk, lambda plan, today: lightening.lighten(plan, body.week, today, desk.moment), preview)


@router.post("/plan/way-back")
def ease_back_in(body: WayBack, desk: Editing, preview: bool = False) -> Lightened:
    """After 6 to 28 days off: as many days again from today, at 50% and then 75%."""
    return _lighten(desk, lambda plan, today: lightening.ease_back(plan, body.days_off, today, desk.moment), preview)


@router.delete("/plan/adjustments/{adjustment_id}")
def undo_adjustment(adjustment_id: Id, desk: Editing) -> OnePlan:
    snapshot = desk.load()
    return OnePlan(plan=desk.save(snapshot, lightening.undo(desk.plan(snapshot), adjustment_id)))

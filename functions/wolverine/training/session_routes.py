"""Changes to one session of the active plan."""

from fastapi import APIRouter

from wolverine.records.documents import MONTHS
from wolverine.records.reading import find_activity
from wolverine.stores.documents import Snapshot
from wolverine.training import rules
from wolverine.training.editing import Editing
from wolverine.training.models import ARCHIVES, Plan, Session
from wolverine.training.schemas import EditedSession, Move, NewLink, NewReflection
from wolverine.values import Id

router = APIRouter(prefix="/sessions/{session_id}")


@router.post("/complete")
def complete_session(session_id: Id, desk: Editing) -> EditedSession:
    return desk.edit(session_id, lambda plan, session, loaded: rules.complete(plan, session, desk.today(loaded)))


@router.post("/skip")
def skip_session(session_id: Id, desk: Editing) -> EditedSession:
    return desk.edit(session_id, lambda plan, session, _: rules.skip(plan, session))


@router.post("/reopen")
def reopen_session(session_id: Id, desk: Editing) -> EditedSession:
    """Back to planned, with neither reflection nor link."""
    return desk.edit(session_id, lambda plan, session, _: rules.reopen(plan, session))


@router.post("/move")
def move_session(session_id: Id, body: Move, desk: Editing) -> EditedSession:
    """Within its week. It changes places with a pending session of the same sort on that day."""
    return desk.edit(session_id, lambda plan, session, _: rules.move(plan, session, body.date))


@router.put("/reflection")
def save_reflection(session_id: Id, body: NewReflection, desk: Editing) -> EditedSession:
    return desk.edit(
        session_id,
        lambda plan, session, loaded: rules.reflect(plan, session, body.effort, body.note, desk.today(loaded)),
    )


@router.delete("/reflection")
def remove_reflection(session_id: Id, desk: Editing) -> EditedSession:
    return desk.edit(session_id, lambda plan, session, _: rules.remove_reflection(plan, session))


@router.put("/link")
def link_session(session_id: Id, body: NewLink, desk: Editing) -> EditedSession:
    """Ties the run to an activity of its date, and completes it."""

    def rule(plan: Plan, session: Session, loaded: Snapshot) -> Plan:
        activity = find_activity(loaded, body.source, body.source_id)
        return rules.link(plan, session, activity, loaded.get(ARCHIVES).plans, desk.today(loaded))

    return desk.edit(session_id, rule, ARCHIVES, MONTHS)


@router.delete("/link")
def unlink_session(session_id: Id, desk: Editing) -> EditedSession:
    """The session stays completed."""
    return desk.edit(session_id, lambda plan, session, _: rules.unlink(plan, session))

"""Plans in a backup: taking them out, and putting them back."""

from pydantic import Field

from wolverine.errors import InvalidError
from wolverine.stores.documents import Changes, Snapshot
from wolverine.training.models import ARCHIVES, MAX_ARCHIVES, TRAINING, Plan
from wolverine.training.rules import linked_records
from wolverine.values import Frozen, Moment

PLAN_DOCUMENTS = (TRAINING, ARCHIVES)


class Plans(Frozen):
    active: Plan | None = None
    archives: tuple[Plan, ...] = Field((), max_length=MAX_ARCHIVES)

    @property
    def every(self) -> tuple[Plan, ...]:
        """The active plan comes first."""
        return (self.active, *self.archives) if self.active else self.archives


class RestoredPlans(Frozen):
    plans: int
    removed_plans: int = Field(description="Plans held now that the backup does not have, and that go.")
    notes: tuple[str, ...]


def export_plans(snapshot: Snapshot) -> Plans:
    return Plans(active=snapshot.get(TRAINING).plan, archives=snapshot.get(ARCHIVES).plans)


def _broken(cause: str) -> InvalidError:
    return InvalidError("bad_backup", f"{cause} Nothing was changed.")


def _check(plans: Plans) -> None:
    if len({plan.id for plan in plans.every}) < len(plans.every):
        raise _broken("Two of the backup's plans have the same id.")
    for plan in plans.every:
        if len({each.id for each in plan.sessions}) < len(plan.sessions):
            raise _broken("Two sessions of a plan in the backup have the same id.")
        if any((each.link or each.reflection) and each.status != "completed" for each in plan.sessions):
            raise _broken("A plan in the backup has a link or a reflection on a session that is not completed.")


def _linked_once(plan: Plan, taken: set[tuple[str, str]]) -> Plan:
    sessions = []
    for session in plan.sessions:
        record = (session.link.source, session.link.source_id) if session.link else None
        sessions.append(session.but(link=None) if record in taken else session)
        taken.update([record] if record else [])
    return plan.but(sessions=tuple(sessions))


def _links(plans: tuple[Plan, ...]) -> int:
    return sum(each.link is not None for plan in plans for each in plan.sessions)


def restore_plans(changes: Changes, snapshot: Snapshot, backup: Plans, moment: Moment, *, merge: bool) -> RestoredPlans:
    """Replaces the plans, or adds those not held already. Beside an active plan, the backup's is archived."""
    _check(backup)
    present = export_plans(snapshot)
    kept = present if merge else Plans()
    known, taken = {plan.id for plan in kept.every}, linked_records(kept.every)
    wanted = tuple(plan for plan in backup.every if plan.id not in known)
    arriving = tuple(_linked_once(plan, taken).but(revision=moment.new_id()) for plan in wanted)

    notes, active, archives = [], kept.active, list(kept.archives)
    for plan in arriving:
        was_active = backup.active is not None and plan.id == backup.active.id
        if was_active and active is None:
            active = plan.but(archived_at=None)
            continue
        if was_active:
            notes.append("You have an active plan already, so the backup's goes to the archive.")
        archives.append(plan.but(archived_at=plan.archived_at or moment.now))
    if len(archives) > MAX_ARCHIVES:
        raise _broken(f"That would make {len(archives)} archived plans, and the archive holds {MAX_ARCHIVES}.")
    if dropped := _links(wanted) - _links(arriving):
        notes.append(f"Links left out because their activity is linked to another session: {dropped}.")

    archives.sort(key=lambda plan: plan.archived_at or moment.now)
    changes.put(TRAINING, snapshot.get(TRAINING).but(plan=active, archive_count=len(archives)))
    changes.put(ARCHIVES, snapshot.get(ARCHIVES).but(plans=tuple(archives)))
    staying = known | {plan.id for plan in arriving}
    removed = sum(plan.id not in staying for plan in present.every)
    return RestoredPlans(plans=len(arriving), removed_plans=removed, notes=tuple(notes))

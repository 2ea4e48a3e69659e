from typing import Literal

from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool

from wolverine.auth.dependencies import CallerStore
from wolverine.backup import health, rules
from wolverine.backup.models import Backup, HealthBackup, HealthRecords, OpenedBackup, Restored
from wolverine.backup.reading import open_backup
from wolverine.conversations.models import INDEX, TRANSCRIPTS
from wolverine.errors import InvalidError, TooLargeError
from wolverine.http.dependencies import Now
from wolverine.memory.dependencies import SYNCED, AppEngine
from wolverine.memory.engine import Engine
from wolverine.memory.facts import active_count
from wolverine.memory.models import MEMORY
from wolverine.memory.saving import memory_changes
from wolverine.records.documents import TOTALS
from wolverine.records.holdings import holdings
from wolverine.records.schemas import Holdings
from wolverine.stores.documents import Changes, Snapshot, Store
from wolverine.values import Id, Moment, require_confirmation

router = APIRouter(tags=["backup"])
_ANY_JSON = {"requestBody": {"required": True, "content": {"application/json": {"schema": {}}}}}
_MEMORY_DOCUMENTS = (MEMORY, INDEX, TRANSCRIPTS)
Part = Literal["memory", "health"]


@router.get("/export")
def export_everything(store: CallerStore, moment: Now) -> Backup:
    snapshot = store.load(*_MEMORY_DOCUMENTS, *health.NEEDED_TO_EXPORT)
    return rules.export(snapshot, None, moment).but(health=health.export_health(snapshot))


@router.get("/memory/facts/export")
def export_memory(store: CallerStore, moment: Now, agent_id: Id | None = None) -> Backup:
    """Every agent's memory, or one agent's. No health records."""
    return rules.export(store.load(*_MEMORY_DOCUMENTS), agent_id, moment)


@router.get("/records/export")
def export_records(store: CallerStore, moment: Now) -> HealthBackup:
    """The profile, records and plans. No memory."""
    return HealthBackup(exported_at=moment.now, health=health.export_health(store.load(*health.NEEDED_TO_EXPORT)))


@router.delete("/records")
def remove_records(store: CallerStore, confirm: bool = False) -> Holdings:
    """Removes the profile, check-ins, wearable days, activities and plans, and says how many. Memory stays."""
    require_confirmation(confirm)
    snapshot = store.load(TOTALS)
    store.commit(snapshot, Changes().remove(*health.DOCUMENTS))
    return holdings(snapshot)


def _chosen(opened: OpenedBackup, only: Part | None) -> OpenedBackup:
    opened = opened.but(**{None: {}, "memory": {"health": None}, "health": {"backup": None}}[only])
    if not opened.backup and not opened.health:
        raise InvalidError("bad_backup", "The backup holds nothing of that kind. Nothing was changed.")
    return opened


def _restore_memory(
    snapshot: Snapshot, opened: OpenedBackup, engine: Engine, moment: Moment, preview: bool, merge: bool
) -> tuple[Changes, Restored]:
    memory, changes, report = rules.restore(snapshot, opened, moment, merge=merge)
    if (count := active_count(memory.facts)) > (most := engine.policy.max_facts):
        raise TooLargeError(
            "memory_full",
            f"That would make {count:,} active facts, and memory holds {most:,}. Nothing was changed. "
            "WOLVERINE_MEMORY_MAX_FACTS raises the limit.",
        )
    if not preview:
        changes.writes |= memory_changes(memory, engine).writes
    return changes, report


def _restore(
    content: bytes, store: Store, engine: Engine, moment: Moment, preview: bool, merge: bool, only: Part | None
) -> Restored:
    opened = _chosen(open_backup(content, engine.agents, moment), only)
    snapshot = store.load(*(_MEMORY_DOCUMENTS if opened.backup else ()), *(health.DOCUMENTS if opened.health else ()))
    changes, report = Changes(), Restored(source=opened.source, memory=False, notes=opened.notes)
    if opened.backup:
        changes, report = _restore_memory(snapshot, opened, engine, moment, preview, merge)
    if opened.health:
        more, restored, notes = health.restore_health(snapshot, opened.health, moment, merge=merge)
        changes.remove(*more.removals).writes.update(more.writes)
        report = report.but(health=restored, notes=(*report.notes, *notes))
        if opened.health != HealthRecords():
            report = report.but(warnings=(*report.warnings, health.WARNING))
    if not preview:
        store.commit(snapshot, changes)
    return report.but(preview=preview)


@router.post("/restore", openapi_extra=_ANY_JSON, dependencies=SYNCED)
async def restore(
    request: Request,
    store: CallerStore,
    engine: AppEngine,
    moment: Now,
    preview: bool = False,
    merge: bool = False,
    only: Part | None = None,
) -> Restored:
    """The body is a backup, or its text as a JSON string.

    It replaces memory, health records or both, as far as it holds them, or with `merge` adds to them.
    """
    return await run_in_threadpool(_restore, await request.body(), store, engine, moment, preview, merge, only)

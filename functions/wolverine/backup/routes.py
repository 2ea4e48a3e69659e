from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool

from wolverine.backup import rules
from wolverine.backup.models import Backup, Restored
from wolverine.backup.reading import open_backup
from wolverine.conversations.models import INDEX, TRANSCRIPTS
from wolverine.dependencies import AppServices, CallerStore, Now
from wolverine.errors import TooLargeError
from wolverine.memory.facts import active_count
from wolverine.memory.models import MEMORY
from wolverine.memory.saving import memory_changes
from wolverine.services import Services
from wolverine.stores.documents import Store
from wolverine.values import Id, Moment

router = APIRouter(tags=["backup"])
_ANY_JSON = {"requestBody": {"required": True, "content": {"application/json": {"schema": {}}}}}


@router.get("/export")
def export_everything(store: CallerStore, moment: Now) -> Backup:
    return rules.export(store.load(MEMORY, INDEX, TRANSCRIPTS), None, moment)


@router.get("/memory/facts/export")
def export_memory(store: CallerStore, moment: Now, agent_id: Id | None = None) -> Backup:
    """Every agent's memory, or one agent's."""
    return rules.export(store.load(MEMORY, INDEX, TRANSCRIPTS), agent_id, moment)


def _restore(content: bytes, store: Store, services: Services, moment: Moment, preview: bool, merge: bool) -> Restored:
    opened = open_backup(content, services.agents, moment)
    snapshot = store.load(MEMORY, INDEX, TRANSCRIPTS)
    memory, changes, report = rules.restore(snapshot, opened, moment, merge=merge)
    if (count := active_count(memory.facts)) > (most := services.policy.max_facts):
        raise TooLargeError(
            "memory_full",
            f"That would make {count:,} active facts, and memory holds {most:,}. Nothing was changed. "
            "WOLVERINE_MEMORY_MAX_FACTS raises the limit.",
        )
    if not preview:
        changes.writes |= memory_changes(memory, services).writes
        store.commit(snapshot, changes)
    return report.but(preview=preview)


@router.post("/restore", openapi_extra=_ANY_JSON)
async def restore(
    request: Request, store: CallerStore, services: AppServices, moment: Now, preview: bool = False, merge: bool = False
) -> Restored:
    """The body is a backup, or its text as a JSON string. It replaces memory, or with `merge` adds to it."""
    return await run_in_threadpool(_restore, await request.body(), store, services, moment, preview, merge)

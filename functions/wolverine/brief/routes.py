from fastapi import APIRouter

from wolverine.brief.rules import Brief, build_brief, needed_for_brief, week_records
from wolverine.dependencies import AppServices, CallerStore, Now, QueryAgent
from wolverine.memory.models import MEMORY
from wolverine.memory.recall.rules import in_doubt, visible
from wolverine.records.reading import profile

router = APIRouter(tags=["brief"])


@router.get("/brief")
def read_brief(store: CallerStore, services: AppServices, agent: QueryAgent, moment: Now) -> Brief:
    """Always the person's own, never the sample person's."""
    snapshot = store.load(MEMORY, *needed_for_brief(moment.now))
    memory = snapshot.get(MEMORY)
    settings = services.policy.settings(memory.settings)
    facts = visible(memory, settings, agent.card, moment.now, None)
    week = week_records(snapshot, moment.now)
    return build_brief(profile(snapshot), week, facts, settings, in_doubt(memory), moment.now)

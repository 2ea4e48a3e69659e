from fastapi import APIRouter

from wolverine.agents.dependencies import QueryAgent
from wolverine.auth.dependencies import CallerStore
from wolverine.brief.rules import Brief, build_brief, needed_for_brief, week_records
from wolverine.http.dependencies import Now
from wolverine.memory.dependencies import AppEngine
from wolverine.memory.models import MEMORY
from wolverine.memory.recall.rules import in_doubt, visible
from wolverine.records.reading import profile

router = APIRouter(tags=["brief"])


@router.get("/brief")
def read_brief(store: CallerStore, engine: AppEngine, agent: QueryAgent, moment: Now) -> Brief:
    """Always the person's own, never the sample person's."""
    snapshot = store.load(MEMORY, *needed_for_brief(moment.now))
    memory = snapshot.get(MEMORY)
    settings = engine.policy.settings(memory.settings)
    facts = visible(memory, settings, agent.card, moment.now, None)
    week = week_records(snapshot, moment.now)
    return build_brief(profile(snapshot), week, facts, settings, in_doubt(memory), moment.now)

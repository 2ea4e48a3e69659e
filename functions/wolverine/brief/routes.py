from fastapi import APIRouter

from wolverine.brief.rules import Brief, build_brief
from wolverine.dependencies import AppServices, CallerStore, Now, QueryAgent
from wolverine.memory.models import MEMORY
from wolverine.memory.recall.rules import in_doubt, visible

router = APIRouter(tags=["brief"])


@router.get("/brief")
def read_brief(store: CallerStore, services: AppServices, agent: QueryAgent, moment: Now) -> Brief:
    memory = store.load(MEMORY).get(MEMORY)
    settings = services.policy.settings(memory.settings)
    return build_brief(visible(memory, settings, agent.card, moment.now, None), settings, in_doubt(memory), moment.now)

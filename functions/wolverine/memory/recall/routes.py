from fastapi import APIRouter

from wolverine.agents.dependencies import QueryAgent, chosen_agent
from wolverine.auth.dependencies import CallerStore
from wolverine.http.dependencies import Now
from wolverine.memory.dependencies import CallerEngine
from wolverine.memory.models import MEMORY, TypedMessage
from wolverine.memory.recall.models import Recall
from wolverine.memory.recall.rules import visible
from wolverine.memory.recall.service import recall
from wolverine.values import Id, Input

router = APIRouter(prefix="/memory", tags=["recall"])


class RecallRequest(Input):
    message: TypedMessage
    conversation_id: Id | None = None
    agent_id: Id | None = None


@router.post("/recall")
def recall_facts(
    body: RecallRequest, store: CallerStore, engine: CallerEngine, agent: QueryAgent, moment: Now
) -> Recall:
    """What a reply to this message would be given. It changes nothing."""
    card = chosen_agent(engine.agents, agent, body.agent_id).card
    memory = store.load(MEMORY).get(MEMORY)
    facts = visible(memory, engine.policy.settings(memory.settings), card, moment.now, body.conversation_id)
    return recall(engine, memory, facts, body.message)

from fastapi import APIRouter

from wolverine.dependencies import CallerStore, Now, QueryAgent, chosen_agent
from wolverine.memory.dependencies import CallerServices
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
    body: RecallRequest, store: CallerStore, services: CallerServices, agent: QueryAgent, moment: Now
) -> Recall:
    """What a reply to this message would be given. It changes nothing."""
    card = chosen_agent(services, agent, body.agent_id).card
    memory = store.load(MEMORY).get(MEMORY)
    facts = visible(memory, services.policy.settings(memory.settings), card, moment.now, body.conversation_id)
    return recall(services, memory, facts, body.message)
